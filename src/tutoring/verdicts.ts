// A verdict on each column of a worksheet. The student attempts every row before it is shown the answer, so each row
// has been held out once already, from a student that knew the rows above it.
//
// 1. Set aside the exceptions and the confirmed rows, which no rule is meant to give.
// 2. A column whose rows are mostly unexplained follows no rule.
// 3. One that is still missed half of the time after many rows, and takes ever more rules, is not learned.
// 4. One needs more examples if it has unexplained rows, rules made from few rows, or misses among its last rows.
import { appendTo, countOf } from '../base/counting.ts';
import { isDone, type State, sameValues } from '../perception/state.ts';
import type { Example, RuleDescription } from '../skills/learner.ts';
import type { Student } from '../student/student.ts';

/** Fewer rows than this say nothing about whether there is a rule. */
const ROWS_TO_FIND_A_RULE = 6;
/** By this many rows, a rule that can be learned has mostly been. */
const ROWS_TO_GIVE_UP = 15;
/** Two rows make a rule, and a third tests it. */
const ROWS_PER_RULE = 3;
/** The last rows that must all be right. A long column is judged by its last quarter, and may miss one in twenty. */
const LATE = { rows: 5, share: 1 / 4, missed: 1 / 20 } as const;
const MOST_NAMED = 3;

/** How a step went before the student was shown it. */
export interface FirstAttempt {
  /** The position of the step's correct example. */
  readonly example: number;
  readonly right: boolean;
}

export interface ColumnVerdict {
  readonly column: string;
  readonly verdict: 'learned' | 'needs more examples' | 'not learned';
  /** Its rows are mostly unexplained, so they are not worth naming one by one. */
  readonly followsNoRule: boolean;
  readonly rows: number;
  /** Of the last `tried` rows, `right` were right at the first attempt. */
  readonly tried: number;
  readonly right: number;
  /** The grounds, and what to do, in sentences. */
  readonly advice: string;
  /** Positions of the examples that the advice asks for more of. */
  readonly examples: readonly number[];
}

/** All that is known of one column. Its examples are given by position. */
interface Column {
  readonly name: string;
  readonly attempts: readonly FirstAttempt[];
  readonly unexplained: readonly number[];
  readonly rules: readonly RuleDescription[];
  readonly exceptions: number;
}

/** First attempts as tutoring leaves them among the examples: a miss is a wrong attempt or a demonstration. */
export function firstAttempts(examples: readonly Example[]): FirstAttempt[] {
  return examples.flatMap(({ state, correct, demonstrated }, example) => {
    const before = examples[example - 1];
    const erred = before?.correct === false && sameValues(before.state, state);
    return correct ? { example, right: !demonstrated && !erred } : [];
  });
}

/** A verdict for each field that was filled in `attempts`, in the order in which they were first filled. */
export function columnVerdicts(
  student: Pick<Student, 'examples' | 'anomalies' | 'rules'>,
  attempts: readonly FirstAttempt[] = firstAttempts(student.examples),
  nameOf: (example: number) => string = (example) => valuesIn(student.examples[example]!.state),
): ColumnVerdict[] {
  const { examples } = student;
  const kinds = new Map(student.anomalies().map(({ example, kind }) => [example, kind]));
  const allRules = student.rules();
  const byColumn = new Map<string, FirstAttempt[]>();
  for (const attempt of attempts) {
    const { action } = examples[attempt.example]!;
    if (!isDone(action)) appendTo(byColumn, action.selection, attempt);
  }
  return [...byColumn].map(([name, all]) => {
    // A row that comes again is remembered, and tests nothing.
    const seen = new Set<string>();
    const rows = all.filter(({ example }) => seen.size < seen.add(valuesIn(examples[example]!.state)).size);
    const regular = rows.filter(({ example }) => kinds.get(example) !== 'exception' && !examples[example]!.confirmed);
    const own = new Set(regular.map(({ example }) => example));
    const column = {
      name,
      attempts: regular,
      unexplained: [...own].filter((example) => kinds.get(example) === 'unexplained'),
      rules: allRules.filter((rule) => rule.examples.some((example) => own.has(example))),
      exceptions: countOf(all, ({ example }) => kinds.get(example) === 'exception'),
    };
    const named = (positions: readonly number[]): string =>
      positions
        .slice(-MOST_NAMED)
        .map((example) => `"${nameOf(example)}"`)
        .join(', ');
    return { ...judge(column, named), rows: all.length };
  });
}

function judge(column: Column, named: (examples: readonly number[]) => string): Omit<ColumnVerdict, 'rows'> {
  const { name, attempts, unexplained, rules, exceptions } = column;
  const tests = attempts.length < ROWS_TO_FIND_A_RULE ? attempts : attempts.slice(ROWS_PER_RULE - 1);
  const late = tests.slice(-Math.max(LATE.rows, Math.floor(attempts.length * LATE.share)));
  const missed = late.flatMap(({ example, right }) => (right ? [] : example));
  const right = late.length - missed.length;
  const record = `Right at the first attempt in ${right} of the last ${late.length} rows.`;
  const slips =
    exceptions > 0
      ? ` Correct or confirm ${exceptions > 1 ? `the ${exceptions} rows that break` : 'the row that breaks'} a rule.`
      : '';
  const given = (
    verdict: ColumnVerdict['verdict'],
    advice: string,
    examples: readonly number[] = [],
  ): Omit<ColumnVerdict, 'rows'> => ({
    column: name,
    verdict,
    followsNoRule: false,
    tried: late.length,
    right,
    advice: advice + slips,
    examples,
  });
  const cures = "give the column's formula, add a column for a step in between, or add the facts that it needs";

  if (attempts.length >= ROWS_TO_FIND_A_RULE && unexplained.length > attempts.length / 2) {
    const advice = `It follows no rule that the student can find, so its rows are only remembered. If it has one, ${cures}.`;
    return { ...given('not learned', advice), followsNoRule: true };
  }
  const thin = rules.filter(({ examples }) => examples.length < ROWS_PER_RULE);
  const scattered = unexplained.length + thin.length >= ROWS_PER_RULE;
  if (attempts.length >= ROWS_TO_GIVE_UP && right < late.length / 2 && scattered) {
    return given('not learned', `${record} No few rules cover the rows. Check them for slips, ${cures}.`);
  }
  if (attempts.length < ROWS_TO_FIND_A_RULE) {
    return given('needs more examples', `There are too few rows to test a rule. Add some with other values.`);
  }
  const needs = (kind: string, examples: readonly number[]): Omit<ColumnVerdict, 'rows'> =>
    given('needs more examples', `${record} Add rows like ${named(examples)}, ${kind}.`, examples);
  if (unexplained.length > 0) return needs('which no rule explains yet', unexplained);
  const own = new Set(attempts.map(({ example }) => example));
  const rare = thin.flatMap(({ examples }) => examples.findLast((example) => own.has(example))!);
  if (rare.length > 0) return needs(`as fewer than ${ROWS_PER_RULE} rows show each such rule`, rare);
  if (missed.length <= late.length * LATE.missed) return given('learned', record);
  const conditional = rules.length > 1 && rules.some(({ when }) => when.length > 0);
  return needs(
    conditional ? 'in pairs that differ only in what decides between the rules' : 'which it missed, with other values',
    missed,
  );
}

function valuesIn(state: State): string {
  return state.flatMap(({ type, value }) => (value && type !== 'Label' ? value : [])).join('; ');
}
