import { at, InputError } from '../../base/errors.ts';
import { readDecimal } from '../../base/numbers.ts';
import { checkWorksheet } from '../../domains/worksheet/check.ts';
import { findField, type Worksheet } from '../../domains/worksheet/worksheet.ts';
import { refuseLostValues } from '../spreadsheet/damage.ts';
import { withoutExponents } from '../spreadsheet/exponents.ts';
import { parseTable, type Row } from '../table.ts';
import { type Column, fieldsOf, isField, problemInColumnOrder, withType } from './columns.ts';
import { columnName, notesOf } from './notes.ts';

const GIVEN_NOTE = /[(（] ?given ?[)）]/i;

/** A table with a column for each field and a row for each problem. */
export function parseCsvWorksheet(text: string): Worksheet {
  const table = parseTable(text, (cells) => cells.some((cell) => GIVEN_NOTE.test(cell)));
  const { header, rows: all } = withoutExponents(table);
  const rows = endsInTotals(all) ? all.slice(0, -1) : all;
  if (startsWithUnits(rows)) {
    throw new InputError(
      `line ${rows[0]!.line} looks like a row of units. Delete it, or move it down if it is a problem`,
    );
  }
  refuseLostValues({ header, rows });
  const columns = at(`line ${header.line}`, () => readHeader(header.cells));
  const problems = rows.map(({ cells }) => {
    const values = new Map(columns.map(({ name }, i) => [name, cells[i]!]));
    return withType(columns, values, problemInColumnOrder);
  });
  return checkWorksheet({ fields: fieldsOf(columns), problems }, (i) => `line ${rows[i]!.line}`);
}

function isNumber(cell: string): boolean {
  return Number.isFinite(readDecimal(cell));
}

/** The last row says "Total", and holds the sums of two columns or more. */
function endsInTotals(rows: readonly Row[]): boolean {
  const last = rows.at(-1)?.cells ?? [];
  const sumOf = (column: number): number => rows.slice(0, -1).reduce((sum, row) => sum + Number(row.cells[column]), 0);
  return (
    rows.length > 2 &&
    /^(grand )?totals?:?$/i.test(last.find(Boolean) ?? '') &&
    last.filter((cell, column) => isNumber(cell) && Math.abs(Number(cell) - sumOf(column)) < 1e-6).length > 1
  );
}

/** The first row has no number, and has text in two columns that otherwise hold only numbers. */
function startsWithUnits([first, ...rest]: readonly Row[]): boolean {
  if (!first || rest.length < 3 || first.cells.some(isNumber)) return false;
  const isUnit = (cell: string, column: number): boolean =>
    /^\D/.test(cell) && !/^[-+−.]+\d/.test(cell) && rest.every(({ cells }) => isNumber(cells[column]!));
  return first.cells.filter(isUnit).length > 1;
}

function readHeader(headings: readonly string[]): Column[] {
  const columns = headings.map(readColumn);
  if (!columns.some(({ kind }) => kind === 'given')) {
    const first = columns.findIndex(isField);
    if (columns.filter(isField).length === 2) return readHeader(headings.with(first, `${headings[first]} (given)`));
    throw new InputError(
      `write "(given)" after the name of each column that states the problem, as in "${columns[0]!.name} (given)"`,
    );
  }
  return columns.map((column) => ({
    ...column,
    from: column.from?.map((name) => findField(columns, name)?.name ?? name),
  }));
}

function readColumn(heading: string): Column {
  const notes = notesOf(heading);
  const list = (key: string): string[] | undefined =>
    notes
      .get(key)
      ?.split('|')
      .map((item) => item.trim());
  const place = (key: string): number | undefined => {
    const value = notes.get(key);
    if (value === undefined) return undefined;
    if (/^[1-9]\d{0,3}$/.test(value)) return Number(value);
    throw new InputError(`in "${heading}", the ${key} must be a whole number from 1 to 9999`);
  };
  return {
    name: columnName(heading) || (notes.has('type') ? 'type' : ''),
    kind: notes.has('given') ? 'given' : 'input',
    row: place('row'),
    column: place('column'),
    choices: list('choices'),
    skill: notes.get('skill'),
    hint: notes.get('hint'),
    formula: notes.get('formula'),
    from: list('from'),
    group: notes.get('group'),
    type: notes.has('type'),
  };
}
