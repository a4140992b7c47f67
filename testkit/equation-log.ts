// Simulated logs of an equation tutor, with known skills. Like real ones they have no inputs, states that are not yet
// simplified, several spellings, rows that are not equations, repeated rows and missing rows.
import { addTo } from '../src/base/counting.ts';
import { memoized } from '../src/base/memo.ts';
import { createRandom, type Random } from '../src/base/random.ts';

/**
 * Variants that can be made skills of their own, harder by so many logits. The first two give about the error rates
 * of DataShop's data set 293: 0.61 on some 50 steps against 0.30, and 0.65 on some 60 steps against 0.25.
 */
export const PLANTS = {
  '-x=A': { skill: 'divide', harder: 1.25, has: (state: string) => /(^|= )-[a-z]( |$)/.test(state) },
  '-x/A=B': { skill: 'multiply', harder: 1.75, has: (state: string) => /-[a-z]/.test(state) },
  'variable on the right': { skill: 'remove constant', harder: 0.7, has: (state: string) => /=.*[a-z]/.test(state) },
  decimals: { skill: 'divide', harder: 0.9, has: (state: string) => state.includes('.') },
} as const;
export type Plant = keyof typeof PLANTS;

/** Intercept and slope. */
const SKILLS: Readonly<Record<string, readonly [number, number]>> = {
  divide: [0.6, 0.045],
  multiply: [0.95, 0.1],
  'clear denominator': [0, 0.2],
  'remove constant': [0.9, 0.05],
  'remove variable': [0.4, 0.15],
  distribute: [0.7, 0.1],
  combine: [1.6, 0.03],
  cancel: [1.9, 0.03],
  compute: [1.5, 0.05],
  other: [1.2, 0.04],
};
const NOT_EQUATIONS = ['FinalAnswer', 'ValidEquations', 'R1C1', 'R2C1', 'R3C2', '[SkillRule: Select side; {left}]'];

export interface LogSettings {
  readonly seed: number;
  readonly students?: number;
  readonly rowsPerStudent?: number;
  readonly planted?: readonly Plant[];
  /** Adds what real logs have and the Additive Factors Model does not: see `ROUGH`. */
  readonly rough?: boolean;
}

/** How a log departs from the model. Spreads are standard deviations, in logits. */
const ROUGH = {
  /** Among the forms of one skill, and half of it among the spellings of one form. */
  formSpread: 0.3,
  /** Among single steps of single problems. */
  itemSpread: 0.6,
  /** Among one student's skills. */
  ownSpread: 0.7,
  /** Multiplies every slope. */
  learning: 0.25,
  /** The share of items that the tutor marks wrong whatever is typed. */
  alwaysWrong: 0.012,
  /** A student stays with one kind of problem until so many in a row go without an error. */
  masteryStreak: 2,
};
const SMOOTH = { formSpread: 0, itemSpread: 0, ownSpread: 0, learning: 1, alwaysWrong: 0, masteryStreak: 0 };
/** In a rough log this row is always wrong too. */
export const BROKEN_ROW = 'R3C2';
/** There, a student leaves a kind of problem after this many. */
const MOST_OF_A_KIND = 7;

export interface LogRow {
  readonly student: string;
  readonly problem: string;
  readonly step: string;
  readonly correct: boolean;
  /** The skill that the outcome was drawn from. */
  readonly skill: string;
  /** That skill, with no planted variant set apart. */
  readonly base: string;
}

export function generateLog(settings: LogSettings): LogRow[] {
  const { seed, students = 71, rowsPerStudent = 92, planted = [], rough = false } = settings;
  const { formSpread, itemSpread, ownSpread, learning, alwaysWrong, masteryStreak } = rough ? ROUGH : SMOOTH;
  const random = createRandom(seed, 'log');
  const problems = Array.from({ length: 900 }, (_, i) => ({ name: `EQ${i + 1}`, ...solution(random) }));
  const kinds = KINDS.map((_, kind) => problems.filter((problem) => problem.kind === kind));
  const effect = memoized((key: string) => normal(createRandom(seed, 'effect', key)));
  const broken = memoized((item: string) => createRandom(seed, 'broken', item).float() < alwaysWrong);
  const rows: LogRow[] = [];
  for (let id = 1; id <= students; id++) {
    const proficiency = 0.7 * normal(random);
    const practice = new Map<string, number>();
    const end = rows.length + rowsPerStudent * (0.45 + random.float());
    let [unit, given, streak] = [0, 0, 0];
    while (rows.length < end && unit < KINDS.length) {
      const { name, path } = random.pick(masteryStreak ? kinds[unit]! : problems);
      // The tutor simplifies for the student on some problems.
      const shown = random.float() < 0.4 ? path.filter(([, skill]) => !/combine|cancel|compute/.test(skill)) : path;
      const extra: Path = random.float() < 0.33 ? [[random.pick(NOT_EQUATIONS), 'other']] : [];
      streak++;
      for (const [step, base] of [...shown, ...extra].flatMap((row) => (random.float() < 0.03 ? [row, row] : [row]))) {
        const plant = planted.find((each) => PLANTS[each].skill === base && PLANTS[each].has(step));
        const skill = plant ?? base;
        const [intercept, slope] = SKILLS[base]!;
        const logit =
          proficiency +
          intercept +
          learning * slope * (addTo(practice, skill) - 1) +
          formSpread *
            (effect(formOf(step).replace(/-?N?v/g, 'v').replace(/\(N\)/g, 'N')) + effect(` ${formOf(step)}`) / 2) +
          itemSpread * effect(`${name} ${step}`) +
          ownSpread * effect(`${id} ${base}`) -
          (plant ? PLANTS[plant].harder : 0);
        const hopeless = (rough && step === BROKEN_ROW) || broken(`${name} ${step}`);
        const correct = random.float() < 1 / (1 + Math.exp(-logit)) && !hopeless;
        if (!correct && base !== 'other') streak = 0;
        if (random.float() >= 1 / 8) rows.push({ student: `Sim_${id}`, problem: name, step, correct, skill, base });
      }
      if (masteryStreak && (++given === MOST_OF_A_KIND || streak === masteryStreak))
        [unit, given, streak] = [unit + 1, 0, 0];
    }
  }
  return rows;
}

function formOf(step: string): string {
  return step
    .replace(/[\d.]+/g, 'N')
    .replace(/\b[a-z]\b|(?<=N)[a-z]/g, 'v')
    .replace(/(^|[ (*/])-N/g, '$1N')
    .split(' = ')
    .sort()
    .join();
}

/** The plain table, with an `Expert` model that knows the skills but no planted variant. */
export function logTable(rows: readonly LogRow[]): string {
  const lines = rows.map(({ student, problem, step, correct, base }) =>
    [student, problem, step, correct ? 'correct' : 'incorrect', base].join('\t'),
  );
  return `${['Anon Student Id\tProblem Name\tStep Name\tFirst Attempt\tKC (Expert)', ...lines].join('\n')}\n`;
}

function normal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random.float())) * Math.cos(2 * Math.PI * random.float());
}

/** Each state, with the skill that it calls for. */
type Path = (readonly [state: string, skill: string])[];

/** The kinds of problem in teaching order, each as the share of problems of that kind or an earlier one. */
const KINDS = [0.16, 0.23, 0.42, 0.68, 0.78, 0.85, 0.95, 1];

function solution(random: Random): { kind: number; path: Path } {
  const path: Path = [];
  const v = random.pick(['x', 'x', 'y', 'v']);
  const mirrored = random.float() < 0.3;
  const decimal = random.float() < 0.12;
  const number = (): number => (random.int(2, 15) + (decimal ? random.int(1, 9) / 10 : 0)) * random.pick([1, -1]);
  const n = (value: number): string => String(Number(value.toFixed(8)));
  const term = (a: number): string => (Math.abs(a) === 1 ? n(a).slice(0, -1) : n(a)) + v;
  const bracketed = random.float() < 0.3;
  const plus = (text: string): string => (!text.startsWith('-') ? `+${text}` : bracketed ? `+(${text})` : text);
  const minus = (text: string): string => (text.startsWith('-') ? `+${text.slice(1)}` : `-${text}`);
  const add = (left: string, right: string, skill: string): void => {
    path.push([mirrored ? `${right} = ${left}` : `${left} = ${right}`, skill]);
  };

  const divide = (a: number, b: number): void => {
    if (a === 1) return;
    add(term(a), n(b), 'divide');
    add(`${term(a)}/${n(a)}`, `${n(b)}/${n(a)}`, 'cancel');
    if (random.float() < 0.4) add(v, `${n(b)}/${n(a)}`, 'compute');
  };
  const multiply = (sign: number, d: number, b: number): void => {
    add(`${term(sign)}/${d}`, n(b), 'multiply');
    add(`${term(sign)}/${d}*${sign * d}`, `${n(b)}*${sign * d}`, 'cancel');
    if (random.float() < 0.4) add(v, `${n(b)}*${sign * d}`, 'compute');
  };
  const removeConstant = (variable: string, b: number, c: number): number => {
    const side = random.float() < 0.3 ? n(b) + plus(variable) : variable + plus(n(b));
    add(side, n(c), 'remove constant');
    add(side + minus(n(b)), n(c) + minus(n(b)), 'combine');
    if (random.float() < 0.3) add(variable, n(c) + minus(n(b)), 'compute');
    return c - b;
  };

  const draw = random.float();
  const kind = KINDS.findIndex((share) => draw < share);
  const a = random.float() < 0.055 ? -1 : random.float() < 0.02 ? 1 / 3 : number();
  const [sign, d, b, c] = [random.float() < 0.21 ? -1 : 1, random.int(2, 9), number(), number()];
  if (kind === 0) divide(a, b);
  else if (kind === 1) multiply(sign, d, b);
  else if (kind === 2) removeConstant(v, b, c);
  else if (kind === 3) divide(a, removeConstant(term(a), b, c));
  else if (kind === 4) multiply(sign, d, removeConstant(`${term(sign)}/${d}`, b, c));
  else if (kind === 5) {
    add(`${n(b)}/${v}`, n(c), 'clear denominator');
    add(`${n(b)}/${v}*${v}`, term(c), 'cancel');
    divide(c, b);
  } else if (kind === 6) {
    const [left, right] = [term(a + d) + plus(n(b)), term(d) + plus(n(c))];
    if (a + d === 0) return solution(random);
    add(left, right, 'remove variable');
    add(left + minus(term(d)), right + minus(term(d)), 'combine');
    divide(a, removeConstant(term(a), b, c));
  } else {
    add(`${d}(${v}${plus(n(b))})`, n(c), 'distribute');
    divide(d, removeConstant(term(d), d * b, c));
  }
  return { kind, path };
}

/** Whether a model puts most steps of a variant in another skill than most of the variant's ordinary steps. */
export function setsApart(rows: readonly LogRow[], skillOfRow: ArrayLike<number>, plant: Plant): boolean {
  const { skill, has } = PLANTS[plant];
  const usual = (variant: boolean): number => {
    const counts: number[] = [];
    for (const [i, { base, step }] of rows.entries()) {
      if (base === skill && has(step) === variant) counts[skillOfRow[i]!] = (counts[skillOfRow[i]!] ?? 0) + 1;
    }
    return counts.indexOf(Math.max(...counts.flat()));
  };
  return usual(true) !== usual(false);
}
