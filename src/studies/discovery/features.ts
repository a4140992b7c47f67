// What may set a step apart from others of its skill, as far as its name shows.
import { addTo } from '../../base/counting.ts';
import type { Notation } from '../../grammar/notation.ts';
import { nodesOf } from '../../grammar/trees.ts';
import { inWords, LONGEST_STATE, masks, type Naming, shapeOf, tokens } from '../logs/shapes.ts';

/** Where a feature comes from. Each family has its own share of the risk of a false split. */
export type Family = 'trait' | 'shape' | 'rule' | 'detail';

/** Something that is true of some kinds of step, whatever the outcome. */
export interface Feature {
  readonly family: Family;
  /** Finishes the sentence "The step ...". */
  readonly text: string;
  /** It comes from a simulated student's rules or grammar. */
  readonly learned?: boolean;
}

const LONGEST_RUN = 3;
/** Parse nodes with more tokens than this are described by their children alone. */
const LARGEST_PART = 5;

export function formFeatures(naming: Naming, name: string): Feature[] {
  if (!naming.isState(name)) return described('shape', [`is named ${naming.shape(name)}`]);
  return [
    ...described('shape', [`has the outline ${naming.outline(name)}`, `has the shape ${inWords(naming.shape(name))}`]),
    ...described('detail', [`is written ${inWords(naming.ordered(name, (side) => shapeOf(side, 'signed')))}`]),
  ];
}

export function nameFeatures(naming: Naming, name: string): Feature[] {
  if (name.length > LONGEST_STATE) return [];
  const sides = naming.sides(name);
  const all = sides.flatMap(tokens);
  const numbers = all.filter(({ kind }) => kind === 'number');
  const sizes = numbers.map(({ text }) => Number(text));
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  const letters = all.filter(({ kind }) => kind === 'letter');
  const traits = [
    naming.isMirrored(name) && 'has its sides the other way round',
    numbers.some(({ negative }) => negative) && 'has a negative number',
    numbers.some(({ text }) => text.includes('.')) && 'has a decimal',
    letters.some(({ negative }) => negative) && 'has a sign directly before a letter',
  ];
  const counts = new Map<string, number>();
  const fine = [
    `has the signed shape ${inWords(naming.unordered(name, (side) => shapeOf(side, 'signed')))}`,
    ...sides.flatMap((side, i) => [
      `has a side like ${inWords(shapeOf(side))}`,
      `has a side written ${inWords(shapeOf(side, 'signed'))}`,
      sides.length > 1 && `has ${inWords(shapeOf(side))} as its ${i === 0 ? 'first' : 'second'} side`,
      ...[masks(side, 'shape'), masks(side, 'detailed')].flatMap(runs).map((run) => `contains ${inWords(run)}`),
    ]),
    ...sides
      .flatMap((side) => masks(side, 'signed'))
      .map((mask) => {
        const count = addTo(counts, mask);
        return count > 1 && `has ${inWords(mask)} at least ${count} times`;
      }),
    ...[5, 7, 10, 14].map((length) => all.length >= length && `has at least ${length} symbols`),
    ...[10, 20, 100, 1000].map((size) => most >= size && `has a number of ${size} or more`),
    numbers.some(({ text }) => /\.\d{3}/.test(text)) && 'has a long decimal',
    least > 0 && least < 1 && 'has a number between 0 and 1',
    sizes.length > 1 && sizes.every((size) => size % least === 0) && 'has only multiples of its smallest number',
    new Set(sizes).size < sizes.length && 'repeats a number',
    new Set(letters.map(({ text }) => text)).size > 1 && 'has different letters',
  ];
  return [...described('trait', traits), ...described('detail', fine)];
}

/** The parts that a grammar sees in one side. */
export function parseFeatures(notation: Notation, side: string): Feature[] {
  const root = notation.parse(side);
  const parts = nodesOf(root)
    .filter(({ text, children, feature }) => (feature || children.length > 1) && tokens(text).length <= LARGEST_PART)
    .map(({ text, feature, symbol }) => `has the ${feature ?? symbol} ${inWords(shapeOf(text, 'signed'))}`);
  return described('detail', [...parts, root.symbol === '?' && 'is beyond the grammar']);
}

/** Where steps are named after fields, the problem's name is all that tells their kinds apart. */
export function problemFeatures(problem: string): Feature[] {
  const words = problem.match(/\p{L}+|[^\p{L}\p{N}\s]/gu) ?? [];
  return [
    ...described(
      'shape',
      words.map((word) => `is in a problem with "${word}" in its name`),
    ),
    ...described('detail', [`is in a problem like ${inWords(shapeOf(problem))}`]),
  ];
}

export function described(family: Family, texts: readonly (string | false)[]): Feature[] {
  return texts.flatMap((text) => (text ? [{ family, text }] : []));
}

function runs(all: readonly string[]): string[] {
  return all.flatMap((_, start) =>
    Array.from({ length: Math.min(LONGEST_RUN, all.length - start) }, (_, i) =>
      all
        .slice(start, start + i + 1)
        .join('')
        .trim(),
    ),
  );
}
