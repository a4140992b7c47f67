import { bestOf, countOf, tally } from '../base/counting.ts';
import { type Draft, distinct, keyOf, type Piece, type Sequence, shapeOf } from './draft.ts';
import { asLists, type Entry, isNumeral, type Joint, jointsOf } from './lists.ts';
import { STROKE } from './numerals.ts';
import { CLASSES, isLiteral, nameOf, restOf, type Sym } from './pcfg.ts';
import { isLetters } from './tokens.ts';

export interface Guidance {
  /** Chooses among pairs that are equally frequent. */
  breakTie<T>(tied: readonly T[]): T;
  /** Strings that could be a list are taken for a fixed form, whose places mean something. */
  readonly prefersForm?: boolean;
  /** Symbols that the target is not made of, such as the list that it is an item of. */
  readonly without?: readonly Sym[];
  /** The symbols of earlier lessons. Only these may be taught new items: a feature is just what was marked. */
  readonly lessons?: readonly Sym[];
}

/** A body with more symbols than this, literals apart, is first shortened by naming a frequent pair. */
const LONGEST_FORM = 3;
const LONGEST_BODY = 7;
/** Pairs are counted over this many of the shortest sequences, and at most so many are named for one symbol. */
const PAIR_SAMPLE = 30;
const MOST_PAIRS = 30;
/** The count of a rule that no example calls for. */
const LAST_RESORT = 0.1;

/**
 * The greedy structure hypothesizer (2012 paper, section 3): adds rules until every sequence parses as `target`.
 * It makes a recursive rule where symbols repeat, and otherwise names the most frequent pair. It departs in taking a
 * short sequence as one body, shortest first, where the paper would nest pairs.
 */
export function hypothesize(draft: Draft, target: Sym, examples: readonly Sequence[], guidance: Guidance): void {
  const before = new Set(draft.rules);
  const without = [...(guidance.without ?? []), target];
  const coverOf = (atoms: Sequence): Piece[] => draft.cover(atoms, without);
  const isPending = (atoms: Sequence): boolean => !draft.derives(target, atoms);
  const sequences = distinct(examples);
  let pairs = 0;
  if ((!draft.knows(target) || draft.isList(target)) && sequences.some(isPending)) {
    addList(draft, target, sequences.map(coverOf), { ...guidance, without });
  }
  for (const [at, atoms] of sequences.entries()) {
    while (isPending(atoms)) {
      const pieces = coverOf(atoms);
      const body = commandFor(draft, pieces, without) ?? bodyFor(draft, target, pieces);
      const long = body.length > LONGEST_BODY || countOf(body, (symbol) => !isLiteral(symbol)) > LONGEST_FORM;
      // Among literals alone, nothing says which of them make a form, and pairs are nested as in the paper.
      const formless = body.length > 2 && atoms.every(({ symbol }) => isLiteral(symbol));
      const sample = (long || formless) && pairs < MOST_PAIRS ? sequences.slice(at, at + PAIR_SAMPLE) : [];
      const pair = frequentPair(draft, sample.filter(isPending).map(coverOf), guidance);
      if (pair) pairs++;
      draft.add(pair ? draft.fresh(`${nameOf(target)} part`) : target, pair ?? body);
    }
  }
  draft.dropImplied(draft.rules.filter((rule) => rule.head === target && !before.has(rule)));
}

/** The pieces' symbols. A stretch between literals or words that is itself a `target` is named so, and recurs. */
function bodyFor(draft: Draft, target: Sym, pieces: readonly Piece[]): Sym[] {
  const body: Sym[] = [];
  const isEdge = (at: number): boolean => !pieces[at] || pieces[at].literal || pieces[at].symbol === 'word';
  for (let from = 0; from < pieces.length; ) {
    const isTarget = (to: number): boolean => isEdge(to) && draft.derives(target, atomsOf(pieces.slice(from, to)));
    let to = isEdge(from - 1) ? Math.min(pieces.length, from + LONGEST_BODY) : from + 1;
    while (to > from + 1 && !isTarget(to)) to--;
    // So is a lone piece before a literal, unless it is a number: what follows one thing may follow any.
    const leads = from === 0 && pieces[1]?.literal && !isNumeral(pieces[0]!) && isTarget(1);
    body.push(to > from + 1 || leads ? target : pieces[from]!.symbol);
    from = to;
  }
  return body;
}

/** A word before one piece takes any list that the piece could be, as a verb takes any object. */
function commandFor(draft: Draft, pieces: readonly Piece[], without: readonly Sym[]): Sym[] | undefined {
  const [verb, object] = pieces;
  if (pieces.length !== 2 || !verb!.literal || !isLetters(nameOf(verb!.atoms[0]!.symbol))) return undefined;
  const lists = draft.symbols().filter((symbol) => draft.isList(symbol) && !without.includes(symbol));
  const list = lists.find((symbol) => draft.derives(symbol, object!.atoms));
  return list === undefined ? undefined : [verb!.symbol, list];
}

function frequentPair(draft: Draft, covers: readonly Piece[][], guidance: Guidance): Sym[] | undefined {
  const counts = tally(covers.flatMap((cover) => cover.slice(1).map((right, i) => shapeOf([cover[i]!, right]))));
  // A pair that already has a rule is left over only where the cover broke a tie against it.
  for (const { body } of draft.rules) counts.delete(keyOf(body));
  const most = bestOf(counts.values(), (count) => count) ?? 0;
  const tied = [...counts.keys()].filter((pair) => most > 1 && counts.get(pair) === most);
  return (tied.length > 1 ? guidance.breakTie(tied) : tied[0])?.split('\n');
}

/** If the sequences are lists, adds the rules for a list of any length, and learns its items. */
function addList(draft: Draft, target: Sym, covers: readonly Piece[][], guidance: Guidance): void {
  const inForms = draft.rules.flatMap(({ head, body }) => (draft.isList(head) ? [] : body.slice(1, -1)));
  const divides = covers.some((cover) => cover.some((piece, i) => isNumeral(piece) && cover[i - 1]?.symbol === STROKE));
  const lists = asLists(covers, new Set([...inForms, ...(divides ? [STROKE] : [])]));
  const items = distinct(lists.flat().map(({ pieces }) => atomsOf(pieces)));
  const joints = jointsOf(lists);
  const lengths = new Set(lists.map(({ length }) => length));
  const old = draft.rules.find(({ head, body }) => head === target && body[1] === restOf(target))?.body[0];
  const known = old ?? knownItem(draft, lists, guidance);
  const abutting = joints.some(({ separator, opening }) => separator.length === 0 && !opening);
  // Where places have names and every string has the same separators, the places are what matter.
  const separators = lists.map((list) => list.slice(1).map(({ separator }) => separator));
  const fixed =
    !old && guidance.prefersForm && separators.every((each) => each.every(Boolean) && `${each}` === `${separators[0]}`);
  const open = !fixed && (Math.max(...lengths) > 2 || joints.length > 1 || abutting);
  // Two things with a literal between them make a list only if they are of one kind.
  const alike = known && joints.length > 0 && items.every((atoms) => draft.derives(known, atoms));
  const hollow = items.some((atoms) => atoms.every(({ symbol }) => isLiteral(symbol)));
  if (!old && ((!open && !alike) || (hollow && !known))) return;

  const item = known ?? draft.fresh(`${nameOf(target)} item`);
  if (open || lengths.has(1)) draft.add(target, [item]);
  if (fixed) draft.add(target, [item, ...separators[0]!.flatMap((separator) => [separator!, item])]);
  else for (const joint of joints) addJoint(draft, target, item, joint);
  hypothesize(draft, item, items, { ...guidance, prefersForm: false });
  // A literal that begins items may begin any item, where nothing else reads it.
  for (const { opening } of joints) if (opening) draft.add(item, [opening, item], { weight: LAST_RESORT });
}

/**
 * An earlier symbol that reads a good share of the items, and can be taught the rest: it is neither a list nor a kind
 * of token, and lacks no class of token.
 */
function knownItem(draft: Draft, lists: readonly Entry[][], { without, lessons }: Guidance): Sym | undefined {
  const items = lists.flat().map(({ pieces }) => atomsOf(pieces));
  const parsed = (symbol: Sym): number => countOf(items, (atoms) => draft.derives(symbol, atoms));
  const earlier = draft.symbols().filter((symbol) => !without?.includes(symbol));
  const known = bestOf(earlier, parsed);
  if (!known || parsed(known) * 3 <= items.length) return undefined;
  const grows =
    lessons?.includes(known) && !draft.isList(known) && !CLASSES.some((token) => draft.isNameFor(known, token));
  const fits = (atoms: Sequence): boolean => (grows && atoms.length > 1) || draft.derives(known, atoms);
  return items.every(fits) ? known : undefined;
}

function addJoint(draft: Draft, list: Sym, item: Sym, { separator, opening }: Joint): void {
  const rest = restOf(list);
  draft.add(list, [item, rest]);
  draft.add(rest, [...separator, item], { opening });
  draft.add(rest, [...separator, item, rest], { opening });
}

function atomsOf(pieces: readonly Piece[]): Sequence {
  return pieces.flatMap(({ atoms }) => atoms);
}
