/** The constructs on terms whose units are made of letters: finding them in a text, multiplying them, and putting numbers for the letters. */
import { addTo, countOf, distinct, sumOf } from '../../../base/counting.ts';
import { quickGcd } from '../../../base/numbers.ts';
import { sumsIn } from '../../../perception/expressions.ts';
import { NOISE } from '../../../perception/numerals.ts';
import { type Powers, powersOf, writePowers } from '../../../perception/powers.ts';
import type { Term } from '../../../perception/terms.ts';
import { merged } from './counted.ts';
import { elementAt } from './lists.ts';
import { ANY_LETTER } from './loops.ts';
import { type Construct, define, type Scope, type Setting } from './program.ts';

type Terms = readonly Term[];

/** No pupil multiplies out more terms, raises them higher, or tries more whole numbers. */
const [MOST_TERMS, HIGHEST_POWER, LARGEST_TRIED] = [40, 8, 30];
const MOST_SUMS = 6;

const degreeOf = ({ unit }: Term): number => sumOf([...(powersOf(unit)?.values() ?? [NaN])], (count) => count);
const hasLetters = (terms: Terms): boolean => terms.some(({ unit }) => unit !== '');
const isMadeOfLetters = (terms: Terms): boolean => terms.every(({ unit }) => powersOf(unit));
const highestFirst = (terms: Terms): Terms => terms.toSorted((a, b) => degreeOf(b) - degreeOf(a));
const sumsOf = (text: string, { scene }: Scope): readonly Terms[] => sumsIn(scene.reader.read(text));
const written = (amount: number, powers: Powers, { scene }: Scope): Term => ({
  amount,
  unit: writePowers(powers, scene.reader.syntax),
});

/** Each term of one with each of the other. `sign` is -1 to divide. */
function product(as: Terms, bs: Terms, sign: number, scope: Scope): Terms | undefined {
  if (as.length * bs.length > MOST_TERMS || !isMadeOfLetters(as) || !isMadeOfLetters(bs)) return undefined;
  const terms = as.flatMap((a) =>
    bs.map((b) => {
      const powers = new Map(powersOf(a.unit));
      for (const [letter, count] of powersOf(b.unit)!) addTo(powers, letter, sign * count);
      return written(a.amount * b.amount ** sign, powers, scope);
    }),
  );
  return terms.every(({ amount }) => Number.isFinite(amount)) ? highestFirst(merged(terms)) : undefined;
}

function power(terms: Terms, count: number, scope: Scope): Terms | undefined {
  if (!Number.isInteger(count) || count < 1 || count > HIGHEST_POWER) return undefined;
  const rest = count === 1 ? [{ amount: 1, unit: '' }] : power(terms, count - 1, scope);
  return rest && product(terms, rest, 1, scope);
}

function commonFactor(terms: Terms, scope: Scope): Terms | undefined {
  if (terms.length < 2 || !isMadeOfLetters(terms)) return undefined;
  const least = (letter: string): number => Math.min(...terms.map(({ unit }) => powersOf(unit)!.get(letter) ?? 0));
  const powers = new Map([...powersOf(terms[0]!.unit)!.keys()].map((letter) => [letter, least(letter)]));
  const amount = terms.map((term) => term.amount).reduce(quickGcd);
  return amount > 0 ? [written(amount, powers, scope)] : undefined;
}

function onlyLetter(terms: Terms): string | undefined {
  const letters = distinct(terms.flatMap(({ unit }) => [...(powersOf(unit)?.keys() ?? 'ab')]));
  return letters.length === 1 ? letters[0] : undefined;
}

function valueAt(terms: Terms, value: number): number {
  return onlyLetter(terms) ? sumOf(terms, (term) => term.amount * value ** degreeOf(term)) : NaN;
}

/** The amounts are from the highest power down. Above the second, a whole number is tried and divided out. */
function zerosOf(amounts: readonly number[]): number[] | undefined {
  const [a, b, c] = amounts as [number, number, number];
  if (amounts.length === 2) return [-b / a];
  if (amounts.length === 3) return [-1, 1].map((side) => (-b + side * Math.sqrt(b * b - 4 * a * c)) / (2 * a));
  for (let tried = -LARGEST_TRIED; tried <= LARGEST_TRIED; tried++) {
    let carried = 0;
    const quotient = amounts.map((amount) => (carried = carried * tried + amount));
    if (Math.abs(carried) < NOISE) return zerosOf(quotient.slice(0, -1))?.concat(tried);
  }
  return undefined;
}

/** From the highest power down, with 0 for any that is missing. */
function byPower(all: Terms): number[] | undefined {
  const terms = merged(all);
  const degrees = terms.map(degreeOf);
  const highest = Math.max(...degrees);
  if (!onlyLetter(terms) || Math.min(...degrees) < 0 || highest > HIGHEST_POWER) return undefined;
  return Array.from({ length: highest + 1 }, (_, i) => terms[degrees.indexOf(highest - i)]?.amount ?? 0);
}

function zeros(terms: Terms): number[] | undefined {
  const amounts = byPower(terms);
  const found = amounts && zerosOf(amounts)?.sort((x, y) => x - y);
  return found?.every(Number.isFinite) ? found : undefined;
}

/** The positions of the sums that every text has. In prose, a lone number or letter is not taken for one. */
function positions(texts: readonly string[], scope: Scope): number[] {
  const hasSum = (text: string): boolean => {
    const isProse = scope.scene.reader.read(text).words.some((word) => /^\p{L}{3}/u.test(word));
    return sumsOf(text, scope).some(
      (terms) => hasLetters(terms) && (terms.length > 1 || (!isProse && text.length > 1)),
    );
  };
  if (2 * countOf(texts, hasSum) < texts.length) return [];
  const counts = texts.map((text) => sumsOf(text, scope).length);
  const forwards = Array.from({ length: Math.min(...counts, MOST_SUMS) }, (_, i) => i + 1);
  return counts.every((count) => count === counts[0]) || forwards.length === 0 ? forwards : [...forwards, -1];
}

const masked = (unit: string): string => unit.replace(/\p{L}/gu, ANY_LETTER);

function coefficient(text: string, position: number, wanted: string, scope: Scope): number {
  const terms = elementAt(sumsOf(text, scope), position);
  const isWanted = (unit: string): boolean => (wanted.includes(ANY_LETTER) ? masked(unit) : unit) === wanted;
  return terms ? sumOf(terms, ({ amount, unit }) => (isWanted(unit) ? amount : 0)) : NaN;
}

/** Where each sum has one letter, it does not matter which. */
function coefficients(texts: readonly string[], scope: Scope): Setting[] {
  const options = positions(texts, scope).flatMap((position) => {
    const sums = texts.map((text) => elementAt(sumsOf(text, scope), position)!);
    const isMasked = sums.every((terms) => onlyLetter(terms) || !hasLetters(terms));
    const units = sums.map((terms) => terms.map(({ unit }) => (isMasked ? masked(unit) : unit)));
    const isCommon = (unit: string): boolean => 3 * countOf(units, (own) => own.includes(unit)) > units.length;
    return distinct(units.flat())
      .filter(isCommon)
      .map((unit) => [position, unit]);
  });
  return options.map((constants) => ({ constants, bits: Math.log2(options.length) }));
}

export const COEFFICIENT: Construct = define(
  'COEFFICIENT',
  ['text', 'number', 'text'],
  'number',
  'the number of {2} in the {#1} sum in {0}',
  coefficient,
  { settings: { count: 2, suggest: coefficients } },
);

export const SUM_IN: Construct = define(
  'SUMIN',
  ['text', 'number'],
  'terms',
  'the {#1} sum in {0}',
  (text, at, scope) => elementAt(sumsOf(text, scope), at),
  {
    settings: {
      count: 1,
      suggest: (texts, scope) =>
        positions(texts, scope).map((position, _, all) => ({ constants: [position], bits: Math.log2(all.length) })),
    },
  },
);

export const POWERS: readonly Construct[] = [
  COEFFICIENT,
  SUM_IN,
  define('*', ['terms', 'terms'], 'terms', '{0} × {1}', (as, bs, scope) => product(as, bs, 1, scope), {
    symmetric: true,
  }),
  define('/', ['terms', 'terms'], 'terms', '{0} ÷ {1}', (as, bs, scope) =>
    bs.length === 1 ? product(as, bs, -1, scope) : undefined,
  ),
  define('^', ['terms', 'number'], 'terms', '{0} to the power {1}', power),
  define('GCD', ['terms'], 'terms', 'the greatest common factor of {0}', commonFactor),
  define('SORT', ['terms'], 'terms', '{0} with the highest power first', (terms) =>
    isMadeOfLetters(terms) ? highestFirst(terms) : undefined,
  ),
  define('DEGREE', ['terms'], 'number', 'the highest power in {0}', (terms) => Math.max(...terms.map(degreeOf))),
  define('AT', ['terms', 'number'], 'number', '{0} with {1} put for its letter', valueAt),
  define('COEFFICIENTS', ['terms'], 'numbers', 'the numbers in {0}, with 0 for a missing power', byPower),
  define('ZEROS', ['terms'], 'numbers', 'the numbers that make {0} zero', zeros),
];
