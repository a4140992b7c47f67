import type { Notation } from '../../grammar/notation.ts';
import { WorkingMemory } from '../../perception/memory.ts';
import type { Reader } from '../../perception/reading.ts';
import type { State } from '../../perception/state.ts';
import type { Facts } from '../learner.ts';

/** What a student reads with. It changes as the notation is learned, and every scene follows it. */
export interface Perception {
  reader: Reader;
  readonly facts: readonly Facts[];
  readonly lessons: Notation | undefined;
}

/** Working memory, read under the student's notation. */
export class Scene extends WorkingMemory {
  readonly #student: Perception;
  #decimal: { reader: Reader; isThere: boolean } | undefined;

  constructor(state: State, student: Perception) {
    super(state);
    this.#student = student;
  }

  get reader(): Reader {
    return this.#student.reader;
  }

  get facts(): readonly Facts[] {
    return this.#student.facts;
  }

  get lessons(): Notation | undefined {
    return this.#student.lessons;
  }

  get hasDecimal(): boolean {
    const { reader } = this;
    if (this.#decimal?.reader !== reader) {
      const isThere = this.state.some(
        ({ value }) => value.length > 1 && !reader.read(value).numbers.every(Number.isInteger),
      );
      this.#decimal = { reader, isThere };
    }
    return this.#decimal.isThere;
  }
}
