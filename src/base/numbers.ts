import Fraction from 'fraction.js';

const NUMBER = /^-?(?:\d+\/0*[1-9]\d*|\d*\.\d+|\d+)$/;
/** Longer runs of digits are text: exact arithmetic on them would be slow. */
const MOST_CHARACTERS = 60;
const MOST_PLACES = 6;

/** The only notation that a student is born with: `-3`, `2.5` and `3/4`. */
export function isNumber(text: string): boolean {
  return text.length <= MOST_CHARACTERS && NUMBER.test(text);
}

export function readNumber(text: string): Fraction | undefined {
  return isNumber(text) ? new Fraction(text) : undefined;
}

/** An integer or a reduced fraction, or with `decimal` a decimal if it ends within six places. */
export function writeNumber(value: Fraction, decimal = false): string {
  return decimal && 10n ** BigInt(MOST_PLACES) % value.d === 0n ? value.toString(MOST_PLACES) : value.toFraction();
}

export function gcd(a: bigint | number, b: bigint | number): bigint {
  return new Fraction(a).gcd(b).n;
}

/** `gcd` in floating point, for searching fast. NaN unless both are whole. */
export function quickGcd(a: number, b: number): number {
  if (!Number.isInteger(a) || !Number.isInteger(b)) return NaN;
  return b === 0 ? Math.abs(a) : quickGcd(b, a % b);
}

/** A number as programs and data files write it, such as `-2.5` or `1e3`. NaN for any other text, and for none. */
export function readDecimal(text: string): number {
  return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text.trim()) ? Number(text) : Number.NaN;
}
