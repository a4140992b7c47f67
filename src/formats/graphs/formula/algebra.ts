import { type Expression, parseExpression } from '../../../answers/expression.ts';
import { divides } from '../../../answers/form.ts';
import { plainText } from '../../../answers/plain.ts';
import { memoized } from '../../../base/memo.ts';
import { quickGcd } from '../../../base/numbers.ts';
import { close } from './values.ts';

/** An expression as it was written: nothing is combined. */
type Sum = readonly Term[];
interface Term {
  readonly above: Product;
  readonly below: Product;
}
interface Product {
  negative: boolean;
  readonly factors: Factor[];
}
type Factor = number | string | Sum | { readonly base: Factor; readonly exponent: Sum };

/** The sides of an equation, or an expression as one side. `undefined` for text that is neither. */
const parse = memoized((text): Sum[] | undefined => {
  // Every letter is a variable here, so that `cost` holds no cosine and `x2` is a product.
  const tree = parseExpression(plainText(text).replace(/\p{L}(?= ?[\p{L}\d.])/gu, '$&*'));
  const sides = tree?.kind === 'relation' && tree.signs.join() === ',=' ? tree.items : [tree];
  return sides.every((side) => side && isPlainAlgebra(side)) ? sides.map((side) => sumOf(side!)) : undefined;
});

/** CTAT's algebra has no factorials, bars or lists. */
function isPlainAlgebra(node: Expression): boolean {
  if (!('items' in node)) return true;
  if (node.kind === 'call' || node.kind === 'list' || node.kind === 'relation') return false;
  return !(node.kind === 'sum' && node.signs.includes('±')) && node.items.every(isPlainAlgebra);
}

function sumOf(node: Expression): Sum {
  if (node.kind !== 'sum') return unbracketed(termOf(node, false));
  return node.items.flatMap((item, i) => unbracketed(termOf(item, node.signs[i] === '-')));
}

function termOf(node: Expression, negative: boolean): Term {
  const term = emptyTerm(negative);
  const { signs, items } = node.kind === 'product' ? node : { signs: [''], items: [node] };
  for (const [i, item] of items.entries()) multiply(term, divides(signs[i]!) ? 'below' : 'above', factorOf(item));
  return term;
}

function factorOf(node: Expression): Factor {
  if (!('items' in node)) return node.kind === 'number' ? Number(node.text) : node.text;
  const [first, ...rest] = node.items as [Expression, ...Expression[]];
  if (node.kind === 'power') return { base: factorOf(first), exponent: [termOf(rest[0]!, false)] };
  if (node.kind === 'mixed') return [...sumOf(first), ...sumOf({ kind: 'product', signs: ['', '/'], items: rest })];
  return sumOf(node.kind === 'group' ? first : node);
}

function emptyTerm(negative: boolean): Term {
  return { above: { negative, factors: [] }, below: { negative: false, factors: [] } };
}

/** Brackets around a single term are dropped. */
function multiply(term: Term, side: keyof Term, factor: Factor): void {
  if (!isSum(factor) || factor.length > 1) {
    term[side].factors.push(factor);
    return;
  }
  const { above, below } = factor[0]!;
  for (const [from, to] of [
    [above, term[side]],
    [below, term[side === 'above' ? 'below' : 'above']],
  ] as const) {
    to.negative = to.negative !== from.negative;
    to.factors.push(...from.factors);
  }
}

function unbracketed(term: Term): Sum {
  const [only, ...others] = term.above.factors;
  return only && isSum(only) && others.length === 0 && !term.above.negative && term.below.factors.length === 0
    ? only
    : [term];
}

function isSum(factor: Factor): factor is Sum {
  return Array.isArray(factor);
}

function valueAt(factor: Factor, variable: (name: string) => number): number {
  if (typeof factor === 'number') return factor;
  if (typeof factor === 'string') return variable(factor);
  if (!isSum(factor)) return valueAt(factor.base, variable) ** valueAt(factor.exponent, variable);
  const product = ({ negative, factors }: Product): number =>
    factors.reduce<number>((result, each) => result * valueAt(each, variable), negative ? -1 : 1);
  return factor.reduce((total, { above, below }) => total + product(above) / product(below), 0);
}

/** The value of arithmetic without variables, or NaN. */
export function calculate(text: string): number {
  const sides = parse(text);
  return sides?.length === 1 ? valueAt(sides[0]!, () => Number.NaN) : Number.NaN;
}

export function isExpression(text: string): boolean {
  return parse(text) !== undefined;
}

/** Compares side by side. Texts that are not algebra are compared as text. */
function same(a: string, b: string, sameSide: (a: Sum, b: Sum) => boolean): boolean {
  const bare = (text: string): string => text.replace(/\s/g, '').toLowerCase();
  const [left, right] = [parse(a), parse(b)];
  if (!left || !right) return bare(a) === bare(b);
  const agree = (sides: readonly Sum[]): boolean => sides.every((side, i) => sameSide(side, right[i]!));
  return left.length === right.length && (agree(left) || agree(left.toReversed()));
}

/** Equal when fully simplified: two expressions that agree at three unrelated irrational points. */
export function sameValue(a: string, b: string): boolean {
  const points = [2, 3, 5].map((prime) => (name: string) => 1 + ((name.codePointAt(0)! ** 2 * Math.sqrt(prime)) % 1));
  return same(a, b, (left, right) => points.every((point) => close(valueAt(left, point), valueAt(right, point))));
}

interface Spelling {
  readonly ordered?: boolean;
  /** Any number reads like any other, and so does any variable. */
  readonly blank?: boolean;
}

function spell(factor: Factor, spelling: Spelling): string {
  if (typeof factor !== 'object') return spelling.blank ? typeof factor : String(factor);
  if (!isSum(factor)) return `${spell(factor.base, spelling)}^${spell(factor.exponent, spelling)}`;
  const product = ({ negative, factors }: Product): string => {
    const kept = spelling.blank || factors.length === 1 ? factors : factors.filter((each) => each !== 1);
    return (
      (negative ? '-' : '') +
      kept
        .map((each) => spell(each, spelling))
        .sort()
        .join('*')
    );
  };
  const terms = factor.map(({ above, below }) => `${product(above)}/${product(below)}`);
  return `(${(spelling.ordered ? terms : terms.sort()).join('+')})`;
}

/** The same terms, with nothing combined: `5+4` is `4+5` but not `9`. */
export function sameTerms(a: string, b: string, spelling: Spelling = {}): boolean {
  return same(a, b, (left, right) => spell(left, spelling) === spell(right, spelling));
}

/** No brackets to expand, no numbers to multiply or cancel, and no like terms. */
export function isSimplified(text: string): boolean {
  const simple = (sum: Sum): boolean => {
    const numbers = ({ factors }: Product): number[] => factors.filter((each) => typeof each === 'number');
    const letters = ({ factors }: Product): string[] =>
      factors.flatMap((each) => (typeof each === 'number' ? [] : spell(each, {}))).sort();
    const reduced = ({ above, below }: Term): boolean => {
      const [top, bottom] = [numbers(above), numbers(below)];
      const cancels = bottom.length > 0 && (bottom[0] === 1 || quickGcd(top[0] ?? 1, bottom[0]!) !== 1);
      return top.length <= 1 && bottom.length <= 1 && !cancels && !above.factors.some(isSum);
    };
    return (
      sum.every(reduced) &&
      new Set(sum.map(({ above, below }) => `${letters(above)}/${letters(below)}`)).size === sum.length
    );
  };
  return parse(text)?.every(simple) ?? false;
}
