import { memoized } from '../base/memo.ts';
import type { Syntax } from '../grammar/induction/syntax.ts';

/**
 * How a decimal is written. Its text form is a spreadsheet's, such as `#,##0.00` or `0.0#`. A `*` allows as many
 * places as are needed, and a word after it says how to round: `down`, `up`, `even`, `figures` or `float`.
 */
export interface DecimalFormat {
  readonly grouped: boolean;
  readonly fewestDigits: number;
  readonly fewestPlaces: number;
  /** With `figures`, the places that would follow a single leading digit. */
  readonly mostPlaces: number;
  readonly rounding: Rounding;
}

export type Rounding = keyof typeof ROUNDINGS;

/** Arithmetic in floating point is off by far less than this, and a pupil's numbers differ by far more. */
export const NOISE = 1e-9;
const MOST_DENOMINATOR = 1e7;

const nearest = (size: number): number => Math.floor(size + 0.5 + NOISE);
const ROUNDINGS = {
  nearest,
  figures: nearest,
  float: nearest,
  down: (size: number): number => Math.floor(size + NOISE),
  up: (size: number): number => Math.ceil(size - NOISE),
  even: (size: number): number => (Math.abs((size % 2) - 0.5) < NOISE ? Math.floor(size) : nearest(size)),
} as const;

export function printFormat({ grouped, fewestDigits, fewestPlaces, mostPlaces, rounding }: DecimalFormat): string {
  const places = '0'.repeat(fewestPlaces) + (mostPlaces === Infinity ? '*' : '#'.repeat(mostPlaces - fewestPlaces));
  const word = rounding === 'nearest' ? '' : ` ${rounding}`;
  return `${grouped ? '#,##' : ''}${'0'.repeat(fewestDigits)}${places && `.${places}`}${word}`;
}

export const parseFormat: (text: string) => DecimalFormat | undefined = memoized((text) => {
  const [, grouped, digits, zeros = '', more = '', rounding = 'nearest'] =
    /^(#,##)?(0{1,30})(?:\.(0{0,20})(#{0,20}|\*))?(?: (\w+))?$/.exec(text) ?? [];
  if (!digits || !Object.hasOwn(ROUNDINGS, rounding)) return undefined;
  return {
    grouped: grouped !== undefined,
    fewestDigits: digits.length,
    fewestPlaces: zeros.length,
    mostPlaces: more === '*' ? Infinity : zeros.length + more.length,
    rounding: rounding as Rounding,
  };
});

/** `undefined` if the number has no end, or too many digits to be sure of. */
export function writeDecimal(value: number, format: DecimalFormat, syntax: Syntax): string | undefined {
  const size = Math.abs(value);
  if (!(size <= Number.MAX_SAFE_INTEGER)) return undefined;
  const digits = format.rounding === 'float' ? String(size) : roundedDigits(size, format);
  if (digits === undefined || digits.includes('e')) return undefined;
  return spelled(digits, value < 0, format, syntax);
}

/** Plain digits, with a point, in the notation's own marks. */
export function spelled(digits: string, isNegative: boolean, format: DecimalFormat, syntax: Syntax): string {
  const [whole = '', places = ''] = digits.split('.');
  const padded = whole.padStart(format.fewestDigits, '0');
  const grouped = format.grouped ? padded.replace(/\B(?=(\d{3})+$)/g, syntax.groupingMark || ',') : padded;
  const kept = format.rounding === 'figures' ? places : places.padEnd(format.fewestPlaces, '0');
  return (
    (isNegative && /[1-9]/.test(digits) ? signOf(syntax) : '') + grouped + (kept && (syntax.decimalMark || '.') + kept)
  );
}

export function signOf({ signs }: Syntax): string {
  return signs[0] ?? '-';
}

function roundedDigits(size: number, { fewestPlaces, mostPlaces, rounding }: DecimalFormat): string | undefined {
  if (mostPlaces === Infinity) {
    const places = placesOf(size);
    return places === undefined ? undefined : size.toFixed(places);
  }
  const places = rounding === 'figures' ? mostPlaces - orderOf(Number(size.toPrecision(mostPlaces + 1))) : mostPlaces;
  if (places > 20) return undefined;
  const digits = (ROUNDINGS[rounding](size * 10 ** places) / 10 ** places).toFixed(Math.max(places, 0));
  return fewestPlaces === mostPlaces || places <= 0 ? digits : digits.replace(/\.?0*$/, '');
}

/** The power of ten of a number's first digit. */
export function orderOf(value: number): number {
  return value === 0 ? 0 : Math.floor(Math.log10(Math.abs(value)) + 1e-12);
}

/** How many decimal places a number has, apart from the noise of floating point. `undefined` if it does not end. */
export function placesOf(value: number): number | undefined {
  const size = Math.abs(value);
  const noise = Math.max(size * 4e-15, Math.min(2e-11, size * 1e-7), 1e-14);
  for (let places = 0, scale = 1; places === 0 || noise * scale < 1e-2; places++, scale *= 10)
    if (Math.abs(size - Math.round(size * scale) / scale) <= noise) return places;
  return undefined;
}

/** A number in lowest terms, by continued fractions. `undefined` if it is no simple ratio. */
export function ratioOf(value: number): [top: number, bottom: number] | undefined {
  const size = Math.abs(value);
  let [top, bottom, lastTop, lastBottom] = [Math.floor(size), 1, 1, 0];
  for (let rest = size - top; Math.abs(top / bottom - size) > 1e-12 * Math.max(size, 0.1); ) {
    const whole = Math.floor(1 / rest + NOISE);
    rest = 1 / rest - whole;
    [top, bottom, lastTop, lastBottom] = [whole * top + lastTop, whole * bottom + lastBottom, top, bottom];
    if (bottom * Math.max(1, Math.sqrt(size)) * 20 > MOST_DENOMINATOR) return undefined;
  }
  return top <= Number.MAX_SAFE_INTEGER ? [value < 0 ? -top : top, bottom] : undefined;
}

export function isWhole(value: number): boolean {
  return Math.abs(value - Math.round(value)) < NOISE;
}
