import type { ParseNode } from '../notation.ts';
import { endsPart, type Leaf, outermost, type Span, textOf, touches } from './leaves.ts';
import type { Syntax } from './syntax.ts';

/**
 * The parse tree of a string under an induced syntax. A stretch is cut at the loosest thing in it: a separator with a
 * space after it, then a space, then any other separator. Separators of one kind go by their ranks.
 * The node is a `list` if marks cut it, a `sequence` if nothing but spaces or touching does, or an enclosed `group`.
 */
export function parseTree(text: string, leaves: readonly Leaf[], { separators, signs }: Syntax): ParseNode {
  const node = (symbol: string, span: Span, children: readonly ParseNode[]): ParseNode => {
    const start = leaves[span.from]?.start ?? 0;
    const own = textOf(text, leaves, span);
    return { symbol, text: own, start, end: start + own.length, children };
  };
  const leaf = (at: number): ParseNode => {
    const { kind, text: own } = leaves[at]!;
    const symbol = kind === 'word' && own.length === 1 ? 'letter' : kind === 'word' || kind === 'number' ? kind : own;
    return node(symbol, { from: at, to: at + 1 }, []);
  };
  const isSign = (at: number): boolean => signs.includes(leaves[at]!.text);
  const isSpaced = (at: number): boolean => !touches(leaves[at], leaves[at + 1]);

  /** A sign stays with what follows it. Any other separator is a child of its own. */
  const cut = (symbol: string, { from, to }: Span, cuts: readonly number[]): ParseNode[] => {
    const children = [from, ...cuts].flatMap((at, i) => {
      const isAlone = i > 0 && symbol === 'list' && !isSign(at);
      return [...(isAlone ? [leaf(at)] : []), ...parse({ from: at + Number(isAlone), to: cuts[i] ?? to })];
    });
    return [node(symbol, { from, to }, children)];
  };
  const parse = (span: Span): ParseNode[] => {
    const { from, to } = span;
    const [, ...starts] = outermost(leaves, span);
    if (to - from < 2) return from < to ? [leaf(from)] : [];
    if (starts.length === 0)
      return [node('group', span, [leaf(from), ...parse({ from: from + 1, to: to - 1 }), leaf(to - 1)])];
    const marks = starts.filter((at) => leaves[at]!.kind === 'mark' && at < to - 1 && endsPart(leaves[at - 1]));
    const loosest = (among: readonly number[], level: readonly string[]): number[] =>
      among.filter((at) => level.includes(leaves[at]!.text));
    const spaced = separators.map((level) => loosest(marks.filter(isSpaced), level)).find(({ length }) => length > 0);
    if (spaced) return cut('list', span, spaced);
    const spaces = starts.filter((at) => isSpaced(at - 1) && !(at === from + 1 && isSign(from)));
    if (spaces.length > 0) return cut('sequence', span, spaces);
    const touching = starts.filter((at) => endsPart(leaves[at - 1]) && leaves[at]!.kind !== 'mark');
    for (const level of separators) {
      if (
        loosest(marks, level).length > 0 &&
        !(isSign(from) && !level.some((mark) => signs.includes(mark)) && leaves[from + 1]!.kind !== 'number')
      )
        return cut('list', span, loosest(marks, level));
      if (level.includes('') && touching.length > 0) return cut('sequence', span, touching);
    }
    return isSign(from)
      ? [node('signed', span, [leaf(from), ...parse({ from: from + 1, to })])]
      : cut('sequence', span, starts);
  };
  const whole = { from: 0, to: leaves.length };
  return parse(whole)[0] ?? node('sequence', whole, []);
}
