import type { Box, State } from './state.ts';

/** Where a field sits. Keys name a row or column across states; ranks count them within one. */
export interface Place {
  readonly id: string;
  /** The id without its numbers, but for those of a table that holds it, as in `table2.R1C0`. Fields that share one are likely to play the same part. */
  readonly stem: string;
  readonly row: number;
  readonly column: number;
  readonly rowKey: string;
  readonly columnKey: string;
}

/** The table of a state's fields. Fields are named by their position in the state. */
export class Layout {
  readonly places: readonly Place[];
  /** The fields of each row from left to right, and of each column from top to bottom. */
  readonly rows: readonly (readonly number[])[];
  readonly columns: readonly (readonly number[])[];
  readonly #byId = new Map<string, number>();
  readonly #cells = new Map<number, number>();
  readonly #around: (readonly number[] | undefined)[] = [];
  readonly #repeats: (boolean | undefined)[] = [];
  readonly #state: State;

  constructor(state: State) {
    const boxed = state.filter(({ box }) => box).length * 2 > state.length;
    const [rowOf, columnOf] = boxed ? linesFromBoxes(state) : linesFromNames(state);
    const rows: number[][] = [];
    const columns: number[][] = [];
    this.#state = state;
    this.places = state.map(({ id }, field) => {
      const [row, column] = [rowOf[field]!, columnOf[field]!];
      rows[row.rank] ??= [];
      columns[column.rank] ??= [];
      rows[row.rank]!.push(field);
      columns[column.rank]!.push(field);
      this.#byId.set(id, field);
      const cell = row.rank * state.length + column.rank;
      if (!this.#cells.has(cell)) this.#cells.set(cell, field);
      const stem = id.replace(/\d+(?![^.]*\.\p{L})/gu, '#');
      return { id, stem, row: row.rank, column: column.rank, rowKey: row.key, columnKey: column.key };
    });
    this.rows = rows.map((row) => row.sort((a, b) => this.places[a]!.column - this.places[b]!.column));
    this.columns = columns.map((column) => column.sort((a, b) => this.places[a]!.row - this.places[b]!.row));
  }

  /** The field with this id, or -1. */
  find(id: string): number {
    return this.#byId.get(id) ?? -1;
  }

  /** The field in this cell, or -1. */
  at(row: number, column: number): number {
    if (row < 0 || column < 0 || column >= this.columns.length) return -1;
    return this.#cells.get(row * this.places.length + column) ?? -1;
  }

  /** Rows count for more than columns, since a line of work runs along a row. */
  distance(from: number, to: number): number {
    const a = this.places[from]!;
    const b = this.places[to]!;
    return Math.abs(a.row - b.row) + Math.abs(a.column - b.column) / 2;
  }

  /** The other fields, nearest first. */
  around(field: number): readonly number[] {
    this.#around[field] ??= [...this.places.keys()]
      .filter((other) => other !== field)
      .sort((a, b) => this.distance(field, a) - this.distance(field, b));
    return this.#around[field];
  }

  /** Whether a field's column repeats one kind of field down the page. */
  repeats(field: number): boolean {
    const { column } = this.places[field]!;
    this.#repeats[column] ??=
      new Set(this.columns[column]!.map((other) => this.places[other]!.stem)).size <= this.columns[column]!.length - 2;
    return this.#repeats[column];
  }

  fits(state: State): boolean {
    const own = this.#state;
    return (
      own.length === state.length && state.every(({ id, box }, i) => id === own[i]!.id && sameBox(box, own[i]!.box))
    );
  }
}

const RECENT_LAYOUTS = 64;
const recent: Layout[] = [];

/** States of one interface share one layout, so that what is worked out for it can be kept. */
export function layoutOf(state: State): Layout {
  const at = recent.findIndex((layout) => layout.fits(state));
  if (at === 0) return recent[0]!;
  recent.unshift(at < 0 ? new Layout(state) : recent.splice(at, 1)[0]!);
  recent.length = Math.min(recent.length, RECENT_LAYOUTS);
  return recent[0]!;
}

interface Line {
  readonly rank: number;
  readonly key: string;
}

function sameBox(a: Box | undefined, b: Box | undefined): boolean {
  return a === b || (a?.x === b?.x && a?.y === b?.y && a?.width === b?.width && a?.height === b?.height);
}

function linesFromBoxes(state: State): [Line[], Line[]] {
  // A field without a box gets a line of its own, after the others.
  const along = (start: 'x' | 'y', size: 'width' | 'height'): Line[] => {
    const spans = state.map(({ box }, field) => ({ field, from: box?.[start] ?? Infinity, size: box?.[size] ?? 0 }));
    const lines: Line[] = [];
    let first: (typeof spans)[number] | undefined;
    let line: Line = { rank: -1, key: '' };
    for (const span of spans.sort((a, b) => (a.from === b.from ? a.field - b.field : a.from - b.from))) {
      // Hand-placed fields are a few pixels out of line.
      if (!first || !(span.from - first.from <= Math.min(span.size, first.size) / 2)) {
        first = span;
        line = { rank: line.rank + 1, key: Number.isFinite(span.from) ? String(span.from) : state[span.field]!.id };
      }
      lines[span.field] = line;
    }
    return lines;
  };
  return [along('y', 'height'), along('x', 'width')];
}

/** `left3` is in row 3 of the column `left`, and `R1C0` in row 1 of `RC0`. Names without a number share a row. */
function linesFromNames(state: State): [Line[], Line[]] {
  const cells = state.map(({ id }) => {
    const [, before, row, between, column] = id.match(/^(.*?)(\d{1,9})(?:(\D+)(\d{1,9}))?\D*$/s) ?? [];
    if (row === undefined) return { row: -1, family: id, column: 0 };
    const family = column === undefined ? id.replace(/\d+(?=\D*$)/, '#') : `${before}#${between}`;
    return { row: Number(row), family, column: Number(column ?? 0) };
  });
  const families = new Map([...new Set(cells.map(({ family }) => family))].map((family, rank) => [family, rank]));
  const ranked = (orders: number[], keys: string[]): Line[] => {
    const ranks = new Map([...new Set(orders)].sort((a, b) => a - b).map((order, rank) => [order, rank]));
    return orders.map((order, field) => ({ rank: ranks.get(order)!, key: keys[field]! }));
  };
  return [
    ranked(
      cells.map(({ row }) => row),
      cells.map(({ row }) => String(row)),
    ),
    ranked(
      cells.map(({ family, column }) => families.get(family)! * 1e9 + column),
      cells.map(({ family, column }) => `${family}${column || ''}`),
    ),
  ];
}
