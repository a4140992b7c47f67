import type { Facts } from '../../skills/learner.ts';

/** A user's own domain: an interface, and problems worked by hand. Plain JSON, so that a saved student can hold it. */
export interface Worksheet {
  readonly title?: string;
  /** What a class is told above each problem. */
  readonly instructions?: string;
  readonly fields: readonly WorksheetField[];
  readonly problems: readonly WorkedProblem[];
  readonly facts?: readonly Facts[];
}

export interface WorksheetField {
  readonly name: string;
  /** The problem fills a `given` field and the student an `input`. A `label` always shows its `text`. */
  readonly kind: 'given' | 'input' | 'label';
  readonly text?: string;
  /** Counted from 1. A field without them stands to the right of the one before it. */
  readonly row?: number;
  readonly column?: number;
  readonly choices?: readonly string[];
  /** How to fill it, in the author's words. */
  readonly hint?: string;
  /** How its value is worked out, as in a spreadsheet. The student then learns only where and when. */
  readonly formula?: string;
}

/** Values by field name. */
export type FieldValues = Readonly<Record<string, string>>;

export interface WorkedProblem {
  /** The author's name for this kind of problem. The student is not told it. */
  readonly type?: string;
  readonly given: FieldValues;
  /** Groups in order; the steps of a group in any order. `done` follows the last. */
  readonly steps: readonly (readonly WorkedStep[])[];
}

export interface WorkedStep {
  readonly field: string;
  readonly value: string;
  readonly skill?: string;
  /** The foci: the fields that the step is worked out from. */
  readonly from?: readonly string[];
  /** The author has looked again, and the value is right even if it breaks a rule. */
  readonly confirmed?: boolean;
}

/** Each field's cell, counted from 1. */
export function cellsOf(fields: readonly WorksheetField[]): { row: number; column: number }[] {
  let last = { row: 1, column: 0 };
  return fields.map(({ row = last.row, column = row === last.row ? last.column + 1 : 1 }) => {
    last = { row, column };
    return last;
  });
}

/** The field that a user means by `name`, whatever its letter case. */
export function findField<T extends Pick<WorksheetField, 'name'>>(fields: readonly T[], name: string): T | undefined {
  const lower = name.toLowerCase();
  return fields.find((field) => field.name === name) ?? fields.find((field) => field.name.toLowerCase() === lower);
}
