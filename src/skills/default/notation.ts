import { distinct } from '../../base/counting.ts';
import { induceSyntax, schoolSyntax } from '../../grammar/induction/induce.ts';
import { BLANK, type Syntax } from '../../grammar/induction/syntax.ts';
import { learnNotation } from '../../grammar/learn.ts';
import { textOf } from '../../grammar/marks.ts';
import type { Notation } from '../../grammar/notation.ts';
import { Reader } from '../../perception/reading.ts';
import { induceHabits } from '../../perception/spelling.ts';
import type { Facts, PriorKnowledge } from '../learner.ts';
import type { Perception } from './scene.ts';

/** Of the strings in one kind of field, so many are kept, and so many that differ only in their digits. */
const [MOST_STRINGS, MOST_ALIKE] = [80, 12];
/** The notation is induced again once the strings have grown by this factor, or show a new mark. */
const GROWTH = 1.3;
const HABIT_STRINGS = 60;

/** Collects the strings that a student meets, and keeps its reader up to date with them. */
export class NotationLearner implements Perception {
  reader: Reader;
  readonly facts: readonly Facts[];
  readonly #prior: PriorKnowledge;
  #lessons: Notation | undefined;
  readonly #learns: boolean;
  readonly #strings = new Map<string, Set<string>>();
  readonly #shapes = new Map<string, number>();
  readonly #marks = new Set<string>();
  #count = 0;
  #induced = { count: 0, marks: 0 };

  constructor(prior: PriorKnowledge, restored?: Syntax) {
    const { curriculum, facts = [], without = [] } = prior;
    this.#prior = prior;
    this.facts = facts;
    this.#learns = !without.includes('grammar');
    this.reader = new Reader(restored ?? this.#base);
    for (const { name, examples } of curriculum)
      for (const example of examples) this.meet(`\0${name}`, textOf(example));
  }

  get #base(): Syntax {
    if (!this.#learns) return { ...BLANK, decimalMark: '.', signs: ['-'] };
    return this.#prior.without?.includes('schooling') ? BLANK : schoolSyntax();
  }

  /** The grammar of the student's lessons, if it had any. */
  get lessons(): Notation | undefined {
    const { curriculum, seed } = this.#prior;
    this.#lessons ??= curriculum.length > 0 && this.#learns ? learnNotation(curriculum, seed) : undefined;
    return this.#lessons;
  }

  meet(stem: string, text: string): void {
    const own = this.#strings.get(stem) ?? this.#strings.set(stem, new Set()).get(stem)!;
    const isPlain = /^\d{0,3}$/.test(text);
    if (own.size >= (isPlain ? 1 : MOST_STRINGS) || own.has(text) || text === '') return;
    const shape = stem + text.replace(/\d+/g, '0');
    const alike = this.#shapes.get(shape) ?? 0;
    if (alike >= MOST_ALIKE && !isPlain) return;
    this.#shapes.set(shape, alike + 1);
    own.add(text);
    if (isPlain) return;
    this.#count++;
    for (const mark of text.match(/(?<=\d)[.,]\d+|[^\p{L}\d]/gu) ?? []) this.#marks.add(mark.replace(/\d/g, '0'));
  }

  /** Returns whether the notation has changed. */
  update(): boolean {
    const { count, marks } = this.#induced;
    if (!this.#learns || (this.#count <= GROWTH * count && this.#marks.size === marks)) return false;
    this.#induced = { count: this.#count, marks: this.#marks.size };
    const syntax = this.#induce();
    if (JSON.stringify(syntax) === JSON.stringify(this.reader.syntax)) return false;
    this.reader = new Reader(syntax);
    return true;
  }

  #induce(): Syntax {
    const fields = [...this.#strings.values()].map((strings) => [...strings]);
    const plain = induceSyntax(fields, this.#base);
    const habits = induceHabits(
      distinct(fields.flatMap((strings) => strings.slice(-HABIT_STRINGS / fields.length - 4))),
      new Reader(plain),
    );
    return { ...plain, usage: { ...plain.usage, habits } };
  }
}
