/** The constructs that work on each element of a list, or on a stretch inside a text. Their bodies read `IT()`. */
import type { Leaf, Span } from '../../../grammar/induction/leaves.ts';
import type { Reading } from '../../../perception/reading.ts';
import type { Term } from '../../../perception/terms.ts';
import {
  type Construct,
  define,
  defineControl,
  evaluate,
  type Program,
  partsOf,
  type Scope,
  type Type,
  type Value,
  type ValueOf,
} from './program.ts';

export type ListType = 'numbers' | 'texts' | 'terms';

/** In a pattern, these stand for any number, any lone letter, and all up to the next end of an enclosure. */
export const [ANY_NUMBER, ANY_LETTER, ANY_RUN] = ['№', '□', '…'];
/** Parts the patterns of one rank. */
export const EITHER = ' ¦ ';

const it = <T extends Type>(name: string, type: T): Construct =>
  define(name, [], type, 'it', (scope) => scope.it as ValueOf<T> | undefined, { topDown: true });

export const IT: Readonly<Record<ListType, Construct>> = {
  numbers: it('EACHNUMBER', 'number'),
  texts: it('EACH', 'text'),
  terms: it('EACHTERM', 'terms'),
};
export const POSITION: Construct = define('POSITION', [], 'number', 'its position', ({ position }) => position, {
  topDown: true,
});

export const EARLIER: Construct = defineControl(
  'EARLIER',
  ['number'],
  'text',
  'the result {0} before',
  ([back], scope) => {
    const [count, { earlier, position = 0 }] = [evaluate(back!, scope) as number, scope];
    return count > 0 ? earlier?.[position - 1 - count] : undefined;
  },
);

/** Whether a program reads from the loop that it is in. */
export function readsLoop(program: Program): boolean {
  return partsOf(program).some(({ construct }) => [...Object.values(IT), POSITION, EARLIER].includes(construct));
}

/** A scope for each element of a list. A term is a list of one. */
export function scopesOver(
  list: readonly Value[] | readonly Term[],
  scope: Scope,
  earlier?: readonly Value[],
): Scope[] {
  const { scene, target, item } = scope;
  return list.map((each, i) => ({
    scene,
    target,
    item,
    it: typeof each === 'object' ? ([each] as Term[]) : each,
    position: i + 1,
    earlier,
  }));
}

function mapped([list, body]: readonly Program[], scope: Scope): Value | undefined {
  const elements = evaluate(list!, scope) as readonly Value[] | undefined;
  const results: Value[] = [];
  for (const inner of scopesOver(elements ?? [], scope, results)) {
    const result = evaluate(body!, inner);
    if (result === undefined) return undefined;
    results.push(result);
  }
  return elements && (results.flat() as Value);
}

function filtered([list, test]: readonly Program[], scope: Scope): Value | undefined {
  const elements = evaluate(list!, scope) as readonly Value[] | undefined;
  const scopes = elements && scopesOver(elements, scope);
  return elements?.filter((_, i) => evaluate(test!, scopes![i]!)) as Value | undefined;
}

const LIST_TYPES = ['numbers', 'texts', 'terms'] as const;
const each = (make: (list: ListType) => Construct): Record<ListType, Construct> =>
  Object.fromEntries(LIST_TYPES.map((list) => [list, make(list)])) as Record<ListType, Construct>;

export const MAP: Readonly<Record<ListType, Construct>> = each((list) =>
  defineControl('MAP', [list, 'text'], 'texts', 'for each of {0}, {1}', mapped),
);
export const MAP_TERMS: Construct = defineControl(
  'MAP',
  ['terms', 'terms'],
  'terms',
  'for each term of {0}, {1}',
  mapped,
);
export const FILTER: Readonly<Record<ListType, Construct>> = each((list) =>
  defineControl('FILTER', [list, 'truth'], list, 'those of {0} where {1}', filtered),
);

/** Where a pattern that begins at a leaf ends, or -1. A number takes its sign with it. */
function matchEnd(pattern: readonly string[], reading: Reading, from: number): number {
  let at = from;
  for (const wanted of pattern) {
    if (wanted === ANY_RUN) {
      while (reading.leaves[at]?.partner === at) at++;
      continue;
    }
    const leaf: Leaf | undefined = reading.leaves[at];
    const numeral = wanted === ANY_NUMBER ? reading.numerals.find((each) => each.from === at) : undefined;
    const isMatch = leaf?.text === wanted || (wanted === ANY_LETTER && leaf?.kind === 'word' && leaf.text.length === 1);
    if (!numeral && !isMatch) return -1;
    at = numeral?.to ?? at + 1;
  }
  return at;
}

/** The leftmost match, from a leaf on, of any of the patterns of one rank. */
export function firstMatch(rank: string, reading: Reading, start = 0): Span | undefined {
  const patterns = rank.split(EITHER).map((pattern) => pattern.split(' '));
  for (let from = start; from < reading.leaves.length; from++) {
    const to = Math.max(...patterns.map((pattern) => matchEnd(pattern, reading, from)));
    if (to > from) return { from, to };
  }
  return undefined;
}

/** The match of the first rank that has one. It is looked for in the first innermost enclosure that has any. */
export function bestMatch(ranks: readonly string[], reading: Reading): Span | undefined {
  const { leaves } = reading;
  const enclosures = leaves.flatMap(({ kind, partner }, at) =>
    kind === 'closer' ? { from: partner, to: at + 1 } : [],
  );
  for (const { from, to } of [...enclosures, { from: 0, to: leaves.length }]) {
    for (const rank of ranks) {
      const match = firstMatch(rank, reading, from);
      if (match && match.to <= to) return match;
    }
  }
  return undefined;
}

/** Every match of the first rank, from the left. */
export function allMatches([rank]: readonly string[], reading: Reading): Span[] {
  const matches: Span[] = [];
  for (let match = firstMatch(rank!, reading); match; match = firstMatch(rank!, reading, match.to)) matches.push(match);
  return matches;
}

/** What stands before, between and after some stretches. */
export function gapsAround({ text, leaves }: Reading, spans: readonly Span[]): string[] {
  const ends = [0, ...spans.map(({ to }) => leaves[to - 1]!.end)];
  return ends.map((end, i) => text.slice(end, leaves[spans[i]?.from ?? -1]?.start));
}

const rewriter = (name: string, words: string, find: typeof allMatches): Construct =>
  defineControl(name, ['text', 'texts', 'text'], 'text', words, ([source, ranks, body], scope) => {
    const text = evaluate(source!, scope) as string | undefined;
    if (text === undefined) return undefined;
    const reading = scope.scene.reader.read(text);
    const spans = find(ranks!.value as string[], reading);
    const stretches = spans.map(({ from, to }) => reading.slice(from, to));
    const results = scopesOver(stretches, scope).map((inner) => evaluate(body!, inner));
    const isDone = spans.length > 0 && !results.includes(undefined);
    return isDone
      ? gapsAround(reading, spans)
          .map((gap, i) => gap + (results[i] ?? ''))
          .join('')
      : undefined;
  });

export const REWRITE: Construct = rewriter(
  'REWRITE',
  '{0} with the first part like {1} replaced by {2}',
  (ranks, reading) => [bestMatch(ranks, reading) ?? []].flat(),
);
export const REWRITE_ALL: Construct = rewriter('REWRITEALL', '{0} with each part like {1} replaced by {2}', allMatches);

export const LOOPS: readonly Construct[] = [
  ...[...Object.values(IT), POSITION, EARLIER, ...Object.values(MAP), MAP_TERMS, ...Object.values(FILTER)],
  ...[REWRITE, REWRITE_ALL],
];
