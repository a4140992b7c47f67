import { appendTo } from '../../base/counting.ts';
import { type State, sameValues } from '../../perception/state.ts';
import type { Example } from '../learner.ts';

/** The correct examples by their states, so that a step that was shown is known there, whatever the rules say. */
export class Recall {
  readonly #examples: readonly Example[];
  readonly #positions = new Map<number, number[]>();
  #indexed = 0;

  /** `examples` may go on growing. */
  constructor(examples: readonly Example[]) {
    this.#examples = examples;
  }

  /** The positions of the correct examples in this very state. */
  in(state: State): number[] {
    for (; this.#indexed < this.#examples.length; this.#indexed++) {
      const example = this.#examples[this.#indexed]!;
      if (example.correct) appendTo(this.#positions, hashOf(example.state), this.#indexed);
    }
    return (this.#positions.get(hashOf(state)) ?? []).filter((at) => sameValues(this.#examples[at]!.state, state));
  }
}

function hashOf(state: State): number {
  let hash = 0;
  for (const { value } of state) {
    for (let i = 0; i < value.length; i++) hash = Math.imul(hash, 31) + value.charCodeAt(i);
    hash = (Math.imul(hash, 33) + 1) | 0;
  }
  return hash;
}
