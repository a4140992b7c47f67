/**
 * Pieces that are an input with one stretch rewritten, at any depth.
 *
 * 1. In each example, the stretch is the shortest whole one that holds all that changed.
 * 2. Its pattern is the stretch with its numbers and letters left open.
 * 3. A pattern outranks those that matched further left and were passed over.
 * 4. What becomes of the stretch is explained like any other output.
 */
import { countOf, distinct, groupBy, sumOf } from '../../../base/counting.ts';
import { type Leaf, outermost, type Span } from '../../../grammar/induction/leaves.ts';
import type { Reading } from '../../../perception/reading.ts';
import { literalBits } from '../language/bits.ts';
import { ANY_LETTER, ANY_NUMBER, bestMatch, EITHER, firstMatch, IT, REWRITE } from '../language/loops.ts';
import { call, constant } from '../language/program.ts';
import { plain } from './bank.ts';
import { partEffort } from './effort.ts';
import { allSame, type Piece, type Place } from './piece.ts';

interface Change extends Span {
  readonly input: Reading;
  readonly pattern: string;
  readonly result: string;
}

export const REWRITE_BITS = 4;
const MOST_PATTERNS = 12;
/** How many leaves may be taken in on either side, to make a stretch whole. */
const WIDEST = 3;

export function* rewritePieces(place: Place): Generator<Piece> {
  const { search, rests, befores, effort, explainer } = place;
  if (befores.some(Boolean) || effort === 0 || search.depth > 0 || rests.length < 2 || !search.can('rewrite')) return;
  const { reader, scopes } = search;
  for (const source of search.bank(0).all('text').slice(0, 4)) {
    const changes = source.values.flatMap((text, row) => changeIn(reader.read(text!), reader.read(rests[row]!)) ?? []);
    const isInside = ({ input, from, to }: Change): boolean => to - from < input.leaves.length;
    // What always stands around the change is better spelled out.
    const isFramed = allSame(changes.map(({ input, from, to }) => `${input.slice(0, from)}\0${input.slice(to)}`));
    const isSuited = changes.length === rests.length && 3 * countOf(changes, isInside) >= rests.length && !isFramed;
    const ranks = isSuited && ranked(changes);
    if (!ranks) continue;
    const inner = scopes.map((scope, row) => ({
      ...scope,
      it: changes[row]!.input.slice(changes[row]!.from, changes[row]!.to),
    }));
    const solve = explainer(
      search.within(inner, [{ program: call(IT.texts), cost: 0 }]),
      changes.map(({ result }) => result),
    );
    const cost = REWRITE_BITS + source.cost + sumOf(distinct(changes.map(({ pattern }) => pattern)), literalBits) / 2;
    yield {
      texts: rests,
      solve(level) {
        const body = solve(partEffort(level));
        return body && { program: call(REWRITE, plain(source), constant(ranks), body.program), cost: cost + body.cost };
      },
    };
  }
}

export function changeIn(input: Reading, output: Reading): Change | undefined {
  const [before, after] = [input.tokens, output.tokens];
  let [head, tail] = [0, 0];
  while (head < Math.min(before.length, after.length) && before[head] === after[head]) head++;
  while (tail < Math.min(before.length, after.length) && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  for (let extra = 0; extra <= 2 * WIDEST + Math.max(0, head + tail - after.length); extra++) {
    for (let left = 0; left <= extra; left++) {
      const [from, kept] = [head - left, tail - (extra - left)];
      const to = before.length - kept;
      if (from < 0 || kept < 0 || !isWhole(input, { from, to }) || !isWhole(output, { from, to: after.length - kept }))
        continue;
      return {
        input,
        from,
        to,
        pattern: patternOf(input, { from, to }),
        result: output.slice(from, after.length - kept),
      };
    }
  }
  return undefined;
}

/** It cuts no enclosure, leaves no sign behind, and has no separator at either end. */
function isWhole({ leaves, numerals }: Reading, span: Span): boolean {
  const { from, to } = span;
  if (from >= to || numerals.some((numeral) => numeral.from < from && from < numeral.to)) return false;
  const isEdge = (leaf: Leaf): boolean =>
    leaf.kind !== 'mark' &&
    (leaf.kind !== 'word' || leaf.text.length === 1 || to - from === 1 || leaves[from + 1]?.kind === 'opener');
  const isBalanced = outermost(leaves, span).every((at) => leaves[at]!.kind !== 'closer' && leaves[at]!.partner < to);
  return (
    isBalanced &&
    (isEdge(leaves[from]!) || numerals.some((numeral) => numeral.from === from)) &&
    isEdge(leaves[to - 1]!)
  );
}

function patternOf({ leaves, numerals }: Reading, { from, to }: Span): string {
  const symbols = leaves.slice(from, to).flatMap(({ kind, text }, i) => {
    if (numerals.some((numeral) => numeral.from <= from + i && from + i < numeral.to - 1)) return [];
    return kind === 'number' ? ANY_NUMBER : kind === 'word' && text.length === 1 ? ANY_LETTER : text;
  });
  return symbols.join(' ');
}

/** The patterns in ranks, highest first, if some ranking picks every stretch that was changed. */
function ranked(changes: readonly Change[]): string[] | undefined {
  const patterns = distinct(changes.map(({ pattern }) => pattern));
  if (patterns.length > Math.min(MOST_PATTERNS, changes.length / 2)) return undefined;
  const heights = new Map(patterns.map((pattern) => [pattern, 0]));
  for (let round = 0; round < patterns.length ** 2; round++) {
    const ranks = [...groupBy(patterns, (pattern) => heights.get(pattern)!)]
      .sort(([a], [b]) => b - a)
      .map(([, rank]) => rank.join(EITHER));
    const missed = changes
      .map((change) => ({ change, match: bestMatch(ranks, change.input)! }))
      .find(({ change, match }) => match.from !== change.from || match.to !== change.to);
    if (!missed) return ranks;
    const { change, match } = missed;
    const winner = patterns.find(
      (pattern) => JSON.stringify(firstMatch(pattern, change.input, match.from)) === JSON.stringify(match),
    )!;
    if (winner === change.pattern) return undefined;
    heights.set(change.pattern, heights.get(winner)! + Number(match.from <= change.from));
  }
  return undefined;
}
