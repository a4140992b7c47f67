/**
 * Pieces that are a list. Each element is made from one of some input list, or from those before it; or the list is
 * some of an input list's elements; or it is an expression of lists, worked out.
 */
import { countOf, distinct } from '../../../base/counting.ts';
import { itemsIn, separatorsIn } from '../../../perception/items.ts';
import type { Reader } from '../../../perception/reading.ts';
import { constructBits, entropyBits, literalBits } from '../language/bits.ts';
import { SEQUENCE } from '../language/lists.ts';
import { EQUAL, IF_TEXT } from '../language/logic.ts';
import { EARLIER, FILTER, IT, type ListType, MAP, POSITION, readsLoop, scopesOver } from '../language/loops.ts';
import { TOKENS } from '../language/nodes.ts';
import { call, type Program, type Value } from '../language/program.ts';
import { JOIN, SPELL } from '../language/writing.ts';
import { type Entry, type Priced, plain } from './bank.ts';
import { separate } from './conditions.ts';
import { type Effort, partEffort } from './effort.ts';
import { findFold } from './folding.ts';
import { allSame, cheapest, type Piece, type Place, type Solver } from './piece.ts';
import { type Found, KNOWN_BITS, type Search } from './search.ts';
import { stretchesOf } from './stretches.ts';

type Source = Entry<'numbers'> | Entry<'texts'>;
type Lists = readonly (readonly string[])[];

const LOOP_BITS = 4;
/** So many elements teach a loop's body. The rest only check it. */
const MOST_ELEMENTS = 30;
/** Whether an element is kept says less, so a filter needs more. */
const MOST_FILTERED = 120;
/** The elements of a list are alike. */
const MOST_FORMS = 3;
const [SEPARATORS_TRIED, SOURCES_TRIED] = [2, 2];
/** An element may be made from so many before it. */
const MOST_EARLIER = 2;

export function* listPieces(place: Place): Generator<Piece> {
  const { search, rests, befores, effort } = place;
  const { reader, depth, scopes } = search;
  const isInsideItem = depth === 1 && typeof scopes[0]!.it === 'string' && scopes[0]!.position !== undefined;
  if (effort === 0 || (depth > 0 && !isInsideItem) || rests.length < 3) return;
  for (const separator of separatorsIn(rests.map(reader.read)).slice(0, SEPARATORS_TRIED)) {
    // The rest of a list of numbers that has begun is no list of its own.
    const hasBegun = (before: string): boolean =>
      before.endsWith(separator) && /^\W*\d+$/.test(before.split(separator).at(-2)!);
    if (befores.every(hasBegun)) continue;
    for (const texts of stretchesOf(place, separator)) {
      const lists = texts.map((text) => itemsIn(reader.read(text), separator));
      if (isList(lists) && areAlike(lists, reader)) yield pieceFor(place, lists, separator);
    }
  }
  yield* unpartedLists(place);
}

/** A word is a list of its characters, or of letters that each have a number. A short numeral is just a number. */
function* unpartedLists(place: Place): Generator<Piece> {
  const { search, rests, befores } = place;
  const words = rests.map((rest) => /^[\p{L}\d]*/u.exec(rest)![0]);
  const isInsideWord = befores.every((before) => /[\p{L}\d]$/u.test(before));
  if (isInsideWord || words.every((word) => /^[1-9]\d{0,3}$/.test(word))) return;
  for (const item of [/./gu, /\d+\p{L}|\p{L}\d+/gu]) {
    const lists = words.map((word) => word.match(item) ?? []);
    const isWhole = lists.every((list, row) => list.join('') === words[row]);
    if (isWhole && isList(lists) && sourcesFor(search, lists, 1).length > 0) yield pieceFor(place, lists, '');
  }
}

function isList(lists: Lists): boolean {
  const lengths = lists.map(({ length }) => length);
  return (
    !allSame(lists.map(String)) &&
    3 * countOf(lengths, (length) => length === 0) <= lengths.length &&
    (allSame(lengths) ? lengths[0]! > 2 : Math.max(...lengths) > 1)
  );
}

/** Items have few forms, and a form is not tied to the first place or the last. */
function areAlike(lists: Lists, reader: Reader): boolean {
  const formOf = (item: string): string =>
    reader
      .read(item)
      .outline.replace(/^\p{L}+$/u, 'a')
      .replace(/#(?:\W+#)+/, '#');
  const long = lists.filter(({ length }) => length > 1).map((list) => list.map(formOf));
  const isTied =
    long.length > 1 && allSame(long.map((forms) => `${forms[0]} ${forms.at(-1)}`)) && long[0]![0] !== long[0]!.at(-1);
  return distinct(lists.flat().map(formOf)).length <= MOST_FORMS && !isTied;
}

function pieceFor(place: Place, lists: Lists, separator: string): Piece {
  const { search } = place;
  const mapping = mapped(place, lists);
  let found: Found | undefined;
  return {
    texts: lists.map((list) => list.join(separator)),
    solve(effort) {
      const list = found
        ? undefined
        : (mapping(effort) ?? filtered(search, lists, effort) ?? folded(search, lists, effort));
      found ??= list && { program: call(JOIN, list.program, separator), cost: list.cost + literalBits(separator) };
      return found;
    },
  };
}

function sourcesIn(search: Search, effort: Effort): Source[] {
  const bank = search.bank(effort);
  return [...bank.all('numbers'), ...bank.all('texts').filter(({ construct }) => construct !== TOKENS)].sort(
    (a, b) => a.cost - b.cost,
  );
}

function sourcesFor(search: Search, lists: Lists, effort: Effort): Source[] {
  const lengths = lists.map(({ length }) => length);
  const given = sourcesIn(search, effort).filter(({ values }) =>
    values.every((list, row) => list!.length === lengths[row]),
  );
  const count = search
    .bank(1)
    .all('number')
    .find(({ values }) => values.every((value, row) => value === lengths[row]));
  if (!count || allSame(lengths) || lengths.includes(0) || count.cost > KNOWN_BITS * 3) return given;
  const values = lengths.map((length) => SEQUENCE.apply(length) as number[]);
  const counting = { ...call(SEQUENCE, count), cost: count.cost + constructBits(SEQUENCE), values, isFixed: false };
  return [...given, counting].sort((a, b) => a.cost - b.cost);
}

function seedsFor(source: Source): Priced[] {
  const whole = [source, ...source.args].filter((list) => list.construct.output.endsWith('s') && !readsLoop(list));
  return [
    { program: call(IT[source.construct.output as ListType]), cost: 1 },
    { program: call(POSITION), cost: KNOWN_BITS },
    ...whole.map((list) => ({ program: plain(list), cost: 2 })),
  ];
}

/** Explains the elements after the first `skipped`, each of which may read that many before it. */
function bodyFor({ search, explainer }: Place, source: Source, lists: Lists, skipped: number): Solver {
  const scopes = source.values.flatMap((list, row) =>
    scopesOver(list!, search.scopes[row]!, lists[row]).slice(skipped),
  );
  const earlier = Array.from({ length: skipped }, (_, i) => ({ program: call(EARLIER, i + 1), cost: 1 }));
  return explainer(
    search.within(scopes.slice(0, MOST_ELEMENTS), [...earlier, ...seedsFor(source)]),
    lists.flatMap((list) => list.slice(skipped)).slice(0, MOST_ELEMENTS),
  );
}

/** The first elements each have a program of their own, and the others are made from those before. */
function recurrence(place: Place, source: Source, lists: Lists, count: number): Solver {
  const { search, explainer } = place;
  if (lists.some(({ length }) => length < count) || lists.flat().length < (count + 2) * lists.length)
    return () => undefined;
  const later = bodyFor(place, source, lists, count);
  const firsts = Array.from({ length: count }, (_, i) =>
    explainer(
      search.deeper(),
      lists.map((list) => list[i]!),
    ),
  );
  return (effort) => {
    let body = later(effort);
    for (let i = count - 1; i >= 0 && body; i--) {
      const first: Found | undefined = firsts[i]!(effort);
      const isAt = call(EQUAL, call(POSITION), i + 1);
      body = first && { program: call(IF_TEXT, isAt, first.program, body.program), cost: first.cost + body.cost + 1 };
    }
    return body;
  };
}

function mapped(place: Place, lists: Lists): Solver {
  const { search } = place;
  const numbers = lists.map((list) => list.map((element) => search.reader.read(element).quantities[0]?.value ?? NaN));
  const isClose = (value: Value, row: number, i: number): boolean =>
    typeof value === 'number'
      ? Math.abs(value - numbers[row]![i]!) <= (Number.isInteger(numbers[row]![i]) ? 1e-6 : 0.051)
      : value === lists[row]![i];
  const bodies = new Map<string, Solver>();
  return (effort) => {
    const sources = search.can('map') ? sourcesFor(search, lists, search.depth > 0 ? 1 : effort) : [];
    const exact = sources.find(({ values }) =>
      values.every((list, row) => list!.every((value, i) => isClose(value, row, i))),
    );
    const items = sources.find(({ construct }) => construct.output === 'texts');
    const isNumeric = search.depth === 0 && numbers.flat().every(Number.isFinite);
    const options = [
      ...distinct([exact, sources[0], items, sources[1]].flatMap((source) => source ?? [])).map((source) => ({
        source,
        count: 0,
      })),
      ...sources
        .slice(0, Number(isNumeric))
        .flatMap((source) => Array.from({ length: MOST_EARLIER }, (_, i) => ({ source, count: i + 1 }))),
    ];
    // A list of one length can also be explained an element at a time, so its loop gets no long search.
    const most = allSame(lists.map(({ length }) => length)) ? 1 : partEffort(effort);
    for (let level = 0; level <= most; level++) {
      for (const { source, count } of options) {
        const key = `${count} ${source.values.join()}`;
        if (!bodies.has(key)) bodies.set(key, (count > 0 ? recurrence : bodyFor)(place, source, lists, count));
        const body = bodies.get(key)!(level as Effort);
        if (!body) continue;
        const type = source.construct.output as ListType;
        const program =
          body.program.construct === IT.texts ? plain(source) : call(MAP[type], plain(source), body.program);
        return { program, cost: source.cost + body.cost + (source === exact ? 0 : LOOP_BITS) };
      }
    }
    return undefined;
  };
}

function spelled(list: Program): Program {
  return list.construct.output === 'texts' ? list : call(MAP.numbers, list, call(SPELL, call(IT.numbers), ''));
}

function filtered(search: Search, lists: Lists, effort: Effort): Found | undefined {
  const keptIn = ({ values }: Source): boolean[] | undefined => {
    const kept = values.map((list, row) => list!.map((value) => lists[row]!.includes(String(value))));
    return values.every((list, row) => list!.filter((_, i) => kept[row]![i]).join() === lists[row]!.join())
      ? kept.flat()
      : undefined;
  };
  const sources = search.can('filter') ? sourcesIn(search, 1).filter((each) => keptIn(each)?.includes(false)) : [];
  const options = sources.slice(0, SOURCES_TRIED).map((source) => {
    const kept = keptIn(source)!.slice(0, MOST_FILTERED);
    const [rows, others] = [true, false].map((isKept) => [...kept.keys()].filter((row) => kept[row] === isKept));
    const scopes = source.values.flatMap((list, row) => scopesOver(list!, search.scopes[row]!)).slice(0, kept.length);
    const bank = search.within(scopes, seedsFor(source)).bank(2 * kept.length > MOST_FILTERED ? 1 : partEffort(effort));
    const test = rows!.length > 0 ? separate(bank, rows!, others!, entropyBits(kept)) : undefined;
    const type = source.construct.output as ListType;
    return (
      test && {
        program: spelled(call(FILTER[type], plain(source), test.program)),
        cost: source.cost + test.cost + LOOP_BITS,
      }
    );
  });
  return cheapest(options);
}

function folded(search: Search, lists: Lists, effort: Effort): Found | undefined {
  const isRight = (list: Value, row: number): boolean => String(list) === lists[row]!.join();
  const found = findFold(search, { type: 'numbers', isRight }, effort);
  return found && { ...found, program: spelled(found.program) };
}
