import Papa from 'papaparse';
import { InputError } from '../../base/errors.ts';
import { notUtf8 } from '../../base/text.ts';
import { badQuote, type Row } from '../table.ts';

export const LOG_LIMITS = {
  fileBytes: 16 * 2 ** 30,
  unpackedBytes: 2 ** 30,
  rows: 30_000_000,
  lineLength: 2 ** 20,
} as const;
/** A header is looked for in this many lines that hold text. */
const TITLE_LINES = 20;

/** A column's name with letter case, spacing and underscores taken out. */
export function columnKey(name: string): string {
  return name.normalize('NFKC').toLowerCase().replace(/[\s_]/g, '');
}

/**
 * The header and then the rows of a table whose text arrives in pieces. The header is the first line that has one of
 * `landmarks` as a column, and it decides the separator. Titles above it and empty rows are skipped.
 */
export function* tableRows(pieces: Iterable<string>, landmarks: readonly string[]): Generator<Row> {
  const keys = landmarks.map(columnKey);
  let delimiter: string | undefined;
  let quoted = false;
  let titles = 0;
  let line = 0;
  let open: { line: number; text: string } | undefined;
  for (const text of lines(pieces)) {
    line++;
    if (delimiter === undefined) {
      delimiter = ['\t', ',', ';', '|'].find((each) => {
        const cells = text.split(each);
        return cells.length > 1 && cells.some((cell) => keys.includes(columnKey(cell.replaceAll('"', ''))));
      });
      if (delimiter === undefined) {
        if (/[^\s,;]/.test(text) && ++titles > TITLE_LINES) break;
        continue;
      }
      // DataShop's own files have tabs and no quoting, so a quote there is part of the value.
      quoted = delimiter !== '\t' || text.includes('"');
    }
    let row: Row;
    if (!open && !text.includes('"')) row = { line, cells: text.split(delimiter) };
    else if (!quoted) row = { line, cells: text.split(delimiter).map(withoutSpreadsheetQuotes) };
    else {
      const record = open ? { line: open.line, text: `${open.text}\n${text}` } : { line, text };
      const closes = !open || text.includes('"');
      const parsed = closes ? Papa.parse<string[]>(record.text, { delimiter, newline: '\n' }) : undefined;
      if (record.text.length > LOG_LIMITS.lineLength || parsed?.errors.some(({ code }) => code === 'InvalidQuotes')) {
        throw badQuote(record.line);
      }
      open = parsed?.errors.length === 0 ? undefined : record;
      if (open) continue;
      row = { line: record.line, cells: parsed!.data[0]! };
    }
    if (row.cells.some((cell) => cell.trim() !== '')) yield row;
  }
  if (open) throw badQuote(open.line);
  if (delimiter === undefined) throw new InputError(`no line is a header with the column "${landmarks[0]}"`);
}

/** A tab-delimited line that `tableRows` reads back. Such a line cannot hold a tab or a line break. */
export function tabLine(cells: readonly string[]): string {
  const written = cells.map((cell) => {
    const flat = cell.replace(/[\t\r\n]/g, ' ');
    return withoutSpreadsheetQuotes(flat) === flat ? flat : `"${flat.replaceAll('"', '""')}"`;
  });
  return `${written.join('\t')}\n`;
}

/** Excel quotes a cell of a tab-delimited file only when the cell holds a quote or a list separator. */
function withoutSpreadsheetQuotes(cell: string): string {
  if (cell.length < 3 || !cell.startsWith('"') || !cell.endsWith('"')) return cell;
  const inside = cell.slice(1, -1);
  return /[",;]/.test(inside) && !inside.replaceAll('""', '').includes('"') ? inside.replaceAll('""', '"') : cell;
}

function* lines(pieces: Iterable<string>): Generator<string> {
  let rest = '';
  let count = 0;
  for (const piece of pieces) {
    // A carriage return at the end of a piece may be half of a line break.
    const found = (rest + piece).split(/\r\n|\n|\r(?!$)/);
    rest = found.pop()!;
    for (const text of found) yield checked(text, ++count);
    if (rest.length > LOG_LIMITS.lineLength) checked(rest, count + 1);
  }
  yield checked(rest.replace(/\r$/, ''), count + 1);
}

function checked(text: string, line: number): string {
  if (/[\0\uFFFD]/.test(text)) throw notUtf8(line);
  if (text.length > LOG_LIMITS.lineLength) {
    throw new InputError(`line ${line} is over the limit of ${LOG_LIMITS.lineLength} characters`);
  }
  return text;
}
