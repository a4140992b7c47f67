/**
 * Explains outputs piece by piece, all examples at once. A position says how far each output has been explained.
 *
 * 1. At a position, list the pieces that could come next in every output: a literal, a copy, a number, and so on.
 * 2. Keep those after which the outputs can be finished. This needs no program yet, so it is quick.
 * 3. Find each one's program, and take the cheapest way to the end.
 *
 * All of that is done at a glance first, and with more effort only while the result is unconvincing.
 */
import { sumOf } from '../../../base/counting.ts';
import { evidenceIn } from '../language/bits.ts';
import { printFormula } from '../language/print.ts';
import { call, constant, type Program, partsOf } from '../language/program.ts';
import { CONCATENATE } from '../language/writing.ts';
import type { Priced } from './bank.ts';
import { byCases } from './cases.ts';
import { choicePieces } from './choice-pieces.ts';
import type { Effort } from './effort.ts';
import { listPieces } from './list-pieces.ts';
import { numberPieces } from './number-pieces.ts';
import { CONVINCING, SLACK } from './numbers.ts';
import { cheapest, type Piece, type Place, type Solver } from './piece.ts';
import { replacePieces } from './replace-pieces.ts';
import { rewritePieces } from './rewrite-pieces.ts';
import type { Found, Search } from './search.ts';
import { termPieces } from './term-pieces.ts';
import { copyPieces, literalPiece } from './text-pieces.ts';

/** A program for whole outputs, with the pieces that it works out rather than spells. */
export interface Explanation extends Found {
  readonly pieces: readonly Priced[];
  readonly rivals?: readonly Explanation[];
}

/** How many characters of each output have been explained. */
type Position = readonly number[];

/** Pieces with their programs, from some position to the end. */
interface Chain {
  readonly cost: number;
  readonly links: readonly (Found & { readonly texts: readonly string[] })[];
}

/** Saying that a piece is worked out, and not more of a literal. */
const PIECE_BITS = 1;
const MOST_POSITIONS = 300;
/** Listing the pieces at a position takes as long as working out this many values for each example. */
const POSITION_WORK = 200;
/** A cheaper piece is as easy to find again as to reuse. */
const WORTH_REUSING = 16;
/** Fewer examples are too few to convince. */
const FEW = 6;
const MOST_RIVALS = 6;

/** Each call of the result looks with the effort given, and keeps what earlier calls found. */
export function explainer(search: Search, outputs: readonly string[]): (effort: Effort) => Explanation | undefined {
  const cuts = new Cuts(search, outputs);
  const isLoopBody = search.depth === 1 && search.scopes[0]!.it !== undefined;
  let cases: Solver[] | undefined;
  let best: Chain | undefined;
  let tried = -1;
  return (effort) => {
    while (tried < effort && !(best && isConvincing(best))) {
      search.allow(++tried as Effort);
      best = cheapest([best, cuts.cheapestChain(tried as Effort)]);
      if (!(best && best.cost < evidenceIn(outputs) / 2) && isLoopBody && tried > 0 && !search.isSpent) {
        cases ??= byCases(search, outputs, explainer);
        const found = cheapest(cases.map((solve) => solve(1)));
        best = cheapest([best, found && { cost: found.cost, links: [{ ...found, texts: outputs }] }]);
      }
      // A part that ran out of work may get more at the next call.
      if (search.depth > 0 && search.isSpent && !best) {
        tried--;
        break;
      }
    }
    // What a loop keeps of its input would make any body look well supported, so the body must stand by itself.
    return best && (!isLoopBody || outputs.length < FEW || shortfallOf(best) === 0) ? withRivals(best) : undefined;
  };
}

/** The ways to cut some outputs into pieces. */
class Cuts {
  readonly #search: Search;
  readonly #outputs: readonly string[];
  readonly #pieces = new Map<string, Piece[]>();
  /** The pieces whose programs have been made cheap for what follows them. */
  readonly #reused = new Map<Piece, Priced & { readonly end: Position }>();
  #effort: Effort = 0;
  #finishes = new Map<string, boolean>();
  #chains = new Map<string, Chain | undefined>();

  constructor(search: Search, outputs: readonly string[]) {
    this.#search = search;
    this.#outputs = outputs;
  }

  cheapestChain(effort: Effort): Chain | undefined {
    [this.#effort, this.#finishes, this.#chains] = [effort, new Map(), new Map()];
    return this.#chainFrom(this.#outputs.map(() => 0));
  }

  #chainFrom(at: Position): Chain | undefined {
    if (this.#isEnd(at)) return { cost: 0, links: [] };
    const key = at.join();
    if (this.#chains.has(key)) return this.#chains.get(key);
    let chain: Chain | undefined;
    for (const piece of this.#piecesAt(at)) {
      const next = after(at, piece);
      const found = this.#canFinish(next) ? this.#solve(piece, at, chain) : undefined;
      if (found && !this.#isEnd(next)) this.#reuse(piece, found, next);
      const rest = found && this.#chainFrom(next);
      if (!rest) continue;
      const cost = found.cost + (found.program.value === undefined ? PIECE_BITS : 0) + rest.cost;
      const longer = { cost, links: [{ ...found, texts: piece.texts }, ...rest.links] };
      if (at.length < 2 || shortfallOf(longer) <= SLACK) chain = cheapest([chain, longer]);
    }
    this.#chains.set(key, chain);
    return chain;
  }

  /** A piece's program, unless it is too dear for what it writes, or to beat the best way on so far. */
  #solve(piece: Piece, at: Position, best: Chain | undefined): Found | undefined {
    const [search, effort] = [this.#search, this.#effort];
    // Once there is a convincing way on, others get no more than a quick look.
    const level = best && isConvincing(best) && effort > 1 ? 1 : effort;
    search.allowPiece(effort);
    const solved = search.isSpent ? undefined : piece.solve(level);
    const found = solved && this.#repriced(solved, at);
    const isCheaper = found && found.cost < (best?.cost ?? Infinity);
    return isCheaper && found.cost <= evidenceIn(piece.texts) + (effort === 0 ? SLACK : SLACK / 2) ? found : undefined;
  }

  /** Another way to write the same stretch has not earned the use of that stretch's program. */
  #repriced(found: Found, at: Position): Found {
    const rivals = [...this.#reused.values()].filter(
      ({ end, program }) =>
        end.some((each, row) => each > at[row]!) &&
        printFormula(found.program) !== printFormula(program) &&
        sharesWork(found.program, program),
    );
    return rivals.length > 0 ? { ...found, cost: Math.max(found.cost, ...rivals.map(({ cost }) => cost + 1)) } : found;
  }

  #reuse(piece: Piece, { program, cost }: Found, end: Position): void {
    if (this.#reused.has(piece) || cost < WORTH_REUSING || evidenceIn(piece.texts) - cost < CONVINCING) return;
    this.#reused.set(piece, { program, cost, end });
    this.#search.adopt(reusableParts(program));
    // Having got this far, the rest deserves as much work again.
    this.#search.allow(this.#effort);
  }

  #canFinish(at: Position): boolean {
    const key = at.join();
    if (!this.#finishes.has(key))
      this.#finishes.set(key, this.#isEnd(at) || this.#piecesAt(at).some((piece) => this.#canFinish(after(at, piece))));
    return this.#finishes.get(key)!;
  }

  /** Any effort beyond a glance lists the same pieces. */
  #piecesAt(at: Position): Piece[] {
    const [search, outputs] = [this.#search, this.#outputs];
    const effort = Math.min(this.#effort, 1) as Effort;
    const key = `${effort} ${at.join()}`;
    if (!this.#pieces.has(key) && this.#finishes.size <= MOST_POSITIONS && !search.isSpent) {
      const rests = outputs.map((output, row) => output.slice(at[row]));
      const befores = outputs.map((output, row) => output.slice(0, at[row]));
      this.#pieces.set(key, piecesFor({ search, rests, befores, effort, explainer }));
    }
    return this.#pieces.get(key) ?? [];
  }

  #isEnd(at: Position): boolean {
    return at.every((each, row) => each === this.#outputs[row]!.length);
  }
}

function after(at: Position, { texts }: Piece): Position {
  return at.map((each, row) => each + texts[row]!.length);
}

/** The parts of a program that work out a number. */
export function reusableParts(program: Program): Program[] {
  return partsOf(program).filter(
    ({ construct, args }) =>
      construct.output === 'number' && args.some((arg) => arg.construct.output !== 'text' && arg.value === undefined),
  );
}

/** Whether a program holds some part of another that works out a number. */
export function sharesWork(program: Program, other: Program): boolean {
  const formula = printFormula(program);
  return reusableParts(other).some((part) => formula.includes(printFormula(part)));
}

/** What its pieces cost beyond what they save. */
function shortfallOf({ links }: Chain): number {
  return sumOf(links, ({ program, cost, texts }) =>
    program.value === undefined ? Math.max(0, cost - evidenceIn(texts)) : 0,
  );
}

function isConvincing({ links }: Chain): boolean {
  return links.every(({ program, cost, texts }) =>
    program.value === undefined
      ? cost < CONVINCING || evidenceIn(texts) - cost >= CONVINCING
      : texts.length > 2 || !/\d/.test(texts[0]!),
  );
}

function piecesFor(place: Place): Piece[] {
  const { rests, befores } = place;
  const isInsideWord = rests.every((rest, row) => /\p{L}$/u.test(befores[row]!) && /^\p{L}/u.test(rest));
  place.search.charge(POSITION_WORK * rests.length);
  const literal = literalPiece(rests);
  const copies = copyPieces(place);
  // What many examples share is a literal, unless a number or a term can begin with it.
  const mayBeginValue = /^\s*(?:[^\p{L}\s]|\p{L}(?!\p{L}))/u.test(rests[0]!);
  const pieces = [...literal, ...copies];
  if (literal.length === 0 || (mayBeginValue && !isInsideWord))
    pieces.push(...numberPieces(place), ...(isInsideWord ? [] : termPieces(place)));
  pieces.push(...rewritePieces(place), ...replacePieces(place));
  if (!isInsideWord) pieces.push(...listPieces(place));
  if (literal.length === 0) pieces.push(...choicePieces(place));
  // The longest first, since a wrong cut can use up all the work that is allowed.
  const lengthOf = ({ texts }: Piece): number => sumOf(texts, ({ length }) => length);
  return pieces.filter((piece) => lengthOf(piece) > 0).sort((a, b) => lengthOf(b) - lengthOf(a));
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
