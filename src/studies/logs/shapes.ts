// Views of a step's name that need no grammar. They know numbers, letters, words and brackets, and nothing of meaning.
import { addTo, commonest } from '../../base/counting.ts';
import type { Column } from '../../formats/datashop/columns.ts';

/** DataShop's limit for a step's name. */
export const LONGEST_STATE = 255;

/** A number has a sign where no operand or closing bracket stands before it. */
const TOKEN =
  /(?<word>\p{L}(?:[\p{L}\p{N}]|_(?=\p{L}))+)|(?<sign>(?<![\p{L}\p{N}\p{Pe}]\s*)-)?(?:(?<number>\d+(?:\.\d+)?|\.\d+)|(?<letter>\p{L})(?![\p{L}\p{N}]|_\p{L}))|\S/gu;

export interface Token {
  readonly kind: 'word' | 'number' | 'letter' | 'symbol';
  /** Without the sign. */
  readonly text: string;
  readonly negative: boolean;
}

export function tokens(text: string): Token[] {
  return [...text.replace(/\u2212/g, '-').matchAll(TOKEN)].map(({ 0: whole, groups }) => {
    const kind = (['word', 'number', 'letter'] as const).find((each) => groups![each] !== undefined);
    return { kind: kind ?? 'symbol', text: kind ? groups![kind]! : whole, negative: groups!.sign !== undefined };
  });
}

/** How much of a name is kept. Each level tells apart what the one before it does not. */
export type Detail = 'shape' | 'signed' | 'detailed';

/** `-3.5x` is `Nv` as a shape, `-Nv` signed, and `-N.Nv` in detail, where 0 and 1 also stand for themselves. */
export function masks(text: string, detail: Detail): string[] {
  return tokens(text).map(({ kind, text, negative }, i, all) => {
    if (kind === 'word') return all[i - 1]?.kind === 'word' ? ` ${text}` : text;
    if (kind === 'symbol') return text;
    if (kind === 'letter') return negative ? '-v' : 'v';
    if (detail === 'shape') return 'N';
    const number = detail === 'signed' ? 'N' : text.includes('.') ? 'N.N' : /^[01]$/.test(text) ? text : 'N';
    return negative ? `-${number}` : number;
  });
}

export function shapeOf(text: string, detail: Detail = 'shape'): string {
  return masks(text, detail).join('');
}

/** Coarser than a shape: a letter takes in its sign and its number, and a lone operand loses its brackets. */
export function outlineOf(text: string): string {
  const kept = masks(text, 'shape').filter((mask, i, all) => !(mask === 'N' && all[i + 1] === 'v'));
  return kept
    .map((mask) => (mask === '-v' ? 'v' : mask))
    .join('')
    .replace(/(?<![Nv])\p{Ps}([Nv])\p{Pe}/gu, '$1');
}

/** `-Nv+N=N` is `minus number·variable + number = number`. In an outline, a letter stands for a whole term. */
export function inWords(shape: string, letter: string = 'variable'): string {
  const words = { N: 'number', v: letter, 'N.N': 'decimal' };
  return shape
    .replace(/(?<![\p{L}\p{N}\p{Pe}])-/gu, 'minus ')
    .replace(/[^\p{L}\p{N}\p{Ps}\p{Pe}\s._]/gu, ' $& ')
    .replace(/(?<!\p{L})(?:N\.N|[Nv])+(?!\p{L})/gu, (run) =>
      run
        .match(/N\.N|./g)!
        .map((mask) => words[mask as keyof typeof words])
        .join('·'),
    )
    .replace(/\s+/g, ' ')
    .trim();
}

/** How the names of a log's steps are built. */
export class Naming {
  /** The symbol that stands once in most names, and so parts them into two sides. */
  readonly separator: string | undefined;

  /** Many steps are named after the state before them, and not after a field. */
  readonly namesStates: boolean;

  constructor({ names, codes }: Column) {
    const tally = new Int32Array(names.length);
    for (const code of codes) tally[code]!++;
    const counts = names.map((name, code) => [name, tally[code]!] as const);
    const votes = new Map<string, number>();
    for (const [name, count] of counts) {
      for (const symbol of new Set(name.match(/[^\p{L}\p{N}\p{Ps}\p{Pe}\s_.]/gu))) {
        const sides = name.split(symbol);
        // Between symbols that are as good as each other, spaces decide, and then the later place.
        const preference = 1 + Number(name.includes(` ${symbol} `)) / 100 + sides[0]!.length / name.length / 1000;
        const vote = sides.length === 2 && sides.every((side) => side.trim()) ? preference : -1;
        addTo(votes, symbol, count * vote);
      }
    }
    const [best] = commonest(votes);
    this.separator = best && best[1] > codes.length / 3 ? best[0] : undefined;
    this.namesStates =
      counts.reduce((sum, [name, count]) => sum + (this.isState(name) ? count : 0), 0) > codes.length / 3;
  }

  /** The two sides of a name, or the whole of it. */
  sides(name: string): string[] {
    const sides = this.separator === undefined ? [] : name.split(this.separator).map((side) => side.trim());
    return sides.length === 2 && sides.every(Boolean) ? sides : [name];
  }

  /** Whether the name shows the work so far, as opposed to naming a field. */
  isState(name: string): boolean {
    if (name.length > LONGEST_STATE || (this.separator !== undefined && this.sides(name).length < 2)) return false;
    const kinds = tokens(name.replaceAll('_', ' ')).map(({ kind }) => kind);
    const count = (...some: Token['kind'][]): number => kinds.filter((kind) => some.includes(kind)).length;
    return count('symbol') > 0 && count('number', 'letter') > count('word');
  }

  /** Whether the second side comes first in the order that makes mirror images alike: more letters, then longer. */
  isMirrored(name: string): boolean {
    const [first, second] = this.sides(name).map(outlineOf) as [string, string?];
    if (second === undefined) return false;
    const letters = (outline: string): number => outline.split('v').length;
    return (letters(second) - letters(first) || second.length - first.length || Number(second < first)) > 0;
  }

  /** A view of each side, with mirror images alike. */
  unordered(name: string, view: (side: string) => string): string {
    const views = this.sides(name).map((side) => view(side));
    const [first, second] = this.sides(name).map(outlineOf);
    if (first === second) views.sort();
    else if (this.isMirrored(name)) views.reverse();
    return views.join(this.separator);
  }

  /** A field's name is its own shape. */
  shape(name: string): string {
    return this.namesStates ? this.unordered(name.slice(0, LONGEST_STATE), shapeOf) : name;
  }

  /** In words. */
  outline(name: string): string {
    return inWords(this.unordered(name, outlineOf), 'variable term');
  }

  ordered(name: string, view: (side: string) => string): string {
    return this.sides(name)
      .map((side) => view(side))
      .join(this.separator);
  }
}
