import { remembered } from '../base/memo.ts';
import { type Action, applyAction, isDone, type State } from '../perception/state.ts';
import type { Step } from '../tutoring/tutor.ts';

/** A point in a problem. `step` is the domain's own tutor there, for as long as it agrees with the path. */
export interface Position {
  readonly state: State;
  readonly step?: Step;
}

export function positionAt(start: Step, actions: readonly Action[] = []): Position {
  return actions.reduce(advance, { state: start.state, step: start });
}

/** The teacher has the last word: a step that the tutor would refuse is taken without it. */
export function advance({ state, step }: Position, action: Action): Position {
  const feedback = step?.attempt(action);
  if (feedback?.correct) return { state: feedback.next.state, step: feedback.next };
  return { state: isDone(action) ? state : applyAction(state, action) };
}

/** The same for two states that show the same text. Every action asks it of every example, so it is remembered. */
export const stateKey = remembered((state: State): string =>
  JSON.stringify(state.flatMap(({ id, value }) => (value ? [id, value] : []))),
);
