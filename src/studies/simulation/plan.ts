import type { Curriculum } from '../../grammar/notation.ts';
import type { DomainRecord } from '../../student/student.ts';
import type { Condition, Variation } from './experiment.ts';

export interface TypedProblem {
  readonly text: string;
  /** Empty where neither the experiment nor the tutor gives one. */
  readonly type: string;
}

/** The problems themselves, or how many to generate for each student. */
export type ProblemSource = readonly TypedProblem[] | number;

export interface PlannedCondition extends Omit<Condition, 'problems' | 'mastery'> {
  readonly name: string;
  readonly problems: ProblemSource;
  /** With no streak, mastery is judged by knowledge tracing. */
  readonly mastery?: { readonly streak?: number; readonly mostProblems: number };
}

/** An experiment with every file read. It is plain data, and with a student's number it fixes all that the student does. */
export interface Plan {
  readonly name: string;
  readonly tutor: DomainRecord;
  /** Where the tutor has only so many problems: those that are not held out for the tests. */
  readonly stock?: readonly string[];
  readonly preset: string;
  /** Absent where the tutor's own is used. */
  readonly curriculum?: Curriculum;
  readonly seed: number;
  /** In each condition. */
  readonly students: number;
  readonly pretest: ProblemSource;
  readonly posttest: ProblemSource;
  readonly conditions: readonly PlannedCondition[];
}

/** One student to run. */
export interface Job {
  /** A position in the plan's conditions. */
  readonly condition: number;
  /** Counts from 1 within the condition. */
  readonly student: number;
  readonly variation: Variation;
  /** A trial of levels during fitting: other students than the experiment's, with no post-test and no logs. */
  readonly trial?: boolean;
}

/** The conditions take turns, so that a run that is cut short has as much of each. */
export function* jobsOf(plan: Plan, variation: Variation, from: number): Generator<Job> {
  const { length } = plan.conditions;
  for (let i = from; i < plan.students * length; i++) {
    yield { condition: i % length, student: Math.floor(i / length) + 1, variation };
  }
}

export function studentId({ seed, conditions }: Plan, { condition, student }: Job): string {
  return `s${seed}-${String((student - 1) * conditions.length + condition + 1).padStart(6, '0')}`;
}
