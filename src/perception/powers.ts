/** A unit that is made of letters, each there so many times: the number bound to it, or once. */
import { addTo } from '../base/counting.ts';
import { memoized } from '../base/memo.ts';
import type { Syntax } from '../grammar/induction/syntax.ts';

export type Powers = ReadonlyMap<string, number>;

const FACTOR = /(\p{L})(?:[^\p{L}\d\s/]{0,3}?([-−]?)(\d+)[\p{Pe}]?)? ?/guy;
const RAISED = '⁰¹²³⁴⁵⁶⁷⁸⁹';
const RAISED_NUMBER = new RegExp(`^⁻?[${RAISED}]+`);

/** `undefined` for a unit with anything else in it. */
export const powersOf: (unit: string) => Powers | undefined = memoized((unit) => {
  const plain = unit.normalize('NFKC');
  const powers = new Map<string, number>();
  let length = 0;
  for (const [all, letter, sign, digits = '1'] of plain.matchAll(FACTOR)) {
    addTo(powers, letter!, sign ? -Number(digits) : Number(digits));
    length += all.length;
  }
  return length === plain.length && !/\p{L}{4}/u.test(plain) ? powers : undefined;
});

/** A whole number in raised digits. */
export function raised(count: number): string {
  return String(count).replace(/./g, (each) => RAISED[Number(each)] ?? '⁻');
}

/** The raised number that a text begins with. */
export function raisedAt(text: string): { text: string; value: number } | undefined {
  const [digits] = RAISED_NUMBER.exec(text) ?? [];
  return digits === undefined ? undefined : { text: digits, value: Number(digits.normalize('NFKC').replace('−', '-')) };
}

/** In alphabetical order, and spaced as a number is from its unit. */
export function writePowers(powers: Powers, { power, countings }: Syntax): string {
  return [...powers]
    .filter(([, count]) => count !== 0)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(
      ([letter, count]) => letter + (count === 1 ? '' : power.replace('2', String(count)).replace('²', raised(count))),
    )
    .join(countings[0]?.term.includes(' ') ? ' ' : '');
}
