import { at, InputError } from '../base/errors.ts';
import { createRandom } from '../base/random.ts';
import { findEnclosures } from './enclosures.ts';
import type { Guidance } from './hypothesizer.ts';
import { LessonLearner } from './lessons.ts';
import { learnLexicon } from './lexicon.ts';
import { locateMarks, marksOf, textOf } from './marks.ts';
import type { Curriculum, Notation } from './notation.ts';
import { NUMBERS, withNumbersFirst } from './numerals.ts';
import type { Grammar } from './pcfg.ts';
import { tokenizer } from './tokens.ts';
import { notationOf } from './trees.ts';

interface LearningOptions {
  /** With `false`, marks only name features once the grammar is learned, and do not shape it. Default `true`. */
  readonly focus?: boolean;
}

/** Notations in whose learning the seed played no part, by their curriculum's JSON. */
const shared = new Map<string, Notation>();
const MOST_SHARED = 16;
/** Enough for the largest curriculum of a real notation. See `Draft` for the unit. */
const MOST_WORK = 2_500_000;

/** Learns a notation from lessons. The seed only chooses among pairs of symbols that are equally frequent. */
export function learnNotation(curriculum: Curriculum, seed: number, { focus = true }: LearningOptions = {}): Notation {
  const key = JSON.stringify([focus, curriculum]);
  const known = shared.get(key);
  if (known) return known;

  const random = createRandom(seed, 'grammar');
  let seeded = false;
  const lessons = curriculum.filter(({ examples }) => examples.length > 0);
  const grammar = learnGrammar(lessons.length > 0 ? lessons : [NUMBERS], focus, {
    breakTie(tied) {
      seeded = true;
      return random.pick(tied);
    },
  });
  const notation = notationOf(grammar);
  if (!seeded) shared.set(key, notation);
  if (shared.size > MOST_SHARED) shared.delete(shared.keys().next().value!);
  return notation;
}

function learnGrammar(given: Curriculum, focus: boolean, guidance: Guidance): Grammar {
  const lexicon = learnLexicon(given.flatMap(({ examples }) => examples));
  const tokenize = tokenizer(lexicon);
  const lessons = withNumbersFirst(given, tokenize);
  const names = lessons.map(({ name }) => name);
  const all = lessons.flatMap(({ examples }) => examples);
  const located = locateMarks(all, tokenize, findEnclosures(all.map(textOf).map(tokenize)), names);

  const marks = all.flatMap(marksOf);
  let spent = 0;
  const learner = new LessonLearner(
    { roots: [], rules: [] },
    [...names, ...marks.map(([name]) => name)],
    guidance,
    (work) => {
      spent += work;
      if (spent > MOST_WORK) throw new InputError('the examples have too little in common. Give fewer or shorter ones');
    },
  );
  for (const { name, examples } of lessons) {
    const own = located.splice(0, examples.length);
    at(`lesson "${name}"`, () => learner.learn(name, own, focus));
  }
  return { ...learner.grammar, splitting: lexicon.splitting };
}
