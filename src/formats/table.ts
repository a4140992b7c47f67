import Papa from 'papaparse';
import { InputError } from '../base/errors.ts';
import { rowText } from './row-text.ts';
import { withoutFloatNoise } from './spreadsheet/damage.ts';

export interface Row {
  /** The line of the file on which the row begins, counted from 1. */
  readonly line: number;
  readonly cells: readonly string[];
}

export interface Table {
  readonly header: Row;
  /** Each has as many cells as the header. */
  readonly rows: readonly Row[];
}

/** In order of preference: commas also turn up inside numbers and sentences. */
const SEPARATORS = ['\t', ';', ','];
const ROWS_TO_JUDGE_BY = 100;

/**
 * Reads a table as spreadsheets save it: with any common separator, titles above the header, and empty rows and
 * columns. Cells are trimmed and stay text. Pass `isHeader` if you can recognise the header; otherwise it is the first
 * row that fills more than half of the table's width.
 */
export function parseTable(text: string, isHeader?: (cells: readonly string[]) => boolean): Table {
  const all = parseRows(text);
  if (all.length === 0) throw new InputError('the table is empty');
  const count = ({ cells }: Row): number => cells.filter(Boolean).length;
  const width = all.reduce((most, row) => Math.max(most, count(row)), 0);
  const header = all.find(({ cells }) => isHeader?.(cells)) ?? all.find((row) => count(row) > width / 2)!;
  const named = header.cells.flatMap((name, column) => (name ? [column] : []));
  const trim = ({ line, cells }: Row): Row => {
    const stray = cells.find((cell, column) => cell && !header.cells[column]);
    if (stray) throw new InputError(`line ${line}: "${stray}" is in a column that has no name in line ${header.line}`);
    return { line, cells: named.map((column) => cells[column] ?? '') };
  };
  return { header: trim(header), rows: all.slice(all.indexOf(header) + 1).map(trim) };
}

/** Whether text that may not be a table at all has such a row near its top. */
export function hasRow(raw: string, test: (cells: readonly string[]) => boolean): boolean {
  const text = normalised(raw);
  return sample(text, separatorOf(text)).data.some((cells) => test(cells.map((cell) => cell.trim())));
}

export function badQuote(line: number): InputError {
  return new InputError(
    `line ${line}: a cell begins with a quotation mark but does not end with one. Inside such a cell, write " twice`,
  );
}

/** Excel may name the separator in a first line of its own. */
function normalised(text: string): string {
  return rowText(text).replace(/^"?sep=."?(?=\n)/, '');
}

function sample(text: string, delimiter: string): Papa.ParseResult<string[]> {
  return Papa.parse<string[]>(text, { delimiter, newline: '\n', preview: ROWS_TO_JUDGE_BY });
}

/** The rows that are not empty. */
function parseRows(raw: string): Row[] {
  const text = normalised(raw);
  const { data, errors } = Papa.parse<string[]>(text, { delimiter: separatorOf(text), newline: '\n' });
  if (errors[0]) {
    const line = text.slice(0, errors[0].index).split('\n').length;
    throw badQuote(line);
  }
  let next = 1;
  return data.flatMap((cells) => {
    const line = next;
    next += cells.join('').split('\n').length;
    const trimmed = cells.map((cell) => withoutFloatNoise(cell.trim()));
    return trimmed.some(Boolean) ? [{ line, cells: trimmed }] : [];
  });
}

/** The separator that splits the most rows. Papa's own guess is thrown by titles and by short rows. */
function separatorOf(text: string): string {
  const scores = SEPARATORS.map((delimiter) => {
    const { data, errors } = sample(text, delimiter);
    return data.filter((cells) => cells.length > 1).length - errors.length;
  });
  return SEPARATORS[scores.indexOf(Math.max(...scores))]!;
}
