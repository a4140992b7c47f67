// New numbers for a taught problem, which keep to what held in all the problems of its shape.
import Fraction from 'fraction.js';
import type { Random } from '../base/random.ts';
import { NUMERAL, valueOfNumeral } from '../tutoring/errors/operands.ts';

/** Relations among three places are looked for only among so many. */
const MOST_PLACES = 12;

type Numbers = readonly number[];

/** Taught problems of one shape. */
interface Template {
  readonly numerals: readonly (readonly string[])[];
  /** For each place, how it follows from earlier places, if it does. */
  readonly formulas: readonly (((numbers: Numbers) => number) | undefined)[];
  readonly conditions: readonly ((numbers: Numbers) => boolean)[];
}

export function templateOf(texts: readonly string[]): Template {
  const numerals = texts.map((text) => text.match(NUMERAL) ?? []);
  const rows = numerals.map((row) => row.map(valueOfNumeral));
  const places = [...rows[0]!.keys()];
  const always = (test: (numbers: Numbers) => boolean): boolean => rows.every(test);
  const formulas = places.map((place) => {
    const earlier = places.slice(0, Math.min(place, MOST_PLACES));
    const candidates = earlier.flatMap((a) => [
      (n: Numbers) => n[a]!,
      ...earlier.flatMap((b) => [
        (n: Numbers) => n[a]! + n[b]!,
        (n: Numbers) => n[a]! - n[b]!,
        (n: Numbers) => n[a]! * n[b]!,
        (n: Numbers) => 2 * n[a]! - n[b]!,
        (n: Numbers) => n[a]! ** 2 / n[b]!,
      ]),
    ]);
    return candidates.find((formula) => always((numbers) => formula(numbers) === numbers[place]));
  });
  const pairs = places.flatMap((a) => places.flatMap((b) => (a === b ? [] : [[a, b] as const])));
  const conditions = pairs.flatMap(([a, b]) =>
    [(n: Numbers) => n[a]! <= n[b]!, (n: Numbers) => n[a] !== n[b], (n: Numbers) => n[a]! % n[b]! === 0].filter(always),
  );
  return { numerals, formulas, conditions };
}

/** The model with new numbers, unless they break one of its template's conditions. */
export function varied(
  model: string,
  { numerals, formulas, conditions }: Template,
  random: Random,
): string | undefined {
  const numbers: number[] = [];
  const text = model.replace(NUMERAL, (numeral) => {
    const seen = numerals.map((row) => row[numbers.length]!);
    const value = formulas[numbers.length]?.(numbers);
    const drawn = value === undefined ? numeralLike(seen, random) : spelled(value, numeral, seen);
    numbers.push(valueOfNumeral(drawn));
    return value === undefined || numbers.at(-1) === value ? drawn : '\n';
  });
  const isSound = numbers.every((number) => number >= 0) && text.split('\n').length === model.split('\n').length;
  return isSound && conditions.every((holds) => holds(numbers)) ? text : undefined;
}

/** A number in the range of those seen, and as round as they all are. */
function numeralLike(seen: readonly string[], random: Random): string {
  const like = random.pick(seen);
  const distinct = new Set(seen);
  // A few values that recur are a list to choose from.
  if (distinct.size <= Math.max(1, seen.length / 3) || seen.some((each) => each.length > 15 || /^0\d/.test(each)))
    return like;
  const digits = [...new Set(seen.join(''))];
  if (digits.length <= 2) return like.replace(/\B./g, () => random.pick(digits));
  const values = seen.map((each) => new Fraction(each.replaceAll(',', '')));
  const grain = values.reduce((a, b) => a.gcd(b));
  const steps = values.map((value) => value.div(grain).valueOf());
  return spelled(grain.mul(random.int(Math.min(...steps), Math.max(...steps))).valueOf(), like, seen);
}

/** With the decimal places and the grouping that the others have. */
function spelled(value: number, like: string, seen: readonly string[]): string {
  const places = seen.map((each) => each.split('.')[1]?.length ?? 0);
  return value.toLocaleString('en', {
    useGrouping: [like, ...seen].some((each) => each.includes(',')),
    minimumFractionDigits: Math.min(...places),
    maximumFractionDigits: Math.max(...places),
  });
}
