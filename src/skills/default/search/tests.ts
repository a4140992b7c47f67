/** The tests that hold in all of some examples, drawn from a bank, each with the counterexamples that it excludes. */
import { countOf, distinct, sumOf, tally } from '../../../base/counting.ts';
import { NOISE } from '../../../perception/numerals.ts';
import { SUBTRACT } from '../language/arithmetic.ts';
import { constantBits, constructBits, textBits } from '../language/bits.ts';
import {
  AT_LEAST,
  AT_MOST,
  DIFFERENT,
  EMPTY,
  EQUAL,
  EXISTS,
  FILLED,
  HAS,
  LACKS,
  LESS,
  MISSING,
  MORE,
  NONE_OF,
  ONE_OF,
  SAME,
  UNEQUAL,
} from '../language/logic.ts';
import { isPlace, locate } from '../language/places.ts';
import { type Construct, call, constant, evaluate, type Program, type Value } from '../language/program.ts';
import { type Bank, type Entry, type Priced, plain } from './bank.ts';
import { roundest } from './inverses.ts';

/** Rows of a bank. Letting a counterexample through costs its weight, in bits. */
export interface Cases {
  readonly examples: readonly number[];
  readonly counterexamples: readonly number[];
  /** By row. */
  readonly weights: readonly number[];
  /** Tests that are suspected already, and hold in every example. */
  readonly suspects?: readonly Priced[];
}

export interface Test {
  readonly cost: number;
  readonly excludes: readonly number[];
  /** Their weight. */
  readonly gain: number;
  isSuspect?: boolean;
  program(): Program;
}

/** Only the cheapest entries are compared with each other. */
const MOST_COMPARED = 12;
/** A test that costs this much is kept only if it does half the work. */
const DEAR = 12;
/** That a field is filled, where it is not among those that have always been filled first. */
const UNSUSPECTED = 6;
const PAIR_BITS = 2;
const LONGEST_SET = 8;
/** Naming a set of values costs this, beyond the values themselves. So does saying what something is not. */
const INDIRECT = 1;

export function testsFor(bank: Bank, cases: Cases): Test[] {
  const { examples, counterexamples, weights } = cases;
  const tests: Test[] = [];
  const total = sumOf(counterexamples, (row) => weights[row]!);
  /** Once a test excludes everything, much dearer ones are of no use. */
  let dearest = total;
  const offer = (
    cost: number,
    fails: (row: number) => boolean,
    construct: Construct,
    ...args: (Program | Value)[]
  ): void => {
    if (cost >= dearest) return;
    const excludes = counterexamples.filter(fails);
    const gain = sumOf(excludes, (row) => weights[row]!);
    if (gain <= (cost > DEAR + 4 ? Math.max(cost, total / 2) : cost)) return;
    if (excludes.length === counterexamples.length) dearest = Math.min(dearest, cost + 6);
    const asProgram = (arg: Program | Value): Program =>
      typeof arg === 'object' && 'construct' in arg ? plain(arg) : constant(arg);
    tests.push({ cost, excludes, gain, program: () => call(construct, ...args.map(asProgram)) });
  };
  const holds = (test: (row: number) => boolean): boolean => examples.every(test);
  const affordable = <T extends Entry>(entries: readonly T[], each: (entry: T) => void): void => {
    for (let i = 0; i < entries.length && entries[i]!.cost < dearest; i++) if (!entries[i]!.isFixed) each(entries[i]!);
  };

  for (const { program, cost } of cases.suspects ?? [])
    offer(cost, (row) => !evaluate(program, bank.scopes[row]!), program.construct, ...program.args);
  for (const test of tests) test.isSuspect = true;

  affordable(bank.all('text'), (entry) => {
    const { values, cost } = entry;
    if (isPlace(entry)) {
      const isEmpty = (row: number): boolean => values[row] === undefined && locate(entry, bank.scopes[row]!) >= 0;
      if (holds((row) => !isEmpty(row))) offer(cost + (cases.suspects ? UNSUSPECTED : 0), isEmpty, FILLED, entry);
      if (holds((row) => values[row] === undefined))
        offer(cost + INDIRECT, (row) => values[row] !== undefined, EMPTY, entry);
    }
    if (!holds((row) => values[row] !== undefined)) return;
    const own = distinct(examples.map((row) => values[row]!));
    const others = distinct(counterexamples.flatMap((row) => values[row] ?? [])).filter(
      (value) => !own.includes(value),
    );
    const uses = tally(values);
    const naming = (set: readonly string[]): number =>
      cost +
      sumOf(set, (value) => Math.log2(own.length + others.length + 1) + strangeness(value, uses.get(value)!)) +
      (set.length > 1 ? INDIRECT + set.length : 0);
    const isOutside = (row: number): boolean => !own.includes(values[row]!);
    const isAmongOthers = (row: number): boolean => values[row] === undefined || others.includes(values[row]!);
    if (own.length === 1) offer(naming(own), isOutside, SAME, entry, own[0]!);
    else if (own.length <= LONGEST_SET) offer(naming(own), isOutside, ONE_OF, entry, own);
    if (own.length === 1 || others.length === 0 || others.length > LONGEST_SET) return;
    if (others.length > 1) offer(naming(others) + INDIRECT, isAmongOthers, NONE_OF, entry, others);
    for (const other of others)
      offer(naming([other]) + INDIRECT, (row) => (values[row] ?? other) === other, DIFFERENT, entry, other);
  });

  affordable(bank.all('texts'), (entry) => {
    const { values, cost } = entry;
    if (!holds((row) => values[row] !== undefined)) return;
    const members = distinct([examples[0]!, ...counterexamples].flatMap((row) => values[row] ?? [])).filter(
      (member) => !/\d/.test(member),
    );
    for (const member of members) {
      const isOneOff = member.length > 2 && countOf(values, (list) => list?.includes(member) ?? false) === 1;
      const bits = cost + Math.log2(members.length) + (isOneOff && examples.length > 2 ? strangeness(member, 1) : 0);
      if (holds((row) => values[row]!.includes(member)))
        offer(bits, (row) => !values[row]?.includes(member), HAS, entry, member);
      if (holds((row) => !values[row]!.includes(member)))
        offer(bits, (row) => values[row]?.includes(member) ?? true, LACKS, entry, member);
    }
  });

  for (const [a, b] of pairsOf(bank.all('text'))) {
    const isSame = (row: number): boolean => a.values[row] !== undefined && a.values[row] === b.values[row];
    const differs = (row: number): boolean =>
      a.values[row] !== undefined && b.values[row] !== undefined && !isSame(row);
    if (holds(isSame)) offer(a.cost + b.cost + PAIR_BITS, (row) => !isSame(row), SAME, a, b);
    else if (holds(differs)) offer(a.cost + b.cost + PAIR_BITS + INDIRECT, (row) => !differs(row), DIFFERENT, a, b);
  }

  /** `sides` are what is compared, where the values are a difference. */
  const compare = (subject: Program, values: readonly number[], cost: number, sides?: readonly Program[]): void => {
    let [least, most] = [Infinity, -Infinity];
    for (const row of examples) {
      least = Math.min(least, values[row]!);
      most = Math.max(most, values[row]!);
    }
    if (Number.isNaN(least)) return;
    let [below, above, inside] = [-Infinity, Infinity, false];
    for (const row of counterexamples) {
      const value = values[row]!;
      if (value < least - NOISE) below = Math.max(below, value);
      else if (value > most + NOISE) above = Math.min(above, value);
      else inside = true;
    }
    // Most entries tell nothing, and are dropped here.
    let gain = 0;
    for (const row of counterexamples)
      if (!(values[row]! >= least - NOISE && values[row]! <= most + NOISE && Math.abs(values[row]!) > NOISE))
        gain += weights[row]!;
    if (gain <= cost - constructBits(SUBTRACT) || (cost > DEAR && gain < total / 2)) return;
    const test = (construct: Construct, bound: number, bits: number): void => {
      const fails = (row: number): boolean => Number.isNaN(values[row]!) || !construct.apply(values[row], bound);
      if (bound === 0 && sides) offer(cost - constructBits(SUBTRACT) + PAIR_BITS + bits, fails, construct, ...sides);
      else
        offer(
          cost + bits + (bound === 0 ? 0 : Math.min(constantBits(bound) - 2, 3 + Math.log2(values.length))),
          fails,
          construct,
          subject,
          bound,
        );
    };
    if (most - least < NOISE && (below > -Infinity || above < Infinity))
      test(EQUAL, Number(least.toPrecision(10)), Math.abs(least) < 3 ? 1 : 5);
    if (inside && counterexamples.some((row) => values[row] === 0) && holds((row) => Math.abs(values[row]!) > NOISE))
      test(UNEQUAL, 0, 3);
    const [floor, ceiling] = [boundBetween(below, least), boundBetween(most, above)];
    if (below > -Infinity) test(floor - below < NOISE ? MORE : AT_LEAST, floor, 2);
    if (above < Infinity) test(ceiling - most < NOISE ? AT_MOST : LESS, ceiling, 2);
  };
  const numbers = bank.all('number');
  for (const [a, b] of pairsOf(numbers)) {
    const difference = call(SUBTRACT, a, b);
    compare(
      difference,
      a.values.map((value, row) => value - b.values[row]!),
      a.cost + b.cost + constructBits(SUBTRACT),
      [a, b],
    );
  }
  affordable(numbers, (entry) => {
    const { values, cost, construct, args } = entry;
    const isNumber = (row: number): boolean => !Number.isNaN(values[row]);
    if (cost < DEAR / 2 && holds(isNumber)) offer(cost + 2, (row) => !isNumber(row), EXISTS, entry);
    else if (cost < DEAR / 2 && !examples.some(isNumber)) offer(cost + 3, isNumber, MISSING, entry);
    compare(entry, values, cost, construct === SUBTRACT ? args : undefined);
  });
  return tests.filter(({ cost }) => cost < dearest);
}

/** To name a number, or a long text that has come only once, is to remember an example. */
function strangeness(text: string, uses: number): number {
  return /\d/.test(text) ? constantBits(1) + 2 : Math.min(DEAR, Math.max(0, textBits(text) - 8) / uses ** 2 / 2);
}

/** The roundest number from one to the other. */
function boundBetween(low: number, high: number): number {
  if (!Number.isFinite(high - low)) return NaN;
  const inside = (bound: number): boolean => bound >= low - NOISE && bound <= high + NOISE;
  return [0, 1, 2].find(inside) ?? (roundest(low - NOISE, high + NOISE) || (low + high) / 2);
}

function pairsOf<T extends Entry>(entries: readonly T[]): [T, T][] {
  const cheapest = entries
    .slice(0, 2 * MOST_COMPARED)
    .filter(({ isFixed, construct }) => !isFixed && !construct.isFinal)
    .slice(0, MOST_COMPARED);
  return cheapest.flatMap((a, i) => cheapest.slice(i + 1).map((b): [T, T] => [a, b]));
}
