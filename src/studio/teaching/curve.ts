import { stateKey } from '../../publishing/position.ts';
import type { Example } from '../../skills/learner.ts';
import { type Project, sheetOf, spansOf } from './project.ts';

export interface CurvePoint {
  readonly problem?: string;
  /** The share of its steps at which the student had to be shown or corrected. */
  readonly error: number;
}

/** A point for each problem left behind. It is read off the examples, so that undoing and regrading redraw it. */
export function learningCurve(project: Project): CurvePoint[] {
  const spans = spansOf(project).slice(0, sheetOf(project)?.solved === false ? -1 : undefined);
  return spans.flatMap(({ problem, from, to }) => {
    const own = project.examples.slice(from, to);
    const missed = own.filter(({ correct, demonstrated }) => demonstrated || !correct);
    // A row that was approved on the answer sheet was no try of the student's.
    return own.some(({ confirmed }) => !confirmed) ? [{ problem, error: countStates(missed) / countStates(own) }] : [];
  });
}

function countStates(examples: readonly Example[]): number {
  return new Set(examples.map(({ state }) => stateKey(state))).size;
}
