/** The constructs that make, change and sum up lists. */
import { bestOf, countOf, distinct, sumOf } from '../../../base/counting.ts';
import { quickGcd } from '../../../base/numbers.ts';
import { isWhole } from '../../../perception/numerals.ts';
import { ABS, ADD, DIVIDE, lcm, MULTIPLY, POWER, SQRT, SQUARE, SUBTRACT } from './arithmetic.ts';
import { type Construct, define } from './program.ts';

type Numbers = readonly number[];

/** No pupil lists more, or factors a larger number. */
const LONGEST = 200;
const LARGEST_FACTORED = 1e7;

const total = (list: Numbers): number => sumOf(list, (each) => each);
const sorted = (list: Numbers): number[] => list.toSorted((a, b) => a - b);
const isCount = (n: number, most: number): boolean => Number.isInteger(n) && n > 0 && n <= most;

const summary = (name: string, words: string, apply: (list: Numbers) => number): Construct =>
  define(name, ['numbers'], 'number', words, (list) => (list.length > 0 ? apply(list) : NaN));
const change = (name: string, words: string, apply: (list: Numbers) => Numbers): Construct =>
  define(name, ['numbers'], 'numbers', words, apply);

/** The element at a position from 1, or from -1 at the end. */
export function elementAt<T>(list: readonly T[], position: number): T | undefined {
  return position > 0 ? list[position - 1] : position < 0 ? list[list.length + position] : undefined;
}

function primeFactors(n: number): number[] | undefined {
  if (!isCount(n, LARGEST_FACTORED)) return undefined;
  const factors: number[] = [];
  let rest = n;
  for (let factor = 2; factor * factor <= rest; factor++) {
    for (; rest % factor === 0; rest /= factor) factors.push(factor);
  }
  return rest > 1 ? [...factors, rest] : factors;
}

function divisors(n: number): number[] | undefined {
  const multiplied = (found: number[], prime: number): number[] =>
    distinct([...found, ...found.map((each) => each * prime)]);
  const factors = primeFactors(n);
  return factors && factors.length < 12 ? sorted(factors.reduce(multiplied, [1])) : undefined;
}

function median(list: Numbers): number {
  const inOrder = sorted(list);
  return (inOrder[list.length >> 1]! + inOrder[(list.length - 1) >> 1]!) / 2;
}

/** Arithmetic applies to each element, as it does to a range in a spreadsheet. */
function elementwise({ name, words, inputs, apply, symmetric }: Construct): Construct[] {
  const numeric = apply as (a: number, b?: number) => number;
  const finite = (list: Numbers): Numbers | undefined => (list.every(Number.isFinite) ? list : undefined);
  const each = (input: number): string => words.replace(`{${input}}`, `each of {${input}}`);
  if (inputs.length === 1)
    return [define(name, ['numbers'], 'numbers', each(0), (list) => finite(list.map((a) => numeric(a))))];
  const paired = (as: Numbers, bs: Numbers): Numbers | undefined =>
    as.length === bs.length ? finite(as.map((a, i) => numeric(a, bs[i]))) : undefined;
  return [
    define(name, ['numbers', 'number'], 'numbers', each(0), (list, b) => finite(list.map((a) => numeric(a, b)))),
    define(name, ['number', 'numbers'], 'numbers', each(1), (a, list) => finite(list.map((b) => numeric(a, b))), {
      topDown: symmetric,
    }),
    define(name, ['numbers', 'numbers'], 'numbers', `${each(0)}, in pairs`, paired, { symmetric }),
  ];
}

/** What any list can do, whatever it holds. */
function anyList<List extends 'numbers' | 'texts'>(
  list: List,
  element: List extends 'numbers' ? 'number' : 'text',
): Construct[] {
  type Any = readonly unknown[];
  const make = (
    name: string,
    inputs: Construct['inputs'],
    output: Construct['output'],
    words: string,
    apply: Construct['apply'],
  ): Construct => define(name, inputs, output, words, apply);
  return [
    make('COUNT', [list], 'number', 'the number of {0}', (all: Any) => all.length),
    make('COUNTIF', [list, element], 'number', 'how often {1} is in {0}', (all: Any, wanted) =>
      countOf(all, (each) => each === wanted),
    ),
    make('INDEX', [list, 'number'], element, 'entry {1} of {0}', (all: Numbers, position) => elementAt(all, position)),
    make(
      'MATCH',
      [list, element],
      'number',
      'the position of {1} in {0}',
      (all: Any, wanted) => all.indexOf(wanted) + 1 || NaN,
    ),
    make('REVERSE', [list], list, '{0} backwards', (all: Numbers) => all.toReversed()),
    make('UNIQUE', [list], list, '{0} without repeats', (all: Numbers) => distinct(all)),
    make('APPEND', [list, list], list, '{0} followed by {1}', (as: Numbers, bs: Numbers) => [...as, ...bs]),
    make('COMMON', [list, list], list, 'those of {0} that are in {1}', (as: Numbers, bs: Any) =>
      as.filter((a) => bs.includes(a)),
    ),
    make('EXCEPT', [list, list], list, 'those of {0} that are not in {1}', (as: Numbers, bs: Any) =>
      as.filter((a) => !bs.includes(a)),
    ),
  ];
}

export const SUM: Construct = define('SUM', ['numbers'], 'number', 'the sum of {0}', total);

export const REST: Construct = change('REST', '{0} without the first', (list) => list.slice(1));

export const SEQUENCE: Construct = define('SEQUENCE', ['number'], 'numbers', 'the numbers from 1 to {0}', (n) =>
  isCount(n, LONGEST) ? Array.from({ length: n }, (_, i) => i + 1) : undefined,
);

export const LISTS: readonly Construct[] = [
  SUM,
  summary('AVERAGE', 'the mean of {0}', (list) => total(list) / list.length),
  summary('PRODUCT', 'the product of {0}', (list) => list.reduce((a, b) => a * b)),
  summary('MAX', 'the largest of {0}', (list) => Math.max(...list)),
  summary('MIN', 'the smallest of {0}', (list) => Math.min(...list)),
  summary('MEDIAN', 'the median of {0}', median),
  summary('MODE', 'the commonest of {0}', (list) => bestOf(list, (a) => countOf(list, (b) => a === b))!),
  summary('GCD', 'the greatest common factor of {0}', (list) => list.reduce(quickGcd)),
  summary('LCM', 'the lowest common multiple of {0}', (list) => list.reduce(lcm)),
  change('SORT', '{0} in rising order', sorted),
  REST,
  change('FRONT', '{0} without the last', (list) => list.slice(0, -1)),
  change('FIRSTHALF', 'the first half of {0}', (list) => list.slice(0, list.length >> 1)),
  change('LASTHALF', 'the last half of {0}', (list) => list.slice((list.length + 1) >> 1)),
  change('EVERYOTHER', 'every other one of {0}', (list) => list.filter((_, i) => i % 2 === 0)),
  change('WHOLES', 'the whole numbers among {0}', (list) => list.filter(isWhole)),
  change('STEPS', 'the steps between {0}', (list) => list.slice(1).map((each, i) => each - list[i]!)),
  change('TOTALS', 'the running totals of {0}', (list) => list.map((_, i) => total(list.slice(0, i + 1)))),
  change('DEVIATIONS', 'how far each of {0} is from their mean', (list) =>
    list.map((each) => each - total(list) / list.length),
  ),
  define('ABOVE', ['numbers', 'number'], 'numbers', 'those of {0} above {1}', (list, least) =>
    list.filter((each) => each > least),
  ),
  define('BELOW', ['numbers', 'number'], 'numbers', 'those of {0} below {1}', (list, most) =>
    list.filter((each) => each < most),
  ),
  define(
    'UNION',
    ['numbers', 'numbers'],
    'numbers',
    'all that are in {0} or {1}',
    (as, bs) => sorted(distinct([...as, ...bs])),
    { symmetric: true },
  ),
  SEQUENCE,
  define('DIVISORS', ['number'], 'numbers', 'the factors of {0}', divisors),
  define('FACTORS', ['number'], 'numbers', 'the prime factors of {0}', primeFactors),
  define('DIGITS', ['number'], 'numbers', 'the digits of {0}', (n) =>
    Number.isSafeInteger(n) ? [...String(Math.abs(n))].map(Number) : undefined,
  ),
  define('PLACEVALUES', ['number'], 'numbers', 'what each digit of {0} stands for', (n) =>
    isCount(n, Number.MAX_SAFE_INTEGER)
      ? [...String(n)].map((digit, i, all) => Number(digit) * 10 ** (all.length - 1 - i))
      : undefined,
  ),
  define('SORT', ['texts'], 'texts', '{0} in alphabetical order', (list) => list.toSorted()),
  ...anyList('numbers', 'number'),
  ...anyList('texts', 'text'),
  ...[ADD, SUBTRACT, MULTIPLY, DIVIDE, POWER, SQUARE, SQRT, ABS].flatMap(elementwise),
];
