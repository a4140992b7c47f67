/** Description lengths, in bits. Every choice between programs, conditions and exceptions is made by adding these up. */
import { sumOf, tally } from '../../../base/counting.ts';
import { memoized } from '../../../base/memo.ts';
import { orderOf } from '../../../perception/numerals.ts';
import { CONSTRUCTS } from './language.ts';
import { isPlace } from './places.ts';
import { PRIORS } from './priors.ts';
import type { Construct, Program } from './program.ts';

const DIGIT = Math.log2(10);
/** A letter of running text, or one of a few dozen marks. Spaces are nearly foreseen. */
const [LETTER, MARK, SPACE] = [4, 2, 0.25];
/** Saying that a number is a constant, before saying which. */
const CONSTANT = 4;
/** A user adds an operator because it is needed. */
const USERS_OPERATOR = 3;

/** Saying that a step is a slip, and each character by which it is off. */
const [SLIP, EDIT] = [4, 6];

const COMMON = new Map(Object.entries(PRIORS).flatMap(([key, bits]) => (/^\d/.test(key) ? [[Number(key), bits]] : [])));
const BUILT_IN = new Map(
  CONSTRUCTS.map((construct) => [
    construct,
    construct.control ? 1 : (PRIORS[construct.id] ?? PRIORS[`unseen ${construct.output}`] ?? 0),
  ]),
);

export function constructBits(construct: Construct): number {
  return BUILT_IN.get(construct) ?? USERS_OPERATOR;
}

export function constantBits(value: number): number {
  const size = Math.abs(value);
  const sign = value < 0 ? 1 : 0;
  const known = COMMON.get(size);
  if (known !== undefined) return sign + known;
  let digits = 1;
  for (
    let lead = size / 10 ** orderOf(size);
    digits < 10 && Math.abs(lead - Math.round(lead)) > 1e-6 * digits;
    lead *= 10
  )
    digits++;
  return sign + CONSTANT + DIGIT * digits + (Number.isInteger(size) ? Number(size >= 10) : 2) - 1;
}

/** The constants that the table of priors names. */
export const COMMON_CONSTANTS: readonly number[] = [...COMMON.keys()].filter((value) => value > 0);

/** A program that no search has priced. Choosing a field, or a setting, is put at a bit or two. */
export function programBits({ construct, args, value }: Program): number {
  if (value !== undefined) return typeof value === 'number' ? constantBits(value) : literalBits(String(value));
  const settings = isPlace({ construct, args }) ? args.length : (construct.settings?.count ?? 0);
  return constructBits(construct) + Math.min(settings, 1) + sumOf(args.slice(0, args.length - settings), programBits);
}

/** Spelling a text out. */
export const textBits: (text: string) => number = memoized((text) => {
  let bits = 0;
  for (const [, number, letter, space] of text.matchAll(/(\d+)|(\p{L})|(\s)|./gu))
    bits += number ? 1 + DIGIT * number.length : letter ? LETTER : space ? SPACE : MARK;
  return bits;
});

/** Writing a text into a program. A number there is a constant. */
export function literalBits(text: string): number {
  return textBits(text) + (/\d/.test(text) ? CONSTANT : 0);
}

/** Saying which of their values each of these has. */
export function entropyBits(values: readonly unknown[]): number {
  return sumOf([...tally(values).values()], (count) => count * Math.log2(values.length / count));
}

/** What it takes to give these texts with no program: the evidence for one that gives them. */
export function evidenceIn(texts: readonly string[]): number {
  const kinds = new Set(texts);
  const repeats = texts.length - kinds.size;
  return sumOf([...kinds], textBits) + repeats * (Math.log2(kinds.size) + 1 / 2);
}

/** The chance of something that is so many bits likelier than not. */
export function chanceOf(bits: number): number {
  return 1 / (1 + 2 ** -bits);
}

/** Saying that one of so many steps is a slip, and what it has for what a rule expects. */
export function slipBits(written: string, expected: string, steps: number): number {
  return SLIP + Math.log2(steps) + Math.min(textBits(written), EDIT * editsBetween(written, expected));
}

/** The same, where only digits differ. Any other difference is likelier to be a case that the rule has yet to learn. */
export function digitSlipBits(written: string, expected: string | undefined, steps: number): number {
  const isAlike = expected !== undefined && written.replace(/\d/g, '0') === expected.replace(/\d/g, '0');
  return isAlike ? slipBits(written, expected, steps) : Infinity;
}

/** How many characters differ between two texts, apart from what they share at either end. */
function editsBetween(a: string, b: string): number {
  let [head, tail] = [0, 0];
  const shorter = Math.min(a.length, b.length);
  while (head < shorter && a[head] === b[head]) head++;
  while (tail < shorter - head && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return Math.max(1, a.length - head - tail);
}
