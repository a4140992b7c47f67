/**
 * Finds the condition with the shortest description: its tests, plus the counterexamples that it lets through.
 *
 * 1. A clause is a conjunction of tests that hold in all its examples, chosen as a weighted set cover.
 * 2. If the clause is long, the examples are divided by whatever FOIL's gain favours, and each half gets its own.
 * 3. A clause's rivals are the best that do without one of its tests.
 */
import { groupBy, sumOf } from '../../../base/counting.ts';
import { AND, OR } from '../language/logic.ts';
import { call, constant, type Program } from '../language/program.ts';
import type { Bank, Entry } from './bank.ts';
import { type Cases, type Test, testsFor } from './tests.ts';

export interface Conjunction {
  readonly tests: readonly Program[];
  readonly cost: number;
}

/** The best conjunction for some of the examples, and then its rivals. */
export interface Clause {
  readonly conjunctions: readonly Conjunction[];
  readonly examples: readonly number[];
  /** The weight of the counterexamples that the best lets through. */
  readonly admitted: number;
}

interface Cover {
  readonly chosen: readonly Test[];
  readonly cost: number;
  readonly admitted: number;
}
interface Fit extends Cover {
  readonly cases: Cases;
  readonly tests: readonly Test[];
}

/** A clause that costs more than this may be two in disguise. */
export const LONG_CLAUSE = 16;
/** A test that costs no more is too short to be a coincidence. */
export const PLAIN_TEST = 9;
const CLAUSE_BITS = 2;
const DIVISIONS_TRIED = 3;
const MOST_DIVISIONS = 3;
/** A rival that costs this much more has too little weight to matter. */
const RIVALRY = 5;
const MOST_RIVALS = 4;

/** The clauses, any one of which is enough. */
export function findClauses(bank: Bank, cases: Cases, mayDivide: boolean): Clause[] {
  const fit = (examples: readonly number[]): Fit => {
    const own = { ...cases, examples };
    const tests = testsFor(bank, own);
    return { ...cover(tests, own), cases: own, tests };
  };
  const refine = (whole: Fit, depth: number): Fit[] => {
    const { examples } = whole.cases;
    if (
      whole.cost < LONG_CLAUSE ||
      isPlain({ ...whole, tests: whole.chosen }) ||
      examples.length < 2 ||
      depth === MOST_DIVISIONS
    )
      return [whole];
    const halves = divisions(bank, whole).map((side) => [
      fit(side),
      fit(examples.filter((row) => !side.includes(row))),
    ]);
    const [best] = halves.sort((a, b) => costOf(a) - costOf(b));
    // A division may pay only once a half is divided too.
    if (!best || Math.min(best[0]!.cost, best[1]!.cost) > whole.cost - CLAUSE_BITS) return [whole];
    const parts = best.flatMap((half) => refine(half, depth + 1));
    return costOf(parts) < whole.cost ? parts : [whole];
  };
  const whole = fit(cases.examples);
  return (mayDivide ? refine(whole, 0) : [whole]).map(withRivals);
}

/** Whether a conjunction lets little through, and is made of tests that are each too short to be a coincidence. */
export function isPlain({
  tests,
  cost,
  admitted,
}: {
  tests: readonly unknown[];
  cost: number;
  admitted: number;
}): boolean {
  return admitted < PLAIN_TEST / 2 && cost <= PLAIN_TEST * Math.max(1, tests.length);
}

function costOf(parts: readonly { readonly cost: number }[]): number {
  return sumOf(parts, ({ cost }) => cost + CLAUSE_BITS) - CLAUSE_BITS;
}

export function conditionCost(clauses: readonly Pick<Clause, 'conjunctions'>[]): number {
  return costOf(clauses.map(({ conjunctions }) => conjunctions[0]!));
}

/** The best conjunction of each clause, as one program. */
export function asProgram(clauses: readonly Pick<Clause, 'conjunctions'>[]): Program {
  const all = ({ tests }: Conjunction): Program =>
    tests.length > 0 ? tests.reduce((a, b) => call(AND, a, b)) : constant(true);
  return clauses.map(({ conjunctions }) => all(conjunctions[0]!)).reduce((a, b) => call(OR, a, b));
}

function withRivals({ chosen, cost, admitted, cases, tests }: Fit): Clause {
  const rivals: Cover[] = [];
  for (const test of chosen) {
    let others = tests;
    for (let dropped: readonly Test[] = [test], tries = 0; dropped.length > 0 && tries < MOST_RIVALS; tries++) {
      others = others.filter((other) => !dropped.includes(other));
      const rival = cover(others, cases);
      if (rival.cost > cost + RIVALRY) break;
      // A suspect counts against a step anyway.
      if (!rival.chosen.some((each) => each.isSuspect && !chosen.includes(each))) rivals.push(rival);
      dropped = rival.chosen.filter((each) => !chosen.includes(each)).slice(0, 1);
    }
  }
  const best = [{ chosen, cost }, ...rivals.sort((a, b) => a.cost - b.cost).slice(0, MOST_RIVALS)].sort(
    (a, b) => a.cost - b.cost,
  );
  const conjunctions = best.map((each) => ({ tests: each.chosen.map((test) => test.program()), cost: each.cost }));
  return { conjunctions, examples: cases.examples, admitted };
}

/** Greedy by gain and greedy by value for money each find what the other misses. */
function cover(tests: readonly Test[], cases: Cases): Cover {
  const byGain = greedy(tests, cases, (gain, cost) => gain - cost);
  const byValue = greedy(tests, cases, (gain, cost) => (gain > cost ? gain / Math.max(cost, 1) : 0));
  return byValue.cost < byGain.cost - 1e-9 ? byValue : byGain;
}

function greedy(
  tests: readonly Test[],
  { counterexamples, weights }: Cases,
  merit: (gain: number, cost: number) => number,
): Cover {
  const excluded = new Uint8Array(weights.length);
  const gainOf = ({ excludes }: Test, times: number): number => {
    let gain = 0;
    for (let i = 0; i < excludes.length; i++) if (excluded[excludes[i]!] === times) gain += weights[excludes[i]!]!;
    return gain;
  };
  const chosen: Test[] = [];
  const merits = tests.map(({ gain, cost }) => merit(gain, cost));
  for (;;) {
    let best: Test | undefined;
    let highest = 1e-9;
    for (let i = 0; i < tests.length; i++) {
      // A test's gain only falls, so an old figure that cannot win need not be renewed.
      if (merits[i]! <= highest) continue;
      merits[i] = merit(gainOf(tests[i]!, 0), tests[i]!.cost);
      if (merits[i]! <= highest) continue;
      best = tests[i];
      highest = merits[i]! + 1e-9;
    }
    if (!best) break;
    chosen.push(best);
    for (const row of best.excludes) excluded[row]!++;
  }
  // A later test may have made an earlier one needless.
  const needed = chosen.filter((test) => {
    if (gainOf(test, 1) > test.cost) return true;
    for (const row of test.excludes) excluded[row]!--;
    return false;
  });
  const admitted = sumOf(counterexamples, (row) => (excluded[row] ? 0 : weights[row]!));
  return { chosen: needed, admitted, cost: admitted + sumOf(needed, ({ cost }) => cost) };
}

/** The most promising halves of the examples: those that share a value, or lie to one side, as few counterexamples do. */
function divisions(bank: Bank, { cases: { examples, counterexamples }, chosen }: Fit): (readonly number[])[] {
  const easy = new Set(chosen.filter(({ cost }) => cost < LONG_CLAUSE / 2).flatMap(({ excludes }) => excludes));
  const hard = counterexamples.filter((row) => !easy.has(row));
  const share = examples.length / (examples.length + hard.length);
  const options = new Map<string, { side: readonly number[]; merit: number }>();
  const consider = ({ cost }: Entry, side: readonly number[], passes: (row: number) => boolean): void => {
    if (side.length === 0 || side.length === examples.length) return;
    const merit = side.length * Math.log2(side.length / (side.length + hard.filter(passes).length) / share) - cost / 2;
    if (merit > (options.get(side.join())?.merit ?? -Infinity)) options.set(side.join(), { side, merit });
  };
  for (const entry of bank.all('text').slice(0, 150)) {
    const { values } = entry;
    const groups = groupBy(examples, (row) => values[row]);
    for (const [value, side] of groups) consider(entry, side, (row) => values[row] === value);
    const pure = [...groups].filter(([value, side]) => side.length > 1 && !hard.some((row) => values[row] === value));
    consider(
      { ...entry, cost: entry.cost + 4 * pure.length },
      pure.flatMap(([, side]) => side),
      () => false,
    );
  }
  for (const entry of bank.all('number').slice(0, 300)) {
    const { values } = entry;
    const others = hard.map((row) => values[row]!).filter((value) => !Number.isNaN(value));
    const [least, most] = [Math.min(...others), Math.max(...others)];
    for (const passes of [
      (row: number) => values[row]! < least,
      (row: number) => values[row]! > most,
      (row: number) => values[row] === 0,
    ])
      consider({ ...entry, cost: entry.cost + 4 }, examples.filter(passes), passes);
  }
  return [...options.values()]
    .sort((a, b) => b.merit - a.merit)
    .slice(0, DIVISIONS_TRIED)
    .map(({ side }) => side);
}

/** The cheapest condition that holds in just these rows, if one costs less than `most`. */
export function separate(
  bank: Bank,
  rows: readonly number[],
  others: readonly number[],
  most: number,
): { program: Program; cost: number } | undefined {
  const clauses = findClauses(
    bank,
    { examples: rows, counterexamples: others, weights: bank.scopes.map(() => most) },
    false,
  );
  const cost = conditionCost(clauses);
  return clauses[0]!.admitted === 0 && cost < most ? { program: asProgram(clauses), cost } : undefined;
}
