// Notes in brackets: after a column's name, as in `area (given)`, and after a cell's value.
import { InputError } from '../../base/errors.ts';

/** Other brackets, as in `mass (g)`, belong to the name. */
const NOTE = /[(（] ?(?:(given|type) ?|(skill|hint|from|group|choices|row|column)[\s:]([^()（）]*))[)）]/gi;
/** `(formula mass)` may be part of a name, so the sign is needed. No name has one. */
const FORMULA_START = /[(（] ?(?:formula[\s:]*)?=/i;
/** A bracket in a text or in a field's name does not count. */
const FORMULA_PIECE = /"[^"]*"|\[[^\]]*\]|[()（）]/g;
const CONFIRMED = /^(.*\S)\s*[(（] ?confirmed ?[)）]$/is;

export function columnName(heading: string): string {
  return splitFormula(heading).rest.replace(NOTE, '').trim();
}

/** By their keys in lower case. A flag has an empty value. */
export function notesOf(heading: string): Map<string, string> {
  const { rest, formula } = splitFormula(heading);
  if (FORMULA_START.test(rest)) {
    const cure = 'close its brackets, and put the heading in quotes if it has a comma';
    throw new InputError(`in "${heading}", ${formula ? 'give only one formula' : `the formula has no end: ${cure}`}`);
  }
  const notes = new Map(
    [...rest.matchAll(NOTE)].map(([, flag, key = flag, value = '']) => [key!.toLowerCase(), value.trim()]),
  );
  return formula === undefined ? notes : notes.set('formula', formula);
}

/** An answer, which `(confirmed)` may follow. */
export function readAnswer(cell: string): { value: string; confirmed?: true } {
  const value = CONFIRMED.exec(cell)?.[1];
  return value === undefined ? { value: cell } : { value, confirmed: true };
}

function splitFormula(heading: string): { rest: string; formula?: string } {
  // The words of a hint are not a formula.
  const start = FORMULA_START.exec(heading.replace(NOTE, (note) => ' '.repeat(note.length)));
  if (!start) return { rest: heading };
  const after = heading.slice(start.index + start[0].length);
  let depth = 1;
  for (const { 0: piece, index } of after.matchAll(FORMULA_PIECE)) {
    if (piece.length === 1) depth += '(（'.includes(piece) ? 1 : -1;
    if (depth > 0) continue;
    return { rest: heading.slice(0, start.index) + after.slice(index + 1), formula: after.slice(0, index).trim() };
  }
  return { rest: heading };
}
