import { InputError } from '../../../base/errors.ts';
import { readDecimal } from '../../../base/numbers.ts';
import { GRAPH_LIMITS } from '../graph.ts';

export type Scalar = string | number | boolean | null;
/** An object literal. It is a map, so that no formula can reach a JavaScript prototype. */
export type Fields = ReadonlyMap<string, Scalar>;
export type Value = Scalar | Fields | readonly (Scalar | Fields)[];

export type FormulaFunction = (...values: Value[]) => Value;

/** Rounding errors of binary arithmetic stay below this share of a number. */
const TOLERANCE = 1e-9;

export function toText(value: Value | undefined): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'number') return String(Number(value.toPrecision(15)));
  if (isList(value)) return value.map(toText).join(',');
  return typeof value === 'object' ? JSON.stringify(Object.fromEntries(value)) : String(value);
}

/** The value as a decimal number, or NaN. */
export function toNumber(value: Value | undefined): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' ? readDecimal(value) : Number.NaN;
}

export function isList(value: Value | undefined): value is readonly (Scalar | Fields)[] {
  return Array.isArray(value);
}

export function isNumeric(value: Value | undefined): boolean {
  return !Number.isNaN(toNumber(value));
}

export function close(a: number, b: number): boolean {
  return a === b || (Number.isFinite(a - b) && Math.abs(a - b) <= TOLERANCE * Math.max(Math.abs(a), Math.abs(b), 1e-3));
}

/** Negative, zero or positive, as numbers where both are numbers and otherwise as text. NaN if only one has a value. */
export function compare(a: Value | undefined, b: Value | undefined): number {
  if ((a ?? null) === null || (b ?? null) === null) return (a ?? null) === (b ?? null) ? 0 : Number.NaN;
  if (isNumeric(a) && isNumeric(b)) return close(toNumber(a), toNumber(b)) ? 0 : toNumber(a) - toNumber(b);
  const [left, right] = [toText(a), toText(b)];
  if (typeof a === 'number' || typeof b === 'number') return Number.NaN;
  return left === right ? 0 : left < right ? -1 : 1;
}

export const RELATIONS: ReadonlyMap<string, (order: number) => boolean> = new Map([
  ['==', (order: number): boolean => order === 0],
  ['!=', (order: number): boolean => order !== 0],
  ['<', (order: number): boolean => order < 0],
  ['<=', (order: number): boolean => order <= 0],
  ['>', (order: number): boolean => order > 0],
  ['>=', (order: number): boolean => order >= 0],
]);

/** Refuses a value that has grown large, since a few doublings would fill the memory. */
export function bounded<T extends Value>(value: T): T {
  if (typeof value === 'number' || toText(value).length <= GRAPH_LIMITS.formulaLength) return value;
  throw new InputError(`a value is over ${GRAPH_LIMITS.formulaLength} characters long`);
}
