import type { Leaf, Span } from './leaves.ts';

export const HOLE = '□';
export const NUMBER_HOLE = '№';
const HOLES = /[□№]/g;

/** A form with its holes filled in order. */
export function filled(form: string, ...parts: readonly string[]): string {
  let next = 0;
  return form.replace(HOLES, () => parts[next++]!);
}

/** Forms that differ only in their spacing read alike. */
export function unspaced(form: string): string {
  return form.replace(/\s/g, '');
}

/**
 * What fills each hole, if a span is an instance of a form. A hole takes whole enclosures, as few leaves as it can,
 * and only what `accepts` allows.
 */
export function matchForm(
  form: readonly Leaf[],
  leaves: readonly Leaf[],
  { from, to }: Span,
  accepts: (hole: string, span: Span) => boolean,
): Span[] | undefined {
  const match = (next: number, at: number): Span[] | undefined => {
    const text = form[next]?.text;
    if (text === undefined) return at === to ? [] : undefined;
    if (text !== HOLE && text !== NUMBER_HOLE)
      return at < to && leaves[at]!.text === text ? match(next + 1, at + 1) : undefined;
    for (let end = at; end < to && leaves[end]!.kind !== 'closer'; ) {
      end = leaves[end]!.partner + 1;
      const rest = end <= to ? match(next + 1, end) : undefined;
      if (rest && accepts(text, { from: at, to: end })) return [{ from: at, to: end }, ...rest];
    }
    return undefined;
  };
  return match(0, from);
}
