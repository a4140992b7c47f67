/**
 * An expression as operands and the forms that join them, at any depth. It says nothing of what a form means, or of
 * how tightly it binds: the strings do not show that, so the demonstrations must.
 */
import { HOLE } from '../grammar/induction/forms.ts';
import { outermost, type Span, touches } from '../grammar/induction/leaves.ts';
import { FOLLOWS } from '../grammar/induction/separators.ts';
import { raisedAt } from './powers.ts';
import type { Reading } from './reading.ts';

export type Operand =
  | { readonly kind: 'number'; readonly value: number }
  | { readonly kind: 'word'; readonly form: string }
  /** An enclosure, a name with enclosures after it, or an operator whose place leaves no doubt of its operands. */
  | { readonly kind: 'whole'; readonly form: string; readonly parts: readonly Chain[] };

export interface Operator {
  readonly kind: 'prefix' | 'infix' | 'postfix';
  readonly form: string;
}

export type Chain = readonly (Operand | Operator)[];
type Item = Operand | { readonly kind: 'symbol'; readonly form: string };

/** `isOperand` says which words stand for values. `undefined` if the text is no expression. */
export function chainOf(reading: Reading, isOperand: (word: string) => boolean): Chain | undefined {
  const { leaves, numerals, reader } = reading;
  let isSound = true;

  const partsOf = (opener: number): Chain[] => {
    const to = leaves[opener]!.partner;
    const isComma = (at: number): boolean =>
      leaves[at]!.text === ',' || Boolean(reader.syntax.separators[FOLLOWS]?.includes(leaves[at]!.text));
    const cuts = outermost(leaves, { from: opener + 1, to }).filter(isComma);
    return to === opener + 1 ? [] : [opener, ...cuts].map((at, i) => chainIn({ from: at + 1, to: cuts[i] ?? to }));
  };
  const itemsIn = ({ from, to }: Span): Item[] => {
    const items: Item[] = [];
    for (let at = from; at < to; at = leaves[at]!.partner + 1) {
      const { kind, text, partner } = leaves[at]!;
      const numeral = numerals.find((each) => each.from === at || each.to === at + 1);
      const high = kind === 'mark' ? raisedAt(reading.slice(at, to)) : undefined;
      const isCalled = (): boolean => leaves[at + 1]?.kind === 'opener' && touches(leaves[at], leaves[at + 1]);
      // A sign is left apart from a number that is bound to more, since that may come first.
      const takesSign =
        numeral?.to === at + 2 &&
        touches(leaves[at], leaves[at + 1]) &&
        (at + 2 === to || !touches(leaves[at + 1], leaves[at + 2]));
      if (kind === 'number' || takesSign) {
        items.push({ kind: 'number', value: takesSign ? numeral.value : Math.abs(numeral!.value) });
        at = numeral!.to - 1;
      } else if (kind === 'opener')
        items.push({ kind: 'whole', form: text + HOLE + leaves[partner]!.text, parts: partsOf(at) });
      else if (kind === 'word' && isOperand(text)) items.push({ kind: 'word', form: text });
      else if (kind === 'word' && isCalled()) {
        const parts: Chain[] = [];
        for (; isCalled(); at = leaves[at + 1]!.partner) parts.push(...partsOf(at + 1));
        items.push({ kind: 'whole', form: `${text}(${HOLE})`, parts });
        // The loop goes on from a leaf's partner, which for a closer lies behind.
        at = leaves[at]!.partner;
      } else if (high) {
        items.push({ kind: 'symbol', form: 'ⁿ' }, { kind: 'number', value: high.value });
        at += high.text.length - 1;
      } else items.push({ kind: 'symbol', form: text });
    }
    return items;
  };
  const chainIn = (span: Span): Chain => {
    const items = itemsIn(span);
    const chain = stacked(items, false) ?? stacked(items, true) ?? inOrder(items);
    isSound &&= chain.some(isValue) && !/^(?:prefix|infix)$/.test(chain.at(-1)!.kind);
    return chain;
  };
  const chain = chainIn({ from: 0, to: leaves.length });
  return isSound ? chain : undefined;
}

function isValue(item: Item | Operator | undefined): item is Operand {
  return item?.kind === 'number' || item?.kind === 'word' || item?.kind === 'whole';
}

/** Operators that all follow their operands, or all come before. A lone one takes any number. */
function stacked(all: readonly Item[], comeFirst: boolean): Chain | undefined {
  const items = comeFirst ? all.toReversed() : all;
  if (!isValue(items[0]) || !isValue(items[1]) || isValue(items.at(-1))) return undefined;
  const count = items.slice(0, -1).every(isValue) ? items.length - 1 : 2;
  const stack: Operand[] = [];
  for (const item of items) {
    if (item.kind !== 'symbol') stack.push(item);
    else if (stack.length < count) return undefined;
    else {
      const parts = stack.splice(-count).map((operand) => [operand]);
      stack.push({ kind: 'whole', form: `${item.form}(${HOLE})`, parts: comeFirst ? parts.reverse() : parts });
    }
  }
  return stack.length === 1 ? stack : undefined;
}

/** Operands that merely touch are joined by a form of two holes. Of the symbols between two, the first joins them. */
function inOrder(items: readonly Item[]): Chain {
  const chain: (Operand | Operator)[] = [];
  for (const [at, item] of items.entries()) {
    const followsValue = isValue(chain.at(-1)) || chain.at(-1)?.kind === 'postfix';
    if (item.kind !== 'symbol')
      chain.push(...(followsValue ? [{ kind: 'infix' as const, form: HOLE + HOLE }] : []), item);
    else if (!followsValue) chain.push({ kind: 'prefix', form: item.form + HOLE });
    else if (items.slice(at).some(isValue)) chain.push({ kind: 'infix', form: HOLE + item.form + HOLE });
    else chain.push({ kind: 'postfix', form: HOLE + item.form });
  }
  return chain;
}

/** Each use of a form, with the number of its operands. */
export function formsIn(chain: Chain): { form: string; operands: number }[] {
  return chain.flatMap((item) => {
    if (item.kind === 'number' || item.kind === 'word') return [];
    if (item.kind === 'whole')
      return [{ form: item.form, operands: item.parts.length }, ...item.parts.flatMap(formsIn)];
    return { form: item.form, operands: item.kind === 'infix' ? 2 : 1 };
  });
}
