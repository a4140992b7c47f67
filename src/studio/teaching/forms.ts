import { type Action, isDone } from '../../perception/state.ts';
import type { Example } from '../../skills/learner.ts';

/** The sorts of character in an answer, each with the answer's box. Boxes that differ only in a number are alike. */
export function formOf(action: Action): string[] {
  if (isDone(action)) return [];
  const sorts = action.input.replace(/\d/g, '0').replace(/\p{L}/gu, 'a').replace(/\s/g, '');
  return [...new Set(sorts)].map((sort) => `${action.selection.replace(/\d+/g, '')} ${sort}`);
}

export function formsShown(examples: readonly Example[]): Set<string> {
  return new Set(examples.flatMap(({ action, correct }) => (correct ? formOf(action) : [])));
}
