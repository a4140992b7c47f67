import type { Reader } from '../../../perception/reading.ts';
import type { Language } from '../language/language.ts';
import { readsLoop } from '../language/loops.ts';
import type { Program, Scope } from '../language/program.ts';
import { Bank, type Priced } from './bank.ts';
import { Budget, EFFORTS, type Effort, partQuota } from './effort.ts';

/** What all of one student's searches share. */
export interface Means {
  readonly language: Language;
  /** The ways of searching that the student lacks, for measuring what each is worth. */
  readonly without: readonly string[];
  /** Values worked out so far. Searches are bounded by this count, never by the clock. */
  work: number;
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
  #budget = new Budget();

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
    return this.#budget.isSpent(this.depth > 0);
  }

  /** Begins to count the work of one effort. */
  allow(effort: Effort): void {
    if (this.depth === 0) this.#budget.begin(effort);
  }

  /** The same for the parts of one piece. */
  allowPiece(effort: Effort): void {
    if (this.depth === 0) this.#budget.beginPiece(effort);
  }

  charge(work: number): void {
    this.means.work += work;
    this.#budget.spend(work, this.depth > 0);
  }

  bank(effort: Effort): Bank {
    if (!this.#banks[effort]) {
      const quota = this.depth > 0 ? partQuota(effort) : EFFORTS[effort]!;
      this.#banks[effort] = new Bank(this.scopes, this.#seeds, this.means.language, quota);
      // All pieces share the whole's bank, so the first that asks for it is not charged.
      if (this.depth === 0) this.means.work += this.#banks[effort].work;
      else this.charge(this.#banks[effort].work);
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
    inner.#budget = this.#budget;
    return inner;
  }

  can(method: string): boolean {
    return !this.means.without.includes(method);
  }
}
