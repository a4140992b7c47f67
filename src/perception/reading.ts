import { memoized } from '../base/memo.ts';
import { matchForm } from '../grammar/induction/forms.ts';
import { endsPart, type Leaf, type Scanner, type Span, scanner, textOf, touches } from '../grammar/induction/leaves.ts';
import type { Syntax } from '../grammar/induction/syntax.ts';
import { parseTree } from '../grammar/induction/tree.ts';
import type { ParseNode } from '../grammar/notation.ts';

/** A number in a text, with the leaves that spell it. */
export interface Numeral extends Span {
  readonly value: number;
}

/** Reads strings under one syntax, and remembers what it found in each. */
export class Reader {
  readonly syntax: Syntax;
  readonly read: (text: string) => Reading;
  readonly scan: Scanner;

  constructor(syntax: Syntax) {
    this.syntax = syntax;
    this.scan = scanner(syntax);
    this.read = memoized((text) => new Reading(text, this));
  }
}

/** A string's parse, and the lists of its nodes that programs choose from. Each is worked out when first needed. */
export class Reading {
  readonly text: string;
  readonly leaves: readonly Leaf[];
  readonly reader: Reader;
  /** What other modules have worked out about it, by a key of theirs. */
  notes: Map<unknown, unknown> | undefined;
  #tree: ParseNode | undefined;
  #numerals: Numeral[] | undefined;
  #numbers: number[] | undefined;
  #quantities: Numeral[] | undefined;
  #amounts: number[] | undefined;
  #lists: number[][] | undefined;
  #words: string[] | undefined;
  #tokens: string[] | undefined;
  #groups: string[] | undefined;
  #outline: string | undefined;

  constructor(text: string, reader: Reader) {
    this.text = text;
    this.reader = reader;
    this.leaves = reader.scan(text);
  }

  get tree(): ParseNode {
    this.#tree ??= parseTree(this.text, this.leaves, this.reader.syntax);
    return this.#tree;
  }

  /** Each number, with its sign unless that stands between two things. */
  get numerals(): readonly Numeral[] {
    this.#numerals ??= this.#positionsOf('number').map((at) => {
      const from = this.#signBefore(at);
      return { from, to: at + 1, value: from < at ? -this.#magnitude(at) : this.#magnitude(at) };
    });
    return this.#numerals;
  }

  get numbers(): readonly number[] {
    this.#numbers ??= this.numerals.map(({ value }) => value);
    return this.#numbers;
  }

  /** The same, with a ratio or a mixed number as one. */
  get quantities(): readonly Numeral[] {
    if (this.#quantities) return this.#quantities;
    this.#quantities = [];
    for (let from = 0; from < this.leaves.length; ) {
      const found = this.quantityAt(from);
      const isInfix = found !== undefined && this.isSign(from) && !this.#isPrefix(from);
      if (found && !isInfix) this.#quantities.push(found);
      from = found && !isInfix ? found.to : from + 1;
    }
    return this.#quantities;
  }

  /** Each number with any sign before it, and a 1 for each letter that has no number before it. */
  get amounts(): readonly number[] {
    const { leaves } = this;
    this.#amounts ??= leaves.flatMap(({ kind, text }, at) => {
      const isBare = kind === 'word' && text.length === 1 && !endsPart(leaves[at - 1]);
      return kind === 'number' || isBare ? (this.isSign(at - 1) ? -1 : 1) * (isBare ? 1 : this.#magnitude(at)) : [];
    });
    return this.#amounts;
  }

  /** The runs of numbers that have the same separator all along. */
  get lists(): readonly (readonly number[])[] {
    if (this.#lists) return this.#lists;
    const { numerals, leaves } = this;
    const gaps = numerals.slice(1).map(({ from }, i) => {
      const between = leaves.slice(numerals[i]!.to, from);
      return between.length > 2 || between.some(({ partner }, at) => partner !== numerals[i]!.to + at)
        ? undefined
        : between.map(({ text }) => text).join('');
    });
    const runs: number[][] = [];
    for (const [i, gap] of gaps.entries()) {
      if (gap === undefined) continue;
      if (gap !== gaps[i - 1]) runs.push([numerals[i]!.value]);
      runs.at(-1)!.push(numerals[i + 1]!.value);
    }
    this.#lists = runs;
    return runs;
  }

  get words(): readonly string[] {
    this.#words ??= this.#positionsOf('word').map((at) => this.leaves[at]!.text);
    return this.#words;
  }

  get tokens(): readonly string[] {
    this.#tokens ??= this.leaves.map(({ text }) => text);
    return this.#tokens;
  }

  /** What each enclosure holds, outer ones first. */
  get groups(): readonly string[] {
    this.#groups ??= this.#positionsOf('opener').map((at) => this.slice(at + 1, this.leaves[at]!.partner));
    return this.#groups;
  }

  /** The string with `#` for each number, and `a` for each lone letter. */
  get outline(): string {
    this.#outline ??= this.leaves
      .map(({ kind, text }, at) => {
        if (this.leaves[at + 1]?.kind === 'number' && this.#signBefore(at + 1) === at) return '';
        const gap = at > 0 && kind === 'word' && this.leaves[at - 1]!.kind === 'word' ? ' ' : '';
        return gap + (kind === 'number' ? '#' : kind === 'word' && text.length === 1 ? 'a' : text);
      })
      .join('');
    return this.#outline;
  }

  slice(from: number, to: number = this.leaves.length): string {
    return textOf(this.text, this.leaves, { from, to });
  }

  isSign(at: number): boolean {
    return at >= 0 && this.reader.syntax.signs.includes(this.leaves[at]?.text ?? '');
  }

  /** The longest number, ratio or mixed number that begins at a leaf, with its sign. */
  quantityAt(from: number): Numeral | undefined {
    if (this.isSign(from)) {
      const rest = this.isSign(from + 1) ? undefined : this.quantityAt(from + 1);
      return rest && { from, to: rest.to, value: -rest.value };
    }
    const ratio = this.#ratioAt(from);
    if (ratio || this.leaves[from]?.kind !== 'number') return ratio;
    const whole = this.#magnitude(from);
    const part = Number.isInteger(whole) ? this.#ratioAt(from + 1) : undefined;
    return part && part.value > 0 && part.value < 1
      ? { from, to: part.to, value: whole + part.value }
      : { from, to: from + 1, value: whole };
  }

  /** The value of a span that is just a number, with or without a sign. */
  numberIn({ from, to }: Span): number | undefined {
    const isSigned = to - from === 2 && this.isSign(from);
    if ((to - from !== 1 && !isSigned) || this.leaves[to - 1]!.kind !== 'number') return undefined;
    return isSigned ? -this.#magnitude(to - 1) : this.#magnitude(to - 1);
  }

  #ratioAt(from: number): Numeral | undefined {
    const { leaves, reader } = this;
    for (const ratio of from + 2 < leaves.length ? reader.syntax.ratios : []) {
      const form = reader.read(ratio).leaves;
      // Each of the two numbers may have a sign.
      for (let to = from + form.length; to <= Math.min(from + form.length + 2, leaves.length); to++) {
        const holes = matchForm(form, leaves, { from, to }, (_, span) => this.numberIn(span) !== undefined);
        const value = holes ? this.numberIn(holes[0]!)! / this.numberIn(holes[1]!)! : NaN;
        if (Number.isFinite(value)) return { from, to, value };
      }
    }
    return undefined;
  }

  #positionsOf(kind: Leaf['kind']): number[] {
    const positions: number[] = [];
    for (let at = 0; at < this.leaves.length; at++) if (this.leaves[at]!.kind === kind) positions.push(at);
    return positions;
  }

  /** NaN for a whole number that is too long to hold exactly. */
  #magnitude(at: number): number {
    const { decimalMark, groupingMark } = this.reader.syntax;
    const { text } = this.leaves[at]!;
    const digits = groupingMark ? text.replaceAll(groupingMark, '') : text;
    const value = Number(decimalMark ? digits.replace(decimalMark, '.') : digits);
    return value > Number.MAX_SAFE_INTEGER ? NaN : value;
  }

  /** Where a number begins, counting its sign. One other mark may come between them, as a currency's does. */
  #signBefore(at: number): number {
    const { leaves } = this;
    const hasMark = leaves[at - 1]?.kind === 'mark' && !this.isSign(at - 1) && touches(leaves[at - 2], leaves[at - 1]);
    const sign = at - 1 - Number(hasMark);
    return this.isSign(sign) && this.#isPrefix(sign) ? sign : at;
  }

  #isPrefix(sign: number): boolean {
    const [before, own, after] = [this.leaves[sign - 1], this.leaves[sign], this.leaves[sign + 1]];
    return !endsPart(before) || (!touches(before, own) && touches(own, after));
  }
}

/** `compute`, worked out once for each reading. */
export function noted<T extends object>(compute: (reading: Reading) => T): (reading: Reading) => T {
  return (reading) => {
    reading.notes ??= new Map();
    return (reading.notes.get(compute) ?? reading.notes.set(compute, compute(reading)).get(compute)) as T;
  };
}
