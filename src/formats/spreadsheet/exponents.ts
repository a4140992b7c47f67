// Numbers that a spreadsheet saved with an exponent, such as `9E+00`, because of a column's format or width.
import Fraction from 'fraction.js';
import type { Table } from '../table.ts';

const EXPONENTIAL = /^(-?\d)(?:([.,])(\d{1,14}))?E([-+]\d\d)$/;
/** Past this, people choose an exponent themselves, as in `6.02E+23`. */
const MOST_EXPONENT = 10;

export function hasExponent(cell: string): boolean {
  return EXPONENTIAL.test(cell);
}

/**
 * The table with such numbers written out. A column keeps its exponents if `keeps` says so, if one of them is large,
 * or if another column has the same numbers, since the table is then about the notation.
 */
export function withoutExponents(table: Table, keeps: (column: number) => boolean = () => false): Table {
  const columns = table.header.cells.map((_, column) => table.rows.map(({ cells }) => cells[column]!));
  const written = columns.map((cells, column) => {
    if (!cells.some(hasExponent) || keeps(column)) return cells;
    const plain = cells.map(writtenOut);
    const repeats = (other: readonly string[]): boolean =>
      other !== cells && !other.some(hasExponent) && other.every((cell, row) => isSame(cell, plain[row]!));
    return plain.some(hasExponent) || columns.some(repeats) ? cells : plain;
  });
  return { ...table, rows: table.rows.map(({ line }, row) => ({ line, cells: written.map((cells) => cells[row]!) })) };
}

function writtenOut(cell: string): string {
  const [, whole, mark = '.', decimals = '0', exponent] = EXPONENTIAL.exec(cell) ?? [];
  if (exponent === undefined || Math.abs(Number(exponent)) > MOST_EXPONENT) return cell;
  const value = new Fraction(`${whole}.${decimals}`).mul(new Fraction(10).pow(Number(exponent))!);
  return value.toString(decimals.length + MOST_EXPONENT).replace('.', mark);
}

/** However they are grouped, and whatever the decimal mark. */
function isSame(a: string, b: string): boolean {
  return a.replace(/[\s.,]/g, '') === b.replace(/[.,]/, '');
}
