// Equal values are found by trying numbers for the letters. That only ever tells "not yet" from "wrong".
import { bare, type Expression } from './expression.ts';
import { divides } from './form.ts';

/** Small, so that powers stay finite, and unrelated, so that unequal expressions do not meet. */
const TRIALS = [0.3719, 0.8243, 1.2917];
/** Room for the rounding errors of a few dozen operations. */
const TOLERANCE = 1e-12;
const LARGEST_FACTORIAL = 170;

const CALLS: Readonly<Record<string, (value: number, index?: number) => number>> = {
  sqrt: (value, index = 2) =>
    index % 2 === 1 ? Math.sign(value) * Math.abs(value) ** (1 / index) : value ** (1 / index),
  log: (value, base = 10) => Math.log(value) / Math.log(base),
  ln: (value) => Math.log(value),
  exp: Math.exp,
  abs: Math.abs,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  arcsin: Math.asin,
  arccos: Math.acos,
  arctan: Math.atan,
  '°': (degrees) => (degrees * Math.PI) / 180,
  '!': function factorial(n: number): number {
    return n === 0 ? 1 : n > 0 && n <= LARGEST_FACTORIAL ? n * factorial(n - 1) : NaN;
  },
};

/** The value with a number, made from `trial`, for each letter. With no trial, a letter has no value. */
export function evaluate(node: Expression, trial = NaN): number {
  if (!('items' in node)) {
    if (node.kind === 'number') return Number(node.text);
    if (node.text === 'pi') return Math.PI;
    return node.text === 'e' ? Math.E : 0.2 + ((trial * Math.sqrt(node.text.codePointAt(0)!) * 7) % 1.3);
  }
  const values = node.items.map((item) => evaluate(item, trial));
  const [a, b, c] = values as [number, number, number];
  switch (node.kind) {
    case 'sum':
      return node.signs.includes('±') ? NaN : values.reduce((sum, x, i) => sum + (node.signs[i] === '-' ? -x : x), 0);
    case 'product':
      return values.reduce((product, x, i) => (divides(node.signs[i]!) ? product / x : product * x));
    case 'power':
      return a ** b;
    case 'mixed':
      return a + b / c;
    case 'call':
      return CALLS[node.name]!(a, b);
    default:
      return node.kind === 'group' ? a : NaN;
  }
}

export function near(a: number, b: number): boolean {
  if (Number.isSafeInteger(a) && Number.isSafeInteger(b)) return a === b;
  const scale = a === 0 || b === 0 ? 1 : Math.abs(a) + Math.abs(b);
  return Number.isFinite(a - b) && Math.abs(a - b) <= TOLERANCE * scale;
}

/** Whether two expressions are equal, two equations have the same solutions, or two lists agree item by item. */
export function sameValue(first: Expression, second: Expression): boolean {
  const [a, b] = [bare(first), bare(second)];
  if (a.kind === 'list' && b.kind === 'list') {
    return a.items.length === b.items.length && a.items.every((item, i) => sameValue(item, b.items[i]!));
  }
  if (a.kind !== 'relation' || b.kind !== 'relation') {
    return TRIALS.every((trial) => near(evaluate(a, trial), evaluate(b, trial)));
  }
  const signs = a.signs.join();
  if (signs !== b.signs.join()) return false;
  if (a.items.every((side, i) => sameValue(side, b.items[i]!))) return true;
  const gap = ({ items }: typeof a, trial: number): number => evaluate(items[0]!, trial) - evaluate(items[1]!, trial);
  const ratios = TRIALS.map((trial) => gap(a, trial) / gap(b, trial));
  const varies = !near(gap(a, TRIALS[0]!), gap(a, TRIALS[1]!));
  // A side that is lost in the rounding of the other could be anything.
  const [left, right] = a.items.map((side) => Math.abs(evaluate(side, TRIALS[0]))) as [number, number];
  if (left * right > 0 && Math.min(left / right, right / left) < Math.sqrt(TOLERANCE)) return false;
  const allowed = signs === ',=' ? ratios[0] !== 0 : ratios[0]! > 0;
  return a.items.length === 2 && varies && allowed && ratios.every((ratio) => near(ratio, ratios[0]!));
}
