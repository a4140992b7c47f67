/** Keeps the rules in step with the programs that each family chooses, and with what the history says of their steps. */
import { bestOf, countOf, distinct, sumOf } from '../../base/counting.ts';
import { remembered } from '../../base/memo.ts';
import { type History, outcomeOf, type Step, type Visit } from './history.ts';
import { Family, WEAK } from './how/family.ts';
import { Hypothesis, REPEAT_BITS } from './how/hypothesis.ts';
import { traitsOf } from './how/traits.ts';
import { chanceOf, textBits } from './language/bits.ts';
import { FIELD, locate, placesIn } from './language/places.ts';
import { printFormula } from './language/print.ts';
import { constant, evaluate, type Program, partsOf, type Scope } from './language/program.ts';
import { type Belief, conditionChance, type Firing, firingsOf, numeralKind } from './propose.ts';
import { type Assumption, blankRule, CREDIBLE, type Rule } from './rule.ts';
import type { Priced } from './search/bank.ts';
import { reusableParts } from './search/explain.ts';
import { RIVALRY } from './search/numbers.ts';
import { KNOWN_BITS, type Means } from './search/search.ts';
import { assumptionsFor, awaitedBy, prerequisitesFor } from './when/assumptions.ts';
import {
  type Condition,
  type Counterexample,
  counterexamplesOf,
  DOUBTFUL,
  findCondition,
  MOST_COUNTEREXAMPLES,
  MOST_EXAMPLES,
  weightOf,
  withMirrors,
} from './when/condition.ts';
import { choiceFor, repetitionOf } from './where.ts';

/** A rule, with what it was learned from. */
interface Entry {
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

/** Most steps do follow some rule, so a program is believed until it costs this much more than it saves. */
const BELIEF_IN_RULES = 6;
/** Rules have conditions about this long anyway, so only the rest counts against one. */
const USUAL_CONDITION = 12;
/** Saying that a step is a slip, and each character by which it is off. */
const [SLIP_BITS, EDIT_BITS] = [4, 6];
/** A rule with this many examples makes a step that breaks it look like a slip. */
export const ESTABLISHED = 5;
const SUSPECT_TEST = 9;
/** A condition this long is a list of cases. */
const HOPELESS_CONDITION = 45;
const FEW_UNPROVED = 2;
/** Where a larger share of steps breaks a rule, the rule is what is wrong. */
const MOST_EXCEPTIONS = 0.25;
const RECENT_VISITS = 160;
const MOST_KNOWN = 12;
/** The work that a student may spend on long searches, and what each example adds to that. */
const [ALLOWANCE, EARNED] = [16_000_000, 10_000];

export class RuleBook {
  /** Oldest first. */
  rules: readonly Rule[] = [];
  readonly #history: History;
  readonly #means: Means;
  /** By the stem of a field's id. Stems that share their programs share a family. */
  readonly #families = new Map<string, Family>();
  #entries: Entry[] = [];
  readonly #owners = new Map<Step, Entry>();
  /** Steps that a rule failed to foresee. It must learn from them, even if another rule explains them too. */
  readonly #telling = new Set<Step>();
  readonly #rejections: Visit[] = [];
  #exceptions: { example: number; expected: string }[] | undefined;
  #made = 0;
  /** Counts the changes of notation. */
  #edition = 0;

  constructor(history: History, means: Means) {
    this.#history = history;
    this.#means = means;
  }

  readonly ownerOf = (step: Step): Rule | undefined => {
    const rule = this.#owners.get(step)?.rule;
    return rule && rule.credibility >= CREDIBLE ? rule : undefined;
  };

  familyOf({ scene, target }: Step): Family {
    const { stem, id } = scene.layout.places[target]!;
    const key = scene.isButton(target) ? `\0${id}` : stem;
    return this.#families.get(key) ?? this.#families.set(key, new Family(this.#means)).get(key)!;
  }

  /** Whether a correct step calls for new programs: none explains it, or it had to be shown and only doubtful ones do. */
  needsRevising(step: Step): boolean {
    const { example } = step;
    const family = this.familyOf(step);
    const isTrusted = (hypothesis: Hypothesis): boolean =>
      !example.demonstrated ||
      family.steps.length < ESTABLISHED ||
      !(family.isFailing() || family.isWeak(hypothesis) || this.#suspects(family).has(hypothesis));
    return (
      Boolean(example.parts?.length) ||
      ![...family.chosen.keys()].some((hypothesis) => hypothesis.explains(step) && isTrusted(hypothesis))
    );
  }

  accept(step: Step, given: { hypothesis: Hypothesis; core: Program } | undefined, isRevising: boolean): void {
    this.#exceptions = undefined;
    const family = this.familyOf(step);
    const explaining = family.add(step);
    if (step.scene.isButton(step.target)) {
      if (explaining.length === 0)
        family.offer(new Hypothesis({ program: constant(step.output), cost: 0, pieces: [] }, undefined));
      if (explaining.length === 0) family.choose();
    } else if (given && !explaining.some(({ key, isGiven }) => isGiven && key.includes(printFormula(given.core))))
      family.give(given.hypothesis, given.core, step);
    else if (isRevising && !given) {
      this.#borrow(step, family);
      family.revise(step, this.#known(step), this.#mayGoDeep(), this.#suspects(family));
      this.#mergeKin(family);
    }
    const changed = this.#update(this.familyOf(step));
    if (changed) return;
    const entry = this.#claim(
      step,
      this.#entries.filter((each) => each.family === family && each.hypothesis.explains(step)),
    );
    if (entry) this.#credit(entry, step);
    // The family's record has changed for all its rules.
    for (const other of this.#entries)
      if (other.family === family && other !== entry && (other.rule.accuracy < 0.99 || step.example.demonstrated))
        this.#judge(other);
  }

  /** Once some order has proved free, every order that has not been tried is worth trying. */
  freeOrders(): void {
    for (const { rule, steps } of this.#entries) {
      if (steps[0]!.scene.isButton(steps[0]!.target)) continue;
      rule.assumptions = rule.assumptions.map((each) =>
        each.kind === 'order' ? { ...each, kind: 'free order' } : each,
      );
    }
  }

  reject(step: Step): void {
    if (this.#rejections.at(-1) !== step.visit) this.#rejections.push(step.visit);
  }

  /** Tells a rule that it believed a step which has proved wrong. Returns whether the outcome is known yet. */
  blame({ rule, scope, output }: Belief, visit: Visit, blamed: Set<Rule>): boolean {
    const outcome = outcomeOf(visit, scope.target, output);
    if (outcome.is === 'unknown') return false;
    const isWrong = weightOf(rule, { scope, output }, visit, outcome, this.ownerOf) >= 1;
    if (
      isWrong &&
      (outcome.is.startsWith('rejected') || !rule.yieldsTo.includes((outcome.by && this.ownerOf(outcome.by))?.id ?? ''))
    )
      blamed.add(rule);
    // The right step may yet show that this was no fault of the rule's.
    return outcome.is !== 'rejected for now' || visit !== this.#history.current;
  }

  refit(blamed: ReadonlySet<Rule>): void {
    this.#exceptions = undefined;
    for (const entry of this.#entries.filter(({ rule }) => blamed.has(rule))) {
      if (entry.patience-- > 0) {
        entry.misses++;
        this.#judge(entry);
        continue;
      }
      const before = entry.condition?.cost;
      this.#fit(entry);
      // A condition that keeps growing may be past learning, and is fitted ever less often.
      entry.failedFits =
        before !== undefined && entry.condition!.cost > before + 1
          ? entry.failedFits + 1
          : Math.max(0, entry.failedFits - 1);
      const isHopeless = entry.condition!.cost > HOPELESS_CONDITION;
      const tolerated = isHopeless || entry.steps[0]!.scene.isButton(entry.steps[0]!.target) ? 2 : 8;
      entry.patience = entry.failedFits < tolerated ? 0 : 2 ** (entry.failedFits - tolerated + 1);
    }
  }

  /** After the notation has changed. */
  reread(): void {
    this.#edition++;
    for (const family of new Set(this.#families.values())) {
      family.recheck();
      this.#update(family, true);
    }
  }

  /** The steps that no credible rule explains and an established one contradicts, unless such steps are common in their field. */
  exceptions(): { example: number; expected: string }[] {
    this.#exceptions ??= [...new Set(this.#families.values())].flatMap(({ steps }) => {
      const found = steps.flatMap((step) => {
        const expected = this.ownerOf(step) ? undefined : this.expectedAt(step)?.output;
        return expected === undefined ? [] : { example: step.position, expected };
      });
      return found.length <= MOST_EXCEPTIONS * steps.length ? found : [];
    });
    return this.#exceptions.sort((a, b) => a.example - b.example);
  }

  #suspects(family: Family): Set<Hypothesis> {
    const entries = this.#entries.filter((entry) => entry.family === family && !family.isOpenEnded);
    const isLong = ({ rule }: Entry): boolean =>
      rule.clauses.some(([best]) => best!.tests.length > 0 && best!.cost > SUSPECT_TEST * best!.tests.length);
    return new Set(entries.length > 1 ? entries.filter(isLong).map(({ hypothesis }) => hypothesis) : []);
  }

  #mayGoDeep(): boolean {
    return this.#means.work < ALLOWANCE + EARNED * this.#history.steps.length;
  }

  /** Another kind of field may have the very program. */
  #borrow(step: Step, family: Family): void {
    for (const { hypothesis, rule, family: other, steps } of this.#entries) {
      if (
        other === family ||
        rule.credibility < CREDIBLE ||
        steps[0]!.scene.isButton(steps[0]!.target) ||
        !hypothesis.explains(step)
      )
        continue;
      family.offer(new Hypothesis({ ...hypothesis, cost: hypothesis.cost - 1 }, hypothesis.choice));
    }
  }

  /** The parts of the rules that have proved themselves, those for the same kind of field first. */
  #known(step: Step): Priced[] {
    const family = this.familyOf(step);
    const proved = this.#entries.filter(
      ({ hypothesis, steps }) => !hypothesis.choice && steps.length > 1 && hypothesis.margin(steps) >= WEAK,
    );
    const parts = proved
      .sort((a, b) => Number(b.family === family) - Number(a.family === family))
      .flatMap(({ hypothesis: { program } }) => [
        ...reusableParts(program),
        ...partsOf(program).filter(({ value }) => typeof value === 'number' && Math.abs(value) > 10),
      ]);
    return parts
      .filter((part) => evaluate(part, step) !== undefined)
      .slice(0, MOST_KNOWN)
      .map((program) => ({ program, cost: KNOWN_BITS + 1 }));
  }

  /** Two kinds of field are one if programs that move with the written field serve in both: two, or one in work down a page. */
  #mergeKin(family: Family): void {
    for (const other of new Set(this.#families.values())) {
      const isShared = ([own, steps]: [Hypothesis, Step[]]): boolean => {
        const theirs = [...other.chosen].find(([{ key }]) => key === own.key)?.[1];
        const moves = placesIn(own.program).some(
          ({ construct, args }) => construct !== FIELD && typeof args[1]?.value === 'number',
        );
        return theirs !== undefined && moves && own.margin([...theirs, ...steps]) >= 0;
      };
      const needed = [family, other].every(({ steps: [first] }) => first && repetitionOf(first).rows) ? 1 : 2;
      if (other === family || countOf([...family.chosen], isShared) < needed) continue;
      for (const [stem, each] of this.#families) if (each === other) this.#families.set(stem, family);
      for (const entry of this.#entries) if (entry.family === other) entry.family = family;
      family.absorb(other);
      this.#update(family, true);
    }
  }

  /** Makes one rule for each of a family's programs, and shares out its steps. Returns whether anything changed. */
  #update(family: Family, isForced = false): boolean {
    const old = this.#entries.filter((entry) => entry.family === family);
    if (!isForced && old.length === family.chosen.size && old.every(({ hypothesis }) => family.chosen.has(hypothesis)))
      return false;
    const dropped = old
      .filter(({ hypothesis }) => !family.chosen.has(hypothesis))
      .sort((a, b) => b.steps.length - a.steps.length);
    const entries = [...family.chosen].map(([hypothesis, steps]) => {
      const kept = old.find((entry) => entry.hypothesis === hypothesis);
      if (kept) return kept;
      // A rule keeps its id through a change of program.
      const forebear = dropped.findIndex((entry) => steps.includes(entry.steps[0]!));
      return newEntry(forebear < 0 ? `r${++this.#made}` : dropped.splice(forebear, 1)[0]!.rule.id, hypothesis, family);
    });
    const before = new Map(entries.map((entry) => [entry, entry.steps]));
    const explainers = new Map(
      family.steps.map((step) => [step, entries.filter(({ hypothesis }) => hypothesis.explains(step))]),
    );
    for (const entry of entries)
      entry.steps = family.chosen.get(entry.hypothesis)!.filter((step) => explainers.get(step)!.length === 1);
    for (const [step, all] of explainers) {
      const owner = all.length > 1 ? this.#claim(step, all)! : all[0];
      if (all.length > 1) owner!.steps.push(step);
      if (owner) this.#owners.set(step, owner);
      else this.#owners.delete(step);
    }
    const used = entries.filter(({ steps }) => steps.length > 0);
    for (const { hypothesis } of entries.filter((entry) => !used.includes(entry))) family.chosen.delete(hypothesis);
    this.#entries = [...this.#entries.filter((entry) => entry.family !== family), ...used].sort(
      (a, b) => Number(a.rule.id.slice(1)) - Number(b.rule.id.slice(1)),
    );
    this.rules = this.#entries.map(({ rule }) => rule);
    const stems = distinct(family.steps.map(({ scene, target }) => scene.layout.places[target]!.stem));
    const stale = used.filter((entry) => {
      entry.steps.sort((a, b) => a.position - b.position);
      const { rule, steps } = entry;
      const isSame =
        steps.length === before.get(entry)!.length && steps.every((step, i) => step === before.get(entry)![i]);
      const isStale =
        !isSame ||
        rule.stems.length !== stems.length ||
        rule.isOpenEnded !== family.isOpenEnded ||
        rule.yieldsTo.some((id) => !used.some((other) => other.rule.id === id));
      Object.assign(rule, {
        stems,
        isOpenEnded: family.isOpenEnded,
        places: [],
        numerals: [],
        problems: 0,
        examples: [],
      });
      for (const [i, step] of steps.entries()) noteExample(rule, step, steps[i - 1]);
      return isStale;
    });
    for (const entry of used) this.#judge(entry, stale.includes(entry));
    // Small rules first, since the others may give way to them.
    for (const entry of stale.sort((a, b) => a.steps.length - b.steps.length)) this.#fit(entry);
    this.#noteTransfer(family);
    return true;
  }

  /** Of the rules that explain a step, the one whose own steps are most like it. */
  #claim(step: Step, entries: readonly Entry[]): Entry | undefined {
    if (entries.length < 2) return entries[0];
    const own = [...traitsOf(step)];
    return bestOf(entries, ({ rule, steps, hypothesis, condition }) => {
      const likeness = Math.max(
        0,
        ...steps.slice(-6).map((other) => countOf(own, ([trait, value]) => traitsOf(other).get(trait) === value)),
      );
      const fit = condition
        ? Math.max(...hypothesis.scopesGiving(step).map((scope) => conditionChance(rule, scope)))
        : 1 / 2;
      return (
        (hypothesis.isGiven && (step.example.formula ?? step.example.explanation) ? Infinity : 0) +
        likeness +
        3 * fit +
        Math.log2(steps.length + 1) / 2
      );
    });
  }

  #credit(entry: Entry, step: Step): void {
    const { rule, family } = entry;
    const scope = this.#scopeOf(entry, step);
    const places = rule.places.length;
    entry.steps.push(step);
    this.#owners.set(step, entry);
    noteExample(rule, step, entry.steps.at(-2));
    const isForeseen = rule.clauses.some(([best]) => best!.tests.every((test) => evaluate(test, scope)));
    if (!isForeseen) this.#telling.add(step);
    if (!isForeseen) this.refit(new Set([rule]));
    else if (entry.steps.length >= entry.nextFit) this.#fit(entry);
    else {
      rule.assumptions = rule.assumptions.filter(({ test }) => evaluate(test, scope));
      if (rule.clauses.length === 1)
        rule.clauses = [rule.clauses[0]!.filter(({ tests }) => tests.every((test) => evaluate(test, scope)))];
      rule.rivals = rule.rivals.filter(({ program }) => evaluate(program, scope) === step.output);
      if (rule.credibility < 0.9999 || rule.accuracy < 0.9999) this.#judge(entry);
    }
    if (rule.places.length > places || entry.steps.length < ESTABLISHED) this.#noteTransfer(family);
  }

  /** Where a step can be had by choosing several terms, the one that the condition favours. */
  #scopeOf({ rule, hypothesis }: Entry, step: Step): Scope {
    const scopes = hypothesis.scopesGiving(step);
    return scopes.length === 1 ? scopes[0]! : bestOf(scopes, (scope) => conditionChance(rule, scope))!;
  }

  #fit(entry: Entry): void {
    const { rule, hypothesis, family, steps } = entry;
    const isClear = (step: Step): boolean =>
      this.#telling.has(step) ||
      (hypothesis.scopesGiving(step).length === 1 &&
        ![...family.chosen.keys()].some((other) => other !== hypothesis && other.explains(step)));
    const sample = distinct([
      ...steps.filter((step) => this.#telling.has(step)).slice(-MOST_EXAMPLES / 2),
      ...steps.slice(0, MOST_EXAMPLES / 6),
      ...steps.slice(-MOST_EXAMPLES).reverse(),
    ]);
    const clear = sample.filter(isClear);
    const examples = (clear.length > 0 ? clear : sample)
      .slice(0, MOST_EXAMPLES)
      .sort((a, b) => a.position - b.position)
      .map((step) => ({ step, scope: this.#scopeOf(entry, step) }));
    const model = examples.findLast(({ step }) => step.foci.length > 0) ?? examples.at(-1)!;
    const orderOf = (field: number): Assumption['kind'] => {
      const { layout } = model.step.scene;
      const [own, other] = [layout.places[model.step.target]!, layout.places[field]!];
      const isKin = own.stem !== other.stem && own.row === other.row && this.#families.get(other.stem) === family;
      return isKin
        ? 'any order'
        : this.#history.hasFreeOrder && !model.step.scene.isButton(model.step.target)
          ? 'free order'
          : 'order';
    };
    rule.assumptions = assumptionsFor(
      rule.program,
      model.step,
      [...examples, model].map(({ scope }) => scope),
      orderOf,
    );
    rule.awaits = model.step.scene.isButton(model.step.target) || rule.choice ? [] : awaitedBy(sample);

    const reach = [rule.stems.length, this.#edition, countOf(rule.assumptions, ({ kind }) => kind === 'focus')].join();
    if (entry.firings?.reach !== reach)
      entry.firings = { reach, in: remembered((visit: Visit) => firingsOf(rule, visit.scene)) };
    const { visits } = this.#history;
    const near = distinct(
      examples.slice(-6).flatMap(({ step }) => step.visit.problem.visits.slice(-RECENT_VISITS / 8)),
    );
    const rivals = [...family.chosen.values()].flatMap((theirs) => theirs.slice(-4).map(({ visit }) => visit));
    const reviewed = distinct([
      ...this.#rejections.slice(-RECENT_VISITS / 4),
      ...near,
      ...rivals,
      ...visits.slice(-RECENT_VISITS),
    ]).sort((a, b) => a.index - b.index);
    const wrong = counterexamplesOf(rule, reviewed, entry.firings.in, this.ownerOf);
    const untried = near
      .flatMap((visit) =>
        entry.firings!.in(visit).filter(({ scope, output }) => outcomeOf(visit, scope.target, output).is === 'early'),
      )
      .map(({ scope }) => scope);
    const { rest: counterexamples } = prerequisitesFor(rule.assumptions, wrong, untried);
    const givesWayTo = ({ outcome: { by }, visit, scope }: Counterexample): Rule | undefined => {
      const other = by?.visit === visit && !rule.choice ? this.ownerOf(by) : undefined;
      const isSmaller =
        other && (other.examples.length - steps.length || Number(rule.id.slice(1)) - Number(other.id.slice(1))) < 0;
      return other && !other.yieldsTo.includes(rule.id) && isSmaller && by!.target === scope.target ? other : undefined;
    };
    this.#judge(entry, true);
    const isDue = steps.length >= 1.5 * entry.lastDeep;
    const deepest =
      rule.credibility < 0.05
        ? -1
        : examples.length < 2 || rule.credibility < 0.9 || model.step.scene.isButton(model.step.target)
          ? 0
          : examples.length > 3 &&
              isDue &&
              !repetitionOf(model.step).rows &&
              (!family.isWeak(hypothesis) || hypothesis.pieces.length === 0) &&
              this.#mayGoDeep() &&
              !rule.isOpenEnded
            ? 2
            : 1;
    // The search sees only some counterexamples: those that fooled the last condition, and then any that fool the next.
    const fools = (each: Counterexample): boolean =>
      entry.condition !== undefined &&
      !(rule.yieldsTo.length > 0 && givesWayTo(each)) &&
      conditionChance(rule, each.scope) > 1 / 4;
    let shown = distinct([
      ...counterexamples.filter(fools).slice(0, MOST_COUNTEREXAMPLES / 3),
      ...counterexamples,
    ]).slice(0, MOST_COUNTEREXAMPLES);
    let condition: Condition;
    for (let round = 0; ; round++) {
      condition = entry.condition = findCondition(rule, examples, shown, untried, givesWayTo, deepest, this.#means);
      rule.clauses = condition.clauses.map(({ conjunctions }) => conjunctions);
      rule.yieldsTo = condition.yieldsTo;
      const missed = counterexamples
        .filter((each) => !shown.includes(each) && fools(each))
        .slice(0, MOST_COUNTEREXAMPLES / 3);
      if (round === 1 || deepest < 0 || sumOf(missed, ({ weight }) => weight) <= DOUBTFUL) break;
      shown = [...shown, ...missed];
    }
    const pair = rule.choice || !family.isOpenEnded ? undefined : choiceFor(model.step)?.among;
    const families = pair?.map((place) =>
      this.#families.get(model.step.scene.layout.places[locate(place, model.scope)]!.stem),
    );
    if (pair?.length === 2 && families![0] && families![0] === families![1])
      rule.clauses = withMirrors(rule.clauses, pair, model.scope, counterexamples);
    const admitted = wrong.filter(({ scope }) => conditionChance(rule, scope) > 1 / 4);
    const { prerequisites } = prerequisitesFor(rule.assumptions, admitted, untried);
    const withPrerequisites = (tests: readonly Program[]): Program[] => [
      ...new Map([...prerequisites, ...tests].map((test) => [printFormula(test), test])).values(),
    ];
    rule.clauses = rule.clauses.map((all) => all.map(({ tests, cost }) => ({ tests: withPrerequisites(tests), cost })));
    rule.counterexamples = wrong
      .flatMap(({ visit, scope, output }) =>
        visit.steps
          .filter((step) => !step.example.correct && step.target === scope.target && step.output === output)
          .map(({ position }) => position),
      )
      .sort((a, b) => a - b);
    const isMiss = (each: Counterexample): boolean =>
      each.weight >= DOUBTFUL &&
      each.outcome.by?.visit === each.visit &&
      !(condition.yieldsTo.length > 0 && givesWayTo(each)) &&
      conditionChance(rule, each.scope) > 1 / 2;
    entry.misses = (countOf(counterexamples, isMiss) * steps.length) / Math.min(steps.length, RECENT_VISITS / 2);
    if (condition.effort === 2) entry.lastDeep = steps.length;
    entry.nextFit = steps.length < MOST_EXAMPLES ? Math.max(2 * steps.length, steps.length + 2) : Infinity;
    const rivalPrograms = family.pool.filter(
      (other) =>
        other !== hypothesis &&
        other.cost < hypothesis.cost + 1.5 * RIVALRY &&
        (other.choice === undefined) === (hypothesis.choice === undefined),
    );
    rule.rivals = rivalPrograms
      .filter(
        ({ program }) =>
          !hypothesis.isGiven && examples.every(({ step, scope }) => evaluate(program, scope) === step.output),
      )
      .map(({ program, cost }) => ({ program, cost: Math.max(0, cost - hypothesis.cost) + 1 }))
      .sort((a, b) => a.cost - b.cost)
      .slice(0, 4);
    this.#judge(entry);
  }

  /** What an established rule would have written instead of a step. */
  expectedAt(step: Step): { output: string; rule: Rule } | undefined {
    const family = this.familyOf(step);
    const own = this.#owners.get(step);
    if (family.isOpenEnded || step.scene.isButton(step.target)) return undefined;
    const larger = this.#entries.filter(
      (entry) =>
        entry.family === family &&
        entry.steps.length >= Math.max(ESTABLISHED, 2 * (own?.steps.length ?? 0)) &&
        entry.rule.credibility > 0.9,
    );
    for (const { rule } of larger.sort((a, b) => a.steps.length - b.steps.length)) {
      const output = evaluate(rule.program, step) as string | undefined;
      const isUsual = rule.assumptions.every(({ test, kind }) => kind === 'form' || evaluate(test, step));
      const applies =
        rule.places.some(({ id }) => id === step.example.action.selection) &&
        isUsual &&
        (own?.rule.credibility ?? 0) >= 0 &&
        conditionChance(rule, step) > 1 / 2;
      if (output !== undefined && output !== step.output && applies) return { output, rule };
    }
    return undefined;
  }

  /** A rule is credible if it describes its steps more briefly than spelling them out would, or calling them slips. */
  #judge(entry: Entry, isUnfitted = false): void {
    const { rule, hypothesis, steps, family } = entry;
    const condition = isUnfitted ? undefined : entry.condition;
    const { problems } = rule;
    const { scene, target, output } = steps[0]!;
    const isNamed = scene.isButton(target) || Boolean(scene.state[target]!.options?.length);
    // A literal is believed for being repeated, and a number less readily than a word.
    const repeating = isNamed
      ? Infinity
      : (problems - 1) * REPEAT_BITS - BELIEF_IN_RULES + (/\d/.test(output) ? -1 : 2);
    const saved = hypothesis.pieces.length > 0 || hypothesis.isGiven ? hypothesis.margin(steps) : repeating;
    const conditionCost = condition?.cost ?? 0;
    const excess = Math.max(0, conditionCost - USUAL_CONDITION);
    // Where new rules keep being needed, the next is likelier to be one more coincidence.
    const unproved = countOf([...family.chosen.keys()], (other) => other !== hypothesis && family.isWeak(other));
    let bits =
      BELIEF_IN_RULES -
      Math.max(0, unproved - FEW_UNPROVED) +
      saved -
      (scene.isButton(target) || (hypothesis.pieces.length === 0 && steps.length >= ESTABLISHED) ? 0 : excess);
    const expected =
      steps.length < ESTABLISHED && !hypothesis.isGiven
        ? steps.map((step) => this.expectedAt(step)?.output)
        : [undefined];
    if (!expected.includes(undefined)) {
      const asSlips = sumOf(
        steps,
        (step, i) =>
          SLIP_BITS +
          Math.log2(family.steps.length) +
          Math.min(textBits(step.output), EDIT_BITS * editsBetween(step.output, expected[i]!)),
      );
      bits = Math.min(bits, asSlips - hypothesis.cost - conditionCost);
    }
    rule.credibility = chanceOf(bits);
    const isFitted =
      condition && !scene.isButton(target)
        ? chanceOf(
            condition.information +
              USUAL_CONDITION -
              conditionCost +
              sumOf(condition.clauses, ({ admitted }) => admitted) +
              Math.max(0, steps.length - sumOf(condition.clauses, ({ examples }) => examples.length)),
          )
        : 1;
    // One miss in ten examples may be a slip of the teacher's.
    const isGuarded = rule.yieldsTo.length > 0 || rule.clauses.some(([best]) => best!.tests.length > 0);
    const record =
      isGuarded && rule.problems > 1 && family.steps.length > 2 * ESTABLISHED && !repetitionOf(steps[0]!).rows
        ? Math.min(1, 1.15 - family.missRate)
        : 1;
    rule.accuracy = record * Math.max(isFitted, 0.3) * Math.min(1, steps.length / (0.9 * steps.length + entry.misses));
  }

  /** A rule used in two fields is trusted in the rest. One used in a single field is trusted as far as the others have carried over. */
  #noteTransfer(family: Family): void {
    const rules = this.#entries.filter((entry) => entry.family === family).map(({ rule }) => rule);
    const moved = countOf(rules, ({ places }) => places.length > 1);
    const stayed = countOf(rules, ({ places, examples }) => places.length === 1 && examples.length > 2);
    for (const rule of rules) {
      const places = [...placesIn(rule.program), ...(rule.choice?.among ?? [])];
      const isTied = places.length > 0 && places.every(({ construct }) => construct === FIELD);
      rule.transfer = isTied ? 0.1 : rule.places.length > 1 ? 0.98 : (moved + 0.5) / (moved + stayed / 2 + 0.7);
    }
  }
}

function newEntry(id: string, hypothesis: Hypothesis, family: Family): Entry {
  const rule = blankRule(id, hypothesis.program, hypothesis.choice);
  return {
    rule,
    hypothesis,
    family,
    steps: [],
    condition: undefined,
    misses: 0,
    nextFit: 0,
    patience: 0,
    failedFits: 0,
    lastDeep: 0,
  };
}

function noteExample(rule: Rule, { position, example, output, scene, visit }: Step, previous: Step | undefined): void {
  if (previous?.visit.problem !== visit.problem) rule.problems++;
  const { selection: id, actionType } = example.action;
  rule.examples.push(position);
  if (!rule.places.some((place) => place.id === id)) rule.places.push({ id, actionType });
  if (!rule.numerals.includes(numeralKind(output, scene)))
    rule.numerals = [...rule.numerals, numeralKind(output, scene)];
}

/** How many characters differ between two texts, apart from what they share at either end. */
function editsBetween(a: string, b: string): number {
  let [head, tail] = [0, 0];
  const shorter = Math.min(a.length, b.length);
  while (head < shorter && a[head] === b[head]) head++;
  while (tail < shorter - head && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return Math.max(1, a.length - head - tail);
}
