import { appendTo, distinct, groupBy } from '../../base/counting.ts';
import { endsPart, type Leaf, touches } from './leaves.ts';
import type { Syntax } from './syntax.ts';

/** From the loosest: what follows an item, what joins two sides, what joins a list, touching, and what binds two parts. */
export const [FOLLOWS, JOINS_SIDES, JOINS_LIST, TOUCHING, BINDS] = [0, 1, 2, 3, 4];

/**
 * Ranks the marks that stand between parts, from the loosest. A mark that `base` ranks keeps its place. A new one goes
 * by its spacing if it stands once, and otherwise by its neighbours: a list takes numbers and words in any order.
 * `binding` are marks that are known not to join lists.
 */
export function rankSeparators(
  strings: readonly (readonly Leaf[])[],
  { separators, signs }: Syntax,
  binding: readonly string[],
): string[][] {
  const uses = new Map<string, { neighbours: string; spaces: string; isRepeated: boolean }[]>();
  for (const leaves of strings) {
    for (const [at, leaf] of leaves.entries()) {
      const [before, after] = [leaves[at - 1], leaves[at + 1]];
      if (leaf.kind !== 'mark' || endsPart(leaf) || !endsPart(before) || !after || after.kind === 'closer') continue;
      const next = signs.includes(after.text) ? leaves[at + 2] : after;
      appendTo(uses, leaf.text, {
        neighbours: [before, next].map((each) => each?.kind === 'number').join(),
        spaces: `${Number(!touches(before, leaf))}${Number(!touches(leaf, after))}`,
        isRepeated: leaves.slice(0, at).some(({ text }) => text === leaf.text),
      });
    }
  }
  const rankOf = (mark: string): number => {
    const known = separators.findIndex((level) => level.includes(mark));
    const all = uses.get(mark) ?? [];
    if (known >= 0 || mark === '') return known >= 0 ? known : TOUCHING;
    if (binding.includes(mark)) return BINDS;
    if (signs.includes(mark)) return JOINS_LIST;
    if (all.every(({ spaces }) => spaces === '01')) return FOLLOWS;
    if (all.every(({ spaces, isRepeated }) => spaces === '11' && !isRepeated)) return JOINS_SIDES;
    return distinct(all.map(({ neighbours }) => neighbours)).length > 1 ? JOINS_LIST : BINDS;
  };
  const levels = groupBy(distinct([...separators.flat(), ...signs, ...uses.keys(), '']), rankOf);
  return [FOLLOWS, JOINS_SIDES, JOINS_LIST, TOUCHING, BINDS].map((rank) => levels.get(rank) ?? []);
}
