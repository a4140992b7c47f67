// Writes an input in terms of its state's numbers, so that like errors in other problems have one form.
import { OPERATIONS } from '../../tutoring/errors/operands.ts';
import { tokens } from '../logs/shapes.ts';
import type { WrongInput } from './wrong-inputs.ts';

/** One for each letter of the alphabet. */
const MOST_NUMBERS = 26;
const NUMBER = /\d+(?:\.\d+)?|\.\d+/g;
const LETTER = /(?<!\p{L})\p{L}(?!\p{L})/gu;

/** `divide 3` on `-3x=6` has the form `divide A on -Av=B`. */
export function formOf(wrong: WrongInput): string {
  const numbers = numbersIn(wrong.on);
  const input = masked(wrong.input, (number) => sourceOf(Number(number), numbers)?.name ?? '?');
  return `${input} ${situationOf(wrong)}`;
}

/** The form of what the student was working on: `on -Av=B`. */
export function situationOf({ on, place }: WrongInput): string {
  let count = 0;
  return `${place ? `in ${place} ` : ''}on ${masked(on, () => nameOf(count++))}`;
}

/** An input for one state, made again for another of that form. A number that is not from the state stays. */
export function carriedOver(input: string, from: string, to: string): string {
  const [before, after] = [numbersIn(from), numbersIn(to)];
  const [letter] = to.match(LETTER) ?? [];
  return input
    .replace(NUMBER, (number) =>
      String(Number(sourceOf(Number(number), before)?.valueIn(after).toPrecision(12) ?? number)),
    )
    .replace(LETTER, (own) => (letter && from.match(LETTER)?.includes(own) ? letter : own));
}

export function numbersIn(text: string): number[] {
  return tokens(text).flatMap(({ kind, text }) => (kind === 'number' ? Number(text) : []));
}

function nameOf(position: number): string {
  return String.fromCharCode('A'.charCodeAt(0) + (position % MOST_NUMBERS));
}

interface Source {
  readonly name: string;
  valueIn(numbers: readonly number[]): number;
}

/** A number of the state, or else the size of one operation on two of them. */
function sourceOf(value: number, numbers: readonly number[]): Source | undefined {
  const at = numbers.indexOf(value);
  if (at >= 0) return { name: nameOf(at), valueIn: (own) => own[at]! };
  const places = [...numbers.keys()].slice(0, MOST_NUMBERS);
  const pairs = places.flatMap((a) =>
    places.slice(a + 1).flatMap(
      (b) =>
        [
          [a, b],
          [b, a],
        ] as const,
    ),
  );
  return pairs
    .flatMap(([a, b]) =>
      OPERATIONS.map(({ apply }, i) => ({
        name: `|${nameOf(a)}${'+-*/'[i]}${nameOf(b)}|`,
        valueIn: (own: readonly number[]) => Math.abs(apply(own[a]!, own[b]!)),
      })),
    )
    .find(({ valueIn }) => Math.abs(valueIn(numbers) - value) < 1e-9);
}

function masked(whole: string, numberAs: (text: string) => string): string {
  return tokens(whole)
    .map(({ kind, text, negative }, i, all) => {
      const before = all[i - 1];
      const gap = (before?.kind === 'word' && (kind !== 'symbol' || text === '-')) || /^[,:]$/.test(before?.text ?? '');
      const mask = kind === 'number' ? numberAs(text) : kind === 'letter' ? 'v' : text.toLowerCase();
      return (gap ? ' ' : '') + (negative ? '-' : '') + mask;
    })
    .join('');
}
