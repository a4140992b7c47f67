import { quickGcd } from '../../../base/numbers.ts';
import { close, compare, type FormulaFunction, isNumeric, toNumber, toText, type Value } from './values.ts';

interface WrittenFraction {
  readonly sign: number;
  readonly whole: number;
  readonly numerator: number;
  readonly denominator: number;
}

const WHOLE_PARTS = /^([+-]?)(?:(\d+)|(?:(\d+) +)?(\d+) ?\/ ?(\d+))$/;
/** A percentage may be written `22.5/100`. It has parts and a value, but no lowest terms. */
const DECIMAL_PARTS = /^([+-]?)(?:(\d+)|(?:(\d+) +)?(\d*\.\d+|\d+) ?\/ ?(\d*\.\d+|\d+))$/;

/** Reads `3`, `-3/4` or `1 3/4`, and keeps the parts as they are written. */
function readFraction(value: Value | undefined, form: RegExp): WrittenFraction | undefined {
  const match = form.exec(toText(value).trim());
  if (!match) return undefined;
  const [, sign, alone, whole, numerator = 0, denominator = 1] = match;
  return {
    sign: sign === '-' ? -1 : 1,
    whole: Number(alone ?? whole ?? 0),
    numerator: Number(numerator),
    denominator: Number(denominator),
  };
}

function writeFraction({ sign, whole, numerator, denominator }: WrittenFraction): string {
  const part = denominator === 1 ? `${numerator}` : `${numerator}/${denominator}`;
  return (sign < 0 ? '-' : '') + ([whole !== 0 && whole, numerator !== 0 && part].filter(Boolean).join(' ') || '0');
}

/** The value of a decimal, a fraction or a mixed number, or NaN. */
export function toRational(value: Value | undefined): number {
  const fraction = isNumeric(value) ? undefined : readFraction(value, DECIMAL_PARTS);
  return fraction ? fraction.sign * (fraction.whole + fraction.numerator / fraction.denominator) : toNumber(value);
}

function mixed({ sign, whole, numerator, denominator }: WrittenFraction): WrittenFraction {
  return { sign, whole: whole + Math.floor(numerator / denominator), numerator: numerator % denominator, denominator };
}

function reduced(fraction: WrittenFraction): WrittenFraction {
  const { numerator, denominator, ...rest } = fraction.whole === 0 ? fraction : mixed(fraction);
  const divisor = quickGcd(numerator, denominator);
  return { ...rest, numerator: numerator / divisor, denominator: denominator / divisor };
}

function ofFraction(
  work: (fraction: WrittenFraction, text: string) => Value,
  form: RegExp = WHOLE_PARTS,
): FormulaFunction {
  return (value) => {
    const fraction = readFraction(value, form);
    return fraction ? work(fraction, toText(value).trim()) : null;
  };
}

function ofNumbers(work: (...numbers: number[]) => Value): FormulaFunction {
  return (...values) => work(...values.map(toNumber));
}

function fixed(value: Value | undefined, places: number): string {
  const kept = Math.max(0, Math.min(20, Math.round(places) || 0));
  // Shifting the decimal text rounds 1.005 up, as people do; `toFixed` alone rounds its binary value down.
  const [number, shifted] = [toNumber(value), Number(toText(Math.abs(toNumber(value)) * 10 ** kept))];
  return ((Math.sign(number) * Math.round(shifted)) / 10 ** kept).toFixed(kept);
}

function dollars(value: Value | undefined): string {
  return fixed(typeof value === 'string' ? value.replace(/[$,]/g, '') : value, 2);
}

function significantDigits(value: Value | undefined): number {
  return toText(value)
    .replace(/e.*|\D/gi, '')
    .replace(/^0+/, '').length;
}

/** As in CTAT, a first number that has more digits than the second is rounded to the second's decimal places. */
function matchWithoutPrecision(a: Value, b: Value): boolean {
  if (!isNumeric(a) || !isNumeric(b))
    return a !== null && b !== null && toText(a).toLowerCase() === toText(b).toLowerCase();
  const places = toText(b).trim().split('.')[1]?.length ?? 0;
  return compare(a, b) === 0 || (significantDigits(a) > significantDigits(b) && compare(fixed(a, places), b) === 0);
}

const isFactor = (a: number, b: number): boolean => a !== 1 && b % a === 0;
const makeFraction = ofNumbers((...numbers) => {
  const [whole = 0, numerator = 0, denominator = 1] = numbers.length === 2 ? [0, ...numbers] : numbers;
  return writeFraction({ sign: 1, whole: whole || 0, numerator, denominator });
});
const simplifyFraction = ofFraction((fraction) => writeFraction(reduced(fraction)));
const isReduced = ofFraction((fraction, text) => writeFraction(reduced(fraction)) === text);
const getNumerator = ofFraction(({ sign, numerator }) => sign * numerator, DECIMAL_PARTS);
const getDenominator = ofFraction(({ denominator }) => denominator, DECIMAL_PARTS);
const sameRational: FormulaFunction = (a, b) => close(toRational(a), toRational(b));
const remainder = ofNumbers((a, b) => a % b);

/** CTAT's functions of numbers, money and fractions. */
export const NUMBER_FUNCTIONS: Readonly<Record<string, FormulaFunction>> = {
  ...Object.fromEntries(
    (
      [
        'abs',
        'ceil',
        'floor',
        'round',
        'sqrt',
        'pow',
        'min',
        'max',
        'exp',
        'log',
        'log10',
        'sin',
        'cos',
        'tan',
      ] as const
    ).map((name) => [name, ofNumbers(Math[name])]),
  ),
  Number: toNumber,
  parseFloat: (value) => Number.parseFloat(toText(value)),
  parseInt: (value) => Number.parseInt(toText(value), 10),
  sum: ofNumbers((...numbers) => numbers.reduce((total, number) => total + number, 0)),
  mod: ofNumbers((a, b) => Math.round(a) % Math.round(b)),
  modf: remainder,
  IEEEremainder: remainder,
  gcf: ofNumbers(quickGcd),
  lcm: ofNumbers((a, b) => Math.abs(a * b) / quickGcd(a, b)),
  isNumber: isNumeric,
  isInteger: ofNumbers(Number.isInteger),
  isFactor: ofNumbers(isFactor),
  isMultiple: ofNumbers((a, b) => a % b === 0),
  isUnit: ofNumbers((a) => a === 1),
  isAny: ofNumbers((a, b) => a === 1 || isFactor(a, b) || a % b === 0),
  integerInRange: ofNumbers((a, low = -Infinity, high = Infinity) => low <= Math.round(a) && Math.round(a) <= high),

  matchWithoutPrecision,
  matchWithPrecision: (a, b) => close(toNumber(a), toNumber(b)) && significantDigits(a) === significantDigits(b),
  fmtDecimal: (value, places = 2) => fixed(value, toNumber(places)),
  toFixed: (value, places = 0) => fixed(value, toNumber(places)),
  fmtNormal: (value, places = 6) => toText(Number(fixed(value, toNumber(places)))),
  fmtDollar: (value, flags = '') =>
    (/d/i.test(toText(flags)) ? '$' : '') +
    (/i/i.test(toText(flags)) ? dollars(value).replace('.00', '') : dollars(value)),
  dollarEquals: (value, ...others) =>
    dollars(value) !== 'NaN' && others.some((other) => dollars(other) === dollars(value)),
  constantsDollar: (value) => (toText(value).match(/[\d.]+/g) ?? []).every((number) => /^\d+(\.\d\d)?$/.test(number)),

  makeFraction,
  fractionMake: makeFraction,
  getWhole: ofFraction(({ sign, whole }) => sign * whole),
  getNumerator,
  getDividend: getNumerator,
  getDenominator,
  getDivisor: getDenominator,
  evaluateFraction: toRational,
  divEvaluate: toRational,
  simplifyFraction,
  fractionsimplify: simplifyFraction,
  simplifyMixed: simplifyFraction,
  simplifiedFraction: isReduced,
  isSimplifiedMixed: isReduced,
  convertToMixed: ofFraction((fraction) => writeFraction(mixed(fraction))),
  convertToImproper: ofFraction((fraction) =>
    writeFraction({ ...fraction, whole: 0, numerator: fraction.whole * fraction.denominator + fraction.numerator }),
  ),
  fractionEquals: sameRational,
  rationalEquals: sameRational,
};
