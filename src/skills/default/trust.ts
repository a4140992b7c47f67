/** How far a rule is to be trusted: that it is no coincidence, that it fires where it should, and that it carries over. */
import { countOf, sumOf } from '../../base/counting.ts';
import { type Entry, pressesButton } from './entry.ts';
import type { Step } from './history.ts';
import { REPEAT_BITS } from './how/hypothesis.ts';
import { chanceOf, slipBits } from './language/bits.ts';
import { FIELD, placesIn } from './language/places.ts';
import { evaluate } from './language/program.ts';
import { conditionChance } from './propose.ts';
import type { Condition } from './when/condition.ts';
import { repetitionOf } from './where.ts';

/** A rule with this many examples makes a step that breaks it look like a slip. */
export const ESTABLISHED = 5;
/** Most steps do follow some rule, so a program is believed until it costs this much more than it saves. */
const BELIEF_IN_RULES = 6;
/** Rules have conditions about this long anyway, so only the rest counts against one. */
const USUAL_CONDITION = 12;
/** Any field may have this many young rules. Each one more makes the next likelier to be a coincidence. */
const FEW_UNPROVED = 2;
/** Misses that are put down to the teacher's slips: this share of a rule's examples, and of its field's recent steps. */
const [SLIP_SHARE, USUAL_MISS_RATE] = [0.1, 0.15];
/** A rule whose condition only lists its cases is still right about this often. */
const LEAST_FIT = 0.3;
/** The chance that a rule applies in a new field: if it names every field that it reads, and if it has moved before. */
const [TIED, MOVED] = [0.1, 0.98];

/** `kin` are the rules of the same family. With no `condition`, the rule is judged by its program alone. */
export function judge(entry: Entry, kin: readonly Entry[], condition: Condition | undefined): void {
  entry.rule.credibility = chanceOf(bitsSaved(entry, kin, condition?.cost ?? 0));
  entry.rule.accuracy = accuracyOf(entry, condition);
}

/** Against spelling its steps out, or calling them slips. */
function bitsSaved(entry: Entry, kin: readonly Entry[], conditionCost: number): number {
  const { hypothesis, steps, family } = entry;
  const isLiteral = hypothesis.pieces.length === 0;
  const saved = isLiteral && !hypothesis.isGiven ? repetitionBits(entry) : hypothesis.margin(ownSteps(entry, kin));
  const isExcused = pressesButton(entry) || (isLiteral && steps.length >= ESTABLISHED);
  const excess = isExcused ? 0 : Math.max(0, conditionCost - USUAL_CONDITION);
  const unproved = countOf([...family.chosen.keys()], (other) => other !== hypothesis && family.isWeak(other));
  const bits = BELIEF_IN_RULES - Math.max(0, unproved - FEW_UNPROVED) + saved - excess;
  if (steps.length >= ESTABLISHED || hypothesis.isGiven) return bits;

  const asSlips = sumOf(steps, (step) => {
    const expected = expectedAt(step, kin, entry);
    return expected === undefined ? Infinity : slipBits(step.output, expected, family.steps.length);
  });
  return Math.min(bits, asSlips - hypothesis.cost - conditionCost);
}

/** A young rule gets no credit for steps that a larger one explains as well. */
function ownSteps({ steps }: Entry, kin: readonly Entry[]): readonly Step[] {
  const larger = steps.length < ESTABLISHED ? kin.filter((other) => other.steps.length > steps.length) : [];
  const own = steps.filter((step) => !larger.some(({ hypothesis }) => hypothesis.explains(step)));
  return own.length > 0 ? own : steps;
}

/** A literal is believed for being repeated, and a number less readily than a word. A button or an option needs no proof. */
function repetitionBits({ rule, steps }: Entry): number {
  const { scene, target, output } = steps[0]!;
  if (scene.isButton(target) || scene.state[target]!.options?.length) return Infinity;
  return (rule.problems - 1) * REPEAT_BITS - BELIEF_IN_RULES + (/\d/.test(output) ? -1 : 2);
}

function accuracyOf(entry: Entry, condition: Condition | undefined): number {
  const { rule, steps, family, misses } = entry;
  const fit = condition && !pressesButton(entry) ? chanceOf(conditionMargin(condition, steps.length)) : 1;
  const isGuarded = rule.yieldsTo.length > 0 || rule.clauses.some(([best]) => best!.tests.length > 0);
  const sharesRecord =
    isGuarded && rule.problems > 1 && family.steps.length > 2 * ESTABLISHED && !repetitionOf(steps[0]!).rows;
  const record = sharesRecord ? Math.min(1, 1 + USUAL_MISS_RATE - family.missRate) : 1;
  return record * Math.max(fit, LEAST_FIT) * Math.min(1, steps.length / ((1 - SLIP_SHARE) * steps.length + misses));
}

/** What a condition's tests save. Each example that it was not fitted on, and foresaw, is worth a bit. */
function conditionMargin({ information, cost, clauses }: Condition, examples: number): number {
  const foreseen = Math.max(0, examples - sumOf(clauses, (clause) => clause.examples.length));
  return information + USUAL_CONDITION - cost + sumOf(clauses, ({ admitted }) => admitted) + foreseen;
}

/** What an established rule, much larger than the step's own, would have written instead. */
export function expectedAt(step: Step, kin: readonly Entry[], own: Entry | undefined): string | undefined {
  if (step.scene.isButton(step.target)) return undefined;
  const fewest = Math.max(ESTABLISHED, 2 * (own?.steps.length ?? 0));
  const larger = kin.filter(
    ({ steps, rule, family }) => steps.length >= fewest && rule.credibility > 0.9 && !family.isOpenEnded,
  );
  for (const { rule } of larger.sort((a, b) => a.steps.length - b.steps.length)) {
    const output = evaluate(rule.program, step) as string | undefined;
    // A condition that only this step has called for is no evidence about it.
    const isOnlyCause =
      rule.counterexamples.length === 1 &&
      step.visit.steps.some(({ position }) => position === rule.counterexamples[0]);
    const applies =
      rule.places.some(({ id }) => id === step.example.action.selection) &&
      rule.assumptions.every(({ test, kind }) => kind === 'form' || evaluate(test, step)) &&
      (isOnlyCause || conditionChance(rule, step) > 1 / 2);
    if (output !== undefined && output !== step.output && applies) return output;
  }
  return undefined;
}

/** A rule used in two fields is trusted in the rest. One used in a single field is trusted as far as its kin have carried over. */
export function judgeTransfer(kin: readonly Entry[]): void {
  const rules = kin.map(({ rule }) => rule);
  const moved = countOf(rules, ({ places }) => places.length > 1);
  const stayed = countOf(rules, ({ places, examples }) => places.length === 1 && examples.length > 2);
  // Smoothed, so that a first rule is tried elsewhere.
  const share = (moved + 0.5) / (moved + stayed / 2 + 0.7);
  for (const rule of rules) {
    const places = [...placesIn(rule.program), ...(rule.choice?.among ?? [])];
    const isTied = places.length > 0 && places.every(({ construct }) => construct === FIELD);
    rule.transfer = isTied ? TIED : rule.places.length > 1 ? MOVED : share;
  }
}
