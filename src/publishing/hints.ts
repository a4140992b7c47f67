const LIST = new Intl.ListFormat('en');
const BLANK = '□';

/**
 * A how that spells out a text piece by piece, reworded so that it leaves the pupil something to do.
 * `seen` holds the texts that the first hint points to.
 */
export function howForPupil(how: string, seen: readonly string[]): string {
  const list = /^Write (.*)\.$/s.exec(how)?.[1] ?? '';
  const pieces: readonly string[] = list.match(/(?<=^|, then )(?:"[^"]*"|[^"])+?(?=, then |$)/gs) ?? [];
  if (pieces.length < 2) return how;
  const inner = (piece: string): string => piece.replace(/^"([^"]*)"$/s, '$1');
  const isCopied = (piece: string): boolean => seen.includes(inner(piece));
  const isFixed = (piece: string): boolean => inner(piece) !== piece && !isCopied(piece);
  const worked = pieces.filter((piece) => !isCopied(piece) && !isFixed(piece));
  const work = worked.length > 0 ? `Work out ${LIST.format(worked)}` : '';
  if (pieces.some(isFixed)) {
    const form = pieces.map((piece) => (isFixed(piece) ? inner(piece) : BLANK)).join('');
    return work ? `${work}, and use the form "${form}".` : `Put what you looked at into the form "${form}".`;
  }
  if (!work) return 'Put together the parts that you looked at.';
  return worked.length < pieces.length ? `${work}, and keep the rest.` : `${work}, and write them in that order.`;
}
