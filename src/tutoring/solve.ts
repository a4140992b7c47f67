import { applyAction, isDone, type State } from '../perception/state.ts';
import type { Proposal } from '../skills/learner.ts';
import type { Student } from '../student/student.ts';
import { MAX_STEPS } from './loop.ts';
import type { Step, Tutor } from './tutor.ts';

/** With no tutor to catch a wrong step, it takes only one that is clearly more likely right than wrong. */
export const SURE_ENOUGH = 0.55;

type Solver = Pick<Student, 'propose'> & Partial<Pick<Student, 'candidates'>>;

export interface Solution {
  /** The tutor checked each step. It cannot for a problem that it only poses, such as a worksheet's new one. */
  readonly checked: boolean;
  /** The steps taken. A step that the tutor rejected is not among them. */
  readonly steps: readonly Proposal[];
  /** The interface after those steps. */
  readonly state: State;
  /** Why the student did not reach done. */
  readonly failure?: string;
}

/**
 * A student works a problem alone, taking its best step each time. It learns nothing. It stops at a wrong step or,
 * where the tutor cannot check it, at one that it is not sure of.
 */
export function solveProblem(student: Solver, tutor: Tutor, problem: string): Solution {
  let step = tutor.start(problem);
  const checked = step.demonstrations().length > 0;
  if (!checked) step = uncheckedStep(step.state);
  const steps: Proposal[] = [];
  const ended = (failure?: string): Solution => ({ checked, steps, state: step.state, failure });
  while (steps.length < MAX_STEPS) {
    const [proposal] = student.propose(step.state);
    const place = `step ${steps.length + 1}`;
    if (!proposal) {
      const doubt = student.candidates?.(step.state)[0]?.doubt;
      return ended(`${place} is missing: the student does not know what to do${doubt ? `. ${doubt}` : ''}`);
    }
    const { action, certainty, doubt } = proposal;
    if (!checked && certainty < SURE_ENOUGH) {
      const guess = isDone(action) ? 'that it is done' : `of "${action.input}" in ${action.selection}`;
      const why = doubt ? `. ${doubt}` : '';
      return ended(`${place} is in doubt: the student is only ${Math.floor(100 * certainty)}% sure ${guess}${why}`);
    }
    const feedback = step.attempt(action);
    if (!feedback.correct) {
      const attempt = isDone(action) ? 'pressed done' : `wrote "${action.input}" in ${action.selection}`;
      return ended(`${place} is wrong: the student ${attempt} (rule ${proposal.rule}, ${proposal.skill})`);
    }
    steps.push(proposal);
    step = feedback.next;
    if (checked ? step.demonstrations().length === 0 : isDone(action)) return ended();
  }
  return ended(`the problem is not solved after ${MAX_STEPS} steps`);
}

/** Takes any input in an open field. */
function uncheckedStep(state: State): Step {
  return {
    state,
    demonstrations: () => [],
    attempt: (action) =>
      state.some(({ id, locked }) => id === action.selection && !locked)
        ? { correct: true, next: uncheckedStep(isDone(action) ? state : applyAction(state, action)) }
        : { correct: false },
  };
}
