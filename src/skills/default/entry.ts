/** A rule while it is being learned, with what it is learned from. */
import { bestOf, countOf } from '../../base/counting.ts';
import type { Step, Visit } from './history.ts';
import type { Family } from './how/family.ts';
import type { Hypothesis } from './how/hypothesis.ts';
import { traitsOf } from './how/traits.ts';
import type { Scope } from './language/program.ts';
import { conditionChance, type Firing, numeralKind } from './propose.ts';
import { blankRule, type Rule } from './rule.ts';
import type { Condition } from './when/condition.ts';

export interface Entry {
  readonly rule: Rule;
  readonly hypothesis: Hypothesis;
  family: Family;
  steps: Step[];
  condition: Condition | undefined;
  /** How often it fired where that proved wrong, though its condition held. */
  misses: number;
  /** Its condition is fitted again once it has this many examples, or has been wrong this many more times. */
  nextFit: number;
  patience: number;
  failedFits: number;
  /** How many examples it had at its last long search for a condition. */
  lastDeep: number;
  /** What it would have written at each visit, for as long as its reach stays the same. */
  firings?: { readonly reach: string; in(visit: Visit): readonly Firing[] };
}

/** A step's likeness is judged by so many of a rule's latest steps. */
const MOST_COMPARED = 6;
/** A condition that holds counts as much as this many shared traits. */
const CONDITION_TRAITS = 3;

export function newEntry(id: string, hypothesis: Hypothesis, family: Family): Entry {
  const rule = blankRule(id, hypothesis.program, hypothesis.choice);
  const record = { misses: 0, nextFit: 0, patience: 0, failedFits: 0, lastDeep: 0 };
  return { rule, hypothesis, family, steps: [], condition: undefined, ...record };
}

export function pressesButton({ steps: [first] }: Entry): boolean {
  return first!.scene.isButton(first!.target);
}

/** Oldest first. */
export function byAge(a: Rule, b: Rule): number {
  return Number(a.id.slice(1)) - Number(b.id.slice(1));
}

export function noteExample(rule: Rule, step: Step, previous: Step | undefined): void {
  const { selection: id, actionType } = step.example.action;
  const kind = numeralKind(step.output, step.scene);
  if (previous?.visit.problem !== step.visit.problem) rule.problems++;
  rule.examples.push(step.position);
  if (!rule.places.some((place) => place.id === id)) rule.places.push({ id, actionType });
  if (!rule.numerals.includes(kind)) rule.numerals = [...rule.numerals, kind];
}

/** Where a step can be had by choosing several terms, the one that the condition favours. */
export function scopeOf({ rule, hypothesis }: Entry, step: Step): Scope {
  const scopes = hypothesis.scopesGiving(step);
  return scopes.length === 1 ? scopes[0]! : bestOf(scopes, (scope) => conditionChance(rule, scope))!;
}

/** Of the rules that explain a step, the one whose own steps are most like it. */
export function likeliestOwner(step: Step, entries: readonly Entry[]): Entry | undefined {
  if (entries.length < 2) return entries[0];
  const traits = [...traitsOf(step)];
  const sharedWith = (other: Step): number => countOf(traits, ([trait, value]) => traitsOf(other).get(trait) === value);
  return bestOf(entries, ({ rule, steps, hypothesis, condition }) => {
    if (hypothesis.isGiven && (step.example.formula ?? step.example.explanation)) return Infinity;
    const likeness = Math.max(0, ...steps.slice(-MOST_COMPARED).map(sharedWith));
    const holds = condition
      ? Math.max(...hypothesis.scopesGiving(step).map((scope) => conditionChance(rule, scope)))
      : 1 / 2;
    return likeness + CONDITION_TRAITS * holds + Math.log2(steps.length + 1) / 2;
  });
}
