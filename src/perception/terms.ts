import { HOLE, matchForm, NUMBER_HOLE } from '../grammar/induction/forms.ts';
import { endsPart, type Leaf, outermost, type Span, touches } from '../grammar/induction/leaves.ts';
import { BINDS, JOINS_LIST } from '../grammar/induction/separators.ts';
import type { Counting } from '../grammar/induction/syntax.ts';
import type { Reading } from './reading.ts';

/** An amount of some unit. A plain number has the unit `''`. */
export interface Term {
  readonly amount: number;
  readonly unit: string;
}

/** A term with the place where it is written. */
export interface WrittenTerm extends Term {
  readonly start: number;
  readonly end: number;
}

/**
 * A string as a list of terms, if it can be read as one. A string that is not in the list's form is a single term,
 * and a bare unit is one of it.
 */
export function termsOf(reading: Reading, counting: Counting): readonly WrittenTerm[] | undefined {
  reading.notes ??= new Map();
  const key = counting.term + counting.list;
  if (!reading.notes.has(key)) {
    const terms = readTerms(reading, counting);
    const isSound = terms.every(({ amount, unit }) => Number.isFinite(amount) && isUnit(reading.reader.read(unit)));
    reading.notes.set(key, isSound ? terms : undefined);
  }
  return reading.notes.get(key) as WrittenTerm[] | undefined;
}

/**
 * Whether a text could be one unit: not a number, prose, a list, or a piece cut from an enclosure.
 * It begins with a mark only where that makes a ratio, or is itself the unit.
 */
function isUnit(reading: Reading): boolean {
  const { leaves, reader } = reading;
  const { separators, enclosures, ratios } = reader.syntax;
  const outer = outermost(leaves, { from: 0, to: leaves.length }).map((at) => leaves[at]!);
  const parts = (mark: string, rank: number): boolean =>
    separators.slice(0, rank + 1).some((level) => level.includes(mark));
  const fits = ({ kind, text }: Leaf, i: number): boolean =>
    kind !== 'mark' ||
    (!enclosures.flat().includes(text) &&
      (!parts(text, i === 0 ? BINDS : JOINS_LIST) || ratios.includes(HOLE + text + HOLE)));
  const isSpaced = outer.some((leaf, i) => i > 0 && !touches(leaves[outer[i - 1]!.partner], leaf));
  const isProse = isSpaced && outer.some(({ text }) => /^\p{L}{3}/u.test(text));
  return outer[0]?.kind !== 'number' && !isProse && outer.every(fits);
}

/** The terms of a unit that is itself a list of them, or is enclosed. */
export function innerTerms(unit: Reading, counting: Counting): readonly Term[] | undefined {
  const terms = termsOf(unit, counting);
  if (!terms || terms.length > 1) return terms;
  const isEnclosed = unit.leaves.length > 2 && unit.leaves[0]!.partner === unit.leaves.length - 1;
  return isEnclosed && terms[0]?.unit === unit.text ? termsOf(unit.reader.read(unit.groups[0]!), counting) : undefined;
}

function readTerms(reading: Reading, { term, list }: Counting): WrittenTerm[] {
  const form = reading.reader.read(term).leaves;
  if (list === HOLE + HOLE) return touchingTerms(reading, term);
  return itemsOf(reading, list).map((span) => ({
    ...readTerm(reading, span, form),
    start: reading.leaves[span.from]!.start,
    end: reading.leaves[span.to - 1]!.end,
  }));
}

function itemsOf(reading: Reading, list: string): Span[] {
  const { leaves, tokens, reader } = reading;
  const [open, separator, close] = list.split(HOLE).map((part) => reader.read(part).tokens) as [
    string[],
    string[],
    string[],
  ];
  const holds = (part: readonly string[], at: number): boolean => part.every((token, i) => tokens[at + i] === token);
  const inner = { from: open.length, to: leaves.length - close.length };
  const opener = leaves.findIndex(({ kind }) => kind === 'opener');
  const isEnclosed = holds(open, 0) && holds(close, inner.to) && leaves[opener]?.partner === leaves.length - 1;
  if (leaves.length === 0) return [];
  if (open.length > 0 && !isEnclosed) return [{ from: 0, to: leaves.length }];
  const items: Span[] = [];
  let { from } = inner;
  for (const at of outermost(leaves, inner)) {
    if (at <= from || !endsPart(leaves[at - 1])) continue;
    const isCut = separator.length > 0 ? holds(separator, at) : !touches(leaves[at - 1], leaves[at]);
    if (!isCut && !reading.isSign(at)) continue;
    items.push({ from, to: at });
    from = isCut ? at + separator.length : at;
  }
  return from < inner.to ? [...items, { from, to: inner.to }] : [{ from: 0, to: leaves.length }];
}

function readTerm(reading: Reading, span: Span, form: readonly Leaf[]): Term {
  const { from, to } = span;
  const { leaves, reader } = reading;
  const quantityIn = (part: Span): number | undefined => {
    const quantity = reading.quantityAt(part.from);
    return quantity?.to === part.to ? quantity.value : reading.numberIn(part);
  };
  const times = (factor: number, part: Span): Term => {
    const { amount, unit } = readTerm(reading, part, form);
    return { amount: factor * amount, unit };
  };
  const isPart = (part: Span): boolean => !reading.isSign(part.to - 1);
  const value = quantityIn(span);
  if (value !== undefined) return { amount: value, unit: '' };
  if (reading.isSign(from) && to - from > 1) return times(-1, { from: from + 1, to });
  for (const ratio of reader.syntax.ratios) {
    const [top, bottom] = matchForm(reader.read(ratio).leaves, leaves, span, (_, part) => isPart(part)) ?? [];
    const divisor = bottom && reading.numberIn(bottom);
    if (divisor) return times(1 / divisor, top!);
  }
  const accepts = (hole: string, part: Span): boolean =>
    hole === HOLE
      ? isPart(part)
      : quantityIn(part) !== undefined && (reading.quantityAt(part.from)?.to ?? 0) <= part.to;
  const holes = matchForm(form, leaves, span, accepts);
  if (!holes) return { amount: 1, unit: reading.slice(from, to) };
  const isNumberFirst = form.find(({ text }) => text === HOLE || text === NUMBER_HOLE)!.text === NUMBER_HOLE;
  const [number, unit] = isNumberFirst ? holes : holes.toReversed();
  return { amount: quantityIn(number!)!, unit: reading.slice(unit!.from, unit!.to) };
}

/** Where nothing parts the terms, each letter is a unit, or each stretch from one capital to the next. */
function touchingTerms(reading: Reading, term: string): WrittenTerm[] {
  const { text, leaves, reader } = reading;
  const form = reader.read(term).leaves;
  const isNumberFirst = term.indexOf(NUMBER_HOLE) < term.indexOf(HOLE);
  const starts = outermost(leaves, { from: 0, to: leaves.length }).flatMap((at) => {
    const { kind, text: word, start } = leaves[at]!;
    const isAttached = leaves[at - 1]?.kind === 'mark' || (isNumberFirst && leaves[at - 1]?.kind === 'number');
    if (kind !== 'word' || !/^\p{L}/u.test(word))
      return at === 0 || (!isAttached && kind !== 'mark' && (isNumberFirst || kind !== 'number')) ? start : [];
    const units = [...word.matchAll(/\p{Lu}\p{Ll}*|\p{L}/gu)].map(({ index }) => start + index);
    return units.slice(Number(isNumberFirst && isAttached));
  });
  return starts.map((start, i) => {
    const item = reader.read(text.slice(start, starts[i + 1]).trimEnd());
    return { ...readTerm(item, { from: 0, to: item.leaves.length }, form), start, end: start + item.text.length };
  });
}
