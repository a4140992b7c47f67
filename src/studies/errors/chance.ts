// The control: how likely a guess is to be each input of one kind.
//
// A guess is granted all that could be had without a cause, so that chance is never put too low.
// - An operation is one of the four verbs with one of the state's own numbers or terms.
// - A result has the wrong input's terms and lengths of number, with any digits and signs.
// - A choice is one of the few inputs that anyone gave in that place.
import { countOf, distinct } from '../../base/counting.ts';
import { OPERATIONS } from '../../tutoring/errors/operands.ts';
import { masks, tokens } from '../logs/shapes.ts';

export const INPUT_KINDS = ['operation', 'result', 'choice'] as const;
export type InputKind = (typeof INPUT_KINDS)[number];

export interface Guess {
  readonly kind: InputKind;
  /** The chance that a guess is this input. It is 0 for one of another kind. */
  chanceOf(input: string): number;
}

/** The sizes that a guessed number may have. A longer one is taken to be guessed to within ten either way. */
const SIZES = { digit: 10, longer: 20 };
const VERB = new RegExp(`^(${OPERATIONS.map(({ verb }) => verb).join('|')}) (.+)$`);

/** `6Y - (-3)` is `6y+3`, and `Subtract 3` is `add -3`. */
export function plainSpelling(input: string): string {
  const text = input
    .toLowerCase()
    .replaceAll('\u2212', '-')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^\+ ?/, 'add ')
    .replace(/(?<!\p{L}{3}) (?!\p{L}{3})/gu, '')
    .replace(/(?<=^|[-+ ])\((-?[\d.]*\p{L}?)\)(?=$|[-+])/gu, '$1')
    .replace(/^subtract (?=-?[\d.]*\p{L}?$)/u, 'add -');
  return text.replace(/[-+]{2,}/g, (signs) => (signs.split('-').length % 2 ? '+' : '-')).replace(/(?<=^| )\+(?=.)/, '');
}

/** `subtract 4`, in whatever words. */
export function isOperation(input: string): boolean {
  return /^(?:(?!sqrt|frac|log|sin|cos|tan)\p{L}{3,} |[+*×/÷]).*(?:\d|(?<!\p{L})\p{L}$)/u.test(
    input.trim().toLowerCase(),
  );
}

/** `seen` is what the student worked from, and `choices` counts the inputs given in this place, if they are few. */
export function guessLike(input: string, seen: readonly string[], choices?: number): Guess {
  if (choices !== undefined) return { kind: 'choice', chanceOf: () => 1 / Math.max(1, choices - 1) };
  return isOperation(input) ? guessedOperation(plainSpelling(input), seen) : guessedResult(plainSpelling(input), seen);
}

function guessedOperation(input: string, seen: readonly string[]): Guess {
  const hasLetter = (text: string): boolean => tokens(text).some(({ kind }) => kind === 'letter');
  const terms = seen.flatMap((text) => plainSpelling(text).match(/-?[\d.]+\p{L}?|-?(?<!\p{L})\p{L}(?!\p{L})/gu) ?? []);
  const alike = hasLetter(input)
    ? terms.filter(hasLetter).flatMap((term) => [term, term.at(-1)!])
    : terms.map((term) => term.replace(/\p{L}/u, '')).filter((number) => /\d/.test(number));
  const guessesFrom = (operands: readonly string[]): string[] =>
    distinct(operands).flatMap((operand) => OPERATIONS.map(({ verb }) => plainSpelling(`${verb} ${operand}`)));
  const sizes = alike.map((operand) => operand.replace('-', ''));
  const asWritten = guessesFrom([...alike, ...sizes]);
  // Only an input with a minus that the state lacks shows a guess to range over those too.
  const ranges = VERB.test(input) && !asWritten.includes(input);
  const guesses = ranges ? guessesFrom([...sizes, ...sizes.map((size) => `-${size}`)]) : asWritten;
  return {
    kind: 'operation',
    // One guess would have been right.
    chanceOf: (other) => countOf(guesses, (guess) => guess === plainSpelling(other)) / Math.max(1, guesses.length - 1),
  };
}

function guessedResult(input: string, seen: readonly string[]): Guess {
  const own = pattern(input);
  const signed = [input, ...seen].some((text) => /-|\u2212/.test(text) || masks(text, 'shape').includes('v'));
  const [digits, longer] = [/d/g, /D/g].map((mask) => own.join('').match(mask)?.length ?? 0);
  const guesses = SIZES.digit ** digits! * SIZES.longer ** longer! * (signed ? 2 ** own.length : 1);
  return {
    kind: 'result',
    chanceOf: (other) =>
      !isOperation(other) && String(pattern(plainSpelling(other))) === String(own) ? 1 / guesses : 0,
  };
}

/** The terms in any order, with no signs: `12-x` is `D` and `dv`. */
function pattern(input: string): string[] {
  return input
    .split(/(?<![*/(^])[-+]/)
    .filter(Boolean)
    .map((term) =>
      term
        .replaceAll('-', '')
        .replace(/\p{L}+/gu, (letters) => (letters.length > 1 ? '#' : 'v'))
        .replace(/[\d.]+/g, (number) => (number.length > 1 ? 'D' : 'd'))
        .replace(/^v/, 'dv'),
    )
    .sort();
}
