// What a spreadsheet puts on the clipboard, put into a table.
import Papa from 'papaparse';
import { findField } from '../../domains/worksheet/worksheet.ts';
import { rowText } from '../../formats/row-text.ts';
import { parseTable } from '../../formats/table.ts';
import { columnName } from '../../formats/worksheet/notes.ts';
import { parseWorksheet } from '../../formats/worksheet/read.ts';
import { type Project, withDrafts, withNotes, withWorksheet } from './project.ts';
import { tableOf } from './table.ts';

export interface Grid {
  readonly names: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

/** Row -1 holds the headings. */
export interface Place {
  readonly row: number;
  readonly column: number;
}

const GIVEN = /[(（] ?given ?[)）]/i;

/** Whether a text is more than one cell. */
export function isBlock(text: string): boolean {
  return /[\t\n\r]/.test(text.trim());
}

/**
 * A block that begins with headings is matched to the columns by name, and its rows go at the end. Any other is laid
 * over the cells from `at`. The grid grows to hold it.
 */
export function pasted(grid: Grid, text: string, at: Place): Grid {
  const block = Papa.parse<string[]>(rowText(text), { delimiter: '\t', newline: '\n' }).data;
  if (!hasHeadings(grid, block, at)) return overlaid(grid, block, at);
  const { header, rows } = parseTable(text);
  const headings = header.cells.map(columnName);
  const filled = grid.rows.filter((cells) => cells.some(Boolean));
  const known = filled.length > 0 ? grid.names.map((name) => ({ name })) : [];
  const names = [...known.map(({ name }) => name), ...headings.filter((heading) => !findField(known, heading))];
  const places = headings.map((heading, i) =>
    known.length ? names.indexOf(findField(known, heading)?.name ?? heading) : i,
  );
  return {
    names,
    rows: [
      ...filled.map((cells) => names.map((_, i) => cells[i] ?? '')),
      ...rows.map(({ cells }) => names.map((_, i) => cells[places.indexOf(i)] ?? '')),
    ],
  };
}

/** Pastes into the table of worked problems. Of new columns, all but the last are taken for questions. */
export function pasteInTable(project: Project, text: string, at: Place): Project {
  const table = tableOf(project);
  const empty = table.base.rows.length === 0 && !table.rows.flat().some(Boolean);
  if (empty && project.examples.length === 0 && project.notebook.problems.length === 0 && GIVEN.test(text)) {
    // A whole worksheet, whose notes say more than a draft can hold.
    const blank = withNotes(withDrafts(project, { table: undefined }), { sittings: [], steps: [] });
    return withWorksheet(blank, parseWorksheet(text));
  }
  const { names, rows } = pasted({ names: table.columns.map(({ name }) => name), rows: table.rows }, text, at);
  const columns = names.map(
    (name, i) =>
      (empty ? table.columns.find((column) => name && column.name === name) : table.columns[i]) ?? {
        name,
        given: empty && i < names.length - 1,
      },
  );
  return withDrafts(project, { table: { ...table, columns, rows: rows.map((cells) => [...cells]) } });
}

function hasHeadings({ names, rows }: Grid, [first = [], second = []]: readonly string[][], at: Place): boolean {
  const known = names.map((name) => ({ name }));
  if (at.row < 0) return at.column === 0 || !rows.flat().some(Boolean);
  if (first.every((cell) => findField(known, columnName(cell)))) return true;
  const wordsOverNumbers = !/\d/.test(first.join('')) && /\d/.test(second.join(''));
  return !rows.flat().some(Boolean) && wordsOverNumbers;
}

function overlaid(grid: Grid, block: readonly string[][], at: Place): Grid {
  const all = [grid.names, ...grid.rows];
  const width = block.reduce((most, cells) => Math.max(most, at.column + cells.length), grid.names.length);
  const [names, ...rows] = Array.from({ length: Math.max(all.length, at.row + 1 + block.length) }, (_, row) =>
    Array.from(
      { length: width },
      (_, column) => block[row - at.row - 1]?.[column - at.column]?.trim() ?? all[row]?.[column] ?? '',
    ),
  );
  return { names: names!, rows };
}
