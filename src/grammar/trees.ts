import { countOf } from '../base/counting.ts';
import type { Random } from '../base/random.ts';
import type { Notation, ParseNode } from './notation.ts';
import { type Grammar, isRest, nameOf, normalised, type Sym } from './pcfg.ts';
import { printGrammar } from './text.ts';
import { lexiconOf, type Token, tokenizer } from './tokens.ts';
import { fewestPieces, type Item, partsOf, viterbi } from './viterbi.ts';

/** The trees that a notation remembers hold at most about this many characters. */
const CACHED_CHARACTERS = 40_000;

/** The notation of a grammar. Probabilities are rounded as they print, so that the text form parses just the same. */
export function notationOf(learned: Grammar): Notation {
  const heads = [...new Set(learned.rules.map(({ head }) => head))];
  const byHead = learned.rules.toSorted((a, b) => heads.indexOf(a.head) - heads.indexOf(b.head));
  const rules = normalised(byHead).map((rule) => ({ ...rule, weight: Number(rule.weight.toPrecision(3)) }));
  const grammar = { ...learned, rules };
  const tokenize = tokenizer(lexiconOf(grammar));
  const chartOf = viterbi(rules);
  const cache = new Map<string, ParseNode>();
  let cached = 0;

  const parse = (text: string): ParseNode => {
    const known = cache.get(text);
    if (known) return known;
    const tokens = tokenize(text);
    const pieces = fewestPieces(chartOf(tokens), (symbol) => !isRest(symbol)).map((readings) =>
      nodeOf(preferred(readings, grammar.roots), undefined, tokens, text),
    );
    const { symbol, children } =
      pieces.length === 1 && pieces[0]!.children.length > 0 ? pieces[0]! : partial(pieces, text);
    const tree = { symbol, text, start: 0, end: text.length, children };
    cached += text.length + 1;
    if (cached > CACHED_CHARACTERS) {
      cache.clear();
      cached = 0;
    }
    cache.set(text, tree);
    return tree;
  };
  return { parse, generateLike: (text, random) => redrawn(parse(text), random), toString: () => printGrammar(grammar) };
}

/** Where spaces part the pieces into several runs, a run that holds more than one thing is a node too. */
function partial(pieces: readonly ParseNode[], source: string): Pick<ParseNode, 'symbol' | 'children'> {
  const runs: ParseNode[][] = [];
  for (const [i, piece] of pieces.entries()) {
    if (piece.start === pieces[i - 1]?.end) runs.at(-1)!.push(piece);
    else runs.push([piece]);
  }
  const children = runs.flatMap((run) => {
    if (runs.length === 1 || countOf(run, ({ symbol, text }) => symbol !== text) < 2) return run;
    const [start, end] = [run[0]!.start, run.at(-1)!.end];
    return { symbol: '?', text: source.slice(start, end), start, end, children: run };
  });
  return { symbol: '?', children };
}

function preferred(readings: readonly Item[], roots: readonly Sym[]): Item {
  for (const root of roots) {
    const reading = readings.find(({ category }) => category.symbol === root);
    if (reading) return reading;
  }
  return readings[0]!;
}

function nodeOf(item: Item, feature: string | undefined, tokens: readonly Token[], source: string): ParseNode {
  const children: ParseNode[] = [];
  const addParts = (parent: Item): void => {
    for (const [i, part] of partsOf(parent).entries()) {
      if (isRest(part.category.symbol!)) addParts(part);
      else children.push(nodeOf(part, parent.rule!.features?.[i], tokens, source));
    }
  };
  addParts(item);
  const symbol = nameOf(item.category.symbol!);
  const { start } = tokens[item.start]!;
  const { end } = tokens[item.end - 1]!;
  const text = source.slice(start, end);
  return feature ? { symbol, text, start, end, feature, children } : { symbol, text, start, end, children };
}

/** The nodes of a tree, each before its children. */
export function nodesOf(tree: ParseNode): ParseNode[] {
  const nodes: ParseNode[] = [];
  for (const stack = [tree]; stack.length > 0; ) {
    nodes.push(stack.pop()!);
    stack.push(...nodes.at(-1)!.children.toReversed());
  }
  return nodes;
}

/** The text with other numbers of the same size. Equal numbers stay equal, since that may be what the text is about. */
export function redrawn(tree: ParseNode, random: Random): string {
  const draws = new Map<string, string>();
  let result = '';
  let from = 0;
  for (const { symbol, text, start, end, children } of nodesOf(tree)) {
    if (symbol !== 'number' || children.length > 0) continue;
    // No digit becomes 0 and no number becomes 1, which notations tend to leave unwritten.
    const draw = (digit: string): string => (digit === '0' ? digit : String(random.int(text.length > 1 ? 1 : 2, 9)));
    if (!draws.has(text)) draws.set(text, text.replace(/\d/g, draw));
    result += tree.text.slice(from, start) + draws.get(text);
    from = end;
  }
  return result + tree.text.slice(from);
}
