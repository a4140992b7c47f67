// What a thread or a remote worker sends back for one student.

import { runStudent, type StudentHistory } from './history.ts';
import { type Lines, linesOf } from './logs.ts';
import type { Job, Plan } from './plan.ts';
import type { Cause } from './practice.ts';
import type { ExperimentTutor } from './tutors.ts';

/** A measure is absent where the experiment has no such test, or no mastery criterion. */
export interface Measures {
  readonly pretestAccuracy?: number;
  readonly practiceError: number;
  readonly posttestAccuracy?: number;
  readonly problems: number;
  readonly mastered?: number;
}

export interface WrongAttempt extends Cause {
  /** The skill that the step called for. */
  readonly skill: string;
  readonly problem: string;
  readonly selection: string;
  readonly input: string;
}

export interface Success {
  readonly measures: Measures;
  readonly errorByProblem: readonly number[];
  readonly errorBySkill: readonly (readonly [skill: string, byOpportunity: readonly number[]])[];
  readonly wrongAttempts: readonly WrongAttempt[];
  readonly lines: Lines;
}

export type Result = Success | { readonly failure: string };

export function simulateStudent(plan: Plan, domain: ExperimentTutor, job: Job): Success {
  const history = runStudent(plan, domain, job);
  const { problems, skills, pretestAccuracy, posttestAccuracy, mastered } = history;
  const measures = {
    pretestAccuracy,
    practiceError: share([...skills.values()].flat()),
    posttestAccuracy,
    problems: problems.length,
    mastered: mastered === undefined ? undefined : Number(mastered),
  };
  return {
    measures,
    errorByProblem: problems.map(({ steps }) =>
      share(steps.flatMap(({ error, opportunity }) => (opportunity ? error : []))),
    ),
    errorBySkill: [...skills],
    wrongAttempts: wrongAttempts(history),
    lines: job.trial ? {} : linesOf(plan, job, history, measures),
  };
}

function wrongAttempts({ problems }: StudentHistory): WrongAttempt[] {
  const wrong: WrongAttempt[] = [];
  for (const { text: problem, steps } of problems) {
    for (const { skill, attempts } of steps) {
      for (const { action, cause } of attempts) {
        if (cause) wrong.push({ ...cause, skill, problem, selection: action.selection, input: action.input });
      }
    }
  }
  return wrong;
}

function share(errors: readonly number[]): number {
  return errors.length && errors.reduce((sum, error) => sum + error, 0) / errors.length;
}
