import Fraction from 'fraction.js';

/** A number, `ax` or `a/x`, with `a` as its value. */
export interface SimpleTerm {
  readonly kind: 'number' | 'variable' | 'reciprocal';
  readonly value: Fraction;
  /** It was written `ax/b`, and stays so even where a decimal would do. */
  readonly divided?: boolean;
}

/** `a(...)` or `(...)/b`, with `a` or `b` as its value. */
interface BracketTerm {
  readonly kind: 'product' | 'quotient';
  readonly value: Fraction;
  readonly inner: Side;
}

export type Term = SimpleTerm | BracketTerm;

/** A sum of one or more terms. It has a zero term only when that is all it has. */
export type Side = readonly Term[];

/** How one problem is written. */
export interface Style {
  readonly letter: string;
  readonly decimals: boolean;
}

export interface Equation {
  readonly left: Side;
  readonly right: Side;
  readonly style: Style;
}

const ZERO = new Fraction(0);
export const ONE = new Fraction(1);

export function isSimple(term: Term): term is SimpleTerm {
  return !('inner' in term);
}

export function isZero(value: Fraction): boolean {
  return value.n === 0n;
}

export function isOne(value: Fraction): boolean {
  return value.s > 0n && value.n === value.d;
}

export function sum(terms: readonly Term[]): Side {
  const kept = terms.filter(({ value }) => !isZero(value));
  return kept.length > 0 ? kept : [{ kind: 'number', value: ZERO }];
}

/** `factor(side)`, with a bracket only where one is needed. */
export function product(factor: Fraction, side: Side): Side {
  if (isOne(factor)) return side;
  return side.length === 1 ? scale(side, factor) : sum([{ kind: 'product', value: factor, inner: side }]);
}

/** `(side)/divisor`, with a bracket only where one is needed. */
export function quotient(side: Side, divisor: Fraction): Side {
  if (divisor.n === divisor.d) return product(divisor, side);
  const first = side[0]!;
  if (side.length > 1 || first.kind === 'product') return [{ kind: 'quotient', value: divisor, inner: side }];
  if (isSimple(first)) return [{ kind: first.kind, value: first.value.div(divisor), divided: true }];
  return quotient(first.inner, first.value.mul(divisor));
}

/** Each term times `factor`. Brackets stay unless the factor cancels theirs. */
export function scale(side: Side, factor: Fraction): Side {
  if (isZero(factor)) return sum([]);
  return side.flatMap((term): Side => {
    if (isSimple(term)) return [{ ...term, value: term.value.mul(factor) }];
    if (term.kind === 'product') return product(term.value.mul(factor), term.inner);
    const { s, n, d } = factor.div(term.value);
    return quotient(product(new Fraction(s * n), term.inner), new Fraction(d));
  });
}

/** Multiplies out every bracket `a(...)`, nested ones too. */
export function distribute(side: Side): Side {
  return side.flatMap((term) => (term.kind === 'product' ? distribute(scale(term.inner, term.value)) : [term]));
}

/** Adds up like terms. Each total stands where its earliest term stood. */
export function combine(side: Side): Side {
  const terms: Term[] = [];
  for (const term of side) {
    const at = isSimple(term) ? terms.findIndex(({ kind }) => kind === term.kind) : -1;
    const like = terms[at];
    if (like && isSimple(like) && isSimple(term)) {
      terms[at] = { kind: like.kind, value: like.value.add(term.value), divided: like.divided || term.divided };
    } else {
      terms.push(term);
    }
  }
  return sum(terms);
}

/** The sum of a side's terms of one kind, once every bracket is multiplied out. */
export function total(side: Side, kind: SimpleTerm['kind']): Fraction {
  return side.reduce((result, term) => {
    if (isSimple(term)) return term.kind === kind ? result.add(term.value) : result;
    const inner = total(term.inner, kind);
    return result.add(term.kind === 'product' ? inner.mul(term.value) : inner.div(term.value));
  }, ZERO);
}

export function contains(side: Side, kind: SimpleTerm['kind']): boolean {
  return side.some((term) => (isSimple(term) ? term.kind === kind : contains(term.inner, kind)));
}
