import type { Syntax } from './syntax.ts';

/** A leaf of a parse tree. Spaces belong to no leaf. */
export interface Leaf {
  readonly kind: 'number' | 'word' | 'mark' | 'opener' | 'closer';
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** For an opener or a closer, the position of the other. For any other leaf, its own. */
  readonly partner: number;
}

/** The leaves from `from` up to `to`. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

export type Scanner = (text: string) => readonly Leaf[];
type Lexis = Pick<Syntax, 'decimalMark' | 'groupingMark' | 'prefixes' | 'enclosures'>;

/** Makes the function that cuts a string into leaves, and pairs those that enclose. One left unpaired is a mark. */
export function scanner({ decimalMark, groupingMark, prefixes, enclosures }: Lexis): Scanner {
  const whole = groupingMark ? `[1-9]\\d{0,2}(?:${escaped(groupingMark)}\\d{3})+(?!\\d)|\\d+` : '\\d+';
  const places = `${escaped(decimalMark)}\\d+`;
  const number = decimalMark ? `(?:${whole})(?:${places})?|(?<![\\p{L}\\d${escaped(decimalMark)}])${places}` : whole;
  const brackets = enclosures.flat().sort((a, b) => b.length - a.length);
  const word = `${anyOf(prefixes)}?\\p{L}[\\p{L}\\p{M}]*`;
  const pattern = new RegExp(`(${number})|${anyOf(brackets)}|(${word})|\\S`, 'gu');
  const closerOf = new Map(enclosures);
  return (text) => {
    const leaves: { -readonly [Key in keyof Leaf]: Leaf[Key] }[] = [];
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const kind = match[1] ? 'number' : match[2] ? 'word' : 'mark';
      leaves.push({ kind, text: match[0], start: match.index, end: pattern.lastIndex, partner: leaves.length });
    }
    const open: number[] = [];
    for (const [at, leaf] of leaves.entries()) {
      const opener = leaves[open.at(-1) ?? -1];
      if (opener && closerOf.get(opener.text) === leaf.text && !(closerOf.has(leaf.text) && goesDeeper(leaves, at))) {
        Object.assign(leaf, { kind: 'closer', partner: open.pop() });
        Object.assign(opener, { kind: 'opener', partner: at });
      } else if (closerOf.has(leaf.text)) open.push(at);
    }
    return leaves;
  };
}

/** A mark that can both open and close opens where no part has just ended, and one begins right after it. */
export function goesDeeper(leaves: readonly Leaf[], at: number): boolean {
  const begins = (next: number): boolean => touches(leaves[next - 1], leaves[next]) && leaves[next]!.kind !== 'mark';
  return !endsPart(leaves[at - 1]) && (begins(at + 1) || (touches(leaves[at], leaves[at + 1]) && begins(at + 2)));
}

/** The positions where the outermost parts of a span begin. An enclosure is one part. */
export function outermost(leaves: readonly Leaf[], { from, to }: Span): number[] {
  const starts: number[] = [];
  for (let at = from; at < to; at = Math.max(at, leaves[at]!.partner) + 1) starts.push(at);
  return starts;
}

export function textOf(text: string, leaves: readonly Leaf[], { from, to }: Span): string {
  return from < to ? text.slice(leaves[from]!.start, leaves[to - 1]!.end) : '';
}

export function touches(before: Leaf | undefined, after: Leaf | undefined): boolean {
  return before !== undefined && before.end === after?.start;
}

/** Whether a part can end with this leaf, so that a mark after it stands between two things. */
export function endsPart(leaf: Leaf | undefined): boolean {
  return leaf !== undefined && leaf.kind !== 'opener' && (leaf.kind !== 'mark' || /\p{No}/u.test(leaf.text));
}

export function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

function anyOf(texts: readonly string[]): string {
  return texts.length > 0 ? `(?:${texts.map(escaped).join('|')})` : '(?:[])';
}
