// The synthetic transfer experiment of Li, Matsuda, Cohen and Koedinger (Artificial Intelligence 219, 2015).
import { createRandom, type Random } from '../src/base/random.ts';
import { learnNotation } from '../src/grammar/learn.ts';
import type { LessonExample } from '../src/grammar/notation.ts';
import { nodesOf } from '../src/grammar/trees.ts';

/** A symbol of a non-recursive binary and-or grammar. A terminal is a string. */
type Node = string | { readonly kind: 'and' | 'or'; readonly odds: number; readonly parts: readonly [Node, Node] };

interface Sample {
  readonly text: string;
  /** Where the feature is. */
  readonly start: number;
  readonly end: number;
}

const SYMBOLS = 20;
const EARLIER_RECORDS = 100;
const TEST_RECORDS = 100;

export interface Condition {
  readonly transfer: boolean;
  readonly focus: boolean;
  /** Of the second task. */
  readonly records: number;
}

/** The share of new strings in which the feature, and nothing else, is found, for one random pair of grammars. */
export function recognition(seed: number, { transfer, focus, records }: Condition): number {
  const { whole, sub, feature } = drawPair(createRandom(seed, 'grammars'));
  const draw = (root: Node, count: number, purpose: string): Sample[] => {
    const random = createRandom(seed, purpose);
    return Array.from({ length: count }, () => sample(root, feature, random));
  };
  const marked = ({ text, start, end }: Sample): LessonExample => ({ text, features: { key: text.slice(start, end) } });
  const first = { name: 'first', examples: draw(sub, EARLIER_RECORDS, 'first').map(marked) };
  const second = { name: 'second', examples: draw(whole, records, 'second').map(marked) };
  const notation = learnNotation(transfer ? [first, second] : [second], seed, { focus });
  const right = draw(whole, TEST_RECORDS, 'test').filter(({ text, start, end }) => {
    const found = nodesOf(notation.parse(text)).filter((node) => node.feature === 'key');
    return found.length > 0 && found.every((node) => node.start === start && node.end === end);
  });
  return right.length / TEST_RECORDS;
}

/** A grammar, a sub-grammar of about half its symbols, and a feature: a nonterminal that is half of an and-rule there. */
function drawPair(random: Random): { whole: Node; sub: Node; feature: Node } {
  for (;;) {
    let terminals = 0;
    const grow = (symbols: number): Node => {
      // Geometric shapes, which belong to no class of tokens.
      if (symbols === 0) return String.fromCodePoint(0x25a0 + terminals++);
      const left = random.int(0, symbols - 1);
      const kind = random.pick(['and', 'or'] as const);
      return { kind, odds: 0.1 + 0.8 * random.float(), parts: [grow(left), grow(symbols - 1 - left)] };
    };
    const whole = grow(SYMBOLS);
    const sub = random.shuffled(symbolsOf(whole)).find((node) => Math.abs(symbolsOf(node).length - SYMBOLS / 2) <= 2);
    const halves = symbolsOf(sub ?? '').flatMap(({ kind, parts }) => (kind === 'and' ? parts : []));
    const features = halves.filter((node) => typeof node !== 'string');
    if (sub && features.length > 0) return { whole, sub, feature: random.pick(features) };
  }
}

function symbolsOf(node: Node): Exclude<Node, string>[] {
  return typeof node === 'string' ? [] : [node, ...node.parts.flatMap(symbolsOf)];
}

/** A string of the grammar that holds the feature. */
function sample(root: Node, feature: Node, random: Random): Sample {
  for (;;) {
    let [text, start, end] = ['', -1, -1];
    const write = (node: Node): void => {
      if (node === feature) start = text.length;
      if (typeof node === 'string') text += `${node} `;
      else if (node.kind === 'and') node.parts.forEach(write);
      else write(node.parts[random.float() < node.odds ? 0 : 1]);
      if (node === feature) end = text.length - 1;
    };
    write(root);
    if (start >= 0) return { text: text.trimEnd(), start, end };
  }
}
