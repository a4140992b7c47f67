import { type Action, applyAction, DONE, isDone, type State, sameAction, write } from '../perception/state.ts';
import type { Demonstration, Feedback, Step } from '../tutoring/tutor.ts';

/** A solution that is known from the start: groups in order, and the steps of a group in any order. */
export type Script = readonly (readonly Demonstration[])[];

export const WRONG: Feedback = { correct: false };

export function entry(
  selection: string,
  input: string | number | bigint,
  foci: readonly string[],
  skill?: string,
): Demonstration {
  return { action: write(selection, String(input)), foci, skill };
}

/** The first step of a tutor that follows `script`, compares inputs exactly, and then wants `done`. */
export function followScript(state: State, script: Script, done: Demonstration = { action: DONE, foci: [] }): Step {
  const groups = [...script, [done]];
  const stepAt = (now: State, group: number, pending: readonly Demonstration[]): Step => ({
    state: now,
    demonstrations: () => pending,
    attempt(action: Action): Feedback {
      const left = pending.filter((step) => !sameAction(step.action, action));
      if (left.length === pending.length) return WRONG;
      const after = isDone(action) ? now : applyAction(now, action);
      const next = left.length > 0 ? stepAt(after, group, left) : stepAt(after, group + 1, groups[group + 1] ?? []);
      const { notes } = pending.find((step) => sameAction(step.action, action))!;
      return { correct: true, next, ...(notes && { notes }) };
    },
  });
  return stepAt(state, 0, groups[0]!);
}
