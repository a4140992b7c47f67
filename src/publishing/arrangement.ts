import type { Field, State } from '../perception/state.ts';
import { LOOKS, type Sign } from './looks.ts';
import { fieldName } from './names.ts';

/** A field's place on the page. */
export interface Cell {
  readonly field: Field;
  readonly name: string;
  readonly row: number;
  readonly column: number;
  readonly span: number;
  /** The name is printed, since nothing else on the page says what the field is for. */
  readonly captioned: boolean;
  readonly style?: string;
}

interface Arrangement {
  /** In reading order. */
  readonly cells: readonly Cell[];
  readonly signs: readonly Sign[];
  /** The least width of a field, in characters. */
  readonly width: number;
  /** How many blank rows, all alike, are left out at the end. */
  readonly folded: number;
}

/** Fields without a box are set this many to a row, below the rest. */
const LOOSE_PER_ROW = 4;

/** Turns boxes into rows and columns. A row stays in view if `wanted` says so of one of its fields. */
export function arrange(domain: string, state: State, wanted: (id: string) => boolean): Arrangement {
  const look = LOOKS.get(domain);
  const ranked = (axis: 'x' | 'y'): number[] =>
    [...new Set(state.flatMap(({ box }) => box?.[axis] ?? []))].sort((a, b) => a - b);
  const [xs, ys] = [ranked('x'), ranked('y')];
  const taken = new Set<string>();
  let loose = 0;
  const placed = state.map((field) => {
    const { box } = field;
    if (!box || taken.has(`${box.x} ${box.y}`)) {
      return { field, row: ys.length + Math.floor(loose / LOOSE_PER_ROW), column: loose++ % LOOSE_PER_ROW, span: 1 };
    }
    taken.add(`${box.x} ${box.y}`);
    const place = { row: ys.indexOf(box.y), column: xs.indexOf(box.x) };
    const span = Math.max(1, xs.filter((x) => x >= box.x && x < box.x + box.width).length);
    return { field, span, ...(look?.move?.(place.row, place.column) ?? place) };
  });
  placed.sort((a, b) => a.row - b.row || a.column - b.column);

  const labels = new Set(placed.filter(({ field }) => field.type === 'Label').map((at) => `${at.row} ${at.column}`));
  const hidden = spareRows(placed, wanted);
  const cells = placed
    .filter(({ row }) => !hidden.has(row))
    .map((cell): Cell => {
      const { field, row, column } = cell;
      const labelled = labels.has(`${row} ${column - 1}`) || labels.has(`${row - 1} ${column}`);
      return {
        ...cell,
        row: row - [...hidden].filter((other) => other < row).length,
        name: (field.type === 'Button' && !field.locked && field.value) || fieldName(domain, field.id),
        captioned: !look && !labelled && field.type !== 'Label' && field.type !== 'Button',
        style: look?.fields.find(([pattern]) => pattern.test(field.id))?.[2],
      };
    });
  const width = look?.width ?? Math.max(5, Math.min(14, Math.floor(48 / Math.max(xs.length, 1))));
  return { cells, signs: look?.signs(cells) ?? [], width, folded: hidden.size };
}

/** The blank rows that repeat a blank row above them, where there are enough to be in the way. */
function spareRows(cells: readonly Pick<Cell, 'field' | 'row'>[], wanted: (id: string) => boolean): Set<number> {
  const rows: Field[][] = [];
  for (const { field, row } of cells) rows[row] = [...(rows[row] ?? []), field];
  const kind = (fields: readonly Field[] = []): string => fields.map(({ id }) => id.replace(/\d+/g, '')).join();
  const blank = (fields: readonly Field[] = []): boolean => fields.every(({ value }) => !value);
  const spare = rows.flatMap((fields, row) =>
    blank(fields) &&
    blank(rows[row - 1]) &&
    kind(fields) === kind(rows[row - 1]) &&
    !fields.some(({ id }) => wanted(id))
      ? [row]
      : [],
  );
  return new Set(spare.length > 2 ? spare : []);
}
