/**
 * Pieces that are an input with stretches of one kind replaced, and all else kept: its numbers, its letters, its
 * innermost enclosures, or whatever matches the patterns that single changes showed.
 */
import { countOf, distinct, sumOf } from '../../../base/counting.ts';
import type { Span } from '../../../grammar/induction/leaves.ts';
import type { Reading } from '../../../perception/reading.ts';
import { literalBits } from '../language/bits.ts';
import {
  ANY_LETTER,
  ANY_NUMBER,
  ANY_RUN,
  allMatches,
  bestMatch,
  EITHER,
  gapsAround,
  IT,
  POSITION,
  REWRITE,
  REWRITE_ALL,
  scopesOver,
} from '../language/loops.ts';
import { type Construct, call, constant } from '../language/program.ts';
import { type Entry, plain } from './bank.ts';
import { partEffort } from './effort.ts';
import { allSame, type Piece, type Place, type Solver } from './piece.ts';
import { changeIn, REWRITE_BITS } from './rewrite-pieces.ts';
import { KNOWN_BITS } from './search.ts';

const [TEXTS_TRIED, MOST_STRETCHES] = [8, 30];
/** A longer stretch is likely to be two changes and what lies between them. */
const SHORT_PATTERN = 5;

export function* replacePieces(place: Place): Generator<Piece> {
  const { search, befores, effort } = place;
  // An enclosure that the outputs have opened closes them too.
  const [opener, closer] = search.reader.syntax.enclosures.find(([each]) => each === befores[0]) ?? ['', ''];
  const isWhole = befores.every((before, row) => before === opener && place.rests[row]!.endsWith(closer));
  if (!isWhole || effort === 0 || search.depth > 0 || befores.length < 3 || !search.can('rewriteall')) return;
  const rests = place.rests.map((rest) => rest.slice(0, rest.length - closer.length));
  for (const source of search.bank(0).all('text').slice(0, TEXTS_TRIED)) {
    const piece = replacing({ ...place, rests }, source);
    if (piece) return yield piece;
  }
}

/** The first way of replacing that fits every example. */
function replacing(place: Place, source: Entry<'text'>): Piece | undefined {
  const { search, rests } = place;
  const inputs = source.values.map((text) => search.reader.read(text!));
  const changes = inputs.flatMap((input, row) => changeIn(input, search.reader.read(rests[row]!))?.pattern ?? []);
  const shown = distinct(changes.filter((pattern) => pattern.split(' ').length <= SHORT_PATTERN));
  const enclosures = distinct(
    inputs.flatMap(({ leaves }) =>
      leaves.flatMap(({ kind, text, partner }) =>
        kind === 'opener' ? `${text} ${ANY_RUN} ${leaves[partner]!.text}` : [],
      ),
    ),
  );
  const kinds: [Construct, readonly string[]][] = [
    [REWRITE_ALL, [ANY_NUMBER]],
    [REWRITE_ALL, [ANY_LETTER]],
    [REWRITE, enclosures],
    [REWRITE_ALL, enclosures],
    [REWRITE_ALL, shown],
  ];
  for (const [construct, patterns] of kinds.filter(([, { length }]) => length > 0)) {
    const ranks = [patterns.join(EITHER)];
    const spans = inputs.map((input) =>
      construct === REWRITE ? [bestMatch(ranks, input) ?? []].flat() : allMatches(ranks, input),
    );
    const gaps = inputs.map((input, row) => gapsAround(input, spans[row]!));
    // What is always kept is better spelled out, and what keeps nothing is no rewriting.
    const isTelling = !allSame(gaps.map(String)) && 2 * countOf(gaps, (own) => /\S/.test(own.join(''))) > gaps.length;
    const results = isTelling ? gaps.map((own, row) => between(own, rests[row]!)) : [undefined];
    // A number that is replaced by a list is a wrong match.
    const isStretch = (result: string): boolean => !/[,;]\s/.test(result);
    if (!results.every((own) => own?.every(isStretch))) continue;
    const cost = REWRITE_BITS + source.cost + sumOf(patterns, literalBits) / 2;
    const solve = bodyFor(place, inputs, spans, results as string[][]);
    return {
      texts: rests,
      solve(effort) {
        const body = solve(partEffort(effort));
        return (
          body && { program: call(construct, plain(source), constant(ranks), body.program), cost: cost + body.cost }
        );
      },
    };
  }
  return undefined;
}

/** What an output has between the gaps, each as short as it can be. */
function between(gaps: readonly string[], output: string): string[] | undefined {
  if (gaps.length < 2 || !output.startsWith(gaps[0]!) || !output.endsWith(gaps.at(-1)!)) return undefined;
  const results: string[] = [];
  let at = gaps[0]!.length;
  for (const [i, gap] of gaps.slice(1).entries()) {
    const next = i === gaps.length - 2 ? output.length - gap.length : output.indexOf(gap, at + 1);
    if (next <= at) return undefined;
    results.push(output.slice(at, next));
    at = next + gap.length;
  }
  return results;
}

function bodyFor(
  { search, explainer }: Place,
  inputs: readonly Reading[],
  spans: readonly Span[][],
  results: readonly string[][],
): Solver {
  const scopes = inputs.flatMap((input, row) =>
    scopesOver(
      spans[row]!.map(({ from, to }) => input.slice(from, to)),
      search.scopes[row]!,
    ),
  );
  const seeds = [
    { program: call(IT.texts), cost: 0 },
    { program: call(POSITION), cost: KNOWN_BITS },
  ];
  return explainer(search.within(scopes.slice(0, MOST_STRETCHES), seeds), results.flat().slice(0, MOST_STRETCHES));
}
