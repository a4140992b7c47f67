/** Working a text out from its innermost parts, at any depth. What each mark stands for is found from the examples. */
import { distinct } from '../../../base/counting.ts';
import type { Reading } from '../../../perception/reading.ts';
import { type Construct, define, type Scope, type Setting } from './program.ts';

type Operation = (a: number, b: number) => number;

/** What a mark may stand for, by its name in formulas, with how tightly it binds there. */
const OPERATIONS: Readonly<Record<string, readonly [number, Operation]>> = {
  '+': [1, (a, b) => a + b],
  '-': [1, (a, b) => a - b],
  '*': [2, (a, b) => a * b],
  '/': [2, (a, b) => a / b],
  '^': [3, (a, b) => a ** b],
};
/** Texts that show fewer orders of their marks are better served by plain formulas. */
const FEWEST_ORDERS = 3;

/** The stretch from a text's first number or enclosure to its last, worked out. Parts that touch stand for the mark `''`. */
function fold(reading: Reading, meaningOf: (mark: string) => string | undefined): number {
  const { leaves, quantities } = reading;
  let at = Math.min(quantities[0]?.from ?? 0, ...leaves.flatMap(({ kind }, i) => (kind === 'opener' ? i : [])));
  if (reading.isSign(at - 1)) at--;
  const operand = (): number => {
    if (reading.isSign(at)) {
      at++;
      return -upTo(leaves.length, 3);
    }
    const quantity = reading.quantityAt(at);
    const leaf = leaves[at];
    at = quantity?.to ?? at + 1;
    if (quantity || leaf?.kind !== 'opener') return quantity?.value ?? NaN;
    const inner = upTo(leaf.partner, 1);
    return at++ === leaf.partner ? inner : NaN;
  };
  const upTo = (end: number, least: number): number => {
    let value = operand();
    while (at < end && leaves[at]!.kind !== 'closer' && !Number.isNaN(value)) {
      const isTouching = leaves[at]!.kind === 'opener';
      const [rank, apply] = OPERATIONS[meaningOf(isTouching ? '' : leaves[at]!.text) ?? ''] ?? [];
      if (rank === undefined) return NaN;
      if (rank < least) break;
      if (!isTouching) at++;
      value = apply!(value, upTo(end, rank + 1));
    }
    return value;
  };
  const end = leaves.findLastIndex(({ kind }) => kind === 'number' || kind === 'closer') + 1;
  const value = upTo(end, 1);
  return at >= end ? value : NaN;
}

/** Every way to give the marks between the numbers different meanings. A sign takes away. */
function meanings(texts: readonly string[], { scene: { reader } }: Scope): Setting[] {
  const orders = texts.map((text) => {
    const marks: string[] = [];
    const note = (mark: string): string => {
      if (marks.at(-1) !== mark) marks.push(mark);
      return '+';
    };
    return /\d\D+\d/.test(text) && !Number.isNaN(fold(reader.read(text), note)) ? marks : undefined;
  });
  if (orders.includes(undefined) || distinct(orders.map(String)).length < FEWEST_ORDERS) return [];
  const marks = distinct((orders as string[][]).flat());
  if (marks.length > Object.keys(OPERATIONS).length + 1) return [];
  let options: string[][] = [[]];
  for (const mark of marks) {
    const own = reader.syntax.signs.includes(mark) ? ['-'] : mark === '' ? ['*'] : ['+', '*', '/', '^'];
    const isFree = (chosen: readonly string[], name: string): boolean =>
      own.length === 1 || !chosen.some((each, i) => each === name && marks[i] !== '');
    options = options.flatMap((chosen) => own.filter((name) => isFree(chosen, name)).map((name) => [...chosen, name]));
  }
  return options.map((names) => ({ constants: [marks, names], bits: Math.log2(options.length) / 2 }));
}

export const FOLDS: readonly Construct[] = [
  define(
    'FOLD',
    ['text', 'texts', 'texts'],
    'number',
    '{0} worked out',
    (text, marks, names, { scene }) => fold(scene.reader.read(text), (mark) => names[marks.indexOf(mark)]),
    { settings: { count: 2, suggest: meanings } },
  ),
];
