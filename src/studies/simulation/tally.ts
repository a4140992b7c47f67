// Running totals of a cohort. They are plain data of bounded size, so memory stays flat and a run can resume from them.
import { type Moments, momentsOf, observe } from '../statistics.ts';
import { SLIP } from './fallible.ts';
import type { Measures, Success, WrongAttempt } from './result.ts';

/** What is past these is in the logs, but not in the report. */
const KEPT = { skills: 200, opportunities: 100, errors: 2000 } as const;

export interface CountedError {
  readonly example: WrongAttempt;
  attempts: number;
  students: number;
}

/** The totals of one condition. Records are keyed by JSON, so that no skill's name can be taken for a built-in key. */
export interface Tally {
  readonly measures: Partial<Record<keyof Measures, Moments>>;
  readonly byProblem: Moments[];
  /** A student's value at an opportunity is the mean over its skills. */
  readonly byOpportunity: Moments[];
  readonly bySkill: Record<string, Moments[]>;
  errors: Record<string, CountedError>;
}

export function emptyTally(): Tally {
  return { measures: {}, byProblem: [], byOpportunity: [], bySkill: {}, errors: {} };
}

export function addStudent(tally: Tally, { measures, errorByProblem, errorBySkill, wrongAttempts }: Success): void {
  for (const [name, value] of Object.entries(measures) as [keyof Measures, number | undefined][]) {
    if (value === undefined) continue;
    tally.measures[name] ??= momentsOf();
    observe(tally.measures[name], value);
  }
  observeCurve(tally.byProblem, errorByProblem);
  const own: Moments[] = [];
  for (const [skill, errors] of errorBySkill) {
    const key = JSON.stringify(skill);
    const curve = errors.slice(0, KEPT.opportunities);
    observeCurve(own, curve);
    if (!tally.bySkill[key] && Object.keys(tally.bySkill).length < KEPT.skills) tally.bySkill[key] = [];
    observeCurve(tally.bySkill[key] ?? [], curve);
  }
  observeCurve(
    tally.byOpportunity,
    own.map(({ mean }) => mean),
  );
  addErrors(tally, wrongAttempts);
}

export function commonest(errors: Tally['errors'], count: number): [string, CountedError][] {
  return Object.entries(errors)
    .sort(([, a], [, b]) => b.attempts - a.attempts)
    .slice(0, count);
}

function observeCurve(curve: Moments[], values: readonly number[]): void {
  for (const [i, value] of values.entries()) {
    curve[i] ??= momentsOf();
    observe(curve[i], value);
  }
}

function addErrors(tally: Tally, wrongAttempts: readonly WrongAttempt[]): void {
  const made = new Set<CountedError>();
  let added = false;
  for (const example of wrongAttempts) {
    const { rule, skill, selection, from = [] } = example;
    // One error in two rows of a tutor is one error, and slips would otherwise crowd out the rest.
    const key = JSON.stringify(rule === SLIP ? [rule] : [rule, skill, [selection, ...from].join().replace(/\d+/g, '')]);
    added ||= !tally.errors[key];
    tally.errors[key] ??= { example, attempts: 0, students: 0 };
    tally.errors[key].attempts++;
    made.add(tally.errors[key]);
  }
  for (const error of made) error.students++;
  if (added && Object.keys(tally.errors).length > KEPT.errors) {
    tally.errors = Object.fromEntries(commonest(tally.errors, KEPT.errors / 2));
  }
}
