// Wrong inputs that lose or mix up the terms of a sum, such as `3x+5`.

import { distinct } from '../../base/counting.ts';
import type { CommonError } from './common-errors.ts';
import { calculationOf, type Operand } from './operands.ts';

/** A number, a letter with its coefficient, or either over a number. */
const TERM = /([-+]?)(\d+(?:\.\d+)?)?(\p{Ll})?(\/\d+)?/gu;
const SUM = /^-?(?:[\d.]+\p{Ll}?|\p{Ll})(?:\/\d+)?(?:[-+](?:[\d.]+\p{Ll}?|\p{Ll})(?:\/\d+)?)*$/u;

/** `read` is the numbers that the step worked from, which may hold a term that the answer no longer has. */
export function termErrors(input: string, read: readonly Operand[]): CommonError[] {
  const sum = input.replaceAll(' ', '').replaceAll('−', '-');
  // A lone letter is a term only where the step worked on numbers.
  if (!SUM.test(sum) || !/\p{Ll}/u.test(sum) || (read.length === 0 && !/\d/.test(sum))) return [];
  const terms = [...sum.matchAll(TERM)]
    .filter(([text]) => text !== '')
    .map(([text, sign, digits, letter, over]) => ({ text, digits, letter, over, size: Number(sign! + (digits ?? 1)) }));
  const written = (texts: readonly string[]): string => texts.join('').replace(/^\+/, '');
  const texts = terms.map(({ text }) => text);

  const dropped = (terms.length > 1 ? texts : []).map((text, i) => ({
    input: written(texts.toSpliced(i, 1)),
    kind: 'dropped term',
    cause: `left out the ${written([text])}`,
  }));
  const cancelled = terms.flatMap(({ text, digits, letter }, i) =>
    letter && !digits
      ? {
          input: written(texts.with(i, text.replace(letter, '1'))),
          kind: 'dropped letter',
          cause: `cancelled the ${letter} along with its number`,
        }
      : [],
  );
  const untouched = (terms.length > 1 ? terms : []).flatMap(({ text, digits, size }, i) => {
    const isCopied = !digits || read.some(({ value }) => Math.abs(value) === Math.abs(size));
    return ((!isCopied && calculationOf(size, read)?.operands) || []).map(({ value }) => ({
      input: written(texts.with(i, text.replace(digits!, String(Math.abs(value))))),
      kind: 'skipped step',
      cause: `kept the ${Math.abs(value)} as it was, but it changes too`,
    }));
  });
  const changed = [...dropped, ...cancelled, ...untouched];
  const [variable, second] = terms.filter(({ letter, over }) => letter && !over);
  if (!variable || second || terms.length > 2) return changed;

  const constants =
    terms.length > 1
      ? terms.flatMap(({ letter, over, size }) => (letter || over ? [] : size))
      : read.map(({ value }) => value).filter((value) => value !== variable.size);
  const combined = distinct(constants).flatMap((constant) => {
    const total = Number((variable.size + constant).toPrecision(12));
    const cause = `combined ${written([variable.text])} and ${constant}, which are not like terms`;
    const inputs = [`${total}${variable.letter}`, ...(terms.length > 1 ? [String(total)] : [])];
    return inputs.map((each) => ({ input: each, kind: 'unlike terms combined', cause }));
  });
  return [...changed, ...combined];
}
