/**
 * How-learning for the steps in one kind of field. It keeps a pool of programs, and chooses some of them as rules.
 *
 * When no chosen program explains a step:
 * 1. Group it with others that may share its program: all of them, those of each rule, those with a trait of its own.
 * 2. Search for a program for each group, with little effort first.
 * 3. Choose the cheapest cover again. While steps are left weakly explained, go back to 2 with more effort.
 */
import { countOf, distinct, sumOf } from '../../../base/counting.ts';
import type { Step } from '../history.ts';
import { programBits } from '../language/bits.ts';
import { printFormula } from '../language/print.ts';
import { evaluate, type Program } from '../language/program.ts';
import type { Priced } from '../search/bank.ts';
import type { Effort } from '../search/effort.ts';
import { sharesWork } from '../search/explain.ts';
import type { Means } from '../search/search.ts';
import { choiceFor, repetitionOf, scopesAt } from '../where.ts';
import { cheapestCover } from './cover.ts';
import { evidenceOf, groupsFor, type Standing } from './groups.ts';
import type { Hypothesis } from './hypothesis.ts';
import { simplified } from './simplify.ts';
import { type Goal, synthesize } from './synthesis.ts';
import { traitsOf } from './traits.ts';

/** A program that saves less than this may be a coincidence, and its steps are weakly explained. */
export const WEAK = 6;
/** A search looks at so many steps. A cover looks at so many recent ones, and a few more of each rule's. */
const [MOST_GOALS, RECENT, OF_EACH_RULE] = [20, 40, 8];
/** Fewer steps will do if they hold this many bits of evidence for each level of effort. */
const AMPLE = 22;
/** The miss rate follows about so many steps. Above the other figure, good-looking rules are not to be trusted. */
const [MISS_MEMORY, FAILING] = [6, 0.4];
/** A program of one operation costs no more. */
const SHORT = 7;
/** So many steps show which parts of a program are needless. */
const ENOUGH = 7;
const MOST_ROUNDS = 3;
const MOST_POOLED = 48;
/**
 * For each effort: how many groups are tried at a time; the steps that one needs, and the bits of evidence for each
 * number that it writes; the factor by which one that had no program must grow to be searched again; and the work that each of a
 * family's first steps earns for such searches. Later steps earn a hundredth of that.
 */
const PLANS: readonly {
  readonly groups: number;
  readonly fewest: number;
  readonly evidence: number;
  readonly growth: number;
  readonly earned: number;
}[] = [
  { groups: 5, fewest: 2, evidence: 0, growth: 1.45, earned: 400_000 },
  { groups: 3, fewest: 2, evidence: 14, growth: 1.45, earned: 150_000 },
  { groups: 4, fewest: 4, evidence: 34, growth: 2.08, earned: 250_000 },
  { groups: 1, fewest: 12, evidence: 45, growth: 2.08, earned: 250_000 },
];
/** A shorter program is looked for on so many of a rule's latest steps. */
const LATEST = 4;
const FIRST_STEPS = 20;

export class Family {
  /** The correct steps, oldest first. */
  steps: Step[] = [];
  /** The programs in use, each with the steps that it explains. */
  chosen = new Map<Hypothesis, Step[]>();
  /** Two different inputs were both right in one state, or a rule chooses among terms. */
  isOpenEnded = false;
  /** The recent share of its steps that were not the student's first thought for their field. */
  missRate = 0;
  #pool = new Map<string, Hypothesis>();
  #failures: { steps: readonly Step[]; effort: Effort; size: number }[] = [];
  /** Programs whose conditions are so long that one program for all their steps may be shorter. */
  #suspects: ReadonlySet<Hypothesis> = new Set();
  /** The formulas that the author gave for steps. */
  readonly #given = new Map<Step, string>();
  readonly #spent = PLANS.map(() => 0);
  readonly #means: Means;

  constructor(means: Means) {
    this.#means = means;
  }

  /** The work that its joint searches have taken. */
  get spent(): number {
    return sumOf(this.#spent, (work) => work);
  }

  get pool(): Hypothesis[] {
    return [...this.#pool.values()];
  }

  /** Returns the chosen programs that explain the step. */
  add(step: Step): Hypothesis[] {
    this.steps.push(step);
    const first = step.visit.ranked.find(({ target }) => target === step.target);
    const wasMissed = first?.output !== step.output && !step.scene.isButton(step.target);
    this.missRate += (Number(wasMissed) - this.missRate) / Math.min(this.steps.length, MISS_MEMORY);
    this.isOpenEnded ||= step.visit.steps.some(
      (other) => other.example.correct && other.target === step.target && other.output !== step.output,
    );
    const explaining = [...this.chosen.keys()].filter((hypothesis) => hypothesis.explains(step));
    for (const hypothesis of explaining) this.chosen.get(hypothesis)!.push(step);
    return explaining;
  }

  /** Offers a shorter form of each of these programs that has just come to have enough steps to judge by. */
  simplify(hypotheses: readonly Hypothesis[]): void {
    const shorter = hypotheses.flatMap((each) => {
      const steps = this.chosen.get(each) ?? [];
      const isDue = steps.length >= 2 * each.checkedOn && steps.length >= ENOUGH && each.checkedOn < MOST_GOALS;
      if (!isDue || each.cost <= 2 * SHORT || each.choice || each.isGiven) return [];
      each.checkedOn = steps.length;
      const isShared = (step: Step): boolean =>
        [...this.chosen.keys()].some((other) => other !== each && other.explains(step));
      const own = steps.slice(-2 * MOST_GOALS).filter((step) => !isShared(step));
      if (own.length <= ENOUGH / 2) return [];
      // The latest steps alone may have a shorter program, if an earlier one was a slip.
      const latest = own.slice(-LATEST).map((step) => ({ step, scope: step }));
      const afresh = synthesize(latest, [], undefined, 0, this.#means).filter(({ cost }) => cost < each.cost);
      return [...afresh.slice(0, 1), simplified(each, own, this.#means) ?? []].flat();
    });
    for (const each of shorter) this.offer(each);
    if (shorter.length > 0) this.choose();
  }

  offer(hypothesis: Hypothesis): void {
    const old = this.#pool.get(hypothesis.key) ?? this.#pool.set(hypothesis.key, hypothesis).get(hypothesis.key)!;
    if (hypothesis.cost < old.cost) Object.assign(old, { cost: hypothesis.cost, pieces: hypothesis.pieces });
    old.isGiven ||= hypothesis.isGiven;
  }

  /** Takes an author's program. How its result is spelled is learned from all the steps that the author gave it for. */
  give(hypothesis: Hypothesis, core: Program, step: Step): void {
    const key = printFormula(core);
    const steps = this.steps.filter((each) => each === step || this.#given.get(each) === key).slice(-MOST_GOALS);
    this.#given.set(step, key);
    const isSpelled = steps.every((each) => hypothesis.explains(each));
    const joint = isSpelled
      ? []
      : synthesize(
          steps.map((each) => ({ step: each, scope: each })),
          [{ program: core, cost: 0 }],
          undefined,
          1,
          this.#means,
        );
    const best = joint.find((each) => each.key.includes(key)) ?? hypothesis;
    best.isGiven = true;
    best.cost = best === hypothesis ? Math.min(hypothesis.cost, 0) : -1;
    this.offer(best);
    this.choose();
  }

  absorb(other: Family): void {
    this.steps = [...this.steps, ...other.steps].sort((a, b) => a.position - b.position);
    this.isOpenEnded ||= other.isOpenEnded;
    for (const hypothesis of other.pool) this.offer(hypothesis);
    this.recheck([...other.chosen.keys()].map(({ key }) => this.#pool.get(key)!));
  }

  /** Works out afresh what each program explains, as it must be once the notation has changed. */
  recheck(more: readonly Hypothesis[] = []): void {
    for (const hypothesis of this.pool) hypothesis.forget();
    this.#failures = [];
    this.chosen = new Map(
      [...this.chosen.keys(), ...more].map((each) => [each, this.steps.filter((step) => each.explains(step))]),
    );
    this.choose();
  }

  /** `known` are the parts of the student's other rules. `mayGoDeep` is false once the student has spent enough on long searches. */
  revise(step: Step, known: readonly Priced[], mayGoDeep: boolean, suspects: ReadonlySet<Hypothesis>): void {
    this.#suspects = suspects;
    const { length } = this.steps;
    const isWorkedOut = (): boolean =>
      this.pool.some((hypothesis) => hypothesis.pieces.length > 0 && hypothesis.explains(step));
    if (!isWorkedOut() || step.foci.length > 0) this.#search([step], known, 0);
    const readsOthers = (): boolean =>
      this.pool.some(
        (each) =>
          each.pieces.length > 0 &&
          evaluate(each.program, step) === step.output &&
          each.margin(this.chosen.get(each) ?? []) >= WEAK,
      );
    const isPlausible = (): boolean =>
      this.pool.some((each) => each.pieces.length > 0 && each.explains(step) && each.margin([step]) > -WEAK / 2);
    if (
      step.foci.length > 0 &&
      ((readsOthers() && !isPlausible()) ||
        (!isWorkedOut() && /\d\d/.test(step.output) && !this.#search([step], known, 1) && !isWorkedOut()))
    ) {
      step.foci = [];
      this.recheck();
      this.#search([step], known, 0);
    }
    if (length > 1 && repetitionOf(step).rows) this.#searchChoices(step, known);
    for (const effort of [0, 1, 2, 3] as const) {
      const { groups, fewest, evidence, earned } = PLANS[effort]!;
      let weak = effort === 0 ? [step] : this.#weakSteps().filter((each) => !this.#isSettled(each, effort));
      // A new rule may be a special case of one that is a little harder to find, unless the teacher's foci set it apart.
      if (effort === 1 && step.foci.length === 0 && this.chosen.size > 1) weak = distinct([...weak, step]);
      if (!weak.includes(step) || (effort > 1 && (!mayGoDeep || weak.length < effort + 1))) break;
      let tried = 0;
      for (const [rank, group] of groupsFor(step, this.#standing(weak), effort).entries()) {
        // Half of what is earned is kept for the likeliest group.
        const isLikeliest =
          rank === 0 || (rank < 3 && group.every(({ target }) => target === step.target) && group.length < length);
        const allowance = earned * (Math.min(length, FIRST_STEPS) + length / 100) * (isLikeliest ? 2 : 1);
        if (tried === groups || this.#spent[effort]! >= allowance) continue;
        if (
          group.length < fewest ||
          evidenceOf(group.slice(-MOST_GOALS)) < evidence ||
          countOf(group, (each) => weak.includes(each)) < Math.max(1, effort)
        )
          continue;
        const before = this.#means.work;
        const found = this.#search(group, known, effort);
        this.#spent[effort]! += this.#means.work - before;
        tried += Number(found !== undefined);
        if (!found || effort === 0) continue;
        this.choose();
        weak = this.#weakSteps();
      }
      // A first example of one number may need a longer formula than a glance finds.
      const isFirst = effort === 1 && length === 1 && /^\S+$/.test(step.output) && !isWorkedOut();
      if (isFirst) this.#search([step], known, 1);
      if (isFirst || tried > 0 || effort === 0) this.choose();
    }
  }

  isWeak(hypothesis: Hypothesis): boolean {
    const steps = this.chosen.get(hypothesis)!;
    return hypothesis.pieces.length > 0
      ? hypothesis.margin(steps) < WEAK
      : steps.length <= (/\d/.test(steps[0]!.output) ? this.steps.length / 2 : 1);
  }

  choose(): void {
    const sample = this.#sample();
    const chosen = cheapestCover(sample, this.pool, [...this.chosen.keys()]);
    this.chosen = new Map(
      chosen.map((each) => [each, this.chosen.get(each) ?? this.steps.filter((step) => each.explains(step))]),
    );
    this.isOpenEnded ||= [...this.chosen].some(([{ choice }, steps]) => choice && steps.length > 3);
    if (this.#pool.size <= MOST_POOLED) return;
    const worth = (each: Hypothesis): number =>
      this.chosen.has(each) || each.isGiven ? Infinity : 8 * countOf(sample, (step) => each.explains(step)) - each.cost;
    const kept = this.pool.map((each) => ({ each, worth: worth(each) })).sort((a, b) => b.worth - a.worth || 0);
    this.#pool = new Map(kept.slice(0, Math.max(MOST_POOLED, 2 * chosen.length)).map(({ each }) => [each.key, each]));
  }

  #sample(): Step[] {
    const ofRules = [...this.chosen.values()].flatMap((steps) => [
      ...steps.slice(0, OF_EACH_RULE / 2),
      ...steps.slice(-OF_EACH_RULE / 2),
    ]);
    const unexplained = this.steps
      .slice(-8 * RECENT)
      .filter((step) => ![...this.chosen.keys()].some((each) => each.explains(step)));
    return distinct([...this.steps.slice(-RECENT), ...ofRules, ...unexplained.slice(-OF_EACH_RULE)]).sort(
      (a, b) => a.position - b.position,
    );
  }

  /** Its rules keep proving wrong, where each step has one answer. */
  isFailing(): boolean {
    const last = this.steps.at(-1)!;
    return (
      this.missRate > FAILING &&
      this.steps.length >= MISS_MEMORY &&
      this.chosen.size > 1 &&
      last.foci.length === 0 &&
      !repetitionOf(last).rows
    );
  }

  /**
   * Whether a search of this effort is unlikely to beat a step's rule: a short program that the teacher's foci led to, or
   * for a long search, one that has paid for itself, or a literal that has come often and been foreseen.
   */
  #isSettled(step: Step, effort: Effort): boolean {
    const isSound = (each: Hypothesis, steps: readonly Step[]): boolean => {
      if (each.pieces.length === 0) return effort > 1 && steps.length > 2 && !this.isFailing();
      if (step.foci.length > 0) return each.cost <= SHORT;
      return effort > 1 && each.cost <= 2 * SHORT && steps.length > 1 && each.margin(steps) >= 0;
    };
    return (
      this.#suspects.size === 0 && [...this.chosen].some(([each, steps]) => each.explains(step) && isSound(each, steps))
    );
  }

  #standing(weak: readonly Step[]): Standing {
    const { steps, chosen } = this;
    return { steps, chosen, sample: this.#sample(), weak, strong: this.#strong(), isFailing: this.isFailing() };
  }

  #strong(): Hypothesis[] {
    return [...this.chosen.keys()].filter((each) => !this.isWeak(each) && !this.#suspects.has(each));
  }

  #weakSteps(): Step[] {
    if (this.isFailing()) return this.#sample();
    const strong = this.#strong();
    return this.#sample().filter((step) => !strong.some((hypothesis) => hypothesis.explains(step)));
  }

  /**
   * Returns whether it found a program that is not weak, or `undefined` if it had no need to search:
   * a good program is known, or none was found for most of the group.
   */
  #search(group: readonly Step[], known: readonly Priced[], effort: Effort): boolean | undefined {
    const stage = (size: number): number =>
      Math.floor(Math.log(Math.min(size, 2 * MOST_GOALS)) / Math.log(PLANS[effort]!.growth));
    const hasFailed = this.#failures.some(
      ({ steps, size, ...failure }) =>
        failure.effort >= effort && stage(size) >= stage(group.length) && steps.every((step) => group.includes(step)),
    );
    const isSolved =
      group.length > 1 &&
      this.pool.some((each) => group.every((step) => each.explains(step)) && each.margin(group) >= WEAK);
    if (hasFailed || isSolved) return undefined;
    const ends = (count: number): readonly Step[] =>
      group.length > count ? [...group.slice(0, count / 2), ...group.slice(-count / 2)] : group;
    const fewer = ends(effort > 1 ? 14 : 8);
    let steps = effort === 0 || evidenceOf(fewer) >= AMPLE * (effort + 1) ? fewer : ends(MOST_GOALS);
    let found: Hypothesis[] = [];
    // Of a large group, only some steps are searched on, and then those that the result gets wrong.
    for (let round = 0, missed = steps; missed.length > 0 && round < MOST_ROUNDS; round++) {
      found = synthesize(
        steps.map((step) => ({ step, scope: step })),
        known,
        undefined,
        effort,
        this.#means,
      );
      for (const hypothesis of found) this.offer(this.#repriced(hypothesis));
      missed = found.length > 0 ? group.filter((step) => !found[0]!.explains(step)) : [];
      steps = distinct([...missed.slice(-MOST_GOALS / 4), ...steps]);
    }
    const isGood = found.length > 0 && found[0]!.margin(steps.filter((step) => found[0]!.explains(step))) >= WEAK;
    if (found.length === 0 || (effort > 1 && !isGood))
      this.#failures = [...this.#failures.slice(-MOST_POOLED), { steps, effort, size: group.length }];
    return isGood;
  }

  /** The parts of a rule are cheap only while that rule stays. A program that would take its place must pay for them. */
  #repriced(hypothesis: Hypothesis): Hypothesis {
    for (const [old, steps] of this.chosen) {
      if (
        sharesWork(hypothesis.program, old.program) &&
        steps.slice(-OF_EACH_RULE).every((step) => hypothesis.explains(step))
      )
        hypothesis.cost = Math.max(
          hypothesis.cost,
          old.cost + programBits(hypothesis.program) - programBits(old.program),
        );
    }
    return hypothesis;
  }

  /** Tries each term as the one that the step chose: alone, and with the steps of the rules that choose. */
  #searchChoices(step: Step, known: readonly Priced[]): void {
    const choice = choiceFor(step);
    if (!choice) return;
    const start = traitsOf(step).get('output words');
    const kin = this.pool
      .filter((each) => each.choice && !each.explains(step))
      .map((each) =>
        this.#sample().flatMap((other): Goal[] =>
          traitsOf(other).get('output words') === start && each.scopesGiving(other).length === 1
            ? [{ step: other, scope: each.scopesGiving(other)[0]! }]
            : [],
        ),
      )
      .sort((a, b) => b.length - a.length);
    for (const scope of scopesAt(step, choice)) {
      const alone = synthesize([{ step, scope }], known, choice, 0, this.#means);
      const joint =
        alone.length > 0 && kin[0]?.length
          ? synthesize([...kin[0].slice(-OF_EACH_RULE), { step, scope }], known, choice, 1, this.#means)
          : [];
      for (const hypothesis of [...alone, ...joint]) this.offer(hypothesis);
    }
  }
}
