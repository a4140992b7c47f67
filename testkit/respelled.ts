import { algebra } from '../src/domains/algebra/domain.ts';
import type { LessonExample } from '../src/grammar/notation.ts';
import type { Action, Field } from '../src/perception/state.ts';
import type { Domain, Step } from '../src/tutoring/tutor.ts';

/** Each sign or verb of the tutor, and what stands for it. */
export type Respelling = Readonly<Record<string, string>>;

const RESPELLING: Respelling = {
  '+': '&',
  '(': '[',
  ')': ']',
  add: 'raise',
  subtract: 'lower',
  multiply: 'stretch',
  divide: 'shrink',
  distribute: 'open',
  combine: 'gather',
};

/**
 * The equation tutor in another notation, with its curriculum respelled and no skill labels. It shows that a student
 * has no algebra built in. Problems may be given in either notation; entries only in the new one.
 */
export function respelledAlgebra(respelling: Respelling = RESPELLING): Domain {
  const outward = translator(Object.entries(respelling));
  const inward = translator(Object.entries(respelling).map(([ours, theirs]) => [theirs, ours]));
  const shown = new WeakMap<Field, Field>();
  const field = (inner: Field): Field => {
    if (!shown.has(inner)) shown.set(inner, inner.value ? { ...inner, value: outward(inner.value) } : inner);
    return shown.get(inner)!;
  };
  const translated = (action: Action, translate: (text: string) => string): Action =>
    action.selection === 'done' ? action : { ...action, input: translate(action.input) };
  const wrap = (step: Step): Step => {
    const demonstrations = step
      .demonstrations()
      .map(({ action, foci }) => ({ action: translated(action, outward), foci }));
    return {
      state: step.state.map(field),
      demonstrations: () => demonstrations,
      attempt(action) {
        const inner = translated(action, inward);
        if (translated(inner, outward).input !== action.input) return { correct: false };
        const feedback = step.attempt(inner);
        return feedback.correct ? { correct: true, next: wrap(feedback.next) } : feedback;
      },
    };
  };
  const example = (inner: LessonExample): LessonExample =>
    typeof inner === 'string'
      ? outward(inner)
      : {
          text: outward(inner.text),
          features: Object.fromEntries(Object.entries(inner.features).map(([name, part]) => [name, outward(part)])),
        };
  return {
    name: 'respelled algebra',
    curriculum: algebra.curriculum!.map(({ name, examples }) => ({ name, examples: examples.map(example) })),
    start: (problem) => wrap(algebra.start(inward(problem))),
    generate: (count, random) => algebra.generate(count, random).map(outward),
  };
}

/** Replaces whole words and single signs. */
function translator(pairs: readonly (readonly [string, string])[]): (text: string) => string {
  const table = new Map(pairs);
  return (text) => text.replace(/\p{L}+|\S/gu, (token) => table.get(token) ?? token);
}
