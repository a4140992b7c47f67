/** Finds the notation in a text that may also hold prose: its expressions, and the sums of terms at any depth in those. */
import { HOLE, NUMBER_HOLE } from '../grammar/induction/forms.ts';
import { outermost, type Span, touches } from '../grammar/induction/leaves.ts';
import { BINDS, JOINS_LIST, JOINS_SIDES } from '../grammar/induction/separators.ts';
import type { Counting, Syntax } from '../grammar/induction/syntax.ts';
import { powersOf } from './powers.ts';
import { noted, type Reading } from './reading.ts';
import { type Term, termsOf } from './terms.ts';

/** The stretches between words of prose and the marks that part sides or items. */
export const expressionsIn: (reading: Reading) => readonly string[] = noted((reading) =>
  expressionSpans(reading, { from: 0, to: reading.leaves.length }).map(({ from, to }) => reading.slice(from, to)),
);

/** What stands, with a space on each side, between two things and is not a list's own separator. */
export const jointsIn: (reading: Reading) => readonly string[] = noted(({ leaves, reader }) =>
  leaves.flatMap(({ kind, text }, at) => {
    const { separators } = reader.syntax;
    const isSpaced = !touches(leaves[at - 1], leaves[at]) && !touches(leaves[at], leaves[at + 1]);
    const isSymbol =
      kind === 'word' ? !/^\p{L}/u.test(text) : kind === 'mark' && !separators[JOINS_LIST]?.includes(text);
    return (isSpaced && isSymbol) || separators[JOINS_SIDES]?.includes(text) ? text : [];
  }),
);

function expressionSpans(reading: Reading, span: Span): Span[] {
  const { leaves } = reading;
  const runs: number[][] = [[]];
  for (const at of outermost(leaves, span)) {
    if (parts(reading, at)) runs.push([]);
    else runs.at(-1)!.push(at);
  }
  return runs.flatMap((run) => {
    const [from, last] = [run[0], run.findLast((at) => !/^[.,:;?]$/.test(leaves[at]!.text))];
    if (from === undefined || last === undefined) return [];
    const inside = { from: from + 1, to: leaves[from]!.partner };
    const isDivided = from === last && outermost(leaves, inside).some((at) => parts(reading, at));
    return isDivided ? expressionSpans(reading, inside) : { from, to: leaves[last]!.partner + 1 };
  });
}

function parts({ leaves, reader }: Reading, at: number): boolean {
  const [before, own, after] = [leaves[at - 1], leaves[at]!, leaves[at + 1]];
  const { separators } = reader.syntax;
  if (own.kind === 'mark') {
    const endsSentence = /^[.:;?]$/.test(own.text) && touches(before, own) && !touches(own, after);
    return endsSentence || separators.slice(0, JOINS_SIDES + 1).some((level) => level.includes(own.text));
  }
  const isBound =
    (touches(before, own) && before!.kind !== 'opener') ||
    (touches(own, after) && (after!.kind === 'opener' || separators[BINDS]?.includes(after!.text)));
  return /^\p{L}{2}/u.test(own.text) && own.kind === 'word' && !isBound;
}

/** The likeliest reading of a sum: any but that of a letter with its power. */
function sumCounting({ countings, power }: Syntax): Counting | undefined {
  return countings.find(({ term }) => term !== HOLE + power.replace('2', NUMBER_HOLE));
}

/** Each expression that reads as terms of letters, and else those that its enclosures hold, in reading order. */
export const sumsIn: (reading: Reading) => readonly (readonly Term[])[] = noted((reading) => {
  const { reader } = reading;
  const counting = sumCounting(reader.syntax);
  const within = (part: Reading): (readonly Term[])[] => {
    const terms = termsOf(part, counting!);
    if (terms?.length && terms.every(({ unit }) => powersOf(unit))) return [terms];
    const { leaves } = part;
    const held = outermost(leaves, { from: 0, to: leaves.length }).flatMap((at) =>
      leaves[at]!.kind === 'opener' ? part.slice(at + 1, leaves[at]!.partner) : [],
    );
    return held.filter((text) => /\p{L}/u.test(text)).flatMap((text) => sumsIn(reader.read(text)));
  };
  const sides = expressionsIn(reading).flatMap((text) => {
    const [joint] = jointsIn(reader.read(text));
    const isOuter = joint && !reader.read(text).groups.some((group) => group.includes(joint));
    return isOuter ? text.split(` ${joint} `) : text;
  });
  return counting ? sides.flatMap((text) => within(reader.read(text))) : [];
});
