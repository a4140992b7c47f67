import type { Layout } from './layout.ts';
import type { WorkingMemory } from './memory.ts';

/** A way to find a field from the one that a step writes in (2012 paper, section 2.3.1). */
export interface FieldPath {
  /** Equal keys mean equal paths. */
  readonly key: string;
  readonly description: string;
  /** The field found, or -1. */
  find(memory: WorkingMemory, target: number): number;
}

/** The paths that lead from `target` to `field`, from the most specific to the most general. */
export function fieldPaths(memory: WorkingMemory, target: number, field: number): readonly FieldPath[] {
  const { layout } = memory;
  const fixed = layoutPaths(layout, target, field);
  if (!memory.isFilled(field)) return fixed;
  const { column, columnKey, stem } = layout.places[field]!;
  const below = layout.columns[column]!.slice(layout.columns[column]!.indexOf(field) + 1).filter((other) =>
    memory.isFilled(other),
  );
  if (below.length > 1 || layout.columns[column]!.length < 3) return fixed;
  const known = made.get(layout)!;
  const isOwn = column === layout.places[target]!.column;
  const key = `${target} ${field} ${below.length}`;
  if (!known.has(key))
    known.set(key, [
      ...fixed,
      lastFilled(columnKey, stem, below.length),
      ...(isOwn ? [lastFilled(undefined, '', below.length)] : []),
    ]);
  return known.get(key)!;
}

/** Paths are made once for each layout, since learners compare and cache by them. */
const made = new WeakMap<Layout, Map<number | string, readonly FieldPath[]>>();

function layoutPaths(layout: Layout, target: number, field: number): readonly FieldPath[] {
  const known = made.get(layout) ?? made.set(layout, new Map()).get(layout)!;
  const pair = target * layout.places.length + field;
  let paths = known.get(pair);
  if (paths) return paths;
  const from = layout.places[target]!;
  const to = layout.places[field]!;
  const [down, right] = [to.row - from.row, to.column - from.column];
  const name = to.stem.replace(/#/g, '') || to.id;
  paths = [byLayout(`=${to.id}`, to.id, (at) => at.find(to.id))];
  if (layout.at(to.row, to.column) === field) {
    const rows = offset(down, 'row', 'above', 'below');
    const columns = offset(right, 'column', 'to the left', 'to the right');
    paths = [
      ...paths,
      byLayout(`${down},=${to.columnKey}`, `the ${name} ${rows || 'in this row'}`, (at, origin) =>
        at.at(at.places[origin]!.row + down, columnRank(at, to.columnKey)),
      ),
      byLayout(`=${to.rowKey},${right}`, `the ${name} ${columns || 'in this column'}`, (at, origin) =>
        at.at(at.places.find(({ rowKey }) => rowKey === to.rowKey)?.row ?? -1, at.places[origin]!.column + right),
      ),
      byLayout(`${down},${right}`, `the field ${[rows, columns].filter(Boolean).join(' and ')}`, (at, origin) =>
        at.at(at.places[origin]!.row + down, at.places[origin]!.column + right),
      ),
    ];
  }
  known.set(pair, paths);
  return paths;
}

const UNKNOWN = -2;

/** A path that depends on the layout alone, so that its answers can be kept. */
function byLayout(key: string, description: string, locate: (layout: Layout, target: number) => number): FieldPath {
  let last: Layout | undefined;
  let found: number[] = [];
  const find = ({ layout }: WorkingMemory, target: number): number => {
    if (layout !== last) {
      last = layout;
      found = new Array<number>(layout.places.length).fill(UNKNOWN);
    }
    if (found[target] === UNKNOWN) found[target] = locate(layout, target);
    return found[target]!;
  };
  return { key, description, find };
}

/** The lowest filled field of a column, or the one before it: where work down a page has got to. */
function lastFilled(key: string | undefined, stem: string, back: number): FieldPath {
  const which = back ? 'last but one' : 'last';
  let last: Layout | undefined;
  let rank = -1;
  return {
    key: `last${back},${key === undefined ? 0 : `=${key}`}`,
    description: key === undefined ? `the ${which} entry in this column` : `the ${which} ${stem.replace(/#/g, '')}`,
    find(memory, target) {
      const { layout } = memory;
      if (key !== undefined && layout !== last) [last, rank] = [layout, columnRank(layout, key)];
      const column = layout.columns[key === undefined ? layout.places[target]!.column : rank] ?? [];
      for (let i = column.length - 1, skip = back; i >= 0; i--) {
        if (memory.isFilled(column[i]!) && skip-- === 0) return column[i]!;
      }
      return -1;
    },
  };
}

function columnRank(layout: Layout, key: string): number {
  return layout.places.find(({ columnKey }) => columnKey === key)?.column ?? -1;
}

function offset(by: number, unit: string, before: string, after: string): string {
  const count = Math.abs(by);
  return count ? `${count > 1 ? `${count} ${unit}s ` : ''}${by < 0 ? before : after}` : '';
}
