/** The constructs that work on the characters of a text. */
import { elementAt } from './lists.ts';
import { type Construct, define, type Scope, type Setting } from './program.ts';

const ALPHABET = 'abcdefghijklmnopqrstuvwxyz';
/** Beginnings and endings longer than this are not tried. */
const LONGEST_AFFIX = 3;
const MOST_REPEATS = 100;

const isWord = (text: string): boolean => /^\p{L}+$/u.test(text);

function affix(name: string, words: string, cut: (characters: string[], count: number) => string[]): Construct {
  const suggest = (texts: readonly string[]): Setting[] => {
    const longest = texts.every((text) => /^[\p{L}\d]+$/u.test(text))
      ? Math.max(...texts.map(({ length }) => length))
      : 0;
    const extra = texts.some(isWord) ? 0 : 3;
    return Array.from({ length: Math.min(LONGEST_AFFIX, longest - 1) }, (_, i) => ({
      constants: [i + 1],
      bits: i + extra,
    }));
  };
  const apply = (text: string, count: number): string | undefined => cut([...text], count).join('') || undefined;
  return define(name, ['text', 'number'], 'text', words, apply, { settings: { count: 1, suggest } });
}

/** A change that applies only to words. */
function onLetters(name: string, words: string, change: (text: string, scope: Scope) => string): Construct {
  return define(name, ['text'], 'text', words, (text, scope) =>
    /^[\p{L} '-]+$/u.test(text) ? change(text, scope) : undefined,
  );
}

function placeInAlphabet(letter: string): number {
  return (letter.length === 1 && ALPHABET.indexOf(letter.toLowerCase()) + 1) || NaN;
}

function soundOf(word: string, position: number, { scene }: Scope): string | undefined {
  const letter = elementAt([...word.toLowerCase()], position);
  return letter && (scene.reader.syntax.vowels.includes(letter) ? 'a vowel' : 'a consonant');
}

function valueIn(digits: string, base: number): number {
  const isBase = Number.isInteger(base) && base >= 2 && base <= 36;
  const value =
    isBase && [...digits].every((digit) => Number.parseInt(digit, 36) < base) ? Number.parseInt(digits, base) : NaN;
  return Number.isSafeInteger(value) ? value : NaN;
}

function groupsOf(text: string, size: number): string[] | undefined {
  const isEven = /^[\p{L}\d]+$/u.test(text) && Number.isInteger(size) && size > 0 && text.length % size === 0;
  return isEven
    ? Array.from({ length: text.length / size }, (_, i) => text.slice(i * size, (i + 1) * size))
    : undefined;
}

export const LEFT: Construct = affix('LEFT', 'the first {n1 letter} of {0}', (all, count) => all.slice(0, count));
export const RIGHT: Construct = affix('RIGHT', 'the last {n1 letter} of {0}', (all, count) => all.slice(-count));
export const CHARACTERS: Construct = define('CHARACTERS', ['text'], 'texts', 'the characters of {0}', (text) =>
  /^[\p{L}\d]+$/u.test(text) ? [...text] : undefined,
);
/** The alphabet goes round, so 27 is `a` again. */
export const LETTER: Construct = define(
  'LETTER',
  ['number'],
  'text',
  'letter {0} of the alphabet',
  (place) => (Number.isInteger(place) ? ALPHABET.at((place - 1) % ALPHABET.length) : undefined),
  { topDown: true },
);
export const UPPER: Construct = define('UPPER', ['text'], 'text', '{0} in capitals', (text) => text.toUpperCase());
export const LOWER: Construct = define('LOWER', ['text'], 'text', '{0} in small letters', (text) => text.toLowerCase());

export const LETTERS: readonly Construct[] = [
  ...[LEFT, RIGHT, CHARACTERS, LETTER, UPPER, LOWER],
  affix('DROPLEFT', '{0} without its first {n1 letter}', (all, count) => all.slice(count)),
  affix('DROPRIGHT', '{0} without its last {n1 letter}', (all, count) => all.slice(0, -count)),
  onLetters('CAPITAL', '{0} with a capital', (text) => text[0]!.toUpperCase() + text.slice(1)),
  onLetters('VOWELS', 'the vowels of {0}', (text, { scene }) =>
    [...text].filter((letter) => scene.reader.syntax.vowels.includes(letter.toLowerCase())).join(''),
  ),
  define('SOUND', ['text', 'number'], 'text', 'the {#1} letter of {0}', soundOf, {
    settings: {
      count: 1,
      suggest: (texts) =>
        texts.every(isWord) ? [1, -1, -2].map((position) => ({ constants: [position], bits: 0 })) : [],
    },
    isFinal: true,
  }),
  define('REVERSE', ['text'], 'text', '{0} backwards', (text) =>
    /^[\p{L}\d ]+$/u.test(text) ? [...text].reverse().join('') : undefined,
  ),
  define(
    'REPT',
    ['text', 'number'],
    'text',
    '{0} written {1} times',
    (text, count) =>
      text.length === 1 && Number.isInteger(count) && count >= 0 && count <= MOST_REPEATS
        ? text.repeat(count)
        : undefined,
    { topDown: true },
  ),
  define('RUNS', ['text'], 'texts', 'the runs of like characters in {0}', (text) =>
    /^[\p{L}\d]+$/u.test(text) ? (text.match(/(.)\1*/gu) ?? undefined) : undefined,
  ),
  define('GROUPS', ['text', 'number'], 'texts', '{0} in groups of {1}', groupsOf, {
    settings: {
      count: 1,
      suggest: (texts) =>
        [2, 3, 4].flatMap((size) =>
          texts.every((text) => groupsOf(text, size)) ? { constants: [size], bits: 0 } : [],
        ),
    },
  }),
  define('LEN', ['text'], 'number', 'the length of {0}', (text) =>
    /^[\p{L}\d ]+$/u.test(text) ? [...text].length : NaN,
  ),
  define('PLACE', ['text'], 'number', 'the place of {0} in the alphabet', placeInAlphabet),
  define('DECIMAL', ['text', 'number'], 'number', 'the value of the base {1} number {0}', valueIn),
];
