import type { Reader } from '../../../perception/reading.ts';
import type { Language } from '../language/language.ts';
import { readsLoop } from '../language/loops.ts';
import type { Program, Scope } from '../language/program.ts';
import { Bank, type Priced, type Quota } from './bank.ts';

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
const INNER = { reading: 250, lists: 50, summaries: 40, pairs: 60, terms: 200 };

/** For each effort, the work after which one search gives up. */
const LIMITS: readonly number[] = [40_000, 400_000, 1_100_000, 3_000_000];
const PART_SHARE = 0.6;

/** What all of one student's searches share. */
export interface Means {
  readonly language: Language;
  /** The ways of searching that the student lacks, for measuring what each is worth. */
  readonly without: readonly string[];
  /** Values worked out so far. Searches are bounded by this count, never by the clock. */
  work: number;
  /** The count at which the search in hand gives up. */
  limit: number;
}

/** A program that was found, with others that do as well on these examples. */
export interface Found extends Priced {
  readonly rivals?: readonly Priced[];
}

/** What a part of a program costs once it has proved itself elsewhere. */
export const KNOWN_BITS = 5;

/** Inside a loop, what lies outside it is less likely to be read. */
const OUTER_BITS = 2;

/** The scopes of some examples, and the banks of what can be worked out in them. */
export class Search {
  readonly scopes: readonly Scope[];
  readonly means: Means;
  /** How many loops or choices it is inside. */
  readonly depth: number;
  #seeds: readonly Priced[];
  #banks: (Bank | undefined)[] = [];
  #parts = { limit: Infinity, left: 0, spent: 0 };

  constructor(scopes: readonly Scope[], seeds: readonly Priced[], means: Means, depth = 0) {
    this.scopes = scopes;
    this.#seeds = seeds;
    this.means = means;
    this.depth = depth;
  }

  get reader(): Reader {
    return this.scopes[0]!.scene.reader;
  }

  get isSpent(): boolean {
    return this.means.work > (this.depth === 0 ? this.means.limit : this.#parts.limit);
  }

  /** Begins to count the work of one effort. */
  allow(effort: Effort): void {
    if (this.depth > 0) return;
    this.means.limit = this.means.work + LIMITS[effort]!;
    this.#parts.left = LIMITS[effort]!;
  }

  /** The searches for a piece's parts are counted apart, and get only a share, since the piece may be a wrong cut. */
  solving<T>(effort: Effort, solve: () => T): T {
    if (this.depth > 0) return solve();
    const [parts, { means }] = [this.#parts, this];
    [parts.limit, parts.spent] = [means.work + Math.min(parts.left, PART_SHARE * LIMITS[effort]!), 0];
    const result = solve();
    parts.left -= parts.spent;
    means.limit += parts.spent;
    return result;
  }

  /** Counts work, as a part's if this is the search for one. */
  charge(work: number): void {
    this.means.work += work;
    if (this.depth > 0) this.#parts.spent += work;
  }

  bank(effort: Effort): Bank {
    if (!this.#banks[effort]) {
      this.#banks[effort] = new Bank(
        this.scopes,
        this.#seeds,
        this.means.language,
        this.depth > 0 && effort > 0
          ? { ...EFFORTS[effort]!, ...INNER, arithmetic: EFFORTS[effort]!.arithmetic / 3 }
          : EFFORTS[effort]!,
      );
      const { work } = this.#banks[effort];
      this.charge(work);
      // All pieces share this bank, so the first that asks for it is not charged.
      if (this.depth === 0) {
        this.means.limit += work;
        this.#parts.limit += work;
      }
    }
    return this.#banks[effort];
  }

  /** Makes programs cheap for the rest of the output. The large banks are too dear to make again. */
  adopt(programs: readonly Program[]): void {
    this.#seeds = [...this.#seeds, ...programs.map((program) => ({ program, cost: KNOWN_BITS }))];
    this.#banks.fill(undefined, 0, 2);
  }

  /** A search for a part of the program, in other scopes and with more to start from. */
  within(scopes: readonly Scope[], seeds: readonly Priced[] = []): Search {
    // An inner loop hides the element of the outer one.
    const outer = this.#seeds
      .filter(({ program }) => !readsLoop(program))
      .map(({ program, cost }) => ({ program, cost: cost + OUTER_BITS }));
    return this.#inner(scopes, seeds.length > 0 ? [...seeds, ...outer] : this.#seeds);
  }

  /** A search for a part of the program in the same scopes, which shares their banks. */
  deeper(): Search {
    const inner = this.#inner(this.scopes, this.#seeds);
    inner.#banks = this.#banks;
    return inner;
  }

  #inner(scopes: readonly Scope[], seeds: readonly Priced[]): Search {
    const inner = new Search(scopes, seeds, this.means, this.depth + 1);
    inner.#parts = this.#parts;
    return inner;
  }

  can(method: string): boolean {
    return !this.means.without.includes(method);
  }
}
