// Wrong inputs that are one change away from a right step. They need only the step and what it read.
//
// 1. Where a number in the answer is worked out from the numbers read, change the calculation: leave an operand out,
//    take another operation, turn it round, or stop early.
// 2. Change the answer's text: another operator, a dropped sign or letter, another number from the same fields.
// 3. Combine two things of one kind that the step should have left alone.

import { distinct } from '../../base/counting.ts';
import type { State } from '../../perception/state.ts';
import type { CommonError, RightStep } from './common-errors.ts';
import {
  type Calculation,
  calculationOf,
  NUMERAL,
  OPERATIONS,
  type Operand,
  operandsIn,
  resultOf,
  valueOfNumeral,
  wholeFields,
  writtenBy,
} from './operands.ts';
import { termErrors } from './terms.ts';

type NameOf = (field: string) => string;

const LIST = new Intl.ListFormat('en');
/** A longer answer has too many changes for any one of them to be likely. */
const MOST_NUMERALS = 6;
/** Pupils do not write a wrong result to more places than this. */
const MOST_PLACES = 4;
const SIGNED = new RegExp(`(?:(?<![\\w)] ?)-)?(?:${NUMERAL.source})`, 'g');
const LETTER = /(?<![\p{L}\\])\p{Ll}(?!\p{L})/gu;

export function singleChanges(state: State, step: RightStep, nameOf: NameOf): CommonError[] {
  const { input } = step.action;
  const numerals = [...input.matchAll(SIGNED)];
  if (numerals.length > MOST_NUMERALS) return [];
  const read = operandsIn(state, step.parts);
  const nearby = operandsIn(
    state,
    wholeFields(
      state,
      step.parts.map(({ field }) => field),
    ),
  );
  const isAmong = (operands: readonly Operand[], numeral: string): boolean =>
    operands.some(({ value }) => Math.abs(value) === Math.abs(valueOfNumeral(numeral)));
  const isAlone = numerals.length === 1 && numerals[0]![0] === input;

  const miscalculated = numerals.flatMap((numeral) => {
    const calculation = (isAlone || !isAmong(read, numeral[0])) && calculationOf(valueOfNumeral(numeral[0]), read);
    return (calculation ? miscalculations(calculation, nameOf) : []).flatMap(([value, kind, cause]) =>
      isWritable(value) ? { input: replaced(input, numeral, String(value)), kind, cause } : [],
    );
  });
  const copied = [
    ...numerals.filter(([numeral]) => isAmong(nearby, numeral)),
    ...(numerals.length ? [] : input.matchAll(LETTER)),
  ];
  const misread = copied.flatMap((match) =>
    nearby.map(({ value }) => ({
      input: replaced(input, match, String(value)),
      kind: 'wrong operand',
      cause: `worked with ${value}, which is not the part to use here`,
    })),
  );
  const unworked = (isAlone ? read : []).map(({ value }) => ({
    input: String(value),
    kind: 'skipped step',
    cause: `copied ${value}, but there is something to work out`,
  }));
  return [
    ...miscalculated,
    ...otherOperators(input),
    ...droppings(input),
    ...termErrors(input, read),
    ...(isAlone ? likeFields(state, step, nameOf) : likeShapes(state, step)),
    ...misread,
    ...unworked,
  ];
}

function isWritable(value: number): boolean {
  return Math.abs(value) < Number.MAX_SAFE_INTEGER && Number(value.toFixed(MOST_PLACES)) === value;
}

function replaced(text: string, { 0: old, index }: RegExpExecArray, by: string): string {
  return text.slice(0, index) + by + text.slice(index + old.length);
}

function miscalculations(calculation: Calculation, nameOf: NameOf): [value: number, kind: string, cause: string][] {
  const { operation, operands, kept } = calculation;
  const numbers = LIST.format(operands.map(({ value }) => String(value)));
  const changed = (changes: Partial<Calculation>): number => writtenBy({ ...calculation, ...changes });
  const found: ReturnType<typeof miscalculations> = [];
  if (kept !== 'all') {
    found.push([resultOf(calculation), 'skipped step', 'wrote the whole result in a box that takes only part of it']);
  }
  // An operand that stands apart, as one that was written and not given does, is the likeliest to be forgotten.
  for (const left of operands.length > 2 ? operands.toSorted((a, b) => Math.abs(a.value) - Math.abs(b.value)) : []) {
    const named = left.whole ? ` (${nameOf(left.field)})` : '';
    const value = changed({ operands: operands.filter((other) => other !== left) });
    found.push([value, 'operand left out', `left out the ${left.value}${named}`]);
  }
  for (const other of OPERATIONS) {
    if (other === operation || (operands.length > 2 && !other.commutes)) continue;
    found.push([
      changed({ operation: other }),
      'wrong operator',
      `${other.past} ${numbers} instead of ${operation.doing}`,
    ]);
  }
  if (!operation.commutes) {
    found.push([changed({ operands: operands.toReversed() }), 'wrong order', `${operation.past} the wrong way round`]);
  }
  if (operands.some(({ value }) => value < 0)) {
    const unsigned = operands.map((each) => ({ ...each, value: Math.abs(each.value) }));
    found.push([changed({ operands: unsigned }), 'dropped sign', 'missed a minus sign']);
  }
  return found;
}

function otherOperators(input: string): CommonError[] {
  const words = OPERATIONS.flatMap((right) =>
    [...input.matchAll(new RegExp(`\\b${right.verb}\\b`, 'g'))].flatMap((match) =>
      OPERATIONS.filter((other) => other !== right).map(({ verb }) => ({
        input: replaced(input, match, verb),
        kind: 'wrong operator',
        cause: `have the right amount, but chose to ${verb} when you need to ${right.verb}`,
      })),
    ),
  );
  const signs = [...input.matchAll(/[×*·]|\\cdot|\\times/g)].map((match) => ({
    input: replaced(input, match, '+'),
    kind: 'wrong operator',
    cause: 'added instead of multiplying',
  }));
  return [...words, ...signs];
}

function droppings(input: string): CommonError[] {
  const signs = [...input.matchAll(/[-−+](?= ?[\d(\\]| ?\p{L}(?!\p{L}))/gu)].map((match) => {
    const between = /[\d)}]\s*$|(?<!\p{L})\p{L}\s*$/u.test(input.slice(0, match.index));
    return match[0] === '+'
      ? { input: replaced(input, match, '-'), kind: 'wrong sign', cause: 'wrote a minus where a plus belongs' }
      : { input: replaced(input, match, between ? '+' : ''), kind: 'dropped sign', cause: 'dropped a minus sign' };
  });
  const letters = [...input.matchAll(LETTER)]
    .filter(({ index }) => /\d ?$/.test(input.slice(0, index)))
    .map((match) => ({ input: replaced(input, match, ''), kind: 'dropped letter', cause: `dropped the ${match[0]}` }));
  const negated = /^[\d.]+(\/\d+|\p{Ll})?$/u.test(input)
    ? [{ input: `-${input}`, kind: 'wrong sign', cause: 'have the right size but the wrong sign' }]
    : [];
  return [...signs, ...letters, ...negated];
}

/** Two fields that are named alike, and like the step's own field or one that it read. */
function likeFields(state: State, { action, parts }: RightStep, nameOf: NameOf): CommonError[] {
  const stem = (id: string): string => nameOf(id).replace(/\d+/g, '').trim();
  const lastWord = (id: string): string | undefined =>
    stem(id)
      .match(/\p{L}+/gu)
      ?.at(-1);
  const wanted = [action.selection, ...parts.map(({ field }) => field)].map(lastWord);
  const alike = state.flatMap(({ id }) => (wanted.includes(lastWord(id)) ? id : []));
  const operands = operandsIn(state, wholeFields(state, alike)).filter(({ whole }) => whole);
  return distinct(alike.map(stem)).flatMap((name) => {
    const pair = operands.filter(({ field }) => stem(field) === name);
    if (pair.length !== 2 || alike.filter((id) => stem(id) === name).length !== 2) return [];
    const both = name.length > 2 ? `the ${name}s` : LIST.format(pair.map(({ field }) => nameOf(field)));
    return OPERATIONS.filter(({ commutes }) => commutes).map((operation) => ({
      input: String(resultOf({ operation, operands: pair })),
      kind: 'combined alike',
      cause: `${operation.past} ${both}`,
    }));
  });
}

/** Two things of the answer's own shape, combined place by place: `1/2` and `1/3` make `2/5`. */
function likeShapes(state: State, { action }: RightStep): CommonError[] {
  const [, joint] = /^\d+([/:])\d+$/.exec(action.input) ?? [];
  if (!joint) return [];
  const shapes = state.flatMap(({ value }) => [...value.matchAll(new RegExp(`(\\d+)${joint}(\\d+)`, 'g'))]);
  const [a, b] = shapes.map((match) => [Number(match[1]), Number(match[2])] as const);
  if (!a || !b) return [];
  return OPERATIONS.slice(0, -1).map(({ apply, past }) => ({
    input: `${apply(a[0], b[0])}${joint}${apply(a[1], b[1])}`,
    kind: 'combined alike',
    cause: `${past} ${a[0]} and ${b[0]}, and then ${past} ${a[1]} and ${b[1]} as well`,
  }));
}
