import { isDone } from '../../perception/state.ts';
import { stateKey } from '../../publishing/subject.ts';
import type { Example } from '../../skills/learner.ts';
import type { Session } from './session.ts';

export interface CurvePoint {
  readonly problem?: string;
  /** The share of its steps at which the student had to be shown or corrected. */
  readonly error: number;
}

/** A point for each problem left behind. It is read off the examples, so that undoing and regrading redraw it. */
export function learningCurve({ student: { examples }, notebook: { sittings }, solved }: Session): CurvePoint[] {
  // What was taught before the first sitting, from the command line, is cut into problems at each Done.
  const earlier = examples
    .slice(0, sittings[0]?.from)
    .flatMap(({ action, correct }, i) => (correct && isDone(action) ? i + 1 : []));
  const spans: { problem?: string; from: number; to?: number }[] = [
    ...earlier.map((to, i) => ({ from: earlier[i - 1] ?? 0, to })),
    ...sittings.map((sitting, i) => ({ ...sitting, to: sittings[i + 1]?.from })).slice(0, solved ? undefined : -1),
  ];
  return spans.flatMap(({ problem, from, to }) => {
    const own = examples.slice(from, to);
    const missed = own.filter(({ correct, demonstrated }) => demonstrated || !correct);
    return own.length > 0 ? [{ problem, error: countStates(missed) / countStates(own) }] : [];
  });
}

function countStates(examples: readonly Example[]): number {
  return new Set(examples.map(({ state }) => stateKey(state))).size;
}
