/** How much a search may do. */
import type { Quota } from './bank.ts';

/** How hard to look, from a glance to the longest search. Each takes some ten times as long as the one before. */
export type Effort = 0 | 1 | 2 | 3;

/** For each effort: the size of the bank, and how many steps may be taken down from the output to meet it. */
export const EFFORTS: readonly (Quota & { readonly steps: number })[] = [
  {
    arithmetic: 120,
    reading: 160,
    lists: 14,
    summaries: 12,
    pairs: 5,
    terms: 130,
    cost: 14,
    steps: 250,
    isGlance: true,
  },
  { arithmetic: 5000, reading: 900, lists: 200, summaries: 200, pairs: 150, terms: 700, cost: 22, steps: 4000 },
  {
    arithmetic: 25_000,
    reading: 4000,
    lists: 1500,
    summaries: 2000,
    pairs: 1600,
    terms: 3000,
    cost: 30,
    steps: 80_000,
  },
  {
    arithmetic: 140_000,
    reading: 8000,
    lists: 4000,
    summaries: 5000,
    pairs: 7000,
    terms: 4000,
    cost: 36,
    steps: 1_000_000,
  },
];

/** The search for a part of a piece has many examples and a large bank, so it stays one effort behind. */
export function partEffort(effort: Effort): Effort {
  return effort > 1 ? ((effort - 1) as Effort) : effort;
}

/** A part of a program reads little that is new, though it may calculate much. */
export function partQuota(effort: Effort): Quota {
  const whole = EFFORTS[effort]!;
  return effort === 0
    ? whole
    : { ...whole, arithmetic: whole.arithmetic / 3, reading: 250, lists: 50, summaries: 40, pairs: 60, terms: 200 };
}

/** For each effort, the work after which a search gives up, and as much again for the parts of its pieces. */
const LIMITS: readonly number[] = [40_000, 400_000, 1_100_000, 3_000_000];
/** A piece may be a wrong cut, so its parts get only this share. */
const PART_SHARE = 0.6;

/** What one search has left. The work on the parts of its pieces is counted apart, so that it never starves a plain piece. */
export class Budget {
  #whole = Infinity;
  #parts = 0;
  /** For the parts of the piece in hand. */
  #piece = Infinity;

  begin(effort: Effort): void {
    this.#whole = this.#parts = LIMITS[effort]!;
  }

  beginPiece(effort: Effort): void {
    this.#piece = Math.min(this.#parts, PART_SHARE * LIMITS[effort]!);
  }

  spend(work: number, isPart: boolean): void {
    this.#piece -= work;
    if (isPart) this.#parts -= work;
    else this.#whole -= work;
  }

  isSpent(isPart: boolean): boolean {
    return (isPart ? this.#piece : this.#whole) < 0;
  }
}
