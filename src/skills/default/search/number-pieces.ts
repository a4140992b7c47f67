/** The ways to read a number at the start of each output, each with the formats that could have written it. */
import { countOf, distinct } from '../../../base/counting.ts';
import { HOLE, NUMBER_HOLE } from '../../../grammar/induction/forms.ts';
import { touches } from '../../../grammar/induction/leaves.ts';
import { type DecimalFormat, orderOf, printFormat, type Rounding } from '../../../perception/numerals.ts';
import { raisedAt } from '../../../perception/powers.ts';
import type { Reading } from '../../../perception/reading.ts';
import { ROUND } from '../language/arithmetic.ts';
import { constantBits, evidenceIn } from '../language/bits.ts';
import { LETTER, LOWER, UPPER } from '../language/letters.ts';
import { call, constant, evaluate, type Program } from '../language/program.ts';
import { BASE, FIGURES, FIXED, RAISED, SCIENTIFIC, SPELL, SURD, TEXT } from '../language/writing.ts';
import { plain } from './bank.ts';
import { type Effort, partEffort } from './effort.ts';
import type { Intervals } from './inverses.ts';
import { exactly, numberFinder, type Writer } from './numbers.ts';
import { allSame, type Piece, type Place } from './piece.ts';
import type { Search } from './search.ts';

/** Rounding to a whole number, or in any way but to the nearest, is rarer than not. So is any special spelling. */
const UNUSUAL = 4;

export function* numberPieces(place: Place): Generator<Piece> {
  const { search, rests, effort } = place;
  const readings = rests.map(search.reader.read);
  if (readings.some(({ leaves }) => leaves[0]?.start !== 0)) return;
  const special =
    effort === 0 || rests.length < 2
      ? []
      : [...scientific(search, readings), ...surds(search, readings), ...digitsInBase(search, rests)];
  yield* special;
  yield* ratios(search, readings);
  yield* raisedDigits(search, rests);
  // A special spelling is seldom a coincidence, so where there is one the plain reading gets no long search.
  for (const piece of decimals(place, readings)) yield special.length > 0 && rests.length > 5 ? briefly(piece) : piece;
  if (effort > 0) yield* letters(search, rests);
}

function briefly({ texts, solve }: Piece): Piece {
  return { texts, solve: (effort) => solve(partEffort(effort)) };
}

/** A piece for the writers that spell these very values as the texts do, if there are any. */
function* pieceFor(
  search: Search,
  texts: readonly string[],
  values: readonly number[],
  intervals: Intervals,
  all: readonly Writer[],
): Generator<Piece> {
  const spells = ({ wrap }: Writer): boolean =>
    values.every((value, row) => evaluate(wrap(constant(value)), search.scopes[row]!) === texts[row]);
  const writers = values.every(Number.isFinite) ? all.filter(spells) : [];
  if (writers.length > 0)
    yield {
      texts,
      solve: numberFinder(search, { ...intervals, evidence: evidenceIn(texts), spelling: { texts, writers } }),
    };
}

function around(values: readonly number[], unit: (value: number, row: number) => number): Intervals {
  const reach = (value: number, row: number, side: number): number =>
    value + side * (unit(value, row) * 1.000001 + Math.abs(value) * 1e-13);
  return {
    low: values.map((value, row) => reach(value, row, -1)),
    high: values.map((value, row) => reach(value, row, 1)),
  };
}

function* decimals({ search, effort }: Place, readings: readonly Reading[]): Generator<Piece> {
  const numerals = readings.map(({ numerals: [first] }) => first);
  if (!numerals.every((numeral) => numeral?.from === 0)) return;
  const texts = readings.map((reading, row) => reading.slice(0, numerals[row]!.to));
  const values = numerals.map((numeral) => numeral!.value);
  if (allSame(texts) && texts.length > 2) return;
  const { decimalMark, groupingMark, usage } = search.reader.syntax;
  const parts = texts.map((text) => text.replace(/^\D+/, '').split(decimalMark || '.') as [string, string?]);
  const places = parts.map(([, fraction = '']) => fraction.length);
  const [fewestPlaces, mostPlaces] = [Math.min(...places), Math.max(...places)];
  const isLarge = values.some((value) => Math.abs(value) >= 1000);
  const grouped = isLarge
    ? texts.some((text) => groupingMark !== '' && text.includes(groupingMark))
    : usage.groupsDigits;
  const fewestDigits = parts.find(([whole]) => /^0\d/.test(whole))?.[0].length ?? 1;
  const format = (bits: number, rounding: Rounding, changes: Partial<DecimalFormat> = {}): Writer => {
    const pattern = printFormat({ grouped, fewestDigits, fewestPlaces, mostPlaces, rounding, ...changes });
    return { bits, wrap: (number) => call(TEXT, number, pattern) };
  };
  const spell: Writer = { bits: 0, wrap: (number) => call(SPELL, number, '') };
  const unrounded = [
    spell,
    format(1, 'nearest', { mostPlaces: Infinity }),
    format(UNUSUAL, 'float', { mostPlaces: Infinity }),
  ];
  const otherwise = (['down', 'up', 'even'] as const).map((rounding) => format(UNUSUAL + 1, rounding));
  const piece = (intervals: Intervals, writers: readonly Writer[]): Generator<Piece> =>
    pieceFor(search, texts, values, intervals, writers);
  const isFixed = fewestPlaces === mostPlaces && texts.length > 2;
  const wide = around(values, () => 10 ** -mostPlaces);

  const rounding = [format(mostPlaces > 0 ? 2 : UNUSUAL, 'nearest'), ...otherwise];
  // Small whole numbers lie so close that to allow for rounding is to let in much else.
  const isExact =
    mostPlaces > 10 ||
    (mostPlaces === 0 && (texts.length < 2 || 2 * countOf(values, (value) => Math.abs(value) < 100) > texts.length));
  yield* isExact
    ? piece(exactly(values), unrounded)
    : piece(wide, [...(isFixed && mostPlaces > 0 ? [format(0, 'nearest')] : []), ...unrounded, ...rounding]);
  if (effort === 0 || texts.length < 2) return;
  if (isExact && mostPlaces === 0) yield* [...piece(wide, rounding)].map(briefly);

  const tens = Math.min(
    ...texts.map((text) => text.replace(/\D/g, '').replace(/^\d*?(0*)$/, '$1').length || (text === '0' ? 9 : 0)),
  );
  const toTens: Writer = { bits: UNUSUAL, wrap: (number) => spell.wrap(call(ROUND, number, -tens)) };
  if (mostPlaces === 0 && tens > 0)
    yield* piece(
      around(values, () => 10 ** tens / 2),
      [toTens],
    );

  const shown = texts.map((text) => text.replace(/\D/g, '').replace(/^0+/, ''));
  const figures = Math.max(...shown.map((digits) => digits.replace(/0+$/, '').length));
  const lastFigure = (value: number, count: number): number => 10 ** (orderOf(value) - count + 1) / 2;
  if (
    figures > 0 &&
    figures < 6 &&
    !allSame(values.map(orderOf)) &&
    3 * countOf(shown, ({ length }) => length >= figures) > 2 * texts.length
  ) {
    const writers = [figures - 1, 0].map((fewest) =>
      format(UNUSUAL, 'figures', { fewestPlaces: fewest, mostPlaces: figures - 1 }),
    );
    yield* piece(
      around(values, (value) => lastFigure(value, figures)),
      writers,
    );
  }
  // The problem may say how precise to be.
  const precisions = search
    .bank(0)
    .all('number')
    .filter(({ cost, values: counts }) => cost < 8 && !allSame(counts) && counts.every((count) => count < 10));
  for (const precision of precisions) {
    const by = (construct: typeof FIXED): Writer[] => [
      { bits: precision.cost, wrap: (number) => call(construct, number, plain(precision)) },
    ];
    yield* piece(
      around(values, (_, row) => 10 ** -precision.values[row]! / 2),
      by(FIXED),
    );
    yield* piece(
      around(values, (value, row) => lastFigure(value, precision.values[row]!)),
      by(FIGURES),
    );
  }
}

function* raisedDigits(search: Search, rests: readonly string[]): Generator<Piece> {
  const numerals = rests.flatMap((rest) => raisedAt(rest) ?? []);
  const [texts, values] = [numerals.map(({ text }) => text), numerals.map(({ value }) => value)];
  if (numerals.length === rests.length && !allSame(texts))
    yield* pieceFor(search, texts, values, exactly(values), [{ bits: 1, wrap: (number) => call(RAISED, number) }]);
}

/** The styles in which a ratio may be written, the plainest first. */
function ratioStyles({ reader }: Search): string[] {
  const forms = reader.syntax.ratios.slice(0, 3).map((form, rank) => (rank === 0 ? [] : [form]));
  const signs = [
    [],
    ['spaced-signs'],
    ['no spaced-signs'],
    ['inner-signs'],
    ['no inner-signs'],
    ['no inner-signs', 'spaced-signs'],
  ];
  return [[], ['ratios'], ['ratios', 'mixed'], ['ratios', 'whole-ratios']].flatMap((kind) =>
    forms.flatMap((form) => signs.map((sign) => [...kind, ...form, ...sign].join('; '))),
  );
}

const styleBits = (style: string): number => (style === '' ? 0 : style.split('; ').length);

function* ratios(search: Search, readings: readonly Reading[]): Generator<Piece> {
  const quantities = readings.map((reading) => reading.quantityAt(0));
  if (quantities.includes(undefined) || quantities.every((quantity) => quantity!.to < 3)) return;
  const texts = readings.map((reading, row) => reading.slice(0, quantities[row]!.to));
  const values = quantities.map((quantity) => quantity!.value);
  const writers = ratioStyles(search).map(
    (style): Writer => ({ bits: styleBits(style), wrap: (number) => call(SPELL, number, style) }),
  );
  yield* pieceFor(search, texts, values, exactly(values), writers);
}

/** A number from 1 to 10, and then a whole number that shifts its point. */
function* scientific(search: Search, readings: readonly Reading[]): Generator<Piece> {
  const isMantissa = ({ numerals: [first] }: Reading): boolean =>
    first?.from === 0 && Math.abs(first.value) >= 1 && Math.abs(first.value) < 10;
  if (!readings.every(isMantissa) || readings.every(({ numbers }) => Number.isInteger(numbers[0]))) return;
  for (const nth of [1, 2]) {
    if (!readings.every(({ numbers }) => Number.isInteger(numbers[nth]))) continue;
    const forms = readings.map(({ text, leaves, numerals }) => {
      const { from, to } = numerals[nth]!;
      const closer = leaves[from - 1]?.kind === 'opener' ? (leaves[to]?.text ?? '') : '';
      return HOLE + text.slice(leaves[numerals[0]!.to - 1]!.end, leaves[from]!.start) + HOLE + closer;
    });
    if (!allSame(forms) || !/\p{L}|10/u.test(forms[0]!)) continue;
    const texts = readings.map((reading) => reading.slice(0, reading.numerals[nth]!.to) + forms[0]!.split(HOLE)[2]);
    const values = readings.map(({ numbers }) => Number(`${numbers[0]}e${numbers[nth]}`));
    const places = readings.map((reading) => reading.slice(0, reading.numerals[0]!.to).replace(/^\D*\d\D?/, '').length);
    const [fewestPlaces, most] = [Math.min(...places), Math.max(...places)];
    const writers = (fewestPlaces === most ? [most, Infinity] : [Infinity, most]).map((mostPlaces): Writer => {
      const pattern = printFormat({ grouped: false, fewestDigits: 1, fewestPlaces, mostPlaces, rounding: 'nearest' });
      return { bits: UNUSUAL, wrap: (number) => call(SCIENTIFIC, number, forms[0]!, pattern) };
    });
    yield* pieceFor(
      search,
      texts,
      values,
      around(values, (value) => 10 ** (orderOf(value) - most) / 2),
      writers,
    );
  }
}

/** A word or mark that is only ever put to a number with no square in it may be a root. The values will tell. */
function* surds(search: Search, readings: readonly Reading[]): Generator<Piece> {
  const { reader } = search;
  const rootsIn = ({ leaves, text }: Reading): string[] =>
    leaves.flatMap(({ kind, start, end }, at) => {
      const enclosed = Number(leaves[at - 1]?.kind === 'opener' && leaves[at - 1]!.partner === at + 1);
      const [name, next] = [leaves[at - 1 - enclosed], leaves[at - enclosed]];
      if (
        kind !== 'number' ||
        !touches(name, next) ||
        name!.kind !== (enclosed ? 'word' : 'mark') ||
        reader.syntax.separators.flat().includes(name!.text)
      )
        return [];
      return text.slice(name!.start, start) + HOLE + text.slice(end, leaves[at + enclosed]!.end);
    });
  const [root] = readings
    .flatMap(rootsIn)
    .filter((form) => !reader.syntax.ratios.some((ratio) => ratio.startsWith(form)));
  if (!root) return;
  const [before, after] = root.split(HOLE) as [string, string];
  const parts = readings.map(({ text }) => {
    const at = text.indexOf(before);
    const [, under] = (at >= 0 && /^(\d+)/.exec(text.slice(at + before.length))) || [];
    const lead = text.slice(0, at).trimEnd();
    const rest = under
      ? (/\d$/.test(lead) ? lead : `${lead}1`) + text.slice(at + before.length + under.length + after.length)
      : text;
    return (reader.read(rest).quantityAt(0)?.value ?? NaN) * Math.sqrt(Number(under ?? 1));
  });
  for (const term of [NUMBER_HOLE + HOLE, `${NUMBER_HOLE} ${HOLE}`]) {
    for (const style of ratioStyles(search).filter((each) => /^ratios(?!; [mw])/.test(each))) {
      const wrap = (number: Program): Program => call(SURD, number, root, term, style);
      const texts = parts.map(
        (value, row) => evaluate(wrap(constant(value)), search.scopes[row]!) as string | undefined,
      );
      if (!texts.every((text, row) => text && readings[row]!.text.startsWith(text))) continue;
      return yield* pieceFor(search, texts as string[], parts, exactly(parts), [{ bits: UNUSUAL, wrap }]);
    }
  }
}

/** The base is just above the highest digit, or is given by the problem. */
function* digitsInBase(search: Search, rests: readonly string[]): Generator<Piece> {
  const texts = rests.map((rest) => /^(?:[\dA-Z]+|[\da-z]+)(?![\p{L}\d]|\.\d)/u.exec(rest)?.[0] ?? '');
  if (texts.includes('') || allSame(texts) || !texts.some((text) => /\d.|.\d/.test(text))) return;
  const highest = texts.map((text) => Math.max(...[...text].map((digit) => Number.parseInt(digit, 36))));
  const least = Math.max(...highest, 1) + 1;
  const isTelling = least > 10 || distinct(texts).join('').length * Math.log2(10 / least) > UNUSUAL;
  const fixed = isTelling
    ? [least, 2 ** Math.ceil(Math.log2(least))].filter((base, i) => base <= 16 && (i === 0 || base > least))
    : [];
  const given = search
    .bank(0)
    .all('number')
    .filter(
      ({ cost, values }) =>
        cost < 8 && !allSame(values) && values.every((base, row) => base <= 36 && base > highest[row]!),
    );
  const width = texts.find((text) => /^0./.test(text))?.length ?? 1;
  for (const base of [
    ...fixed.map((each) => ({ ...constant(each), cost: constantBits(each), values: texts.map(() => each) })),
    ...given.slice(0, 2),
  ]) {
    const values = texts.map((text, row) => Number.parseInt(text, base.values[row]));
    const capitals = (number: Program): Program => call(BASE, number, plain(base), width);
    const writers = [capitals, (number: Program): Program => call(LOWER, capitals(number))];
    yield* pieceFor(
      search,
      texts,
      values,
      exactly(values),
      writers.map((wrap) => ({ bits: base.cost + 2, wrap })),
    );
  }
}

/** The alphabet goes round, so a letter has no one number to look for. The bank is tried in turn. */
function* letters(search: Search, rests: readonly string[]): Generator<Piece> {
  const texts = rests.map((rest) => /^[a-z](?!\p{L})/iu.exec(rest)?.[0] ?? '');
  if (texts.includes('') || new Set(texts).size < 3) return;
  const wrap = (number: Program): Program =>
    texts[0] === texts[0]!.toUpperCase() ? call(UPPER, call(LETTER, number)) : call(LETTER, number);
  const small = texts.map((text) => text.toLowerCase());
  yield {
    texts,
    solve(effort) {
      const entry = search
        .bank(Math.min(effort, 2) as Effort)
        .all('number')
        .find(({ values }) => values.every((value, row) => LETTER.apply(value) === small[row]));
      return entry && { program: wrap(plain(entry)), cost: entry.cost + UNUSUAL };
    },
  };
}
