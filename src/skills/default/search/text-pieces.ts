/** Pieces that need no search: what all the outputs share, and what a bank already holds. */
import { literalBits } from '../language/bits.ts';
import { constant } from '../language/program.ts';
import { plain } from './bank.ts';
import { allSame, type Piece, type Place } from './piece.ts';

const MOST_COPIES = 4;

/** The next character that the outputs share, or the next number. A word that many share is taken whole. */
export function literalPiece(rests: readonly string[]): Piece[] {
  const words = rests.map((rest) => /^\S?\p{L}{2,}/u.exec(rest)?.[0] ?? '');
  const isShared = rests.length > 2 && words[0] !== '' && allSame(words);
  const texts = isShared ? words : rests.map((rest) => /^(?:\d+(?:[.,]\d+)*|.)/su.exec(rest)?.[0] ?? '');
  return allSame(texts)
    ? [{ texts, solve: () => ({ program: constant(texts[0]!), cost: literalBits(texts[0]!) }) }]
    : [];
}

export function copyPieces({ search, rests, effort }: Place): Piece[] {
  const begins = (text: string | undefined, row: number): boolean =>
    rests[row]!.startsWith(text!) && !(/\d$/.test(text!) && /^[.,]?\d/.test(rests[row]!.slice(text!.length)));
  const entries = search
    .bank(effort)
    .all('text')
    .filter(({ values }) => values.every(begins) && (values.length < 4 || !allSame(values)));
  return entries
    .slice(0, MOST_COPIES)
    .map((entry) => ({ texts: entry.values as string[], solve: () => ({ program: plain(entry), cost: entry.cost }) }));
}
