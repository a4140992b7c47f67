import { JOINS_SIDES } from '../../../grammar/induction/separators.ts';
import type { Reading } from '../../../perception/reading.ts';
import type { Place } from './piece.ts';

/**
 * Where a list that begins each output may end: at what closes or parts it from the rest, at a word of prose, or where
 * the outputs all end alike. `separator` is the list's own.
 */
export function stretchesOf({ search: { reader }, rests }: Place, separator: string): string[][] {
  const { enclosures, separators } = reader.syntax;
  const stops = [...enclosures.map(([, closer]) => closer), ...separators.slice(0, JOINS_SIDES + 1).flat()];
  const upTo = (reading: Reading, stopsAtWords: boolean): string => {
    const { leaves } = reading;
    let at = 0;
    for (; at < leaves.length; at = leaves[at]!.partner + 1) {
      const { text, start } = leaves[at]!;
      const isProse = stopsAtWords && /^\p{L}{2}/u.test(text) && start > (leaves[at - 1]?.end ?? start);
      if (isProse || (stops.includes(text) && text !== separator.trim())) break;
    }
    return reading.text.slice(0, leaves[at - 1]?.end ?? 0);
  };
  const readings = rests.map(reader.read);
  let shared = 0;
  const isShared = (back: number): boolean =>
    readings.every(({ tokens }) => tokens.length > back && tokens.at(-back) === readings[0]!.tokens.at(-back));
  const cutsNoEnclosure = (back: number): boolean =>
    readings.every(({ leaves }) => leaves.slice(-back).every(({ partner }) => partner >= leaves.length - back));
  for (let back = 1; rests.length > 2 && isShared(back); back++) if (cutsNoEnclosure(back)) shared = back;
  const options = [
    readings.map((reading) => upTo(reading, false)),
    readings.map((reading) => upTo(reading, true)),
    readings.map(({ text, leaves }) => text.slice(0, leaves.at(-1 - shared)?.end ?? 0)),
  ];
  return [...new Map(options.map((texts) => [texts.join('\0'), texts])).values()].filter((texts) =>
    texts.every((text) => !/^\s/.test(text)),
  );
}
