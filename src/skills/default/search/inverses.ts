/**
 * Finds a number from the top down. A written number is an interval, and an inverse turns the interval wanted of a
 * result into the one wanted of an input.
 *
 * 1. Keep just two examples, the most precise, and sort the bank by its value in the first.
 * 2. Peel constructs off the output, with bank entries as their other inputs, the cheapest peelings first.
 * 3. After each, look in the bank for what is left, or take it for a constant. Check what fits on every example.
 */
import { remembered } from '../../../base/memo.ts';
import { quickGcd } from '../../../base/numbers.ts';
import { orderOf } from '../../../perception/numerals.ts';
import { ADD, DIVIDE, MOD, MULTIPLY, SUBTRACT } from '../language/arithmetic.ts';
import { constantBits, constructBits } from '../language/bits.ts';
import type { Language } from '../language/language.ts';
import { type Construct, call, constant, type Program } from '../language/program.ts';
import type { Bank, Entry } from './bank.ts';

/** For each example, the least and the most that a number may be. */
export interface Intervals {
  readonly low: readonly number[];
  readonly high: readonly number[];
}

/** Takes a program that falls in every interval, and returns the cost past which no more are wanted. */
export type Receiver = (program: Program, cost: number, values: readonly number[]) => number;

interface Peel {
  readonly construct: Construct;
  readonly bits: number;
  /** Which input is being looked for. */
  readonly hole: number;
  readonly invert: (result: number, other: number) => number;
  /** Sums, and products, give the same in any order, so only one order is tried. */
  readonly family: number;
}

const DEEPEST = 4;
/** Room for the position of any entry of a bank, and how far that moves a key. */
const [POSITION_MASK, KEY_NOISE] = [2 ** 18 - 1, 1e-10];
/** A small output matches many entries by chance. Only so many are checked after one peeling, and after more. */
const MOST_CHECKS = [Infinity, 100, 12];

const peelsOf = remembered((language: Language): Peel[][] => {
  const peels = language.flatMap((construct) =>
    (construct.inverses ?? []).flatMap((invert, hole) => {
      const family =
        construct === ADD || construct === SUBTRACT ? 1 : construct === MULTIPLY || construct === DIVIDE ? 2 : 0;
      return invert ? { construct, bits: Math.round(constructBits(construct)), hole, invert, family } : [];
    }),
  );
  return [1, 2].map((arity) => peels.filter(({ construct }) => construct.inputs.length === arity));
});

interface Index {
  readonly entries: readonly Entry<'number'>[];
  readonly first: Float64Array;
  readonly second: Float64Array;
}

const indexes = remembered((_: Bank) => new Map<number, Index>());

function indexOf(bank: Bank, p: number, q: number): Index {
  const known = indexes(bank).get(p * bank.scopes.length + q);
  if (known) return known;
  const all = bank.all('number');
  // Each key carries its entry's position in its last bits, so that the engine's own sort can do the work.
  const first = new Float64Array(all.length);
  const words = new Uint32Array(first.buffer);
  for (let at = 0; at < all.length; at++) {
    first[at] = all[at]!.values[p]! || Number.MIN_VALUE;
    words[2 * at] = (words[2 * at]! & ~POSITION_MASK) | at;
  }
  first.sort();
  const entries = all.map((_, at) => all[words[2 * at]! & POSITION_MASK]!);
  const second = new Float64Array(all.length);
  for (let at = 0; at < all.length; at++) second[at] = entries[at]!.values[q]!;
  const index = { entries, first, second };
  indexes(bank).set(p * bank.scopes.length + q, index);
  return index;
}

/** The number with the fewest digits from `low` to `high`, or NaN if it needs many. */
export function roundest(low: number, high: number): number {
  if (low <= 0 && high >= 0) return 0;
  const middle = (low + high) / 2;
  for (let digits = 1, places = -orderOf(middle); digits <= 6 && Number.isFinite(middle); digits++, places++) {
    // Whole powers of ten are exact, and their inverses are not.
    const scale = 10 ** Math.abs(places);
    const candidate = places < 0 ? Math.round(middle / scale) * scale : Math.round(middle * scale) / scale;
    if (candidate >= low && candidate <= high) return candidate;
  }
  return NaN;
}

/** Returns the steps taken, which are at most about `budget`. With a budget of 0, it only looks in the bank. */
export function meetBank(
  bank: Bank,
  language: Language,
  wanted: Intervals,
  cap: number,
  budget: number,
  receive: Receiver,
): number {
  const { low, high } = wanted;
  const precision = (row: number): number => Math.abs(low[row]! + high[row]!) / (high[row]! - low[row]!);
  const rows = [...low.keys()].sort((a, b) => precision(b) - precision(a));
  const p = rows[0]!;
  const q = rows.find((row) => low[row] !== low[p]) ?? rows.at(-1)!;
  const { entries, first, second } = indexOf(bank, p, q);
  const all = bank.all('number');
  const [unary, binary] = peelsOf(language) as [Peel[], Peel[]];
  const peeled: Peel[] = [];
  const others: (Entry<'number'> | undefined)[] = [];
  const values = low.map(() => 0.5);
  let [steps, limit, finished, dearest] = [0, 0, -1, cap];

  const check = (inner: Entry<'number'> | number, depth: number, cost: number): void => {
    steps += 2;
    if (inner === others[depth - 1]) return;
    for (let row = values.length - 1; row >= 0; row--) {
      let value = typeof inner === 'number' ? inner : inner.values[row]!;
      for (let i = depth - 1; i >= 0; i--) {
        const { construct, hole } = peeled[i]!;
        const other = others[i]?.values[row];
        value = (hole === 0 ? construct.apply(value, other) : construct.apply(other, value)) as number;
      }
      if (!(value >= low[row]! && value <= high[row]!)) return;
      values[row] = value;
    }
    let program: Program = typeof inner === 'number' ? constant(inner) : inner;
    for (let i = depth - 1; i >= 0; i--) {
      const [{ construct, hole }, other] = [peeled[i]!, others[i]];
      const isHoleFirst = hole === 0 || (construct.symmetric && other!.isFixed);
      program = !other
        ? call(construct, program)
        : isHoleFirst
          ? call(construct, program, other)
          : call(construct, other, program);
    }
    steps += 20;
    dearest = receive(program, cost, values);
  };

  /** What is left must lie from `a` to `b` in the first example, and from `c` to `d` in the second. */
  const lookUp = (depth: number, cost: number, a: number, b: number, c: number, d: number): void => {
    const [least, most] = [a - Math.abs(a) * KEY_NOISE, b + Math.abs(b) * KEY_NOISE];
    let at = 0;
    for (let end = first.length; at < end; ) {
      const middle = (at + end) >> 1;
      if (first[middle]! < least) at = middle + 1;
      else end = middle;
    }
    const from = at;
    for (
      let checks = MOST_CHECKS[Math.min(depth, 2)]!;
      first[at]! <= most && checks > 0 && (depth < 2 || at - from < 2000);
      at++
    ) {
      if (second[at]! < c || second[at]! > d || cost + entries[at]!.cost > dearest) continue;
      checks--;
      check(entries[at]!, depth, cost + entries[at]!.cost);
    }
    steps += (at - from) / 40;
    const fixed = depth > 0 && Math.max(a, c) <= Math.min(b, d) ? roundest(Math.max(a, c), Math.min(b, d)) : NaN;
    if (!Number.isNaN(fixed) && cost + constantBits(fixed) <= dearest) check(fixed, depth, cost + constantBits(fixed));
  };

  const descend = (depth: number, cost: number, w: number, x: number, y: number, z: number, from: number): void => {
    const [a, b, c, d] = [Math.min(w, x), Math.max(w, x), Math.min(y, z), Math.max(y, z)];
    if (!(b - a < 1e150 && d - c < 1e150) || a === b || c === d) return;
    steps++;
    if (cost > finished) lookUp(depth, cost, a, b, c, d);
    if (depth === DEEPEST) return;
    const last = peeled[depth - 1];
    for (const peel of unary) {
      const { construct, bits, invert } = peel;
      if (cost + bits > limit || peel === last || (construct.sign && (b < 0 || d < 0))) continue;
      const floor = construct.sign ? 0 : -Infinity;
      for (let signs = 0; signs < (construct.sign === 'even' ? 4 : 1); signs++) {
        const [s, t] = [signs & 1 ? -1 : 1, signs & 2 ? -1 : 1];
        peeled[depth] = peel;
        others[depth] = undefined;
        descend(
          depth + 1,
          cost + bits,
          s * invert(Math.max(a, floor), 0),
          s * invert(b, 0),
          t * invert(Math.max(c, floor), 0),
          t * invert(d, 0),
          0,
        );
      }
    }
    for (let i = 0; i < all.length && steps < budget && cost + all[i]!.cost < limit; i++) {
      const other = all[i]!;
      const [u, v] = [other.values[p]!, other.values[q]!];
      for (const peel of binary) {
        const { bits, invert, family } = peel;
        if (cost + bits + other.cost > limit || (family > 0 && family === last?.family && i < from)) continue;
        peeled[depth] = peel;
        others[depth] = other;
        descend(depth + 1, cost + bits + other.cost, invert(a, u), invert(b, u), invert(c, v), invert(d, v), i);
      }
    }
  };

  do {
    descend(0, 0, low[p]!, high[p]!, low[q]!, high[q]!, 0);
    finished = limit;
    limit += limit === 0 ? 5 : 2;
  } while (steps < budget && limit < dearest);
  return steps;
}

/** The inverse of a remainder: each input is ahead of its result by the same amount, but for multiples of the modulus. */
export function findModulus(bank: Bank, results: readonly number[], cap: number, receive: Receiver): void {
  const largest = Math.max(...results);
  for (const entry of results.every((result) => Number.isInteger(result) && result >= 0) ? bank.all('number') : []) {
    if (entry.cost + constructBits(MOD) + constantBits(1) > cap) return;
    const lead = entry.values[0]! - results[0]!;
    let modulus = 0;
    for (let row = 1; row < results.length && (modulus === 0 || modulus > largest); row++)
      modulus = quickGcd(modulus, entry.values[row]! - results[row]! - lead);
    if (!(modulus > largest) || !entry.values.every(Number.isSafeInteger)) continue;
    if (quickGcd(modulus, lead) > largest) modulus = quickGcd(modulus, lead);
    const shift = lead - modulus * Math.round(lead / modulus);
    const shifted = shift === 0 ? entry : call(shift > 0 ? SUBTRACT : ADD, entry, Math.abs(shift));
    const shifting = shift === 0 ? 0 : constructBits(ADD) + constantBits(Math.abs(shift));
    const cost = entry.cost + shifting + constructBits(MOD) + constantBits(modulus);
    if (modulus < 4 * largest && cost <= cap) cap = receive(call(MOD, shifted, modulus), cost, results);
  }
}
