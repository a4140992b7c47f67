import type { Effort } from './effort.ts';
import type { Found, Search } from './search.ts';

/** One way to begin what is left of the outputs. */
export interface Piece {
  /** What it writes in each example. */
  readonly texts: readonly string[];
  /** Its program, looked for only once the rest of the outputs is known to fall into pieces too. */
  solve(effort: Effort): Found | undefined;
}

/** Each call looks with the effort given, and keeps what earlier calls found. */
export type Solver = (effort: Effort) => Found | undefined;

/** Explains whole texts, in a search of their own. Pieces that have parts are given this, to explain those. */
export type Explainer = (search: Search, texts: readonly string[]) => Solver;

/** Where the pieces are to begin. */
export interface Place {
  readonly search: Search;
  readonly rests: readonly string[];
  /** What has been explained of each output. */
  readonly befores: readonly string[];
  readonly effort: Effort;
  readonly explainer: Explainer;
}

export function allSame(values: readonly unknown[]): boolean {
  return values.every((value) => value === values[0]);
}

export function cheapest<T extends { readonly cost: number }>(options: readonly (T | undefined)[]): T | undefined {
  return options.reduce(
    (best, option) => (option && !(best && best.cost <= option.cost + 1e-9) ? option : best),
    undefined,
  );
}
