// A tutor that knows nothing but a table of accepted inputs.
import { addTo, commonest } from '../../base/counting.ts';
import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { applyAction, cellBox, type State, write } from '../../perception/state.ts';
import type { Step, Tutor } from '../../tutoring/tutor.ts';

/** For one problem, each field's accepted inputs, in the order in which the fields were filled. */
export type Answers = Map<string, string[]>;

const MOST_FIELDS = 60;

/** The problem fills the first row, and the fields to answer stand below. With `posesAny`, unseen problems start too. */
export function answerTutor(
  answers: ReadonlyMap<string, Answers>,
  given: (problem: string) => string[],
  posesAny: boolean,
): Tutor {
  const uses = new Map<string, number>();
  for (const fields of answers.values()) for (const field of fields.keys()) addTo(uses, field);
  const common = new Set(
    commonest(uses)
      .slice(0, MOST_FIELDS)
      .map(([field]) => field),
  );
  const fields = [...uses.keys()].filter((field) => common.has(field));

  const stepAt = (state: State, open: readonly (readonly [string, readonly string[]])[]): Step => ({
    state,
    demonstrations: () => open.map(([field, inputs]) => ({ action: write(field, inputs[0]!) })),
    attempt: (action) =>
      open.some(([field, inputs]) => field === action.selection && inputs.includes(action.input))
        ? {
            correct: true,
            next: stepAt(
              applyAction(state, action),
              open.filter(([field]) => field !== action.selection),
            ),
          }
        : { correct: false },
  });
  return {
    start(problem) {
      if (problem.length > LIMITS.fieldLength || !(posesAny || answers.has(problem))) {
        throw new InputError('the log has no correct input for this problem');
      }
      const values = given(problem);
      const state = [
        ...values.map((value, i) => ({
          id: `given ${i + 1}`,
          type: 'TextField',
          value,
          locked: true,
          box: cellBox(0, i),
        })),
        ...fields.map((id, i) => ({
          id,
          type: 'TextField',
          value: '',
          locked: false,
          box: cellBox(1 + Math.floor(i / values.length), i % values.length),
        })),
      ];
      return stepAt(
        state,
        [...(answers.get(problem) ?? [])].filter(([field]) => common.has(field)),
      );
    },
  };
}
