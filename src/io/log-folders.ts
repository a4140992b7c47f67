import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { distinct } from '../base/counting.ts';
import { InputError } from '../base/errors.ts';
import type { OnProgress } from '../base/progress.ts';
import { joinedRows } from '../formats/datashop/join.ts';
import { type Log, logOfRows } from '../formats/datashop/read.ts';
import { LOG_LANDMARKS } from '../formats/datashop/records.ts';
import { tableRows } from '../formats/datashop/rows.ts';
import type { Row } from '../formats/table.ts';
import { onFile } from './files.ts';
import { textPieces } from './log-files.ts';
import { holdsSimulation } from './outputs.ts';

/** Hidden files and the lock files of office programs are not tables. */
const TABLE_FILE = /^(?!\.|~\$).*\.(txt|tsv|csv|xlsx|zip)$/i;

/** Reads DataShop tables, and folders of them, as one log. `progress` counts the megabytes of each file. */
export function readLogs(paths: readonly string[], progress?: OnProgress): Log {
  return withLogRows(logFiles(paths), logOfRows, progress);
}

/** Each folder gives the tables that are directly in it. A simulation's tables all tell of the same steps, so it gives one. */
export function logFiles(paths: readonly string[]): string[] {
  const files = paths.flatMap((path) =>
    onFile(path, () => {
      if (!statSync(path).isDirectory()) return [path];
      if (holdsSimulation(path)) return [join(path, 'transactions.txt')];
      const names = readdirSync(path).filter((name) => TABLE_FILE.test(name));
      if (names.length === 0) throw new InputError('the folder has no .txt, .tsv, .csv, .xlsx or .zip file');
      return names.sort().map((name) => join(path, name));
    }),
  );
  return distinct(files);
}

/** Gives `use` the header and rows of the files as one table. A fault is reported with the file that was being read. */
export function withLogRows<T>(files: readonly string[], use: (rows: Generator<Row>) => T, progress?: OnProgress): T {
  let reading: string | undefined;
  const tables = files.map((name) => ({
    name,
    *rows(): Generator<Row> {
      reading = name;
      yield* tableRows(textPieces(name, progress), LOG_LANDMARKS);
      if (files.length > 1) reading = undefined;
    },
  }));
  try {
    return use(files.length === 1 ? tables[0]!.rows() : joinedRows(tables));
  } catch (error) {
    if (reading === undefined) throw error;
    return onFile(reading, () => {
      throw error;
    });
  }
}
