// Several tables as one, such as a class's logs with a file for each pupil.
import { addTo } from '../../base/counting.ts';
import { InputError } from '../../base/errors.ts';
import type { Row } from '../table.ts';
import { Header } from './header.ts';
import { columnKey } from './rows.ts';

/** Repeats are looked for among this many rows: far more than a school saves, and little memory. */
const MOST_REMEMBERED = 500_000;

export interface NamedTable {
  readonly name: string;
  /** The header and then the rows, from the start each time. */
  rows(): Generator<Row>;
}

/**
 * A header with the columns of all the tables, and then each table's rows under it. A log that was saved twice holds
 * its earlier rows again, so a row with a time is passed over if an earlier table had the very same.
 */
export function* joinedRows(tables: readonly NamedTable[]): Generator<Row> {
  const headers: (readonly string[])[] = [];
  for (const table of tables) {
    const [header] = table.rows();
    const [first, own] = [headers[0] ?? header!.cells, header!.cells].map(kindOf);
    if (own !== first) {
      throw new InputError(`it holds ${own}, and ${tables[0]!.name} holds ${first}. Give tables of one kind`);
    }
    headers.push(header!.cells);
  }
  const titles = new Map(headers.flatMap((names) => keysOf(names).map((key, i) => [key, names[i]!] as const)));
  yield { line: 1, cells: [...titles.values()] };

  const joined = new Header([...titles.values()]);
  const [timeAt, numberAt] = [joined.find('Time', 'First Transaction Time', 'Step End Time'), joined.find('Row')];
  const tableOfRow = new Map<string, number>();
  for (const [index, table] of tables.entries()) {
    const own = keysOf(headers[index]!);
    const from = [...titles.keys()].map((key) => own.indexOf(key));
    const rows = table.rows();
    rows.next();
    for (const { line, cells } of rows) {
      const placed = from.map((position) => cells[position] ?? '');
      if (placed[timeAt]) {
        const key = placed.filter((_, i) => i !== numberAt).join('\t');
        if ((tableOfRow.get(key) ?? index) < index) continue;
        if (index < tables.length - 1 && tableOfRow.size < MOST_REMEMBERED) tableOfRow.set(key, index);
      }
      yield { line, cells: [...placed, ...cells.slice(own.length)] };
    }
  }
}

/** Exports repeat some names, so a column is known by its name and by how many of that name came before. */
function keysOf(names: readonly string[]): string[] {
  const counts = new Map<string, number>();
  return names.map((name) => `${addTo(counts, columnKey(name))} ${columnKey(name)}`);
}

function kindOf(names: readonly string[]): string {
  return new Header(names).find('First Attempt', 'Correct First Attempt') < 0 ? 'transactions' : 'student-steps';
}
