/**
 * When-learning (2012 paper, section 2.3.2) for one rule.
 *
 * 1. Its examples are the steps that only it explains. Its counterexamples are what it would have written, in the
 *    states that it has been through, where that proved wrong.
 * 2. The condition is searched for in the bank of what can be worked out there, with more effort while it is long.
 * 3. A rule that is hard to mark off from smaller rules may just give way to them: "otherwise".
 */
import { distinct, sumOf } from '../../../base/counting.ts';
import { remembered } from '../../../base/memo.ts';
import type { Step } from '../history.ts';
import { PICKED_SEEDS } from '../how/synthesis.ts';
import { entropyBits, programBits } from '../language/bits.ts';
import { LIKE } from '../language/counted.ts';
import type { Language } from '../language/language.ts';
import { readsLoop } from '../language/loops.ts';
import { COLUMN, HERE, isPlace, locate, ROW } from '../language/places.ts';
import { call, evaluate, type Program, partsOf, type Scope } from '../language/program.ts';
import type { Rule } from '../rule.ts';
import { Bank, type Priced, type Quota } from '../search/bank.ts';
import { type Clause, conditionCost, findClauses, isPlain, LONG_CLAUSE, PLAIN_TEST } from '../search/conditions.ts';
import { KNOWN_BITS, type Means } from '../search/search.ts';
import { fieldsRead, placesFor } from '../where.ts';
import { suspicionBits } from './assumptions.ts';
import { type Counterexample, DOUBTFUL } from './counterexamples.ts';

export interface Condition {
  readonly clauses: readonly Clause[];
  readonly yieldsTo: readonly string[];
  /** Its description length, with that of the counterexamples that it lets through. */
  readonly cost: number;
  /** The bits that it takes to say, with no condition, which cases are examples. */
  readonly information: number;
  /** The most effort that was spent on it. */
  effort?: number;
}

const YIELDING_BITS = 2;
/** A condition has more cases to fit than a program has, and less to gain, so its banks are smaller. */
const QUOTAS: readonly Quota[] = [
  { arithmetic: 0, reading: 100, lists: 8, summaries: 6, pairs: 2, terms: 60, cost: 9, isGlance: true },
  { arithmetic: 600, reading: 500, lists: 45, summaries: 35, pairs: 30, terms: 200, cost: 16 },
  { arithmetic: 15_000, reading: 1500, lists: 450, summaries: 450, pairs: 700, terms: 500, cost: 24 },
];
/** A glance looks at what is there, and works little out. */
const glancing = remembered((language: Language) =>
  language.filter(
    (each) =>
      each === LIKE ||
      (each.inputs.length - (each.settings?.count ?? 0) < 2 && (each.output !== 'terms' || each.inputs[0] === 'text')),
  ),
);
const PLACE_SEEDS: readonly Priced[] = [HERE, ROW, COLUMN].map((construct) => ({
  program: call(construct),
  cost: construct === HERE ? 1 : 2,
}));

/** `givesWayTo` gives the rule, if any, that this one could leave a counterexample to. */
export function findCondition(
  rule: Rule,
  examples: readonly { readonly step: Step; readonly scope: Scope }[],
  counterexamples: readonly Counterexample[],
  untried: readonly Scope[],
  givesWayTo: (counterexample: Counterexample) => Rule | undefined,
  deepest: number,
  known: readonly Program[],
  means: Means,
): Condition {
  const scopes = [...examples, ...counterexamples].map(({ scope }) => scope);
  const weights = [...examples.map(() => 0), ...counterexamples.map(({ weight }) => weight)];
  const rows = [...examples.keys()];
  const others = counterexamples.map((_, i) => examples.length + i);
  const information = entropyBits(weights.map((weight) => weight > 0));
  const unclaimed = others.filter((row) => !givesWayTo(counterexamples[row - examples.length]!));
  const yieldsTo = distinct(counterexamples.flatMap((each) => givesWayTo(each)?.id ?? []));
  const unconditional = (open: readonly number[]): Clause[] => {
    const admitted = sumOf(open, (row) => weights[row]!);
    return [{ conjunctions: [{ tests: [], cost: admitted }], examples: rows, admitted }];
  };
  const best = (find: (open: readonly number[]) => Clause[]): Condition => {
    const [own, yielding] = [others, unclaimed].map((open, i) =>
      i > 0 && yieldsTo.length === 0 ? undefined : open.length > 0 ? find(open) : unconditional(open),
    );
    // Its own condition is the safer guide, where that is short.
    const cost = conditionCost(own!);
    const isYielding = yielding && cost > PLAIN_TEST + 1 && conditionCost(yielding) + YIELDING_BITS < cost;
    return isYielding
      ? { clauses: yielding, yieldsTo, cost: conditionCost(yielding), information }
      : { clauses: own!, yieldsTo: [], cost, information };
  };
  if (sumOf(weights, (weight) => weight) <= DOUBTFUL || deepest < 0) return best(unconditional);

  const own = [rule.program, ...known]
    .flatMap(partsOf)
    .filter(({ construct, args }) => /^numbers?$/.test(construct.output) && args.length > 0);
  const seeds = [
    ...(rule.choice ? PICKED_SEEDS : []),
    ...placesFor(
      examples.map(({ step }) => step),
      true,
    ).map(({ program, cost }) => ({ program, cost: cost + (rule.choice ? 2 : 0) })),
    ...(counterexamples.some(({ scope }) => !rule.places.some(({ id }) => id === scope.scene.state[scope.target]!.id))
      ? PLACE_SEEDS
      : []),
    ...own.filter((program) => !readsLoop(program)).map((program) => ({ program, cost: KNOWN_BITS })),
    // What a long search found need not be found again.
    ...rule.clauses
      .flatMap(([best]) => best!.tests.flatMap(({ args }) => args))
      .filter((program) => program.args.length > 0 && !isPlace(program))
      .map((program) => ({ program, cost: programBits(program) })),
  ];
  const suspects = rule.assumptions.map((assumption) => ({
    program: assumption.test,
    cost: suspicionBits(assumption, untried),
  }));
  let found: Condition | undefined;
  for (let effort = 0; effort <= deepest; effort++) {
    const bank = new Bank(
      scopes,
      seeds,
      effort === 0 ? glancing(means.language) : means.language,
      QUOTAS[effort]!,
      true,
    );
    means.work += bank.work + (bank.all('number').length * scopes.length) / 2;
    const next = best((open) =>
      findClauses(bank, { examples: rows, counterexamples: open, weights, suspects }, effort < 2 && deepest > 0),
    );
    if (!found || next.cost < found.cost) found = next;
    found.effort = effort;
    if (
      found.clauses.every(({ conjunctions, admitted }) => isPlain({ ...conjunctions[0]!, admitted })) &&
      found.cost <= Math.max(2 * LONG_CLAUSE, found.information)
    )
      break;
  }
  return found!;
}

/**
 * Fields of one family are interchangeable until shown otherwise. So a clause that looks at one of a pair has a mirror
 * image that looks at the other, if no counterexample meets that.
 */
export function withMirrors(
  clauses: Rule['clauses'],
  pair: readonly Program[],
  scope: Scope,
  counterexamples: readonly Counterexample[],
): Rule['clauses'] {
  const fields = pair.map((place) => locate(place, scope));
  const mirrored = (program: Program): Program => {
    const side = isPlace(program) ? fields.indexOf(locate(program, scope)) : -1;
    return side >= 0
      ? pair[1 - side]!
      : program.args.length > 0
        ? { construct: program.construct, args: program.args.map(mirrored) }
        : program;
  };
  const mirrors = clauses.flatMap(([best]) => {
    const tests = best!.tests.map(mirrored);
    const looks = best!.tests.some((test) => fieldsRead(test, scope).some((field) => fields.includes(field)));
    const isRefuted = counterexamples.some((each) => tests.every((test) => evaluate(test, each.scope)));
    return looks && !isRefuted ? [[{ tests, cost: best!.cost }]] : [];
  });
  return [...clauses, ...mirrors];
}
