/** Pieces that are a list: each element written from one of some input list, or some of that list's elements. */
import { commonest, countOf, distinct, tally } from '../../../base/counting.ts';
import { entropyBits, literalBits } from '../language/bits.ts';
import { FILTER, IT, type ListType, MAP, POSITION, scopesOver } from '../language/loops.ts';
import { TOKENS } from '../language/nodes.ts';
import { call, type Program, type Value } from '../language/program.ts';
import { JOIN, SPELL } from '../language/writing.ts';
import { type Entry, plain } from './bank.ts';
import { separate } from './conditions.ts';
import { allSame, type Piece, type Place } from './piece.ts';
import { type Effort, type Found, KNOWN_BITS, type Search } from './search.ts';
import { stretchesOf } from './stretches.ts';

type Source = Entry<'numbers'> | Entry<'texts'>;
type Lists = readonly (readonly string[])[];

const LOOP_BITS = 4;
/** So many elements teach a loop's body. The rest only check it. */
const MOST_ELEMENTS = 48;
/** The elements of a list are alike. */
const MOST_FORMS = 2;
const SOURCES_TRIED = 2;

export function* listPieces(place: Place): Generator<Piece> {
  const { search, rests, effort } = place;
  if (effort === 0 || search.depth > 0 || rests.length < 3) return;
  if (allSame(rests.map((rest) => rest[0])) && !/^[\p{L}\d]/u.test(rests[0]!)) return;
  const gaps = rests.flatMap(
    (rest) => /^\S?[\p{L}\d.]+(?:\^\S+|\/\d+)?(\s*[^\p{L}\d\s]\s+|\s+|[^\p{L}\d\s.])\S/u.exec(rest)?.[1] ?? [],
  );
  for (const separator of [
    ...commonest(tally(gaps))
      .slice(0, 1)
      .map(([gap]) => gap),
    '',
  ]) {
    const words = rests.map((rest) => /^[\p{L}\d]*/u.exec(rest)![0]);
    for (const texts of separator ? stretchesOf(place, separator) : [words]) {
      const lists = texts.map((text) => (separator && text ? text.split(separator) : [...text]));
      const lengths = lists.map(({ length }) => length);
      const isNumeral = separator === '' && texts.every((text) => /^[1-9]\d{0,3}$/.test(text));
      if (
        allSame(texts) ||
        4 * countOf(lengths, (length) => length === 0) > lengths.length ||
        isNumeral ||
        (allSame(lengths) && lengths[0]! < 3) ||
        (separator === ' ' && texts.some((text) => /\s[^\p{L}\d\s]\s/u.test(text)))
      )
        continue;
      const outlines = tally(
        lists.flat().map((element) => search.reader.read(element).outline.replace(/^\p{L}+$/u, 'a')),
      );
      const isMark = search.reader.syntax.separators.flat().includes(separator.trim());
      if (separator && (!isMark || outlines.size > MOST_FORMS)) continue;
      if (!separator && !sourcesIn(search, 1).some((source) => isAsLong(source, lists))) continue;
      const solvers = new Map<string, (effort: Effort) => Found | undefined>();
      let found: Found | undefined;
      yield {
        texts,
        solve(level) {
          if (found) return found;
          const list = mapped(place, lists, level, solvers) ?? filtered(search, lists, level);
          found = list && { program: call(JOIN, list.program, separator), cost: list.cost + literalBits(separator) };
          return found;
        },
      };
    }
  }
}

function sourcesIn(search: Search, effort: Effort): Source[] {
  const bank = search.bank(effort);
  return [...bank.all('numbers'), ...bank.all('texts').filter(({ construct }) => construct !== TOKENS)].sort(
    (a, b) => a.cost - b.cost,
  );
}

function isAsLong({ values }: Source, lists: Lists): boolean {
  return values.every((list, row) => list!.length === lists[row]!.length);
}

function loopOver(search: Search, source: Source): Search {
  const scopes = source.values.flatMap((list, row) => scopesOver(list!, search.scopes[row]!)).slice(0, MOST_ELEMENTS);
  const seeds = [
    { program: call(IT[source.construct.output as ListType]), cost: 1 },
    { program: call(POSITION), cost: KNOWN_BITS },
    ...[source, ...source.args]
      .filter(({ construct }) => construct.output.endsWith('s'))
      .map((list) => ({ program: plain(list), cost: 2 })),
  ];
  return search.within(scopes, seeds);
}

function mapped(
  { search, explainer }: Place,
  lists: Lists,
  effort: Effort,
  solvers: Map<string, (effort: Effort) => Found | undefined>,
): Found | undefined {
  const sources = search.can('map') ? sourcesIn(search, effort).filter((source) => isAsLong(source, lists)) : [];
  const numbers = lists.map((list) => list.map((element) => search.reader.read(element).quantities[0]?.value ?? NaN));
  const isClose = (value: Value, row: number, i: number): boolean =>
    typeof value === 'number'
      ? Math.abs(value - numbers[row]![i]!) <= (Number.isInteger(numbers[row]![i]) ? 1e-6 : 0.051)
      : value === lists[row]![i];
  const exact = sources.find(({ values }) =>
    values.every((list, row) => list!.every((value, i) => isClose(value, row, i))),
  );
  const elements = lists.flat().slice(0, MOST_ELEMENTS);
  for (const source of distinct([...(exact ? [exact] : []), ...sources.slice(0, SOURCES_TRIED)])) {
    const key = source.values.join();
    if (!solvers.has(key)) solvers.set(key, explainer(loopOver(search, source), elements));
    const body = solvers.get(key)!(Math.min(effort, 2) as Effort);
    if (!body) continue;
    const type = source.construct.output as ListType;
    const program = body.program.construct === IT.texts ? plain(source) : call(MAP[type], plain(source), body.program);
    return { program, cost: source.cost + body.cost + (source === exact ? 0 : LOOP_BITS) };
  }
  return undefined;
}

function filtered(search: Search, lists: Lists, effort: Effort): Found | undefined {
  const keptIn = ({ values }: Source): boolean[] | undefined => {
    const kept = values.map((list, row) => list!.map((value) => lists[row]!.includes(String(value))));
    return values.every((list, row) => list!.filter((_, i) => kept[row]![i]).join() === lists[row]!.join())
      ? kept.flat().slice(0, MOST_ELEMENTS)
      : undefined;
  };
  const source = search.can('filter') ? sourcesIn(search, 1).find((each) => keptIn(each)?.includes(false)) : undefined;
  if (!source) return undefined;
  const kept = keptIn(source)!;
  const [rows, others] = [true, false].map((isKept) => [...kept.keys()].filter((row) => kept[row] === isKept)) as [
    number[],
    number[],
  ];
  const test =
    rows.length > 0
      ? separate(loopOver(search, source).bank(Math.min(effort, 2) as Effort), rows, others, entropyBits(kept))
      : undefined;
  if (!test) return undefined;
  const type = source.construct.output as ListType;
  const list: Program = call(FILTER[type], plain(source), test.program);
  return {
    program: type === 'texts' ? list : call(MAP[type], list, call(SPELL, call(IT[type]), '')),
    cost: source.cost + test.cost + LOOP_BITS,
  };
}
