import type { Example } from '../learner.ts';
import { History, type Visit } from './history.ts';
import { givenFor } from './how/given.ts';
import type { NotationLearner } from './notation.ts';
import type { Belief } from './propose.ts';
import type { Rule } from './rule.ts';
import { RuleBook } from './rule-book.ts';
import type { Knowledge } from './saved.ts';
import type { Scene } from './scene.ts';
import type { Means } from './search/search.ts';

/** What the rules say in a scene: each by itself, and once weighed. */
export interface View {
  readonly scene: Scene;
  readonly suggested: readonly Belief[];
  readonly steps: readonly Belief[];
}

/** A step that was doubted more than this is not worth checking against what happens. */
const WORTH_CHECKING = 0.2;
/** Novelty follows about so many recent steps, and never falls below the least. */
const [NOVELTY_MEMORY, LEAST_NOVELTY] = [8, 0.05];

/** Learning by tutoring (2012 paper, Table 1): passes each example on to the notation and the rules. */
export class Training implements Knowledge {
  novelty = 1;
  readonly history = new History();
  readonly #notation: NotationLearner;
  readonly #book: RuleBook;
  readonly #means: Means;
  /** Suggestions that wait to be checked against what happens in the rest of their problem. */
  #pending: { belief: Belief; visit: Visit }[] = [];

  constructor(notation: NotationLearner, means: Means) {
    this.#notation = notation;
    this.#means = means;
    this.#book = new RuleBook(this.history, means);
  }

  get syntax(): Knowledge['syntax'] {
    return this.#notation.reader.syntax;
  }

  get rules(): readonly Rule[] {
    return this.#book.rules;
  }

  get exceptions(): Knowledge['exceptions'] {
    return this.#book.exceptions();
  }

  /** Begins a visit to a new state. */
  arrive({ scene, suggested, steps }: View): void {
    const before = this.history.current?.scene.state;
    for (const [i, { type, value }] of scene.state.entries())
      if (value !== '' && value !== before?.[i]?.value && type !== 'Button' && type !== 'Label')
        this.#notation.meet(scene.layout.places[i]!.stem, value);
    this.history.arrive(
      scene,
      steps.map(({ scope, output, certainty }) => ({ target: scope.target, output, certainty })),
    );
    for (const belief of suggested)
      if (belief.certainty > WORTH_CHECKING) this.#pending.push({ belief, visit: this.history.current! });
  }

  learn(example: Example): void {
    const book = this.#book;
    const hadFreeOrder = this.history.hasFreeOrder;
    const step = this.history.record(example);
    const { scene, target, output } = step;
    if (this.history.hasFreeOrder && !hadFreeOrder) book.freeOrders();
    if (example.correct) {
      if (!scene.isButton(target)) this.#notation.meet(scene.layout.places[target]!.stem, output);
      if (book.needsRevising(step) && this.#notation.update()) book.reread();
      const isNew = book.needsRevising(step);
      this.novelty += ((isNew ? 1 : LEAST_NOVELTY) - this.novelty) / NOVELTY_MEMORY;
      book.accept(step, givenFor(step, this.#means), isNew);
    }
    const blamed = new Set<Rule>();
    this.#pending = this.#pending.filter(({ belief, visit }) => !book.blame(belief, visit, blamed));
    if (blamed.size > 0) book.refit(blamed);
  }
}
