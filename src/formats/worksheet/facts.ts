import { InputError } from '../../base/errors.ts';
import type { Facts } from '../../skills/learner.ts';
import { inUsualCharacters } from '../plain-text.ts';
import { refuseLostValues } from '../spreadsheet/damage.ts';
import { withoutExponents } from '../spreadsheet/exponents.ts';
import { parseTable } from '../table.ts';

/** A table of facts, with a header that names its columns. */
export function parseFacts(name: string, text: string): Facts {
  const table = withoutExponents(parseTable(inUsualCharacters(text)));
  refuseLostValues(table);
  return { name, columns: table.header.cells, rows: table.rows.map(({ cells }) => cells) };
}

export function checkFacts(tables: Facts[]): Facts[] {
  const names = new Set<string>();
  for (const { name, columns, rows } of tables) {
    if (names.has(name)) throw new InputError(`two tables of facts are called "${name}"`);
    names.add(name);
    const uneven = rows.findIndex(({ length }) => length !== columns.length);
    if (uneven < 0) continue;
    throw new InputError(
      `the facts "${name}": row ${uneven + 1} needs a cell for each of the ${columns.length} columns`,
    );
  }
  return tables;
}
