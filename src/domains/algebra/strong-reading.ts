// What the hand-written operators and predicates share: reading a field as a side of an equation.
import { memoized } from '../../base/memo.ts';
import { parseEntry } from './parse.ts';
import type { Side, Style } from './terms.ts';

export interface Reading {
  readonly side: Side;
  readonly letter?: string;
}

/** None for text that is not a side, such as a verb. */
export const readSide = memoized((text): Reading | undefined =>
  /\p{L}\p{L}/u.test(text) ? undefined : parseEntry(text),
);

/** How to write what is made from these texts. */
export function styleOf(texts: readonly string[]): Style {
  const letter = texts.map((text) => readSide(text)?.letter).find(Boolean) ?? '';
  return { letter, decimals: texts.some((text) => text.includes('.')) };
}
