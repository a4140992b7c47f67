import { appendTo, distinct } from '../../base/counting.ts';
import { findEnclosures } from '../enclosures.ts';
import { literal, nameOf } from '../pcfg.ts';
import { endsPart, goesDeeper, type Leaf, touches } from './leaves.ts';
import { JOINS_SIDES } from './separators.ts';
import type { Syntax } from './syntax.ts';

type Strings = readonly (readonly Leaf[])[];

/** A prefix begins several different words, and is never seen apart from one. Nothing else comes before those words. */
export function inducePrefixes(strings: Strings): string[] {
  const following = new Map<string, (string | undefined)[]>();
  for (const leaves of strings) {
    for (const [at, leaf] of leaves.entries()) {
      const next = leaves[at + 1];
      const isWord = touches(leaf, next) && next!.kind === 'word' && next!.text.length > 1;
      if (leaf.kind === 'mark') appendTo(following, leaf.text, isWord ? next!.text : undefined);
    }
  }
  const begins = (mark: string): boolean =>
    strings.some((leaves) => leaves.some((leaf, at) => leaf.text === mark && !touches(leaves[at - 1], leaf)));
  return [...following]
    .filter(([mark, words]) => !words.includes(undefined) && new Set(words).size > 2 && begins(mark))
    .map(([mark]) => mark);
}

/** Pairs among the marks that enclose nothing yet. They touch what they hold, and a closer touches no number after it. */
export function induceEnclosures(strings: Strings, { enclosures, separators }: Syntax): [string, string][] {
  const taken = new Set(enclosures.flat());
  const sequences = strings.map((leaves) =>
    leaves.flatMap(({ kind, text }) =>
      taken.has(text) ? [] : { symbol: kind === 'mark' ? literal(text) : kind === 'number' ? kind : 'word' },
    ),
  );
  const encloses = (opener: string, closer: string): boolean =>
    strings.every((leaves) => {
      let depth = 0;
      const fits = (own: Leaf, at: number): boolean => {
        const [before, after] = [leaves[at - 1], leaves[at + 1]];
        if (own.text !== opener && own.text !== closer) return true;
        if (opener !== closer) return own.text === opener ? touches(own, after) : touches(before, own);
        const opens = depth === 0 || goesDeeper(leaves, at);
        depth += opens ? 1 : -1;
        if (opens) return touches(own, after) && !(touches(before, own) && endsPart(before));
        return !(touches(own, after) && after!.kind === 'number');
      };
      return leaves.every(fits) && depth === 0;
    });
  const found = findEnclosures(sequences).map(({ opener, closer }): [string, string] => [
    nameOf(opener),
    nameOf(closer),
  ]);
  const marks = distinct(strings.flat().flatMap(({ kind, text }) => (kind === 'mark' ? text : [])));
  // Two marks that join sides, and nothing else, can also point at what they hold.
  const joining = separators.filter((_, rank) => rank !== JOINS_SIDES).flat();
  return [...marks.map((mark): [string, string] => [mark, mark]), ...found].filter(
    ([opener, closer]) =>
      ![opener, closer].some((mark) => taken.has(mark) || joining.includes(mark)) &&
      encloses(opener, closer) &&
      taken.add(opener).add(closer),
  );
}

/** Two words that go with the two ends of several kinds of enclosure are part of those ends. */
export function induceWordedEnclosures(strings: Strings): [string, string][] {
  const pairs = new Map<string, [string, string][]>();
  for (const leaves of strings) {
    for (const [at, { kind, text, partner }] of leaves.entries()) {
      const [first, last] = [leaves[at - 1], leaves[partner - 1]];
      if (kind !== 'opener' || first?.kind !== 'word' || last?.kind !== 'word' || /^\p{L}/u.test(last.text)) continue;
      appendTo(pairs, `${first.text} ${last.text}`, [first.text + text, last.text + leaves[partner]!.text]);
    }
  }
  return [...pairs.values()].map((ends) => [...new Map(ends)]).flatMap((ends) => (ends.length > 1 ? ends : []));
}

/** Such words, once known, make an enclosure of any marks that they go with. */
export function extendWordedEnclosures(strings: Strings, { enclosures }: Syntax): [string, string][] {
  const worded = enclosures.map((ends) => ends.map((end) => /^.*\p{L}/u.exec(end)?.[0]));
  const found = new Map<string, string>();
  for (const leaves of strings) {
    const open: string[] = [];
    for (const [at, { text }] of leaves.entries()) {
      const end = text + (leaves[at + 1]?.text ?? '');
      if (worded.some(([first]) => first === text)) open.push(end);
      else if (worded.some(([, last]) => last === text) && open.length > 0) found.set(open.pop()!, end);
    }
  }
  return [...found];
}
