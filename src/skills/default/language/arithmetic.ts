/** The constructs from numbers to a number. */
import { quickGcd } from '../../../base/numbers.ts';
import { isWhole, NOISE, orderOf, ratioOf } from '../../../perception/numerals.ts';
import { type Construct, define } from './program.ts';

type Traits = NonNullable<Parameters<typeof define>[5]>;

const DEGREE = Math.PI / 180;
/** Larger powers and factorials overflow, and no pupil meets them. */
const MOST_EXPONENT = 400;
const MOST_FACTORIAL = 170;

const unary = (name: string, words: string, apply: (a: number) => number, traits?: Traits): Construct =>
  define(name, ['number'], 'number', words, (a) => apply(a), traits);
const binary = (name: string, words: string, apply: (a: number, b: number) => number, traits?: Traits): Construct =>
  define(name, ['number', 'number'], 'number', words, apply, traits);

const floor = (a: number): number => Math.floor(a + NOISE);
const tidy = (a: number): number => (isWhole(a) ? Math.round(a) : a);
const counts = (n: number, most: number): boolean => Number.isInteger(n) && n >= 0 && n <= most;
const inDegrees = (angle: number, ratio: (radians: number) => number): number =>
  Math.abs(angle) > 180 ? NaN : ratio(angle * DEGREE);

export function lcm(a: number, b: number): number {
  return Math.abs((a / quickGcd(a, b)) * b);
}

export function rounded(value: number, places: number): number {
  const scale = 10 ** places;
  return (Math.sign(value) * Math.floor(Math.abs(value) * scale + 0.5 + NOISE)) / scale;
}

/** The product of the `count` whole numbers that end at `n`. */
function falling(n: number, count: number): number {
  if (!counts(n, Number.MAX_SAFE_INTEGER) || !counts(count, Math.min(n, MOST_FACTORIAL))) return NaN;
  let product = 1;
  for (let i = 0; i < count; i++) product *= n - i;
  return product;
}

function root(a: number, n: number): number {
  return !counts(n, MOST_EXPONENT) || n < 2 || (a < 0 && n % 2 === 0)
    ? NaN
    : tidy(Math.sign(a) * Math.abs(a) ** (1 / n));
}

export const ADD: Construct = binary('+', '{0} + {1}', (a, b) => a + b, {
  symmetric: true,
  inverses: [undefined, (y, a) => y - a],
  exact: (a, b) => a + b,
});
export const SUBTRACT: Construct = binary('-', '{0} − {1}', (a, b) => a - b, {
  inverses: [(y, b) => y + b, (y, a) => a - y],
  exact: (a, b) => a - b,
});
export const MULTIPLY: Construct = binary('*', '{0} × {1}', (a, b) => a * b, {
  symmetric: true,
  inverses: [undefined, (y, a) => y / a],
  exact: (a, b) => a * b,
});
export const DIVIDE: Construct = binary('/', '{0} ÷ {1}', (a, b) => a / b, {
  inverses: [(y, b) => y * b, (y, a) => a / y],
  exact: (a, b) => (b !== 0n && a % b === 0n ? a / b : undefined),
});
export const POWER: Construct = binary(
  '^',
  '{0} to the power {1}',
  (a, b) => (Math.abs(b) > MOST_EXPONENT ? NaN : a ** b),
  {
    inverses: [(y, b) => (Math.abs(b) > MOST_EXPONENT ? NaN : y ** (1 / b))],
    exact: (a, b) => (b >= 0n && b <= MOST_EXPONENT ? a ** b : undefined),
  },
);
export const NEGATE: Construct = unary('-', '−{0}', (a) => -a, { inverses: [(y) => -y], exact: (a) => -a });
export const SQUARE: Construct = unary('SQUARE', '{0} squared', (a) => a * a, {
  inverses: [Math.sqrt],
  sign: 'even',
  exact: (a) => a * a,
});
export const SQRT: Construct = unary('SQRT', 'the square root of {0}', Math.sqrt, {
  inverses: [(y) => y * y],
  sign: 'positive',
});
export const ROOT: Construct = binary('ROOT', 'the {#1} root of {0}', root, {
  inverses: [(y, n) => (counts(n, MOST_EXPONENT) && n > 1 && y > 0 ? y ** n : NaN)],
});
export const ABS: Construct = unary('ABS', '{0} without its sign', Math.abs, { inverses: [(y) => y], sign: 'even' });
export const MOD: Construct = binary('MOD', 'the remainder of {0} ÷ {1}', (a, b) =>
  b > 0 && Number.isInteger(b) ? a - floor(a / b) * b : NaN,
);
export const QUOTIENT: Construct = binary('QUOTIENT', 'the whole part of {0} ÷ {1}', (a, b) =>
  b > 0 ? floor(a / b) : NaN,
);
export const ROUND: Construct = binary('ROUND', '{0} rounded to {1} places', (a, places) =>
  Number.isInteger(places) && Math.abs(places) < 10 ? rounded(a, places) : NaN,
);
export const PI: Construct = define('PI', [], 'number', 'π', () => Math.PI, { topDown: true });

export const ARITHMETIC: readonly Construct[] = [
  ...[ADD, SUBTRACT, MULTIPLY, DIVIDE, POWER, NEGATE, SQUARE, SQRT, ROOT, ABS, MOD, QUOTIENT, ROUND, PI],
  binary('MIN', 'the smaller of {0} and {1}', (a, b) => Math.min(a, b), { symmetric: true }),
  binary('MAX', 'the larger of {0} and {1}', (a, b) => Math.max(a, b), { symmetric: true }),
  binary('GCD', 'the greatest common factor of {0} and {1}', (a, b) => quickGcd(tidy(a), tidy(b)), { symmetric: true }),
  binary('LCM', 'the lowest common multiple of {0} and {1}', (a, b) => lcm(tidy(a), tidy(b)), { symmetric: true }),
  binary('HYPOT', 'the square root of the sum of the squares of {0} and {1}', (a, b) => Math.sqrt(a * a + b * b), {
    symmetric: true,
  }),
  binary('PERMUT', 'the number of ways to line up {1} out of {0}', falling),
  binary('COMBIN', 'the number of ways to choose {1} out of {0}', (n, k) => Math.round(falling(n, k) / falling(k, k))),
  binary('LOG', 'the logarithm of {0} to base {1}', (a, base) => (base > 0 ? tidy(Math.log(a) / Math.log(base)) : NaN)),
  unary('FACT', '{0} factorial', (n) => falling(n, n), {
    exact: (n) =>
      n < 0n || n > MOST_FACTORIAL
        ? undefined
        : [...Array(Number(n)).keys()].reduce((product, i) => product * BigInt(i + 1), 1n),
  }),
  unary('NOT', 'not {0}', (a) => Number(a === 0), { topDown: true }),
  unary('SIGN', 'the sign of {0}', Math.sign),
  unary('FLOOR', '{0} rounded down', floor),
  unary('CEILING', '{0} rounded up', (a) => -floor(-a)),
  unary('ORDER', 'the power of ten of the first digit of {0}', orderOf),
  unary('TOP', 'the top of {0} in lowest terms', (a) => ratioOf(a)?.[0] ?? NaN),
  unary('BOTTOM', 'the bottom of {0} in lowest terms', (a) => ratioOf(a)?.[1] ?? NaN),
  unary('LN', 'the natural logarithm of {0}', Math.log, { inverses: [Math.exp] }),
  unary('LOG10', 'the logarithm of {0} to base 10', Math.log10, { inverses: [(y) => 10 ** y] }),
  unary('EXP', 'e to the power {0}', Math.exp, { inverses: [Math.log], sign: 'positive' }),
  unary('SIN', 'the sine of {0}', (a) => Math.sin(a * DEGREE)),
  unary('COS', 'the cosine of {0}', (a) => Math.cos(a * DEGREE)),
  unary('TAN', 'the tangent of {0}', (a) => (isWhole((a + 90) / 180) ? NaN : Math.tan(a * DEGREE))),
  unary('ASIN', 'the angle whose sine is {0}', (a) => Math.asin(a) / DEGREE, {
    inverses: [(y) => inDegrees(y, Math.sin)],
  }),
  unary('ACOS', 'the angle whose cosine is {0}', (a) => Math.acos(a) / DEGREE, {
    inverses: [(y) => inDegrees(y, Math.cos)],
  }),
  unary('ATAN', 'the angle whose tangent is {0}', (a) => Math.atan(a) / DEGREE, {
    inverses: [(y) => inDegrees(y, Math.tan)],
  }),
  unary('DEGREES', '{0} in degrees', (a) => a / DEGREE, { inverses: [(y) => y * DEGREE] }),
  unary('RADIANS', '{0} in radians', (a) => a * DEGREE, { inverses: [(y) => y / DEGREE] }),
];
