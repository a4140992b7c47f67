// Compares a typed expression, equation or list with the key.
import { bare, type Expression } from './expression.ts';
import { formOf } from './form.ts';
import { evaluate, near, sameValue } from './value.ts';
import { type Judgement, notYet, RIGHT, type Setting, WRONG } from './verdict.ts';

/** Questions whose answers are a set, and not a sequence. */
const ASKS_FOR_SET = /=|\b(roots?|zeroe?s|solutions?|factors)\b/i;
/** The share of a box's keys that must have equally many digits for its step to be taken as rounding. */
const MOSTLY = 0.7;

export function checkMathematics(key: Expression, typed: Expression, setting: Setting): Judgement {
  const [wanted, given] = [expanded(bare(key)), expanded(bare(typed))];
  if (wanted.kind === 'list')
    return given.kind === 'list' ? checkList(wanted, given, setting) : checkPart(wanted, given);
  // `x = 5` and `5` say the same.
  const named = [wanted, given].map(valueNamed);
  const [a, b] = named.every(Boolean) ? [wanted, given] : [named[0] ?? wanted, named[1] ?? given];
  const unnamed = a.kind === 'relation' || (named[0] && Number.isNaN(evaluate(named[0])));
  if (formOf(a, setting.anyNumbers) === formOf(b, setting.anyNumbers) && !(unnamed && b.kind !== 'relation'))
    return RIGHT;
  if (sameValue(a, b) || sameValue(wanted, given)) return notYet(otherForm(a, b));
  return checkPrecision(a, b, setting);
}

/** The right side of `x = 5`, or the left of `5 = x`. */
function valueNamed(node: Expression): Expression | undefined {
  if (node.kind !== 'relation' || node.signs.join() !== ',=') return undefined;
  const name = node.items.findIndex(({ kind }) => kind === 'name');
  return name < 0 ? undefined : node.items[1 - name];
}

/** `x = ±3` is the list of its two readings. */
function expanded(node: Expression): Expression {
  const text = JSON.stringify(node);
  if (node.kind === 'list' || text.split('±').length !== 2) return node;
  return { kind: 'list', open: '{', close: '}', items: ['+', '-'].map((sign) => JSON.parse(text.replace('±', sign))) };
}

type List = Extract<Expression, { open: string }>;

function checkList(wanted: List, given: List, setting: Setting): Judgement {
  const judge = (key: Expression, typed: Expression): Judgement => checkMathematics(key, typed, setting);
  const worst = (all: readonly Judgement[]): Judgement =>
    all.find(({ verdict }) => verdict === 'wrong') ?? all.find(({ verdict }) => verdict === 'not yet') ?? RIGHT;
  if (wanted.items.length !== given.items.length) return WRONG;

  const names = given.items.flatMap((item) => (item.kind === 'relation' ? formOf(item.items[0]!) : []));
  // `y = 1, x = 7` is not the point (1, 7).
  const inOrder = names.join() === names.toSorted().join() || wanted.items.every(({ kind }) => kind === 'relation');
  const placed = inOrder ? worst(wanted.items.map((item, i) => judge(item, given.items[i]!))) : WRONG;
  const brackets = wanted.open + wanted.close;
  if (/[([]/.test(wanted.open)) {
    const isOther = given.open && given.open + given.close !== brackets && wanted.items.length === 2;
    return placed.verdict === 'right' && isOther ? notYet('The numbers are right. Check your brackets.') : placed;
  }
  if (placed.verdict === 'right') return placed;

  const left = [...given.items];
  const matched = worst(
    wanted.items.map((item) => {
      const verdicts = left.map((other) => judge(item, other));
      const best = verdicts.includes(RIGHT) ? verdicts.indexOf(RIGHT) : verdicts.findIndex((each) => each !== WRONG);
      if (best >= 0) left.splice(best, 1);
      return verdicts[best] ?? WRONG;
    }),
  );
  const isSet =
    brackets === '{}' ||
    wanted.items.every(({ kind }) => kind === 'relation') ||
    (setting.seen ?? []).some((text) => ASKS_FOR_SET.test(text) && !/order|sort|term|sequence/i.test(text));
  return isSet ? matched : placed;
}

/** One root of two is a start. */
function checkPart(wanted: List, given: Expression): Judgement {
  const isRoots = wanted.open === '{' || wanted.items.every(({ kind }) => kind === 'relation');
  const found = isRoots && wanted.items.some((item) => checkMathematics(item, given, {}) === RIGHT);
  return found ? notYet('That is part of the answer. There is more to find.') : WRONG;
}

function otherForm(wanted: Expression, given: Expression): string {
  const size = (node: Expression): number =>
    'items' in node ? node.items.reduce((sum, item) => sum + size(item), 0) : 1;
  const form = formOf(wanted);
  if (/^-?\d+\.\d+$/.test(form)) return 'That has the right value. Now write it as a decimal.';
  if (/^-?\d+$/.test(form)) return 'That has the right value. Now work it out, to a single number.';
  if (/^-?\d+\/\(\d+\)$/.test(form) && size(given) <= 3) {
    return formOf(given).includes('/') && size(given) === 2
      ? 'That has the right value, but it needs another denominator. Can it be simplified?'
      : 'That has the right value. Now write it as one fraction.';
  }
  if (size(given) > size(wanted)) return 'That has the right value. Now simplify it.';
  return size(given) < size(wanted)
    ? 'That has the right value, but this step shows more of the working.'
    : 'That has the right value, but this step wants it in another form. A hint will show which.';
}

function checkPrecision(wanted: Expression, given: Expression, { rounds, others = [] }: Setting): Judgement {
  const [key, typed] = [placesIn(wanted), placesIn(given)];
  const [a, b] = [evaluate(wanted), evaluate(given)];
  const agree = (places: number): boolean =>
    Math.abs(a - b) < 0.5 * 10 ** -places || near(Math.abs(a - b), 0.5 * 10 ** -places);
  if (key === undefined) {
    return typed && agree(typed) ? notYet('That is close, but rounded. Give the exact value.') : WRONG;
  }
  if (!(rounds ?? seemRounded(others)) || typed === key || !agree(Math.min(key, typed ?? key))) return WRONG;
  const places = key === 1 ? '1 decimal place' : `${key} decimal places`;
  return notYet(`That is close. Give it to ${key === 0 ? 'the nearest whole number' : places}.`);
}

/** The decimal places of a number that stands alone. */
function placesIn(node: Expression): number | undefined {
  if (node.kind === 'sum' && node.items.length === 1) return placesIn(node.items[0]!);
  return node.kind === 'number' ? (node.text.split('.')[1] ?? '').length : undefined;
}

function seemRounded(keys: readonly string[]): boolean {
  const decimals = keys.flatMap((key) => key.match(/\d*\.\d+/g) ?? []);
  const mostlyAlike = (lengths: readonly number[]): boolean =>
    lengths.filter((length) => length === Math.max(...lengths)).length >=
    MOSTLY * Math.max(keys.length, decimals.length);
  const places = decimals.map((text) => text.split('.')[1]!.length);
  const figures = decimals.map((text) => text.replace('.', '').replace(/^0+/, '').length);
  return keys.length > 0 && (mostlyAlike(places) || mostlyAlike(figures));
}
