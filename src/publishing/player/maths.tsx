import type { ReactNode } from 'react';
import temml from 'temml';
import { memoized } from '../../base/memo.ts';
import type { Part } from '../../perception/state.ts';
import { stretchesOf } from '../latex.ts';
import './maths.css';

type Mark = Pick<Part, 'start' | 'end'> & { readonly className?: string };

/** Temml escapes text, and runs no command that links or loads unless it is told to trust its input. */
const mathml = memoized((latex: string): string | undefined => {
  try {
    return temml.renderToString(`\\displaystyle ${latex}`, { throwOnError: true, wrap: 'tex', maxSize: [10, 100] });
  } catch {
    return undefined;
  }
});

/** A text with its mathematics typeset, whether that is LaTeX or plain typing. `marks` light up stretches of it. */
export function Maths({ text, marks = [] }: { text: string; marks?: readonly Mark[] }): ReactNode {
  return stretchesOf(text).map(({ start, text: piece, latex }) => {
    const here = marks
      .map((mark) => ({ ...mark, start: mark.start - start, end: mark.end - start }))
      .filter((mark) => mark.start < piece.length && mark.end > 0)
      .sort((a, b) => a.start - b.start || b.end - a.end);
    // Part of a formula can be lit only where it reads as well without typesetting.
    const partly = here.some((mark) => mark.start > 0 || mark.end < piece.length) && !/[\\^/{]|sqrt/.test(piece);
    const markup = latex !== undefined && !partly && mathml(latex);
    if (!markup) return <span key={start}>{marked(piece, here)}</span>;
    const Tag = here.length > 0 ? 'mark' : 'span';
    return (
      <Tag key={start} className={`maths ${here[0]?.className ?? ''}`} dangerouslySetInnerHTML={{ __html: markup }} />
    );
  });
}

/** A sentence with the mathematics in its quotations typeset. That sets it apart, so it loses its quotation marks. */
export function Sentence({ text }: { text: string }): ReactNode {
  return [...text.matchAll(/“([^“”]*)”([.,]?)|[^“]+|“/g)].map(({ 0: whole, 1: quoted, 2: stop, index }) => {
    if (quoted === undefined) return whole.includes('$') ? <Maths key={index} text={whole} /> : whole;
    const stretches = stretchesOf(quoted).filter((stretch) => stretch.text.trim());
    const isTypeset = stretches.length > 0 && stretches.every(({ latex }) => latex && mathml(latex));
    const [open, close] = isTypeset ? '' : '“”';
    return (
      <span key={index} className={isTypeset ? 'formula-in-text' : undefined}>
        {open}
        <Maths text={quoted} />
        {close}
        {stop}
      </span>
    );
  });
}

function marked(text: string, marks: readonly Mark[]): ReactNode[] {
  const pieces: ReactNode[] = [];
  let shown = 0;
  for (const { start, end, className } of marks) {
    const from = Math.max(start, shown);
    if (end <= from) continue;
    pieces.push(
      text.slice(shown, from),
      <mark key={from} className={className}>
        {text.slice(from, end)}
      </mark>,
    );
    shown = end;
  }
  return [...pieces, text.slice(shown)];
}
