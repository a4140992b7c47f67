/**
 * Runs rules on a scene. A step's certainty is the product of the chances that:
 * its rule is no coincidence; the rule applies in this field; its condition holds, by the weight of the rival
 * conditions; nothing that the rule has always seen, and does not see now, matters; and rival programs agree.
 * Then the steps are weighed against each other.
 */
import { bestOf, groupBy } from '../../base/counting.ts';
import { remembered } from '../../base/memo.ts';
import type { Layout } from '../../perception/layout.ts';
import { locate } from './language/places.ts';
import { evaluate, type Scope } from './language/program.ts';
import { type Assumption, type Rule, WORTH_LISTING } from './rule.ts';
import type { Scene } from './scene.ts';
import { oddsOf } from './when/assumptions.ts';
import { fieldsRead, scopesAt } from './where.ts';

/** What a rule would write somewhere, if its condition held. */
export interface Firing {
  readonly scope: Scope;
  readonly output: string;
}

/** Something that speaks against a step, and the share of its certainty that it leaves. */
export type Doubt = { readonly factor: number } & (
  | { readonly kind: 'coincidence' | 'inaccurate' | 'place' | 'condition' | 'numeral' }
  | { readonly kind: 'assumption'; readonly assumption: Assumption }
  | { readonly kind: 'rival' | 'exception'; readonly output: string }
  | { readonly kind: 'waits'; readonly other: Belief }
);

export interface Belief extends Firing {
  readonly rule: Rule;
  certainty: number;
  readonly doubts: Doubt[];
}

/** A step below this is not worth weighing. */
const NEGLIGIBLE = 0.01;
/** However good its program looks, a rule is wrong on its next example this often, divided by one more than it has. */
const UNTRIED = 0.4;
/** A kind of number that none of many examples had may need another spelling. */
const NEW_NUMERAL = 0.04;
const MOST_BELIEFS = 40;

const fieldsByStem = remembered((layout: Layout) =>
  groupBy(layout.places.keys(), (field) => layout.places[field]!.stem),
);

export function firingsOf(rule: Rule, scene: Scene): Firing[] {
  const firings: Firing[] = [];
  for (const stem of rule.stems) {
    for (const target of fieldsByStem(scene.layout).get(stem) ?? []) {
      if (!scene.isOpen(target)) continue;
      const { options, value } = scene.state[target]!;
      const place = { scene, target };
      if (rule.assumptions.some(({ kind, test }) => kind === 'focus' && !evaluate(test, place))) continue;
      for (const scope of scopesAt(place, rule.choice)) {
        const output = evaluate(rule.program, scope) as string | undefined;
        if (output === undefined || (options?.length && !options.includes(output))) continue;
        if (output !== value || scene.isButton(target)) firings.push({ scope, output });
      }
    }
  }
  return firings;
}

/** The chance that a rule's condition holds. */
export function conditionChance({ clauses }: Rule, scope: Scope): number {
  let best = 0;
  for (const conjunctions of clauses) {
    let [holding, all] = [0, 0];
    for (const { tests, cost } of conjunctions) {
      const weight = 2 ** (conjunctions[0]!.cost - cost);
      all += weight;
      if (tests.every((test) => evaluate(test, scope))) holding += weight;
    }
    best = Math.max(best, holding / all);
  }
  return best;
}

export function numeralKind(output: string, { reader }: Scene): string {
  if (/^\d*$/.test(output)) return 'whole';
  const { numerals, quantities, numbers, leaves } = reader.read(output);
  if (numerals.length === 0) return 'none';
  if (
    numerals.some(
      ({ to }) => /\D\d*0$/.test(leaves[to - 1]!.text) && leaves[to - 1]!.text.includes(reader.syntax.decimalMark),
    )
  )
    return 'padded';
  return quantities.length < numerals.length ? 'ratio' : numbers.every(Number.isInteger) ? 'whole' : 'decimal';
}

export function beliefIn(rule: Rule, { scope, output }: Firing, chance: number): Belief {
  const belief: Belief = { rule, scope, output, certainty: 1 - UNTRIED / (rule.examples.length + 1), doubts: [] };
  const { scene, target } = scope;
  const count = rule.examples.length;
  lower(belief, { kind: 'condition', factor: chance });
  lower(belief, { kind: 'coincidence', factor: rule.credibility });
  lower(belief, { kind: 'inaccurate', factor: rule.accuracy });
  if (!rule.places.some(({ id }) => id === scene.state[target]!.id))
    lower(belief, { kind: 'place', factor: rule.transfer });
  // Assumptions tend to fail together, so only the weightiest counts.
  const assumption = bestOf(
    rule.assumptions.filter(({ test }) => !evaluate(test, scope)),
    (each) => oddsOf(each, rule.problems),
  );
  if (assumption)
    lower(belief, { kind: 'assumption', assumption, factor: 1 / (1 + oddsOf(assumption, rule.problems)) });
  if (!rule.numerals.includes(numeralKind(output, scene)))
    lower(belief, { kind: 'numeral', factor: 1 - NEW_NUMERAL * Math.min(count, 6) });
  let [agreeing, all, other] = [1, 1, ''];
  for (const { program, cost } of rule.rivals) {
    const own = evaluate(program, scope) as string | undefined;
    if (own === undefined) continue;
    all += 2 ** -cost;
    if (own === output) agreeing += 2 ** -cost;
    else other ||= own;
  }
  lower(belief, { kind: 'rival', output: other, factor: agreeing / all });
  return belief;
}

function lower(belief: Belief, doubt: Doubt): void {
  belief.certainty *= doubt.factor;
  if (doubt.factor < 0.995) belief.doubts.push(doubt);
}

/** What each rule says by itself. */
export function suggest(rules: readonly Rule[], scene: Scene): Belief[] {
  const beliefs: Belief[] = [];
  for (const rule of rules) {
    for (const firing of rule.credibility >= WORTH_LISTING ? firingsOf(rule, scene) : []) {
      const chance = conditionChance(rule, firing.scope);
      if (chance > NEGLIGIBLE) beliefs.push(beliefIn(rule, firing, chance));
    }
  }
  return beliefs;
}

/** Sets the suggestions against each other. Returns each step once, best first. */
export function weigh(suggested: readonly Belief[]): Belief[] {
  const all = suggested.toSorted(byCertainty).slice(0, MOST_BELIEFS);
  const copies = all.map((belief) => ({ ...belief, doubts: [...belief.doubts] }));
  const isRival = (a: Belief, b: Belief): boolean => a.scope.target === b.scope.target && a.output !== b.output;
  for (const belief of copies) {
    const first = all.find((other) => belief.rule.yieldsTo.includes(other.rule.id) && isRival(belief, other));
    if (first) lower(belief, { kind: 'rival', output: first.output, factor: 1 - firmness(first) });
  }
  const steps = copies
    .sort(byCertainty)
    .filter((a, i) => !copies.slice(0, i).some((b) => a.scope.target === b.scope.target && a.output === b.output));

  // In a field with one answer, at most one of the steps is right.
  const odds = steps.map(({ certainty }) => certainty / (1.0001 - certainty));
  for (const [i, step] of steps.entries()) {
    const rivals = step.rule.isOpenEnded ? [] : [...steps.keys()].filter((j) => isRival(step, steps[j]!));
    const against = rivals.reduce((sum, j) => sum + odds[j]!, 0);
    if (against > 0)
      lower(step, {
        kind: 'rival',
        output: steps[rivals[0]!]!.output,
        factor: (1 + odds[i]!) / (1 + odds[i]! + against),
      });
  }

  // A step waits for an empty field that it reads, and a button for any field, if another step is about to fill that.
  for (const step of steps) {
    const { scene, target } = step.scope;
    const awaited = scene.isButton(target)
      ? undefined
      : [...fieldsRead(step.rule.program, step.scope), ...step.rule.awaits.map((place) => locate(place, step.scope))];
    const other = steps.find(
      ({ scope }) =>
        scope.target !== target && (awaited ? awaited.includes(scope.target) : !scene.isButton(scope.target)),
    );
    if (other) lower(step, { kind: 'waits', other, factor: 1 - other.certainty });
    // A step may overtake one that is due. If nothing is due where one always came first, this is another kind of problem.
    const skipped =
      step.doubts.length > 0
        ? step.rule.assumptions.filter(({ kind, test }) => kind.endsWith('order') && !evaluate(test, step.scope))
        : [];
    const isDue = ({ test }: Assumption): boolean =>
      all.some(({ scope, certainty }) => certainty > 1 / 2 && scope.target === locate(test.args[0]!, step.scope));
    if (skipped.length > 0 && !skipped.some(isDue))
      lower(step, { kind: 'assumption', assumption: skipped[0]!, factor: 1 / 2 });
  }
  return steps.sort(byCertainty);
}

/** A rule that others give way to has their say too, so its want of practice does not count against it. */
function firmness({ certainty, rule }: Belief): number {
  return certainty / (1 - UNTRIED / (rule.examples.length + 1));
}

/** Scores differ in their last bits between engines, so near ties go by place. */
function byCertainty(a: Belief, b: Belief): number {
  return Math.round(b.certainty * 1e9) - Math.round(a.certainty * 1e9) || a.scope.target - b.scope.target;
}
