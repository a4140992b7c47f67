// An .xlsx workbook (ECMA-376) is a ZIP archive of XML parts. The workbook part lists the sheets. A sheet's cell holds
// its own text, the position of a shared string, or a number and the position of a style, which names a number format.
// A cell is read as the spreadsheet shows it, since an answer of 50% or 2.50 is not the answer 0.5 or 2.5.
import { format, getFormatFromId, isDateFormat } from 'numfmt';
import Papa from 'papaparse';
import { Parser } from 'saxen';
import { at, InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Archive } from '../archive.ts';

const WORKBOOK = 'xl/workbook.xml';
/** Built-in formats that follow the reader's country, and so have no spelling of their own. */
const LOCAL_FORMATS: Readonly<Record<string, string>> = { 14: 'yyyy-mm-dd', 22: 'yyyy-mm-dd hh:mm:ss' };
/** The digits that a spreadsheet keeps. */
const PRECISION = 15;
/** How the title of a sheet of facts begins. The rest of it names the table. */
const FACTS = /^facts\b[\s_-]*/i;
const DAYS_FROM_1900_TO_1904 = 1462;
const MOST = { rows: 2 ** 20, columns: 2 ** 14, cells: 20_000_000 } as const;

type Attribute = (name: string) => string | undefined;
/** Rows and cells by position. Both have gaps. */
type Grid = string[][];

/** What all the sheets share. */
interface Shared {
  readonly strings: readonly string[];
  /** The number format of each style. */
  readonly formats: readonly string[];
  readonly from1904: boolean;
}

interface Cell {
  readonly type?: string;
  readonly style: number;
  formula?: boolean;
  value: string;
}

export function isWorkbook({ names }: Archive): boolean {
  return names.includes(WORKBOOK);
}

/** The one visible sheet that holds a table, as CSV. Its lines are the sheet's rows. Sheets of facts come last. */
export function workbookCsv(archive: Archive): string {
  const others = filledSheets(archive, (title) => !FACTS.test(title));
  const filled = others.length > 0 ? others : filledSheets(archive, (title) => FACTS.test(title));
  // A sheet of notes is a single column.
  const tables = filled.filter(({ grid }) => grid.filter((row) => row.filter(Boolean).length > 1).length > 1);
  const [chosen, ...rivals] = tables.length > 0 ? tables : filled;
  if (!chosen) throw new InputError('the workbook is empty');
  if (rivals.length > 0) {
    const titles = [chosen, ...rivals].map(({ title }) => `"${title}"`).join(', ');
    throw new InputError(
      `several sheets hold a table (${titles}). Hide all but the one to read, or begin a title with "Facts" if a worksheet looks things up there`,
    );
  }
  return csvOf(chosen.grid);
}

/** The visible sheets whose titles begin with "Facts". */
export function factSheets(archive: Archive): { name: string; csv: string }[] {
  const sheets = filledSheets(archive, (title) => FACTS.test(title));
  return sheets.map(({ title, grid }) => ({ name: title.replace(FACTS, '') || title, csv: csvOf(grid) }));
}

function filledSheets(archive: Archive, isWanted: (title: string) => boolean): { title: string; grid: Grid }[] {
  const parts = new Map<string | undefined, string>();
  walk(archive, 'xl/_rels/workbook.xml.rels', (name, attribute) => {
    const target = attribute('Target') ?? '';
    if (name === 'Relationship') parts.set(attribute('Id'), target.startsWith('/') ? target.slice(1) : `xl/${target}`);
  });
  const sheets: { title: string; part: string }[] = [];
  let from1904 = false;
  walk(archive, WORKBOOK, (name, attribute) => {
    if (name === 'workbookPr') from1904 ||= /^(1|true)$/.test(attribute('date1904') ?? '');
    if (name !== 'sheet' || (attribute('state') ?? 'visible') !== 'visible') return;
    sheets.push({ title: attribute('name') ?? '', part: parts.get(attribute('id')) ?? '' });
  });
  const shared = { strings: sharedStrings(archive), formats: numberFormats(archive), from1904 };
  return sheets
    .filter(({ title }) => isWanted(title))
    .map(({ title, part }) => ({ title, grid: at(`sheet "${title}"`, () => readSheet(archive, part, shared)) }))
    .filter(({ grid }) => grid.length > 0);
}

function csvOf(grid: Grid): string {
  const width = grid.reduce((most, row) => Math.max(most, row.length), 0);
  if (grid.length * width > MOST.cells) throw tooManyCells();
  const rows = Array.from(grid, (row = []) => Array.from({ length: width }, (_, i) => row[i] ?? ''));
  // Quotes keep the reader of the text from taking another character for the separator.
  return Papa.unparse(rows, { newline: '\n', quotes: (cell: string) => /[;\t]/.test(cell) });
}

function sharedStrings(archive: Archive): string[] {
  const strings: string[] = [];
  walk(
    archive,
    'xl/sharedStrings.xml',
    (name) => name === 'si' && strings.push(''),
    (name, text) => {
      if (name === 't') strings[strings.length - 1] += text;
    },
  );
  return strings;
}

function numberFormats(archive: Archive): string[] {
  const custom = new Map<string | undefined, string | undefined>();
  const formats: string[] = [];
  walk(archive, 'xl/styles.xml', (name, attribute, parent) => {
    const id = attribute('numFmtId') ?? '0';
    if (parent === 'numFmts') custom.set(id, attribute('formatCode'));
    if (name === 'xf' && parent === 'cellXfs') {
      formats.push(custom.get(id) ?? LOCAL_FORMATS[id] ?? getFormatFromId(Number(id)));
    }
  });
  return formats;
}

function readSheet(archive: Archive, part: string, shared: Shared): Grid {
  const grid: Grid = [];
  let [row, column, slots] = [-1, -1, 0];
  let cell: Cell | undefined;
  const keep = (): void => {
    const text = cell && at(`row ${row + 1}`, () => shown(cell!, shared));
    cell = undefined;
    if (!text?.trim()) return;
    if (!(row >= 0 && row < MOST.rows && column >= 0 && column < MOST.columns))
      throw damaged('a cell is off the sheet');
    grid[row] ??= [];
    slots += Math.max(0, column + 1 - grid[row]!.length);
    if (slots > MOST.cells) throw tooManyCells();
    grid[row]![column] = text;
  };
  walk(
    archive,
    part,
    (name, attribute) => {
      if (name === 'f' && cell) cell.formula = true;
      if (name !== 'row' && name !== 'c') return;
      keep();
      const place = attribute('r');
      if (name === 'row') [row, column] = [place ? Number(place) - 1 : row + 1, -1];
      else {
        column = place ? columnOf(place) : column + 1;
        cell = { type: attribute('t'), style: Number(attribute('s') ?? 0), value: '' };
      }
    },
    (name, text) => {
      if (cell && (name === 'v' || name === 't')) cell.value += text;
    },
  );
  keep();
  return grid;
}

/** `C7` is in column 2. */
function columnOf(place: string): number {
  return [...place.replace(/\d+$/, '')].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

function shown({ type = 'n', style, formula, value }: Cell, { strings, formats, from1904 }: Shared): string {
  if (value === '' && formula && type !== 'str') {
    throw new InputError('a formula has never been worked out. Open the workbook in a spreadsheet, and save it');
  }
  if (value === '') return '';
  if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
  if (type !== 'n') {
    const text = type === 's' ? (strings[Number(value)] ?? '') : value;
    return text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
  }
  const pattern = formats[style] || 'General';
  if (/^(general|@)$/i.test(pattern)) return String(Number(Number(value).toPrecision(PRECISION)));
  const days = from1904 && isDateFormat(pattern) ? DAYS_FROM_1900_TO_1904 : 0;
  // Formats pad with spaces to line figures up, as in `1  3/16`.
  return format(pattern, Number(value) + days, { throws: false, invalid: value, nbsp: false })
    .trim()
    .replace(/ +/g, ' ');
}

/** Visits each element of a part, and each text. Names lose their prefixes. A part that is absent is empty. */
function walk(
  archive: Archive,
  part: string,
  onElement: (name: string, attribute: Attribute, parent?: string) => unknown,
  onText?: (name: string | undefined, text: string) => void,
): void {
  const bytes = archive.read(part);
  if (!bytes) return;
  const local = (name: string): string => name.slice(name.indexOf(':') + 1);
  const open: string[] = [];
  const parser = new Parser();
  parser.on('openTag', (name, attributes, decode) => {
    const attribute: Attribute = (wanted) => {
      const all = attributes();
      for (const key in all) if (local(key) === wanted) return decode(all[key]!);
      return undefined;
    };
    onElement(local(name), attribute, open.at(-1));
    if (open.push(local(name)) > LIMITS.nesting) throw damaged(`${part} is nested too deep`);
  });
  parser.on('closeTag', () => open.pop());
  // `rPh` holds a guide to pronouncing the text, which is no part of it.
  parser.on('text', (text, decode) => open.at(-2) !== 'rPh' && onText?.(open.at(-1), decode(text)));
  parser.on('error', ({ message }) => {
    throw damaged(`${part}: ${message}`);
  });
  parser.parse(new TextDecoder().decode(bytes));
}

function damaged(cause: string): InputError {
  return new InputError(`the workbook is damaged (${cause})`);
}

function tooManyCells(): InputError {
  return new InputError(`the table is over the limit of ${MOST.cells} cells for a workbook. Save it as CSV`);
}
