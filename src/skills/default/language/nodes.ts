/** The constructs that find a node in the parse of a text: a number, a word, an enclosure, or what lies beside one. */
import { distinct, sumOf, tally } from '../../../base/counting.ts';
import { touches } from '../../../grammar/induction/leaves.ts';
import type { ParseNode } from '../../../grammar/notation.ts';
import { nodesOf } from '../../../grammar/trees.ts';
import { expressionsIn, jointsIn } from '../../../perception/expressions.ts';
import { itemsIn, separatorsIn } from '../../../perception/items.ts';
import { raisedAt } from '../../../perception/powers.ts';
import { type Numeral, noted, type Reading } from '../../../perception/reading.ts';
import { elementAt } from './lists.ts';
import { type Construct, define, type Scope, type Setting, type ValueOf } from './program.ts';

/** Positions further in than this are not tried. */
const FARTHEST = 12;
const MOST_LANDMARKS = 14;

const readingOf = (text: string, { scene }: Scope): Reading => scene.reader.read(text);

/** A list of a text's nodes, and the construct that picks one of them by position. */
function nodes<Element extends 'number' | 'text'>(
  name: string,
  type: Element,
  noun: string,
  find: (reading: Reading) => readonly ValueOf<Element>[],
  farthest: number = FARTHEST,
): Construct {
  const listOf = noted(find);
  const suggest = (texts: readonly string[], scope: Scope): Setting[] => {
    const readings = texts.map((text) => readingOf(text, scope));
    const lengths = readings.map((reading) => listOf(reading).length);
    const most = Math.min(Math.max(...lengths), farthest);
    // A text that is a single leaf has no smaller text in it.
    if (type === 'text' && readings.every(({ leaves }) => leaves.length < 2)) return [];
    if (most === 0) return [];
    const bits = Math.log2(most);
    const forwards = Array.from({ length: most }, (_, i) => ({ constants: [i + 1], bits }));
    if (lengths.every((length) => length === most) && most < 2) return forwards;
    const backwards = forwards.map((_, i) => ({ constants: [-i - 1], bits: bits + (i === 0 ? 0 : 1) }));
    return [forwards[0]!, backwards[0]!, ...forwards.slice(1), ...backwards.slice(1)];
  };
  return define(
    name,
    ['text', 'number'],
    type,
    `the {#1} ${noun} in {0}`,
    (text, position, scope) => elementAt(listOf(readingOf(text, scope)), position),
    {
      settings: { count: 1, suggest },
    },
  );
}

/** The words and marks that most of the texts have, to find one's way by. `suits` says where one may stand. */
function landmarks(suits: (reading: Reading, at: number) => boolean): Construct['settings'] {
  const landmarksIn = noted((reading) =>
    reading.tokens.filter(
      (token, at) =>
        reading.tokens.indexOf(token) === at && reading.leaves[at]!.kind !== 'number' && suits(reading, at),
    ),
  );
  const suggest = (texts: readonly string[], scope: Scope): Setting[] => {
    const found = texts.flatMap((text) => landmarksIn(readingOf(text, scope)));
    const common = [...tally(found)].filter(([, count]) => 3 * count > 2 * texts.length).map(([token]) => token);
    const marks = common.filter((token) => !/\p{L}/u.test(token));
    const bitsFor = (token: string): number => Math.log2(marks.includes(token) ? marks.length : common.length);
    return distinct([...marks, ...common])
      .slice(0, MOST_LANDMARKS)
      .map((token) => ({ constants: [token], bits: bitsFor(token) }));
  };
  return { count: 1, suggest };
}

/** A construct of what stands beside the first use of a landmark. */
function beside<Output extends 'number' | 'text'>(
  name: string,
  output: Output,
  words: string,
  find: (reading: Reading, at: number) => ValueOf<Output> | undefined,
  suits: (reading: Reading, at: number) => boolean,
): Construct {
  const apply = (text: string, landmark: string, scope: Scope): ValueOf<Output> | undefined => {
    const reading = readingOf(text, scope);
    const at = reading.tokens.indexOf(landmark);
    return at < 0 ? undefined : find(reading, at);
  };
  return define(name, ['text', 'text'], output, words, apply, { settings: landmarks(suits) });
}

const numberAfter = ({ numerals }: Reading, at: number): Numeral | undefined => numerals.find(({ from }) => from > at);
const numberBefore = ({ numerals }: Reading, at: number): Numeral | undefined =>
  numerals.findLast(({ to }) => to <= at);
const isMark = ({ leaves }: Reading, at: number): boolean => leaves[at]!.kind === 'mark';
const hasWords = ({ words }: Reading): boolean => words.length > 2;
/** The marks and words between a landmark and its number are few. */
const NEAR = 3;

/** The nodes that the student's lessons gave names to: its deep features (2012 paper, section 3). */
const featuresOf = (text: string, { scene }: Scope): ParseNode[] =>
  scene.lessons ? nodesOf(scene.lessons.parse(text)).filter(({ feature }) => feature) : [];

const partsIn = ({ tree }: Reading): string[] =>
  tree.children.filter(({ symbol, text }) => symbol !== text).map(({ text }) => text);

/** Each number, times the power of ten that follows it, if some number has one. */
function scaledIn(reading: Reading): number[] {
  const { numerals, leaves } = reading;
  const scaled: number[] = [];
  for (let i = 0; i < numerals.length; i++) {
    const [own, base, next] = numerals.slice(i, i + 3) as [Numeral, Numeral?, Numeral?];
    const isBase = base?.value === 10 && base.from === own.to + 1 && touches(leaves[base.to - 1], leaves[base.to]);
    const high = isBase ? raisedAt(reading.slice(base.to)) : undefined;
    const power = high?.value ?? (isBase && next && next.from - base.to < NEAR ? next.value : NaN);
    scaled.push(Number.isInteger(power) ? Number(`${own.value}e${power}`) : own.value);
    if (Number.isInteger(power)) i += high ? 1 : 2;
  }
  return scaled.length < numerals.length ? scaled : [];
}

/** Each word that comes right after a number, with that number. */
const countedIn = ({ numerals, leaves }: Reading): [string, number][] =>
  numerals.flatMap(({ to, value }) => (/^\p{L}{2}/u.test(leaves[to]?.text ?? '') ? [[leaves[to]!.text, value]] : []));

function howMany(text: string, word: string, scope: Scope): number {
  return sumOf(countedIn(readingOf(text, scope)), ([own, count]) => (own === word ? count : 0));
}

/** Those that some texts count and others leave out. */
function countedWords(texts: readonly string[], scope: Scope): Setting[] {
  const uses = tally(texts.flatMap((text) => distinct(countedIn(readingOf(text, scope)).map(([word]) => word))));
  const words = [...uses].filter(([, count]) => count < texts.length && 4 * count > texts.length);
  return words.length > 1 ? words.map(([word]) => ({ constants: [word], bits: Math.log2(words.length) })) : [];
}

/** The number in a text that has just one. */
export const VALUE: Construct = define('VALUE', ['text'], 'number', '{0}', (text, scope) => {
  const { quantities } = readingOf(text, scope);
  return quantities.length === 1 ? quantities[0]!.value : NaN;
});
export const NUMBER: Construct = nodes('NUMBER', 'number', 'number', ({ numbers }) => numbers);
export const QUANTITY: Construct = nodes('QUANTITY', 'number', 'quantity', ({ quantities }) =>
  quantities.map(({ value }) => value),
);
export const SIGNED: Construct = nodes('SIGNED', 'number', 'signed number', ({ amounts }) => amounts);
export const OUTLINE: Construct = define(
  'OUTLINE',
  ['text'],
  'text',
  'the form of {0}',
  (text, scope) => readingOf(text, scope).outline,
  { isFinal: true },
);
export const WORD: Construct = nodes('WORD', 'text', 'word', ({ words }) => words);
export const TOKENS: Construct = define(
  'TOKENS',
  ['text'],
  'texts',
  '{0}',
  (text, scope) => readingOf(text, scope).tokens,
  { isFinal: true },
);

export const LIST: Construct = define(
  'LIST',
  ['text', 'number'],
  'numbers',
  'the {#1} list in {0}',
  (text, position, scope) => elementAt(readingOf(text, scope).lists, position),
  {
    settings: {
      count: 1,
      suggest: (texts, scope) => {
        const most = Math.max(...texts.map((text) => readingOf(text, scope).lists.length));
        return [1, -1, 2, 3]
          .slice(0, most === 1 ? 1 : 2 * most)
          .map((position) => ({ constants: [position], bits: Math.log2(most) }));
      },
    },
  },
);

export const NODES: readonly Construct[] = [
  ...[VALUE, NUMBER, QUANTITY, SIGNED, WORD, OUTLINE, TOKENS, LIST],
  nodes('SCALED', 'number', 'number with its power of ten', scaledIn),
  nodes('NUMERAL', 'text', 'number', (reading) => reading.numerals.map(({ from, to }) => reading.slice(from, to))),
  nodes('MARK', 'text', 'symbol', ({ leaves }) => leaves.flatMap(({ kind, text }) => (kind === 'mark' ? text : [])), 4),
  nodes('JOINT', 'text', 'joining symbol', jointsIn, 3),
  nodes('EXPRESSION', 'text', 'expression', expressionsIn, 4),
  nodes('PART', 'text', 'part', partsIn, 6),
  nodes('INSIDE', 'text', 'bracketed part', ({ groups }) => groups, 6),
  beside(
    'NUMBERAFTER',
    'number',
    'the number after {1} in {0}',
    (reading, at) => numberAfter(reading, at)?.value,
    (reading, at) => (numberAfter(reading, at)?.from ?? Infinity) - at <= NEAR && reading.numerals.length > 1,
  ),
  beside(
    'NUMBERBEFORE',
    'number',
    'the number before {1} in {0}',
    (reading, at) => numberBefore(reading, at)?.value,
    (reading, at) => at - (numberBefore(reading, at)?.to ?? -Infinity) < NEAR && reading.numerals.length > 1,
  ),
  beside(
    'NEXTWORD',
    'text',
    'the word after {1} in {0}',
    ({ leaves }, at) => leaves.slice(at + 1).find(({ kind }) => kind === 'word')?.text,
    hasWords,
  ),
  beside(
    'AFTER',
    'text',
    'what follows {1} in {0}',
    (reading, at) => reading.slice(at + 1) || undefined,
    (reading, at) => isMark(reading, at) || hasWords(reading),
  ),
  beside(
    'BEFORE',
    'text',
    'what comes before {1} in {0}',
    (reading, at) => reading.slice(0, at) || undefined,
    (reading, at) => isMark(reading, at) || hasWords(reading),
  ),
  define(
    'FEATURE',
    ['text', 'text'],
    'text',
    'the {1} of {0}',
    (text, name, scope) => featuresOf(text, scope).find(({ feature }) => feature === name)?.text,
    {
      settings: {
        count: 1,
        suggest: ([text], scope) =>
          distinct(featuresOf(text, scope).map(({ feature }) => feature!)).map((name) => ({
            constants: [name],
            bits: 1,
          })),
      },
    },
  ),
  define(
    'REST',
    ['text'],
    'text',
    '{0} without its start',
    (text, scope) => readingOf(text, scope).slice(1) || undefined,
  ),
  define('FRONT', ['text'], 'text', '{0} without its end', (text, scope) => {
    const reading = readingOf(text, scope);
    return reading.slice(0, reading.leaves.length - 1) || undefined;
  }),
  define('NUMBERS', ['text'], 'numbers', 'the numbers in {0}', (text, scope) =>
    several(readingOf(text, scope).numbers),
  ),
  define('QUANTITIES', ['text'], 'numbers', 'the quantities in {0}', (text, scope) =>
    several(readingOf(text, scope).quantities.map(({ value }) => value)),
  ),
  define('SIGNEDS', ['text'], 'numbers', 'the signed numbers in {0}', (text, scope) =>
    several(readingOf(text, scope).amounts),
  ),
  define(
    'SPLIT',
    ['text', 'text'],
    'texts',
    'the items in {0}',
    (text, gap, scope) => itemsIn(readingOf(text, scope), gap),
    {
      settings: {
        count: 1,
        suggest: (texts, scope) =>
          separatorsIn(texts.map((text) => readingOf(text, scope)))
            .slice(0, 2)
            .map((gap, rank) => ({ constants: [gap], bits: rank })),
      },
    },
  ),
  define('DEPTH', ['text'], 'number', 'how deep the brackets go in {0}', (text, scope) => {
    let depth = 0;
    const steps = readingOf(text, scope).leaves.map(
      ({ kind }) => (depth += Number(kind === 'opener') - Number(kind === 'closer')),
    );
    return Math.max(0, ...steps);
  }),
  define('HOWMANY', ['text', 'text'], 'number', 'the number of {1} in {0}', howMany, {
    settings: { count: 1, suggest: countedWords },
  }),
  define('WORDS', ['text'], 'texts', 'the words in {0}', (text, scope) => several(readingOf(text, scope).words)),
  define('PARTS', ['text'], 'texts', 'the parts of {0}', (text, scope) => several(partsIn(readingOf(text, scope)))),
];

function several<T>(list: readonly T[]): readonly T[] | undefined {
  return list.length > 0 ? list : undefined;
}
