/** The constructs that look at the interface: the where-part of a program (2012 paper, section 2.3.1). */
import type { Scene } from '../scene.ts';
import {
  type Construct,
  define,
  defineControl,
  type Program,
  partsOf,
  type Scope,
  type Type,
  type ValueOf,
} from './program.ts';

type Line = ValueOf<'line'>;
type Locator = (scope: Scope, first: Line, second: Line) => number;

const locators = new Map<Construct, Locator>();

function lineOf({ scene: { layout }, target }: Scope, line: Line, axis: 'row' | 'column'): number {
  return typeof line === 'number'
    ? layout.places[target]![axis] + line
    : (layout.places[layout.find(line)]?.[axis] ?? -1);
}

function textIn(scene: Scene, field: number): string | undefined {
  return scene.isFilled(field) ? scene.value(field) : undefined;
}

/** A construct whose value is what a field holds. */
function place(name: string, inputs: readonly Type[], locate: Locator): Construct {
  const construct = defineControl(name, inputs, 'text', '', (args, scope) =>
    textIn(scope.scene, locate(scope, args[0]?.value as Line, args[1]?.value as Line)),
  );
  locators.set(construct, locate);
  return construct;
}

const cell: Locator = (scope, row, column) =>
  scope.scene.layout.at(lineOf(scope, row, 'row'), lineOf(scope, column, 'column'));

/** The lowest filled field of a column, or one further up: where work down a page has got to. */
const lowest: Locator = (scope, column, back) => {
  const { scene } = scope;
  const fields = scene.layout.columns[lineOf(scope, column, 'column')] ?? [];
  for (let i = fields.length - 1, skip = back as number; i >= 0; i--)
    if (scene.isFilled(fields[i]!) && skip-- === 0) return fields[i]!;
  return -1;
};

export const FIELD: Construct = place('FIELD', ['text'], ({ scene }, id) => scene.layout.find(id as string));
export const CELL: Construct = place('CELL', ['line', 'line'], cell);
export const LOWEST: Construct = place('LOWEST', ['line', 'number'], lowest);

export function isPlace({ construct }: Program): boolean {
  return locators.has(construct);
}

/** The field that a place means in a scope, or -1. */
export function locate({ construct, args }: Program, scope: Scope): number {
  return locators.get(construct)!(scope, args[0]?.value as Line, args[1]?.value as Line);
}

/** The places that a program reads. */
export function placesIn(program: Program): Program[] {
  return partsOf(program).filter(isPlace);
}

/** The fields of a block of rows and columns, in reading order, apart from the one being written. */
export function blockOf(args: readonly Program[], scope: Scope): number[] {
  const [top, left, bottom, right] = args.map(({ value }, i) =>
    value === '' ? 0 : lineOf(scope, value as Line, i % 2 ? 'column' : 'row'),
  );
  const { layout } = scope.scene;
  const line = top === bottom ? layout.rows[top!] : layout.columns[left!];
  return (line ?? []).filter((field) => {
    const { row, column } = layout.places[field]!;
    return row >= top! && row <= bottom! && column >= left! && column <= right! && field !== scope.target;
  });
}

/** The numbers in a stretch of one row or column. Empty fields are left out. `""` is the first row or column. */
export const RANGE: Construct = defineControl(
  'RANGE',
  ['line', 'line', 'line', 'line'],
  'numbers',
  '',
  (args, scope) => {
    const { scene } = scope;
    const numbers = blockOf(args, scope).flatMap((field) =>
      scene.isFilled(field) ? scene.reader.read(scene.value(field)).numbers : [],
    );
    return numbers.length > 0 ? numbers : undefined;
  },
);

export const HERE: Construct = define('HERE', [], 'text', 'the box', ({ scene, target }) => scene.state[target]!.id, {
  topDown: true,
  isFinal: true,
});
export const ROW: Construct = define(
  'ROW',
  [],
  'number',
  "the box's row",
  ({ scene, target }) => scene.layout.places[target]!.row + 1,
  { topDown: true, isFinal: true },
);
export const COLUMN: Construct = define(
  'COLUMN',
  [],
  'number',
  "the box's column",
  ({ scene, target }) => scene.layout.places[target]!.column + 1,
  { topDown: true, isFinal: true },
);

export const PICKED: Construct = define('PICKED', [], 'terms', 'the chosen term', ({ item }) => item && [item.term], {
  topDown: true,
});
export const PICKED_TEXT: Construct = define(
  'PICKEDTEXT',
  [],
  'text',
  'the chosen term',
  ({ scene, item }) => item && scene.value(item.field).slice(item.term.start, item.term.end),
  { topDown: true },
);
export const BESIDE: Construct = define('BESIDE', [], 'terms', 'its side', ({ item }) => item?.own, { topDown: true });
export const OPPOSITE: Construct = define('OPPOSITE', [], 'terms', 'the other side', ({ item }) => item?.others, {
  topDown: true,
});

export const PLACES: readonly Construct[] = [
  FIELD,
  CELL,
  LOWEST,
  RANGE,
  HERE,
  ROW,
  COLUMN,
  PICKED,
  PICKED_TEXT,
  BESIDE,
  OPPOSITE,
];
