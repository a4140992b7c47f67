import { groupBy } from '../../base/counting.ts';
import { notationFor } from '../../grammar/induction/notation.ts';
import type { Notation } from '../../grammar/notation.ts';
import { type Action, type State, sameValues } from '../../perception/state.ts';
import type { Example, Explanation, Learner, PriorKnowledge, Proposal, RuleDescription } from '../learner.ts';
import { inTurn, withGuess } from './choose.ts';
import { RuleProposal, whyNot } from './describe/proposals.ts';
import { describeRule, type Memory } from './describe/rules.ts';
import { History, type Step } from './history.ts';
import { explanationsOf } from './how/given.ts';
import { Hypothesis } from './how/hypothesis.ts';
import { misfitOf } from './how/misfit.ts';
import { languageWith } from './language/language.ts';
import { constant } from './language/program.ts';
import { NotationLearner } from './notation.ts';
import { type Belief, suggest, weigh } from './propose.ts';
import { Recall } from './recall.ts';
import { blankRule, CREDIBLE, type Rule, WORTH_LISTING } from './rule.ts';
import { type Knowledge, readKnowledge, saveKnowledge } from './saved.ts';
import { Scene } from './scene.ts';
import type { Means } from './search/search.ts';
import { Training, type View } from './training.ts';

/** How sure it is of a step that was right in this very state. */
const RECALLED = 0.99;

/** The default student's learner. It answers from what it knows, whether that was learned here or restored. */
export class DefaultLearner implements Learner {
  readonly #prior: PriorKnowledge;
  readonly #means: Means;
  readonly #examples: Example[] = [];
  readonly #recall = new Recall(this.#examples);
  #notation: NotationLearner;
  #knowledge: Knowledge;
  #view: View | undefined;

  /** One that is restored learns from its examples again only when it is taught more. */
  constructor(prior: PriorKnowledge, restored?: { readonly saved: unknown; readonly examples: readonly Example[] }) {
    const { operators, without = [] } = prior;
    this.#prior = prior;
    this.#means = { language: languageWith(operators, without), without, work: 0 };
    const knowledge = restored && readKnowledge(restored.saved, this.#means.language, restored.examples.length);
    this.#notation = new NotationLearner(prior, knowledge?.syntax);
    this.#knowledge = knowledge ?? new Training(this.#notation, this.#means);
    for (const example of restored?.examples ?? []) this.#examples.push(example);
  }

  save(): unknown {
    const { syntax, rules, novelty, exceptions } = this.#knowledge;
    return saveKnowledge({ syntax, rules, novelty, exceptions });
  }

  learn(example: Example): void {
    if (!(this.#knowledge instanceof Training)) {
      this.#notation = new NotationLearner(this.#prior);
      this.#knowledge = new Training(this.#notation, this.#means);
      this.#view = undefined;
      for (const earlier of this.#examples.splice(0)) this.learn(earlier);
    }
    const training = this.#knowledge as Training;
    if (!training.history.isAt(example.state)) training.arrive(this.#look(example.state));
    training.learn(example);
    this.#examples.push(example);
    this.#view = undefined;
  }

  candidates(state: State): Proposal[] {
    const memory = this.#memory();
    return this.#withRecalled(this.#look(state)).map((belief) => new RuleProposal(belief, memory));
  }

  rules(): RuleDescription[] {
    const memory = this.#memory();
    const remembered = [...groupBy(this.#outside(WORTH_LISTING), (at) => this.#examples[at]!.action.selection)].map(
      ([id, examples]) => ({
        id: `${id} as shown`,
        skill: `${id} as shown`,
        where: [`write in ${id}`],
        when: ['the very same problem comes again'],
        how: 'write what was shown',
        examples,
        counterexamples: [],
        untested: [],
      }),
    );
    return [...memory.rules.map((rule) => describeRule(rule, memory)), ...remembered];
  }

  explanations(position: number): Explanation[] {
    const rule = this.#memory().rules.find(({ examples }) => examples.includes(position));
    const inUse = rule && new Hypothesis({ program: rule.program, cost: 0, pieces: [] }, rule.choice);
    if (inUse) inUse.isGiven = true;
    return explanationsOf(this.#stepAt(position), inUse, this.#means);
  }

  whyNot(state: State, action: Action): string[] {
    const view = this.#look(state);
    return whyNot(view.scene, action, this.#withRecalled(view), this.#memory());
  }

  unexplained(): number[] {
    const excepted = new Set(this.#knowledge.exceptions.map(({ example }) => example));
    return this.#outside(CREDIBLE).filter((at) => !excepted.has(at) && !this.#examples[at]!.confirmed);
  }

  exceptions(): Knowledge['exceptions'][number][] {
    return this.#knowledge.exceptions.filter(({ example }) => !this.#examples[example]!.confirmed);
  }

  misfit(at: number): string | undefined {
    return misfitOf(this.#stepAt(at), this.#means);
  }

  notation(): Notation {
    return this.#notation.lessons ?? notationFor(this.#knowledge.syntax);
  }

  /** An example by itself, apart from its problem. */
  #stepAt(position: number): Step {
    const example = this.#examples[position]!;
    const history = new History();
    history.arrive(new Scene(example.state, this.#notation), []);
    return history.record(example);
  }

  /** The correct examples that belong to no rule of this credibility. */
  #outside(credibility: number): number[] {
    const owned = new Set(
      this.#knowledge.rules.flatMap((rule) => (rule.credibility >= credibility ? rule.examples : [])),
    );
    return [...this.#examples.keys()].filter((at) => this.#examples[at]!.correct && !owned.has(at));
  }

  #memory(): Memory {
    const notation = this.#notation;
    const rules = this.#knowledge.rules.filter(({ credibility }) => credibility >= WORTH_LISTING);
    return { examples: this.#examples, rules, sceneOf: ({ state }) => new Scene(state, notation) };
  }

  #look(state: State): View {
    if (this.#view?.scene.state !== state) {
      const scene = new Scene(state, this.#notation);
      const suggested = suggest(this.#knowledge.rules, scene);
      const steps = weigh(suggested);
      const lastElsewhere = this.#examples.findLastIndex(
        (example) => example.correct || !sameValues(example.state, state),
      );
      withGuess(steps, this.#knowledge.novelty, this.#examples.length - 1 - lastElsewhere);
      this.#view = { scene, suggested, steps: inTurn(steps, this.#examples.length) };
    }
    return this.#view;
  }

  /** A step that was right in this very state comes first, and others for a field with one answer drop out. */
  #withRecalled({ scene, steps }: View): readonly Belief[] {
    const positions = this.#recall.in(scene.state);
    if (positions.length === 0) return steps;
    const recalled = positions.toReversed().map((at): Belief => {
      const { action, confirmed } = this.#examples[at]!;
      const target = scene.layout.find(action.selection);
      const expected = confirmed
        ? undefined
        : this.#knowledge.exceptions.find(({ example }) => example === at)?.expected;
      const own = steps.find(({ scope, output }) => scope.target === target && output === action.input);
      const rule: Rule = {
        ...blankRule(`${action.selection} as shown`, constant(action.input), undefined),
        places: [{ id: action.selection, actionType: action.actionType }],
        examples: [at],
      };
      const doubts = expected === undefined ? [] : [{ kind: 'exception' as const, output: expected, factor: 1 / 2 }];
      return {
        rule,
        scope: { scene, target },
        output: action.input,
        ...(!expected && own),
        certainty: Math.max(RECALLED, own?.certainty ?? 0),
        doubts,
      };
    });
    const shadows = (known: Belief, step: Belief): boolean =>
      known.scope.target === step.scope.target && (known.output === step.output || !step.rule.isOpenEnded);
    const isRepeat = (known: Belief, i: number): boolean =>
      recalled.slice(0, i).some((other) => other.scope.target === known.scope.target && other.output === known.output);
    const all = [
      ...recalled.filter((known, i) => !isRepeat(known, i)).reverse(),
      ...steps.filter((step) => !recalled.some((known) => shadows(known, step))),
    ];
    return all.sort((a, b) => b.certainty - a.certainty);
  }
}
