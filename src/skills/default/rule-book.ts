/** Keeps the rules in step with the programs that each family chooses, and with what the history says of their steps. */
import { distinct } from '../../base/counting.ts';
import { byAge, type Entry, likeliestOwner, newEntry, noteExample, pressesButton, scopeOf } from './entry.ts';
import { type History, outcomeOf, type Step, type Visit } from './history.ts';
import { Family } from './how/family.ts';
import type { Given } from './how/given.ts';
import { Hypothesis } from './how/hypothesis.ts';
import { areOneKind, borrowedFor, knownParts, suspectsAmong } from './how/reuse.ts';
import { printFormula } from './language/print.ts';
import { constant, evaluate } from './language/program.ts';
import type { Belief } from './propose.ts';
import { CREDIBLE, type Rule } from './rule.ts';
import type { Knowledge } from './saved.ts';
import type { Conjunction } from './search/conditions.ts';
import type { Means } from './search/search.ts';
import { ESTABLISHED, expectedAt, judge, judgeTransfer } from './trust.ts';
import { weightOf } from './when/counterexamples.ts';
import { type Book, fitCondition, takeExamples } from './when/fit.ts';

/** Where a larger share of steps breaks a rule, the rule is what is wrong. */
const MOST_EXCEPTIONS = 0.25;
/** The work that a student may spend on long searches: at once, for each of its first problems, and for each example. */
const [ALLOWANCE, FIRST_EARNED, EARNED] = [6_000_000, 900_000, 10_000];
const FIRST_PROBLEMS = 20;
/** A condition this long is a list of cases. */
const HOPELESS_CONDITION = 45;
/** How often a condition may grow before it is fitted less often: usually, and if it is hopeless or a button's. */
const [GROWTHS, FEW_GROWTHS] = [8, 2];
/** More examples cannot raise a rule's trust beyond this. */
const CERTAIN = 0.9999;

export class RuleBook implements Book {
  /** Oldest first. */
  rules: readonly Rule[] = [];
  edition = 0;
  readonly history: History;
  readonly means: Means;
  readonly surprises = new Set<Step>();
  /** By the stem of a field's id. Stems that share their programs share a family. */
  readonly #families = new Map<string, Family>();
  readonly #owners = new Map<Step, Entry>();
  #entries: Entry[] = [];
  #exceptions: Knowledge['exceptions'] | undefined;
  #made = 0;

  constructor(history: History, means: Means) {
    this.history = history;
    this.means = means;
  }

  /** What a family has spent itself counts extra, so that one that cannot be learned leaves some for the others. */
  mayGoDeep(family: Family): boolean {
    const { steps, problems } = this.history;
    const allowance = ALLOWANCE + FIRST_EARNED * Math.min(problems, FIRST_PROBLEMS) + EARNED * steps.length;
    // A rejection is soon followed by the right step, which may show that the program was at fault.
    return steps.at(-1)!.example.correct && this.means.work + family.spent / 2 < allowance;
  }

  readonly ownerOf = (step: Step): Rule | undefined => {
    const rule = this.#owners.get(step)?.rule;
    return rule && rule.credibility >= CREDIBLE ? rule : undefined;
  };

  familyAt(stem: string): Family | undefined {
    return this.#families.get(stem);
  }

  /** Whether a correct step calls for new programs: none explains it, or it had to be shown and only doubtful ones do. */
  needsRevising(step: Step): boolean {
    const { demonstrated, parts } = step.example;
    const family = this.#familyOf(step);
    const isTrusted = (hypothesis: Hypothesis): boolean =>
      !demonstrated ||
      family.steps.length < ESTABLISHED ||
      !(family.isFailing() || family.isWeak(hypothesis) || suspectsAmong(this.#entriesOf(family)).has(hypothesis));
    return Boolean(parts?.length) || ![...family.chosen.keys()].some((each) => each.explains(step) && isTrusted(each));
  }

  accept(step: Step, given: Given | undefined, isRevising: boolean): void {
    this.#exceptions = undefined;
    const family = this.#familyOf(step);
    const explaining = family.add(step);
    if (step.scene.isButton(step.target)) {
      if (explaining.length === 0) {
        family.offer(new Hypothesis({ program: constant(step.output), cost: 0, pieces: [] }, undefined));
        family.choose();
      }
    } else if (given) {
      const isKnown = explaining.some(({ key, isGiven }) => isGiven && key.includes(printFormula(given.core)));
      if (!isKnown) family.give(given.hypothesis, given.core, step);
    } else if (isRevising) this.#revise(family, step);
    else family.simplify(explaining);

    if (this.#isOutOfDate(family)) {
      this.#rebuild(family);
      return;
    }
    const kin = this.#entriesOf(family);
    const owner = likeliestOwner(
      step,
      kin.filter(({ hypothesis }) => hypothesis.explains(step)),
    );
    if (owner) this.#credit(owner, step);
    // The family's record has changed for all its rules.
    for (const other of kin)
      if (other !== owner && (other.rule.accuracy < 0.99 || step.example.demonstrated)) this.#judge(other);
  }

  /** Once some order has proved free, every order that has not been tried is worth trying. */
  freeOrders(): void {
    for (const { rule } of this.#entries.filter((entry) => !pressesButton(entry)))
      rule.assumptions = rule.assumptions.map((each) =>
        each.kind === 'order' ? { ...each, kind: 'free order' } : each,
      );
  }

  /** Tells a rule that it believed a step which has proved wrong. Returns whether the outcome is known yet. */
  blame({ rule, scope, output }: Belief, visit: Visit, blamed: Set<Rule>): boolean {
    const outcome = outcomeOf(visit, scope.target, output);
    if (outcome.is === 'unknown') return false;
    const isWrong = weightOf(rule, { scope, output }, visit, outcome, this.ownerOf) >= 1;
    const winner = outcome.by && !outcome.is.startsWith('rejected') ? this.ownerOf(outcome.by) : undefined;
    if (isWrong && !(winner && rule.yieldsTo.includes(winner.id))) blamed.add(rule);
    // The right step may yet show that this was no fault of the rule's.
    return outcome.is !== 'rejected for now' || visit !== this.history.current;
  }

  /** A condition that keeps growing may be past learning, and is fitted ever less often. */
  refit(blamed: ReadonlySet<Rule>): void {
    this.#exceptions = undefined;
    for (const entry of this.#entries.filter(({ rule }) => blamed.has(rule))) {
      if (entry.patience-- > 0) {
        entry.misses++;
        this.#judge(entry);
        continue;
      }
      const before = entry.condition?.cost ?? Infinity;
      this.#fit(entry);
      const { cost } = entry.condition!;
      entry.failedFits = Math.max(0, entry.failedFits + (cost > before + 1 ? 1 : -1));
      const tolerated = cost > HOPELESS_CONDITION || pressesButton(entry) ? FEW_GROWTHS : GROWTHS;
      entry.patience = entry.failedFits < tolerated ? 0 : 2 ** (entry.failedFits - tolerated + 1);
    }
  }

  /** After the notation has changed. */
  reread(): void {
    this.edition++;
    for (const family of new Set(this.#families.values())) {
      family.recheck();
      this.#rebuild(family);
    }
  }

  /** The steps that no credible rule explains and an established one contradicts, unless such steps are common in their field. */
  exceptions(): Knowledge['exceptions'] {
    const exceptionsIn = (family: Family): Knowledge['exceptions'] => {
      const kin = this.#entriesOf(family);
      const found = family.steps.flatMap((step) => {
        const expected = this.ownerOf(step) ? undefined : expectedAt(step, kin, this.#owners.get(step));
        return expected === undefined ? [] : { example: step.position, expected };
      });
      return found.length <= MOST_EXCEPTIONS * family.steps.length ? found : [];
    };
    this.#exceptions ??= distinct([...this.#families.values()])
      .flatMap(exceptionsIn)
      .sort((a, b) => a.example - b.example);
    return this.#exceptions;
  }

  #familyOf({ scene, target }: Step): Family {
    const { stem, id } = scene.layout.places[target]!;
    const key = scene.isButton(target) ? `\0${id}` : stem;
    return this.#families.get(key) ?? this.#families.set(key, new Family(this.means)).get(key)!;
  }

  #entriesOf(family: Family): Entry[] {
    return this.#entries.filter((entry) => entry.family === family);
  }

  #revise(family: Family, step: Step): void {
    for (const hypothesis of borrowedFor(step, family, this.#entries)) family.offer(hypothesis);
    family.revise(
      step,
      knownParts(step, family, this.#entries),
      this.mayGoDeep(family),
      suspectsAmong(this.#entriesOf(family)),
    );
    for (const other of new Set(this.#families.values())) {
      if (other === family || !areOneKind(family, other)) continue;
      for (const [stem, each] of this.#families) if (each === other) this.#families.set(stem, family);
      for (const entry of this.#entriesOf(other)) entry.family = family;
      family.absorb(other);
      this.#rebuild(family);
    }
  }

  #isOutOfDate(family: Family): boolean {
    const kin = this.#entriesOf(family);
    return kin.length !== family.chosen.size || kin.some(({ hypothesis }) => !family.chosen.has(hypothesis));
  }

  /** Makes one rule for each of a family's programs, and fits those that have changed. */
  #rebuild(family: Family): void {
    const entries = this.#entriesFor(family);
    const before = new Map(entries.map((entry) => [entry, entry.steps]));
    this.#shareOut(family, entries);
    const used = entries.filter(({ steps }) => steps.length > 0);
    for (const { hypothesis, steps } of entries) if (steps.length === 0) family.chosen.delete(hypothesis);
    this.#entries = [...this.#entries.filter((entry) => entry.family !== family), ...used].sort((a, b) =>
      byAge(a.rule, b.rule),
    );
    this.rules = this.#entries.map(({ rule }) => rule);

    const { isOpenEnded } = family;
    const stems = distinct(family.steps.map(({ scene, target }) => scene.layout.places[target]!.stem));
    const stale = used.filter((entry) => {
      const { rule, steps } = entry;
      const old = before.get(entry)!;
      const hasNewSteps = steps.length !== old.length || steps.some((step, i) => step !== old[i]);
      const hasNewReach = rule.stems.length !== stems.length || rule.isOpenEnded !== isOpenEnded;
      return hasNewSteps || hasNewReach || rule.yieldsTo.some((id) => !used.some((other) => other.rule.id === id));
    });
    for (const { rule, steps } of used) {
      Object.assign(rule, { stems, isOpenEnded, places: [], numerals: [], problems: 0, examples: [] });
      for (const [i, step] of steps.entries()) noteExample(rule, step, steps[i - 1]);
    }
    const kin = this.#entriesOf(family);
    for (const entry of used) judge(entry, kin, stale.includes(entry) ? undefined : entry.condition);
    // Small rules first, since the others may give way to them.
    for (const entry of stale.sort((a, b) => a.steps.length - b.steps.length)) this.#fit(entry);
    judgeTransfer(kin);
  }

  /** A rule keeps its id through a change of program. */
  #entriesFor(family: Family): Entry[] {
    const old = this.#entriesOf(family);
    const dropped = old
      .filter(({ hypothesis }) => !family.chosen.has(hypothesis))
      .sort((a, b) => b.steps.length - a.steps.length);
    return [...family.chosen].map(([hypothesis, steps]) => {
      const kept = old.find((entry) => entry.hypothesis === hypothesis);
      if (kept) return kept;
      const at = dropped.findIndex((entry) => steps.includes(entry.steps[0]!));
      return newEntry(at < 0 ? `r${++this.#made}` : dropped.splice(at, 1)[0]!.rule.id, hypothesis, family);
    });
  }

  /** Steps that only one rule explains go first, since the rest go by their likeness to those. */
  #shareOut(family: Family, entries: readonly Entry[]): void {
    const explainers = new Map(
      family.steps.map((step) => [step, entries.filter(({ hypothesis }) => hypothesis.explains(step))]),
    );
    for (const entry of entries)
      entry.steps = family.chosen.get(entry.hypothesis)!.filter((step) => explainers.get(step)!.length === 1);
    for (const [step, all] of explainers) {
      const owner = likeliestOwner(step, all);
      if (all.length > 1) owner!.steps.push(step);
      if (owner) this.#owners.set(step, owner);
      else this.#owners.delete(step);
    }
    for (const { steps } of entries) steps.sort((a, b) => a.position - b.position);
  }

  #credit(entry: Entry, step: Step): void {
    const { rule, family, steps } = entry;
    const scope = scopeOf(entry, step);
    const places = rule.places.length;
    const holds = ({ tests }: Conjunction): boolean => tests.every((test) => evaluate(test, scope));
    noteExample(rule, step, steps.at(-1));
    steps.push(step);
    this.#owners.set(step, entry);
    if (!rule.clauses.some(([best]) => holds(best!))) {
      this.surprises.add(step);
      this.refit(new Set([rule]));
    } else if (steps.length >= entry.nextFit) this.#fit(entry);
    else {
      rule.assumptions = rule.assumptions.filter(({ test }) => evaluate(test, scope));
      if (rule.clauses.length === 1) rule.clauses = [rule.clauses[0]!.filter(holds)];
      rule.rivals = rule.rivals.filter(({ program }) => evaluate(program, scope) === step.output);
      if (rule.credibility < CERTAIN || rule.accuracy < CERTAIN) this.#judge(entry);
    }
    if (rule.places.length > places || steps.length < ESTABLISHED) judgeTransfer(this.#entriesOf(family));
  }

  /** How far the program alone is believed decides how hard its condition is searched for. */
  #fit(entry: Entry): void {
    const examples = takeExamples(entry, this);
    judge(entry, this.#entriesOf(entry.family), undefined);
    fitCondition(entry, examples, this);
    this.#judge(entry);
  }

  #judge(entry: Entry): void {
    judge(entry, this.#entriesOf(entry.family), entry.condition);
  }
}
