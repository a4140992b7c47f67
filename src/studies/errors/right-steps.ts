// Finds what a student should have written, so that a wrong input can be compared with it.
import { type Action, type Field, isDone, type State, write } from '../../perception/state.ts';
import type { RightStep } from '../../tutoring/errors/common-errors.ts';
import { wholeFields } from '../../tutoring/errors/operands.ts';
import type { Step } from '../../tutoring/tutor.ts';
import { isOperation, plainSpelling } from './chance.ts';

/** A step that was due, in the state in which it was. */
export interface DueStep extends RightStep {
  readonly state: State;
}

/** With no foci, a step is taken to have read the last so many fields that are filled. */
const LATEST_FIELDS = 6;

/**
 * The tutor's steps that `input` may have been meant for. A log that names no field may leave out the operation whose
 * result is typed, and may show `sides` that are not yet simplified where the tutor would start from simpler ones.
 */
export function dueSteps(step: Step, field: string | undefined, input: string, sides: readonly string[]): DueStep[] {
  const offered = (from: Step): DueStep[] =>
    from
      .demonstrations()
      .filter(({ action }) => !isDone(action) && (field === undefined ? isLike(action) : action.selection === field))
      .map(({ action, foci }) => {
        const read = foci ?? from.state.flatMap(({ id, value }) => (value ? id : [])).slice(-LATEST_FIELDS);
        return { state: from.state, action, parts: wholeFields(from.state, read) };
      });
  const isLike = (action: Action): boolean => isWordy(action.input) === isWordy(input);
  const due = offered(step);
  if (due.length > 0 || field !== undefined || isWordy(input)) return due;

  const posed = step.state.flatMap(({ value }) => value || []);
  const simplified = sides.flatMap((side, i) =>
    posed.length === sides.length && plainSpelling(side) !== plainSpelling(posed[i]!)
      ? stepFrom([side], posed[i]!)
      : [],
  );
  const [first] = step.demonstrations();
  const feedback = first && !isDone(first.action) ? step.attempt(first.action) : undefined;
  return [...simplified, ...(feedback?.correct ? offered(feedback.next) : [])];
}

/** A step that no tutor poses: what the student could see, and the input that the log marks correct there. */
export function stepFrom(seen: readonly string[], right: string): DueStep {
  const state = seen.map(
    (value, i): Field => ({ id: `seen ${i + 1}`, type: 'TextField', value: tidied(value), locked: true }),
  );
  return {
    state,
    action: write('input', tidied(right)),
    parts: wholeFields(
      state,
      state.map(({ id }) => id),
    ),
  };
}

/** An operation, or a word such as `distribute`. */
export function isWordy(input: string): boolean {
  return isOperation(input) || /^[\p{L} ]{3,}$/u.test(input);
}

function tidied(text: string): string {
  return isWordy(text) ? text.toLowerCase() : plainSpelling(text);
}
