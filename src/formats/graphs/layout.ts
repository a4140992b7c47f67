import { distinct } from '../../base/counting.ts';
import type { Widget } from './graph.ts';

/** Rows of field ids. An empty cell is `''`. */
export type Grid = readonly (readonly string[])[];

const ORDINALS = [
  'start',
  'first',
  'second',
  'third',
  'fourth',
  'fifth',
  'sixth',
  'seventh',
  'eighth',
  'ninth',
  'tenth',
];
const ORDINAL = new RegExp(`^(${ORDINALS.join('|')})(?=.)|(?<=.)(${ORDINALS.join('|')})$`, 'i');
const SIDES = [/left|lhs/i, /mid|cent(er|re)/i, /right|rhs/i];
/** Widgets whose corners are this many pixels apart, or fewer, are in line. */
const IN_LINE = 10;

export const naturalOrder = new Intl.Collator('en', { numeric: true }).compare;

/** The row that a name gives, and the rest of the name, which stands for its column: `left3` is row 3 of `left#`. */
export function cellOf(id: string): { row: number; column: string } | undefined {
  const match = /(?<=(?:^|[^a-z])r(?:ow)?)\d+(?=_?c(?:ol)?\d+$)/i.exec(id) ?? ORDINAL.exec(id) ?? /\d+/.exec(id);
  if (!match) return undefined;
  const row = /\d/.test(match[0]) ? Number(match[0]) : ORDINALS.indexOf(match[0].toLowerCase());
  return { row, column: `${id.slice(0, match.index)}#${id.slice(match.index + match[0].length)}` };
}

/** The fields whose names give a row and a column. `ids` come in the order in which the graphs use them. */
export function gridFromNames(ids: readonly string[]): Grid {
  const cells = ids.flatMap((id) => {
    const cell = cellOf(id);
    return cell ? [{ id, ...cell }] : [];
  });
  const columns = distinct(cells.map(({ column }) => column));
  // Columns that differ only in a number or a side stay together, in the order of those.
  const kin = (column: string): string =>
    SIDES.reduce((rest, side) => rest.replace(side, ''), column.replace(/\d/g, ''));
  const kins = distinct(columns.map(kin));
  const side = (column: string): number => SIDES.findIndex((each) => each.test(column));
  columns.sort((a, b) => kins.indexOf(kin(a)) - kins.indexOf(kin(b)) || side(a) - side(b) || naturalOrder(a, b));
  const rows = distinct(cells.map(({ row }) => row)).sort((a, b) => a - b);
  return gridOf(cells.map(({ id, row, column }) => ({ id, row: rows.indexOf(row), column: columns.indexOf(column) })));
}

/** The fields whose place older files record. */
export function gridFromPositions(widgets: readonly Widget[]): Grid {
  const placed = widgets.flatMap(({ id, position }) => (position ? [{ id, ...position }] : []));
  const lines = (values: readonly number[]): Map<number, number> => {
    let line = -1;
    const ascending = values.toSorted((a, b) => a - b);
    return new Map(ascending.map((value, i) => [value, i > 0 && value - ascending[i - 1]! <= IN_LINE ? line : ++line]));
  };
  const [rows, columns] = [lines(placed.map(({ y }) => y)), lines(placed.map(({ x }) => x))];
  return gridOf(placed.map(({ id, x, y }) => ({ id, row: rows.get(y)!, column: columns.get(x)! })));
}

/** Where two fields claim a cell, the first has it. */
function gridOf(cells: readonly { id: string; row: number; column: number }[]): Grid {
  const rows: string[][] = [];
  for (const { id, row, column } of cells) {
    rows[row] ??= [];
    rows[row][column] ??= id;
  }
  return rows.map((row) => Array.from(row, (id) => id ?? ''));
}
