/** A text as a list of items, cut outside its enclosures. */
import { commonest, countOf, groupBy } from '../base/counting.ts';
import { endsPart, outermost, touches } from '../grammar/induction/leaves.ts';
import { noted, type Reading } from './reading.ts';

interface Gap {
  readonly text: string;
  readonly start: number;
}

/** Each space, mark or spaced word that stands between two parts, with the spaces around it. */
const gapsIn = noted((reading): Gap[] => {
  const { leaves, text } = reading;
  const [, ...starts] = outermost(leaves, { from: 0, to: leaves.length });
  const gapAt = (from: number, to: number): Gap => {
    const start = leaves[from]!.end;
    return { text: text.slice(start, leaves[to]!.start), start };
  };
  return starts.flatMap((at) => {
    const [before, own, after] = [leaves[at - 1], leaves[at]!, leaves[at + 1]];
    const isSpaced = !touches(before, own);
    if (!endsPart(before)) return [];
    const isWord = own.kind === 'word' && own.text.length > 1 && isSpaced && !touches(own, after);
    const parts = after && (isWord || (own.kind === 'mark' && !(isSpaced && touches(own, after))));
    return [...(parts ? [gapAt(at - 1, at + 1)] : []), ...(isSpaced && !(parts && !isWord) ? [gapAt(at - 1, at)] : [])];
  });
});

export function itemsIn(reading: Reading, separator: string): string[] {
  const { text } = reading;
  const cuts = gapsIn(reading).filter((gap) => gap.text === separator);
  const starts = [0, ...cuts.map(({ start }) => start + separator.length)];
  return text === '' ? [] : starts.map((start, i) => text.slice(start, cuts[i]?.start));
}

/** What may part the items of these texts: what comes several times in some, the loosest first. */
export function separatorsIn(readings: readonly Reading[]): string[] {
  const uses = groupBy(
    readings.flatMap((reading) => gapsIn(reading).map(({ text }) => ({ text, reading }))),
    ({ text }) => text,
  );
  const merits = [...uses].flatMap(([gap, all]): [string, number][] => {
    const counts = readings.map((reading) => countOf(all, (use) => use.reading === reading));
    const isList = (Math.max(...counts) > 1 || counts.includes(0)) && 3 * all.length >= readings.length;
    return isList ? [[gap, all.length * (/\S\s/.test(gap) ? SPACED : 1)]] : [];
  });
  return commonest(new Map(merits)).map(([gap]) => gap);
}

/** A separator with a space after it is so many times likelier to be the list's own than to lie inside its items. */
const SPACED = 4;
