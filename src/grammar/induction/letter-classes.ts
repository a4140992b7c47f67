import { appendTo } from '../../base/counting.ts';

/** With fewer words the classes are mostly noise. */
const FEWEST_WORDS = 40;
const ROUNDS = 60;
/** A letter belongs to the class if it leans that way by this share of the strongest lean. */
const CLEAR = 0.45;

/**
 * Finds the smaller of two classes of letters that tend to alternate within words: in most alphabets, the vowels.
 * Each letter repeatedly takes the opposite of its neighbours' average lean, which settles on that split.
 */
export function alternatingLetters(texts: Iterable<string>): string {
  const words = new Set([...texts].flatMap((text) => text.toLowerCase().match(/\p{L}{3,}/gu) ?? []));
  if (words.size < FEWEST_WORDS) return '';
  const neighbours = new Map<string, string[]>();
  const meet = (a: string, b: string): void => appendTo(neighbours, a, b);
  for (const word of words) {
    const letters = [...word];
    for (let i = 1; i < letters.length; i++) {
      if (letters[i] === letters[i - 1]) continue;
      meet(letters[i]!, letters[i - 1]!);
      meet(letters[i - 1]!, letters[i]!);
    }
  }
  // The commonest letters start on one side, which makes that side the smaller class.
  const byUse = [...neighbours].sort((a, b) => b[1].length - a[1].length);
  let leans = new Map(byUse.map(([letter], rank) => [letter, rank === 0 ? 1 : 0]));
  for (let round = 0; round < ROUNDS; round++) {
    const pull = (others: string[]): number =>
      others.reduce((sum, other) => sum + leans.get(other)!, 0) / (others.length + 3);
    leans = new Map(byUse.map(([letter, others]) => [letter, leans.get(letter)! - pull(others)]));
  }
  const sides = [1, -1].map((side) => {
    const strongest = Math.max(...[...leans.values()].map((lean) => side * lean));
    return [...leans].filter(([, lean]) => side * lean > CLEAR * strongest).map(([letter]) => letter);
  });
  return sides
    .sort((a, b) => a.length - b.length)[0]!
    .sort()
    .join('');
}
