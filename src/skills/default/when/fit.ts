/** Fits one rule's when-part to the history: picks its examples, reviews where it would have fired, and finds its condition. */
import { countOf, distinct, sumOf } from '../../../base/counting.ts';
import { remembered } from '../../../base/memo.ts';
import { byAge, type Entry, pressesButton, scopeOf } from '../entry.ts';
import { type History, outcomeOf, type Step, type Visit } from '../history.ts';
import type { Family } from '../how/family.ts';
import { locate } from '../language/places.ts';
import { printFormula } from '../language/print.ts';
import { evaluate, type Program, type Scope } from '../language/program.ts';
import { conditionChance, firingsOf } from '../propose.ts';
import { type Assumption, type Rule, WORTH_LISTING } from '../rule.ts';
import type { Priced } from '../search/bank.ts';
import { RIVALRY } from '../search/numbers.ts';
import type { Means } from '../search/search.ts';
import { choiceFor, repetitionOf } from '../where.ts';
import { assumptionsFor, awaitedBy, prerequisitesFor } from './assumptions.ts';
import { type Condition, findCondition, withMirrors } from './condition.ts';
import { type Counterexample, counterexamplesOf, DOUBTFUL } from './counterexamples.ts';

/** What a fit needs of the other rules. */
export interface Book {
  readonly history: History;
  readonly means: Means;
  /** Steps that a rule failed to foresee. It must learn from them, even if another rule explains them too. */
  readonly surprises: ReadonlySet<Step>;
  /** Counts the changes of notation. */
  readonly edition: number;
  mayGoDeep(family: Family): boolean;
  ownerOf(step: Step): Rule | undefined;
  familyAt(stem: string): Family | undefined;
}

interface Case {
  readonly step: Step;
  readonly scope: Scope;
}

/** A search sees so many cases, and a review so many recent visits, so that a long course costs no more than a short one. */
const [MOST_EXAMPLES, MOST_COUNTEREXAMPLES, RECENT_VISITS] = [24, 32, 160];
/** A condition that holds with this chance lets a case through. */
const LETS_THROUGH = 1 / 4;
/** A long search is made again once a rule's examples have grown by this factor. */
const DEEP_GROWTH = 1.5;
/** From this many examples on, a condition that a fit leaves as it was is fitted again only when it fails. */
const SETTLED = 3;
const MOST_RIVALS = 4;

/** Chooses the examples that a rule's condition is fitted on, and notes what they all have in common. */
export function takeExamples(entry: Entry, book: Book): Case[] {
  const { rule, hypothesis, family, steps } = entry;
  const isClear = (step: Step): boolean =>
    book.surprises.has(step) ||
    (hypothesis.scopesGiving(step).length === 1 &&
      ![...family.chosen.keys()].some((other) => other !== hypothesis && other.explains(step)));
  const sample = distinct([
    ...steps.filter((step) => book.surprises.has(step)).slice(-MOST_EXAMPLES / 2),
    ...steps.slice(0, MOST_EXAMPLES / 6),
    ...steps.slice(-MOST_EXAMPLES).reverse(),
  ]);
  const clear = sample.filter(isClear);
  const examples = (clear.length > 0 ? clear : sample)
    .slice(0, MOST_EXAMPLES)
    .sort((a, b) => a.position - b.position)
    .map((step) => ({ step, scope: scopeOf(entry, step) }));

  const model = modelOf(examples);
  const { places } = model.step.scene.layout;
  const orderOf = (field: number): Assumption['kind'] => {
    const [own, other] = [places[model.step.target]!, places[field]!];
    if (own.stem !== other.stem && own.row === other.row && book.familyAt(other.stem) === family) return 'any order';
    return book.history.hasFreeOrder && !pressesButton(entry) ? 'free order' : 'order';
  };
  const scopes = [...examples, model].map(({ scope }) => scope);
  rule.assumptions = assumptionsFor(rule.program, model.step, scopes, orderOf);
  rule.awaits = pressesButton(entry) || rule.choice ? [] : awaitedBy(sample);
  rule.rivals = rivalsOf(entry, examples);
  return examples;
}

export function fitCondition(entry: Entry, examples: readonly Case[], book: Book): void {
  const { rule, steps } = entry;
  const before = entry.condition && wording(rule);
  const { wrong, untried } = review(entry, examples, book);
  const { rest: counterexamples } = prerequisitesFor(rule.assumptions, wrong, untried);
  const givesWayTo = ({ outcome: { by }, visit, scope }: Counterexample): Rule | undefined => {
    const other = by?.visit === visit && by.target === scope.target && !rule.choice ? book.ownerOf(by) : undefined;
    const isSmaller = other && (other.examples.length - steps.length || byAge(rule, other)) < 0;
    return isSmaller && !other.yieldsTo.includes(rule.id) ? other : undefined;
  };
  const passes = (each: Counterexample, chance = LETS_THROUGH): boolean =>
    entry.condition !== undefined &&
    !(rule.yieldsTo.length > 0 && givesWayTo(each)) &&
    conditionChance(rule, each.scope) > chance;
  const deepest = effortFor(entry, examples, book);
  // A rule that writes a literal is often the special case of another's result.
  const { family, hypothesis } = entry;
  const known = [...family.chosen.keys()].flatMap((other) =>
    hypothesis.pieces.length === 0 && !other.choice && !family.isWeak(other) ? other.program : [],
  );
  const search = (shown: readonly Counterexample[]): Condition => {
    entry.condition = findCondition(rule, examples, shown, untried, givesWayTo, deepest, known, book.means);
    rule.clauses = entry.condition.clauses.map(({ conjunctions }) => conjunctions);
    rule.yieldsTo = entry.condition.yieldsTo;
    return entry.condition;
  };

  // The search sees only some counterexamples: those that passed the last condition, and then any that pass the next.
  const passing = (among: readonly Counterexample[]): Counterexample[] =>
    among.filter((each) => passes(each)).slice(0, MOST_COUNTEREXAMPLES / 3);
  const shown = distinct([...passing(counterexamples), ...counterexamples]).slice(0, MOST_COUNTEREXAMPLES);
  let condition = search(shown);
  const missed = passing(counterexamples.filter((each) => !shown.includes(each)));
  if (deepest >= 0 && sumOf(missed, ({ weight }) => weight) > DOUBTFUL) condition = search([...shown, ...missed]);

  mirror(entry, modelOf(examples), counterexamples, book);
  const admitted = wrong.filter(({ scope }) => conditionChance(rule, scope) > LETS_THROUGH);
  addTests(rule, prerequisitesFor(rule.assumptions, admitted, untried).prerequisites);

  rule.counterexamples = wrong.flatMap(rejectionsOf).sort((a, b) => a - b);
  const misses = countOf(
    counterexamples,
    (each) => each.weight >= DOUBTFUL && each.outcome.by?.visit === each.visit && passes(each, 1 / 2),
  );
  entry.misses = (misses * steps.length) / Math.min(steps.length, RECENT_VISITS / 2);
  if (condition.effort === 2) entry.lastDeep = steps.length;
  const isSettled = steps.length >= SETTLED && wording(rule) === before;
  entry.nextFit = isSettled || steps.length >= MOST_EXAMPLES ? Infinity : Math.max(2 * steps.length, steps.length + 2);
}

function wording({ clauses }: Rule): string {
  return clauses.map(([best]) => best!.tests.map(printFormula).sort().join()).join('\n');
}

/** The example whose fields stand for all. */
function modelOf(examples: readonly Case[]): Case {
  return examples.findLast(({ step }) => step.foci.length > 0) ?? examples.at(-1)!;
}

/** Where the rule would have fired: wrongly, or in an order that has not been tried. */
function review(entry: Entry, examples: readonly Case[], book: Book): { wrong: Counterexample[]; untried: Scope[] } {
  const { rule, family } = entry;
  const { visits, rejections } = book.history;
  const reach = [rule.stems.length, book.edition, countOf(rule.assumptions, ({ kind }) => kind === 'focus')].join();
  if (entry.firings?.reach !== reach)
    entry.firings = { reach, in: remembered((visit: Visit) => firingsOf(rule, visit.scene)) };
  const { firings } = entry;
  const near = distinct(
    examples.slice(-MOST_EXAMPLES / 4).flatMap(({ step }) => step.visit.problem.visits.slice(-RECENT_VISITS / 8)),
  );
  const ofKin = [...family.chosen.values()].flatMap((theirs) => theirs.slice(-MOST_RIVALS).map(({ visit }) => visit));
  const reviewed = distinct([
    ...rejections.slice(-RECENT_VISITS / 4),
    ...near,
    ...ofKin,
    ...visits.slice(-RECENT_VISITS),
  ]);
  const early = near.flatMap((visit) =>
    firings.in(visit).filter(({ scope, output }) => outcomeOf(visit, scope.target, output).is === 'early'),
  );
  return {
    wrong: counterexamplesOf(
      rule,
      reviewed.sort((a, b) => a.index - b.index),
      firings.in,
      book.ownerOf,
    ),
    untried: early.map(({ scope }) => scope),
  };
}

/** None for a rule that is not believed, and the most for an established one that picks among whole answers. */
function effortFor(entry: Entry, examples: readonly Case[], book: Book): number {
  const { rule, hypothesis, family, steps } = entry;
  if (rule.credibility < WORTH_LISTING) return -1;
  if (examples.length < 2 || rule.credibility < 0.9 || pressesButton(entry)) return 0;
  const isDue = examples.length > 3 && steps.length >= DEEP_GROWTH * entry.lastDeep && book.mayGoDeep(family);
  const isProved = !family.isWeak(hypothesis) || hypothesis.pieces.length === 0;
  return isDue && isProved && !rule.isOpenEnded && !repetitionOf(modelOf(examples).step).rows ? 2 : 1;
}

/** A rule that looks at two fields of one family treats them alike. */
function mirror(
  { rule, family }: Entry,
  { step, scope }: Case,
  counterexamples: readonly Counterexample[],
  book: Book,
): void {
  const pair = rule.choice || !family.isOpenEnded ? undefined : choiceFor(step)?.among;
  const [first, second] =
    pair?.map((place) => book.familyAt(step.scene.layout.places[locate(place, scope)]!.stem)) ?? [];
  if (pair?.length === 2 && first && first === second)
    rule.clauses = withMirrors(rule.clauses, pair, scope, counterexamples);
}

function addTests(rule: Rule, added: readonly Program[]): void {
  const joined = (tests: readonly Program[]): Program[] => [
    ...new Map([...added, ...tests].map((test) => [printFormula(test), test])).values(),
  ];
  if (added.length > 0)
    rule.clauses = rule.clauses.map((all) => all.map(({ tests, cost }) => ({ tests: joined(tests), cost })));
}

/** The positions of the examples in which the teacher rejected this very step. */
function rejectionsOf({ visit, scope, output }: Counterexample): number[] {
  return visit.steps
    .filter((step) => !step.example.correct && step.target === scope.target && step.output === output)
    .map(({ position }) => position);
}

/** Other programs that are nearly as short and give the same examples. Each costs a bit more for not being in use. */
function rivalsOf({ hypothesis, family }: Entry, examples: readonly Case[]): Priced[] {
  if (hypothesis.isGiven) return [];
  return family.pool
    .filter(
      (other) =>
        other !== hypothesis && other.cost < hypothesis.cost + 1.5 * RIVALRY && !other.choice === !hypothesis.choice,
    )
    .filter(({ program }) => examples.every(({ step, scope }) => evaluate(program, scope) === step.output))
    .map(({ program, cost }) => ({ program, cost: Math.max(0, cost - hypothesis.cost) + 1 }))
    .sort((a, b) => a.cost - b.cost)
    .slice(0, MOST_RIVALS);
}
