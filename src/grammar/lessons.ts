import { Draft, type Sequence } from './draft.ts';
import { isGroupRule } from './enclosures.ts';
import { extend } from './extension.ts';
import { Focus } from './focus.ts';
import { type Guidance, hypothesize } from './hypothesizer.ts';
import type { MarkedExample } from './marks.ts';
import { type Grammar, nonterminal, type Rule, type Sym } from './pcfg.ts';
import { learnFeatures, type Observation, train } from './training.ts';

/** Takes one lesson at a time, and extends the grammar that the earlier ones left. */
export class LessonLearner {
  readonly #draft: Draft;
  readonly #guidance: Guidance;
  readonly #focus: Focus;
  /** Each lesson's symbol, the newest first. A lesson that only adds forms to an earlier one shares its symbol. */
  #roots: readonly Sym[];
  readonly #lessons = new Map<string, Sym>();

  /** `names` are those of the lessons and marks to come. See `Draft` for `spend`. */
  constructor(
    base: Pick<Grammar, 'roots' | 'rules'>,
    names: readonly string[],
    guidance: Guidance,
    spend: (work: number) => void = () => {},
  ) {
    this.#draft = new Draft(base.rules, names.map(nonterminal), spend);
    this.#roots = base.roots;
    this.#guidance = guidance;
    this.#focus = new Focus(this.#draft, guidance);
  }

  get grammar(): Pick<Grammar, 'roots' | 'rules'> {
    return { roots: this.#roots, rules: this.#draft.rules };
  }

  /** With `focus`, marks shape the grammar. Without, they only name features. */
  learn(name: string, examples: readonly MarkedExample[], focus: boolean): void {
    const draft = this.#draft;
    const roots = this.#roots;
    const own = this.#lessons.get(name) ?? nonterminal(name);
    const symbolOf = (label: string): Sym | undefined => (label === name ? own : this.#lessons.get(label));
    const earlier = new Set(draft.rules);

    const shaping = focus ? examples : examples.map(withoutNames);
    const { strings, parts, features } = this.#focus.on(shaping, own, roots, symbolOf);
    const observations: Observation[] = [...features];
    const teach = (symbol: Sym, sequences: readonly Sequence[], prefersForm = false): void => {
      if (sequences.length === 0) return;
      if (draft.knows(symbol)) extend(draft, [symbol], sequences, name);
      hypothesize(draft, symbol, sequences, { ...this.#guidance, prefersForm, lessons: roots });
      for (const atoms of sequences) observations.push({ symbol, atoms });
    };
    for (const root of roots.toReversed()) if (root !== own) teach(root, parts.get(root) ?? []);

    const all = [...strings, ...(parts.get(own) ?? [])];
    const isNew = !draft.knows(own);
    if (isNew) extend(draft, roots, all, name);
    const holdsAll = (root: Sym): boolean => all.every((atoms) => draft.derives(root, atoms));
    const symbol = (isNew && !parts.has(own) ? roots.findLast(holdsAll) : undefined) ?? own;
    const isFeature = (label: unknown): boolean => typeof label === 'string' && !symbolOf(label);
    const hasFeatures = shaping.some(({ marks }) => marks.some(({ label }) => isFeature(label)));
    teach(symbol, all, hasFeatures);

    draft.dropImplied(draft.rules.filter(isGroupRule));
    train(draft, observations, (rule) => !earlier.has(rule) && this.#isGuess(rule));
    learnFeatures(draft, symbol, examples, isFeature);
    this.#lessons.set(name, symbol);
    if (!roots.includes(symbol)) this.#roots = [symbol, ...roots];
  }

  /** Rules for longer lists, for substitutes and of last resort are meant for strings that the lesson does not show. */
  #isGuess(rule: Rule): boolean {
    return rule.weight >= 1 && !this.#draft.isList(rule.head) && !isGroupRule(rule) && !this.#roots.includes(rule.head);
  }
}

function withoutNames({ tokens, marks }: MarkedExample): MarkedExample {
  return { tokens, marks: marks.filter(({ label }) => typeof label !== 'string') };
}
