import { InputError } from '../../base/errors.ts';
import type { FieldValues, WorkedProblem, WorkedStep, WorksheetField } from '../../domains/worksheet/worksheet.ts';
import { readAnswer } from './notes.ts';

/** A field as a file declares it, with what holds for its step in every problem. */
export interface Column extends WorksheetField {
  readonly skill?: string;
  readonly from?: readonly string[];
  /** Steps that follow each other and share a group have no fixed order. */
  readonly group?: string;
  /** The column holds each problem's type. */
  readonly type?: boolean;
}

/** The column of types is no part of the interface, unless it is given too. */
export function isField({ kind, type }: Column): boolean {
  return !type || kind === 'given';
}

export function fieldsOf(columns: readonly Column[]): WorksheetField[] {
  const [first, second] = columns.filter(({ type }) => type);
  if (second) throw new InputError(`both "${first!.name}" and "${second.name}" give the problem's type. Keep one`);
  return columns.filter(isField).map(({ skill: _skill, from: _from, group: _group, type: _type, ...field }) => field);
}

/** Gives the problem the type that is among its values, and takes that out of them unless it is a field. */
export function withType(
  columns: readonly Column[],
  values: ReadonlyMap<string, string>,
  read: (columns: readonly Column[], values: ReadonlyMap<string, string>) => WorkedProblem,
): WorkedProblem {
  const column = columns.find(({ type }) => type);
  const type = column && values.get(column.name);
  const shown = new Map(values);
  if (column && !isField(column)) shown.delete(column.name);
  return { ...withoutEmptyFoci(columns, read(columns.filter(isField), shown)), ...(type && { type }) };
}

/** A problem with one value for each column, worked in the columns' order. An empty value is no step. */
export function problemInColumnOrder(columns: readonly Column[], values: ReadonlyMap<string, string>): WorkedProblem {
  const steps: WorkedStep[][] = [];
  let open: string | undefined;
  for (const { name, kind, skill, from, group } of columns) {
    const value = values.get(name);
    if (kind !== 'input' || !value) continue;
    if (group === undefined || group !== open) steps.push([]);
    steps.at(-1)!.push({ field: name, ...readAnswer(value), skill, from });
    open = group;
  }
  const stepped = new Set(steps.flat().map(({ field }) => field));
  const given: FieldValues = Object.fromEntries([...values].filter(([name, value]) => value && !stepped.has(name)));
  return { given, steps };
}

/** A focus that is declared for every problem counts only where it is filled by then, as a carry sometimes is. */
function withoutEmptyFoci(columns: readonly Column[], { given, steps }: WorkedProblem): WorkedProblem {
  const empty = new Set(
    columns.filter(({ name, kind }) => kind !== 'label' && !Object.hasOwn(given, name)).map(({ name }) => name),
  );
  return {
    given,
    steps: steps.map((group) => {
      const focused = group.map((step) => ({ ...step, from: step.from?.filter((name) => !empty.has(name)) }));
      for (const { field } of group) empty.delete(field);
      return focused;
    }),
  };
}
