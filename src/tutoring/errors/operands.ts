import { plainText } from '../../answers/plain.ts';
import type { Part, State } from '../../perception/state.ts';

/** A number on the sheet. `whole` says that it fills its field, so that the field's name describes it. */
export interface Operand {
  readonly value: number;
  readonly field: string;
  readonly whole: boolean;
}

export interface Operation {
  readonly verb: string;
  readonly past: string;
  readonly doing: string;
  readonly shown: string;
  /** The order of its operands makes no difference, and it can take more than two. */
  readonly commutes: boolean;
  apply(a: number, b: number): number;
}

export const OPERATIONS: readonly Operation[] = [
  { verb: 'add', past: 'added', doing: 'adding', shown: '+', commutes: true, apply: (a, b) => a + b },
  { verb: 'subtract', past: 'subtracted', doing: 'subtracting', shown: '−', commutes: false, apply: (a, b) => a - b },
  { verb: 'multiply', past: 'multiplied', doing: 'multiplying', shown: '×', commutes: true, apply: (a, b) => a * b },
  { verb: 'divide', past: 'divided', doing: 'dividing', shown: '÷', commutes: false, apply: (a, b) => a / b },
];

export const NUMERAL = /\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?/g;
/** More numbers than this would explain any input by chance. */
const MOST_OPERANDS = 8;

export function valueOfNumeral(numeral: string): number {
  return Number(numeral.replaceAll(',', ''));
}

/** The numbers in some parts, each with the minus that stands before it. */
export function operandsIn(state: State, parts: readonly Part[]): Operand[] {
  const found = new Map<string, Operand>();
  for (const { field, start, end } of parts) {
    const text = state.find(({ id }) => id === field)?.value ?? '';
    for (const { 0: numeral, index } of text.matchAll(NUMERAL)) {
      if (index >= end || index + numeral.length <= start) continue;
      const negative = plainText(text.slice(0, index)).endsWith('-');
      const value = (negative ? -1 : 1) * valueOfNumeral(numeral);
      found.set(`${field} ${index}`, { value, field, whole: /^-?$/.test(text.replace(numeral, '')) });
    }
  }
  return [...found.values()].slice(0, MOST_OPERANDS);
}

export function wholeFields(state: State, ids: readonly string[]): Part[] {
  return state.flatMap(({ id, value }) =>
    value && ids.includes(id) ? { field: id, start: 0, end: value.length } : [],
  );
}

/** One operation on some operands, of whose result all, the last digit, or the rest is written. */
export interface Calculation {
  readonly operation: Operation;
  readonly operands: readonly Operand[];
  readonly kept: keyof typeof KEPT;
}

const KEPT = {
  all: (value: number): number => value,
  'last digit': (value: number): number => (value >= 10 ? value % 10 : NaN),
  tens: (value: number): number => (value >= 10 ? Math.floor(value / 10) : NaN),
};

export function resultOf({ operation, operands }: Omit<Calculation, 'kept'>): number {
  return Number(
    operands
      .map(({ value }) => value)
      .reduce(operation.apply)
      .toPrecision(12),
  );
}

/** What a calculation writes. A result too small to have the wanted digits is written whole. */
export function writtenBy(calculation: Calculation): number {
  const result = resultOf(calculation);
  const kept = KEPT[calculation.kept](result);
  return Number.isNaN(kept) ? result : kept;
}

/** The simplest calculation that gives a value from all the operands, or else from two of them. */
export function calculationOf(value: number, operands: readonly Operand[]): Calculation | undefined {
  const unsigned = operands.map((each) => ({ ...each, value: Math.abs(each.value) }));
  const pairs = [unsigned, operands].flatMap((all) =>
    all.flatMap((a) => all.flatMap((b) => (a === b ? [] : [[a, b]]))),
  );
  const tried = (kept: Calculation['kept'], lists: readonly (readonly Operand[])[]): Calculation[] =>
    lists.flatMap((list) =>
      OPERATIONS.flatMap((operation) =>
        list.length === 2 || (list.length > 2 && operation.commutes) ? { operation, operands: list, kept } : [],
      ),
    );
  // `11-4` is a subtraction, and not a sum with a negative number.
  const all = [...(operands[0] && operands[0].value > 0 ? [unsigned] : []), operands, unsigned, operands.toReversed()];
  return [...tried('all', all), ...tried('last digit', all), ...tried('tens', all), ...tried('all', pairs)].find(
    (each) => KEPT[each.kept](resultOf(each)) === value,
  );
}
