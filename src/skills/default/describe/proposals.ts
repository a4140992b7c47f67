import { bestOf } from '../../../base/counting.ts';
import type { Action, Part } from '../../../perception/state.ts';
import type { Mistake, Proposal } from '../../learner.ts';
import { FILLED } from '../language/logic.ts';
import { evaluate, type Program } from '../language/program.ts';
import { type Belief, beliefIn, conditionChance, type Doubt, firingsOf } from '../propose.ts';
import type { Rule } from '../rule.ts';
import type { Scene } from '../scene.ts';
import { hintFor } from './hint.ts';
import { mistakesOf } from './mistakes.ts';
import { partsRead } from './parts.ts';
import { describeRule, type Memory, skillName, someScopes } from './rules.ts';
import { inWords, withValues } from './wording.ts';

/** A doubt that leaves less than this share of a step's certainty is worth stating. */
const NOTABLE = 0.86;
/** A rule that is less credible than this may give the right answer by a method that no pupil should learn. */
const TEACHABLE = 0.9;
const MOST_CAUSES = 6;

/** A proposal whose wording is worked out only if someone reads it. */
export class RuleProposal implements Proposal {
  readonly action: Action;
  readonly certainty: number;
  readonly rule: string;
  readonly #belief: Belief;
  readonly #memory: Memory;

  constructor(belief: Belief, memory: Memory) {
    const { rule, scope, output, certainty } = belief;
    const selection = scope.scene.state[scope.target]!.id;
    const { actionType } = rule.places.find(({ id }) => id === selection) ?? rule.places.at(-1)!;
    this.action = { selection, actionType, input: output };
    this.certainty = certainty;
    this.rule = rule.id;
    this.#belief = belief;
    this.#memory = memory;
  }

  get skill(): string {
    return skillName(this.#belief.rule, this.#memory, this.#belief.scope);
  }

  get parts(): Part[] {
    return partsRead(this.#belief.rule.program, this.#belief.scope);
  }

  get doubt(): string | undefined {
    return obstacles(this.#belief)[0];
  }

  mistakes(): Mistake[] {
    return mistakesOf(this.#belief.rule.program, this.#belief.scope);
  }

  how(): string {
    return describeRule(this.#belief.rule, this.#memory).how;
  }

  hint(): string | undefined {
    const { rule, scope } = this.#belief;
    if (rule.credibility < TEACHABLE) return undefined;
    const rules = rulesFor(scope.scene, scope.target, this.#memory);
    return hintFor(rule, scope, rules, someScopes(rule, this.#memory));
  }

  reason(): string {
    const { rule, scope } = this.#belief;
    const met = nearestClause(this.#belief).filter((test) => test.construct !== FILLED && evaluate(test, scope));
    const how = scope.scene.isButton(scope.target) ? 'Press it' : `Write ${withValues(rule.program, scope)}`;
    const because =
      met.length > 0 && !scope.scene.isButton(scope.target)
        ? `, because ${met.map((test) => inWords(test, [scope])).join(' and ')}`
        : '';
    return [`${how}${because}.`, ...obstacles(this.#belief)].join(' ');
  }
}

function rulesFor({ layout }: Scene, target: number, { rules }: Memory): Rule[] {
  return rules.filter(({ stems }) => stems.includes(layout.places[target]!.stem));
}

function nearestClause({ rule, scope }: Belief): readonly Program[] {
  const clauses = rule.clauses.map(([best]) => best!.tests);
  return bestOf(clauses, (tests) => -tests.filter((test) => !evaluate(test, scope)).length)!;
}

/** What speaks against a step, a sentence for each cause, the weightiest first. */
function obstacles(belief: Belief): string[] {
  const notable = belief.doubts.filter(({ factor }) => factor < NOTABLE).sort((a, b) => a.factor - b.factor);
  return [...new Set(notable.map((doubt) => sentenceFor(doubt, belief)))];
}

function sentenceFor(doubt: Doubt, belief: Belief): string {
  const { rule, scope } = belief;
  switch (doubt.kind) {
    case 'coincidence':
      return 'The rule has not foreseen enough examples to be more than a coincidence.';
    case 'inaccurate':
      return 'It is not clear from the examples when the rule applies.';
    case 'place':
      return 'The rule has not been used in this box.';
    case 'numeral':
      return 'No example has had this kind of number for its answer.';
    case 'assumption':
      return `In every example so far ${inWords(doubt.assumption.test, [scope])}, but not here.`;
    case 'rival':
      return `Another rule that fits the examples gives "${doubt.output}".`;
    case 'exception':
      return `This was shown, but the rule that fits the other examples gives "${doubt.output}".`;
    case 'waits':
      return `"${doubt.other.output}" is due in ${scope.scene.state[doubt.other.scope.target]!.id} first.`;
    case 'condition': {
      const tests = [nearestClause(belief), ...rule.clauses.flat().map(({ tests: own }) => own)].flat();
      const failed = tests.find((test) => !evaluate(test, scope))!;
      return `The rule ${doubt.factor < 1 / 2 ? 'expects' : 'may expect'} that ${inWords(failed, [scope])}, which is not so here.`;
    }
  }
}

/** Why an action is not proposed: what speaks against it, or what the rules for its field give instead. */
export function whyNot(scene: Scene, { selection, input }: Action, steps: readonly Belief[], memory: Memory): string[] {
  const target = scene.layout.find(selection);
  if (target < 0) return [`There is no box ${selection}.`];
  if (!scene.isOpen(target)) return [`${selection} takes no input now.`];
  const rules = rulesFor(scene, target, memory);
  const beliefs = rules.flatMap((rule) =>
    firingsOf(rule, scene)
      .filter(({ scope }) => scope.target === target)
      .map((firing) => beliefIn(rule, firing, conditionChance(rule, firing.scope))),
  );
  const own = [...steps, ...beliefs].find(({ scope, output }) => scope.target === target && output === input);
  if (own)
    return obstacles(own).length > 0 || own.certainty > 1 / 2
      ? obstacles(own)
      : ['The rule has too few examples to be sure.'];
  if (rules.length === 0) return [`No rule writes in ${selection} yet.`];
  return rules.slice(0, MOST_CAUSES).map((rule) => {
    const output = beliefs.find((belief) => belief.rule === rule)?.output;
    const what = output === undefined ? 'does not find the parts that it needs' : `gives "${output}", not "${input}"`;
    return `The rule "${skillName(rule, memory)}" ${what}.`;
  });
}
