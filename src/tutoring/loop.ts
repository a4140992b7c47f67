import { InputError } from '../base/errors.ts';
import type { Action, State } from '../perception/state.ts';
import type { Proposal } from '../skills/learner.ts';
import type { Pupil } from '../student/student.ts';
import type { Demonstration, Feedback, Step, Tutor } from './tutor.ts';

/** A solution that is longer than this is taken for a tutor that never ends. */
export const MAX_STEPS = 10_000;
/** After this many wrong attempts at one step, the tutor demonstrates. */
const MAX_WRONG_ATTEMPTS = 10;

export interface TutoringOptions {
  /** Pass on the tutor's foci. Default true. */
  readonly foci?: boolean;
  /** Pass on the tutor's skill labels. Default true. */
  readonly labels?: boolean;
  /** `first`: stop at the first correct attempt (Table 1). `all`: grade every proposal. `none`: only demonstrate. */
  readonly grade?: 'first' | 'all' | 'none';
}

/** One attempt, or one demonstration (which has no proposal). */
export interface Transaction {
  readonly action: Action;
  readonly outcome: 'correct' | 'incorrect' | 'hint';
  readonly proposal?: Proposal;
  readonly message?: string;
}

export interface TutoredStep {
  readonly step: Step;
  readonly transactions: readonly Transaction[];
}

/** Learning by tutoring (2012 paper, Table 1), for one problem. */
export function tutorProblem(
  student: Pupil,
  tutor: Tutor,
  problem: string,
  options: TutoringOptions = {},
): TutoredStep[] {
  const steps: TutoredStep[] = [];
  walk(tutor, problem, (step) => {
    const { transactions, next } = tutorStep(student, step, options);
    steps.push({ step, transactions });
    return next;
  });
  return steps;
}

/** The student tries until it is right or out of ideas, and then the tutor demonstrates. */
export function tutorStep(
  student: Pupil,
  step: Step,
  options: TutoringOptions = {},
): { transactions: Transaction[]; next: Step } {
  const { state } = step;
  const { grade = 'first' } = options;
  const transactions: Transaction[] = [];
  const tryOut = (proposal: Proposal): Step | undefined => {
    const { action } = proposal;
    const feedback = step.attempt(action);
    const notes = feedback.correct ? feedback.notes : undefined;
    student.learn({ state, action: shown(action, state, feedback), correct: feedback.correct, ...notes });
    const message = feedback.correct ? undefined : feedback.message;
    transactions.push({ action, outcome: feedback.correct ? 'correct' : 'incorrect', proposal, message });
    return feedback.correct ? feedback.next : undefined;
  };

  let next: Step | undefined;
  while (grade !== 'none' && !next && transactions.length < MAX_WRONG_ATTEMPTS) {
    const proposals = student.propose(state);
    if (proposals.length === 0) break;
    next = (grade === 'all' ? proposals : [proposals[0]!]).map(tryOut).find(Boolean);
  }
  if (next) return { transactions, next };

  const demonstration = step.demonstrations()[0]!;
  const { action } = demonstration;
  const foci = options.foci === false ? undefined : demonstration.foci;
  const skill = options.labels === false ? undefined : demonstration.skill;
  student.learn({ state, action, correct: true, demonstrated: true, foci, skill, ...demonstration.notes });
  transactions.push({ action, outcome: 'hint' });
  return { transactions, next: follow(step, demonstration) };
}

/** An accepted input as the tutor now shows it, which may be another spelling. */
function shown(action: Action, before: State, feedback: Feedback): Action {
  if (!feedback.correct) return action;
  const selected = ({ id }: { id: string }): boolean => id === action.selection;
  const value = feedback.next.state.find(selected)?.value;
  return value && value !== action.input && value !== before.find(selected)?.value
    ? { ...action, input: value }
    : action;
}

/** Wrong attempts plus demonstrations. */
export function countMistakes(steps: readonly TutoredStep[]): number {
  return steps.flatMap(({ transactions }) => transactions).filter(({ outcome }) => outcome !== 'correct').length;
}

/** The steps of the tutor's own solution. */
export function workedSolution(tutor: Tutor, problem: string): Step[] {
  const steps: Step[] = [];
  walk(tutor, problem, (step) => {
    steps.push(step);
    return follow(step, step.demonstrations()[0]!);
  });
  return steps;
}

function walk(tutor: Tutor, problem: string, advance: (step: Step) => Step): void {
  let step = tutor.start(problem);
  for (let count = 0; step.demonstrations().length > 0; count++) {
    if (count === MAX_STEPS) throw new InputError(`${problem}: not solved after ${MAX_STEPS} steps`);
    step = advance(step);
  }
}

function follow(step: Step, { action }: Demonstration): Step {
  const feedback = step.attempt(action);
  if (feedback.correct) return feedback.next;
  throw new InputError(`the tutor rejects its own demonstration, "${action.input}" in ${action.selection}`);
}
