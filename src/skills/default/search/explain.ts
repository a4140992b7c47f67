/**
 * Explains outputs piece by piece, all examples at once. A position says how far each output has been explained.
 *
 * 1. At a position, list the pieces that could come next in every output: a literal, a copy, a number, and so on.
 * 2. Keep those after which the outputs can be finished. This needs no program yet, so it is quick.
 * 3. Find each one's program, and take the cheapest way to the end.
 *
 * All of that is done at a glance first, and with more effort only while the result is unconvincing.
 */
import { distinct, groupBy, sumOf } from '../../../base/counting.ts';
import { evidenceIn, literalBits } from '../language/bits.ts';
import { call, constant, type Program, partsOf } from '../language/program.ts';
import { CONCATENATE } from '../language/writing.ts';
import { type Priced, plain } from './bank.ts';
import { branched, choicePieces } from './choice-pieces.ts';
import { listPieces } from './list-pieces.ts';
import { numberPieces } from './number-pieces.ts';
import { CONVINCING, SLACK } from './numbers.ts';
import { allSame, cheapest, type Piece, type Place } from './piece.ts';
import { rewritePieces } from './rewrite-pieces.ts';
import { type Effort, type Found, LIMITS, type Search } from './search.ts';
import { termPieces } from './term-pieces.ts';

/** A program for whole outputs, with the pieces that it works out rather than spells. */
export interface Explanation extends Found {
  readonly pieces: readonly Priced[];
  readonly rivals?: readonly Explanation[];
}

type Chain = { readonly cost: number; readonly links: readonly (Found & { readonly texts: readonly string[] })[] };

/** Saying that a piece is worked out, and not more of a literal. */
const PIECE_BITS = 1;
const MOST_COPIES = 4;
const MOST_POSITIONS = 300;
/** Listing the pieces at a position takes as long as working out this many values for each example. */
const POSITION_WORK = 200;
const MOST_RIVALS = 6;
const MOST_CASES = 6;

/** Each call of the result looks with the effort given, and keeps what earlier calls found. */
export function explainer(search: Search, outputs: readonly string[]): (effort: Effort) => Explanation | undefined {
  const known = new Map<string, Piece[]>();
  const adopted = new Set<Piece>();
  let best: Chain | undefined;
  let tried = -1;

  const attempt = (effort: Effort): Chain | undefined => {
    const chains = new Map<string, Chain | undefined>();
    const finishes = new Map<string, boolean>();
    const isEnd = (at: readonly number[]): boolean => at.every((each, row) => each === outputs[row]!.length);
    const after = (at: readonly number[], { texts }: Piece): number[] =>
      at.map((each, row) => each + texts[row]!.length);
    const piecesAt = (at: readonly number[]): Piece[] => {
      const key = `${Math.min(effort, 1)} ${at.join()}`;
      const rests = at.map((each, row) => outputs[row]!.slice(each));
      const place = {
        search,
        rests,
        isStart: at.every((each) => each === 0),
        effort: Math.min(effort, 1) as Effort,
        explainer,
      };
      if (!known.has(key))
        known.set(
          key,
          finishes.size > MOST_POSITIONS
            ? []
            : piecesFor(
                place,
                outputs.map((output, row) => output.slice(0, at[row])),
              ),
        );
      return known.get(key)!;
    };
    const canFinish = (at: readonly number[]): boolean => {
      const key = at.join();
      if (!finishes.has(key)) finishes.set(key, isEnd(at) || piecesAt(at).some((piece) => canFinish(after(at, piece))));
      return finishes.get(key)!;
    };
    const chainFrom = (at: readonly number[]): Chain | undefined => {
      const key = at.join();
      if (isEnd(at) || chains.has(key)) return isEnd(at) ? { cost: 0, links: [] } : chains.get(key);
      let chain: Chain | undefined;
      for (const piece of piecesAt(at)) {
        // Once there is a convincing way on, others get no more than a quick look.
        const found =
          search.means.work < search.means.limit && canFinish(after(at, piece))
            ? piece.solve(chain && isConvincing(chain) && effort > 1 ? 1 : effort)
            : undefined;
        if (
          !found ||
          (chain && found.cost >= chain.cost) ||
          found.cost > evidenceIn(piece.texts) + (effort === 0 ? SLACK : SLACK / 2)
        )
          continue;
        if (!isEnd(after(at, piece))) adopt(piece, found);
        const rest = chainFrom(after(at, piece));
        const cost = found.cost + (found.program.value === undefined ? PIECE_BITS : 0);
        chain = cheapest([
          chain,
          rest && { cost: cost + rest.cost, links: [{ ...found, texts: piece.texts }, ...rest.links] },
        ]);
      }
      chains.set(key, chain);
      return chain;
    };
    return chainFrom(outputs.map(() => 0));
  };
  const adopt = (piece: Piece, found: Found): void => {
    if (adopted.has(piece) || found.cost < (2 * CONVINCING) / 1.5 || evidenceIn(piece.texts) - found.cost < CONVINCING)
      return;
    adopted.add(piece);
    search.adopt(reusableParts(found.program));
    // Having got this far, the rest deserves as much work again.
    if (search.depth === 0) search.means.limit = search.means.work + LIMITS[tried]!;
  };

  let byCases: ((effort: Effort) => Found | undefined)[] | undefined;
  return (effort) => {
    while (tried < effort && !(best && isConvincing(best))) {
      best = cheapest([best, attempt(++tried as Effort)]);
      if (
        best ||
        search.depth !== 1 ||
        tried === 0 ||
        search.scopes[0]!.it === undefined ||
        search.means.work > search.means.limit
      )
        continue;
      byCases ??= casesOf(search, outputs);
      const found = cheapest(byCases.map((solve) => solve(1)));
      best = found && { cost: found.cost, links: [{ ...found, texts: outputs }] };
    }
    return best && withRivals(best);
  };
}

/** The parts of a program that work out a number. */
export function reusableParts(program: Program): Program[] {
  return partsOf(program).filter(
    ({ construct, args }) =>
      construct.output === 'number' && args.some((arg) => arg.construct.output !== 'text' && arg.value === undefined),
  );
}

function isConvincing({ links }: Chain): boolean {
  return links.every(({ program, cost, texts }) =>
    program.value === undefined
      ? cost < CONVINCING || evidenceIn(texts) - cost >= CONVINCING
      : texts.length > 2 || !/\d/.test(texts[0]!),
  );
}

function piecesFor(place: Place, befores: readonly string[]): Piece[] {
  const { rests } = place;
  place.search.means.work += POSITION_WORK * rests.length;
  const literal = literalPiece(rests);
  const copies = copyPieces(place);
  // What many examples share is a literal, unless a number or a term can begin with it.
  const mayBeginValue = /^\s*(?:[^\p{L}\s]|\p{L}(?!\p{L}))/u.test(rests[0]!);
  const isInsideWord = rests.every((rest, row) => /\p{L}$/u.test(befores[row]!) && /^\p{L}/u.test(rest));
  const pieces = [...literal, ...copies];
  if (literal.length === 0 || (mayBeginValue && !isInsideWord))
    pieces.push(...numberPieces(place), ...(isInsideWord ? [] : termPieces(place)));
  pieces.push(...rewritePieces(place));
  if (!isInsideWord) pieces.push(...listPieces(place));
  if (literal.length === 0) pieces.push(...choicePieces(place));
  return pieces.filter(({ texts }) => texts.some((text) => text !== ''));
}

/** The next character that the outputs share, or the next number. A word that many share is taken whole. */
function literalPiece(rests: readonly string[]): Piece[] {
  const words = rests.map((rest) => /^\S?\p{L}{2,}/u.exec(rest)?.[0] ?? '');
  const isShared = rests.length > 2 && words[0] !== '' && allSame(words);
  const texts = isShared ? words : rests.map((rest) => /^(?:\d+(?:[.,]\d+)*|.)/su.exec(rest)?.[0] ?? '');
  return allSame(texts)
    ? [{ texts, solve: () => ({ program: constant(texts[0]!), cost: literalBits(texts[0]!) }) }]
    : [];
}

function copyPieces({ search, rests, effort }: Place): Piece[] {
  const begins = (text: string | undefined, row: number): boolean =>
    rests[row]!.startsWith(text!) && !(/\d$/.test(text!) && /^[.,]?\d/.test(rests[row]!.slice(text!.length)));
  const entries = search
    .bank(effort)
    .all('text')
    .filter(({ values }) => values.every(begins) && (values.length < 4 || !allSame(values)));
  return entries
    .slice(0, MOST_COPIES)
    .map((entry) => ({ texts: entry.values as string[], solve: () => ({ program: plain(entry), cost: entry.cost }) }));
}

/** Inside a loop, a few kinds of input or of output may each need a program of their own. */
function casesOf(search: Search, outputs: readonly string[]): ((effort: Effort) => Found | undefined)[] {
  const { reader, scopes } = search;
  const keyings = [
    ...search
      .bank(0)
      .all('text')
      .slice(0, 12)
      .map(({ values }) => values),
    outputs.map((output) => reader.read(output).outline),
  ];
  const divisions = keyings
    .map((keys) => [...groupBy(keys.keys(), (row) => keys[row]).values()])
    .filter(({ length }) => length > 1 && length <= Math.min(MOST_CASES, outputs.length / 2));
  const marks = scopes.map(({ it }) =>
    typeof it === 'string' ? reader.read(it).outline.replace(/^[^#a]*[#a]|[#a][^#a]*$/g, '') : '',
  );
  const all = [[...groupBy(marks.keys(), (row) => marks[row]).values()], ...divisions].filter(
    ({ length }) => length > 1,
  );
  return distinct(all.map((groups) => groups.join('|')))
    .slice(0, 3)
    .map((key) => {
      const groups = all.find((each) => each.join('|') === key)!;
      const solvers = groups.map((rows) =>
        explainer(
          search.within(rows.map((row) => scopes[row]!)),
          rows.map((row) => outputs[row]!),
        ),
      );
      return (effort) => {
        const branches: (Priced & { rows: number[] })[] = [];
        for (const [i, solve] of solvers.entries()) {
          const found = solve(effort);
          if (!found) return undefined;
          branches.push({ ...found, rows: groups[i]! });
        }
        return branched(search, branches, effort);
      };
    });
}

function withRivals({ links }: Chain): Explanation {
  const rivals = links.flatMap((link, i) =>
    (link.rivals ?? []).map((rival) => joined([...links.slice(0, i), rival, ...links.slice(i + 1)])),
  );
  return { ...joined(links), rivals: rivals.sort((a, b) => a.cost - b.cost).slice(0, MOST_RIVALS) };
}

function joined(links: readonly Priced[]): Explanation {
  const programs: Program[] = [];
  for (const { program } of links) {
    const last = programs.at(-1)?.value;
    if (last !== undefined && program.value !== undefined)
      programs[programs.length - 1] = constant(`${last}${program.value}`);
    else programs.push(program);
  }
  const pieces = links
    .filter(({ program }) => program.value === undefined)
    .map(({ program, cost }) => ({ program, cost }));
  return {
    program: programs.length > 0 ? programs.reduce((a, b) => call(CONCATENATE, a, b)) : constant(''),
    cost: sumOf(links, ({ cost }) => cost) + PIECE_BITS * pieces.length,
    pieces,
  };
}
