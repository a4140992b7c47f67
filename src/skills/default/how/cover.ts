/**
 * Chooses the programs under which the steps have the shortest description: the programs themselves, which one each
 * step uses, and every step that none explains, spelled out or called a slip.
 *
 * It is a local search. From the programs in use, it adds one and drops those that this makes needless, while that helps.
 */
import { sumOf } from '../../../base/counting.ts';
import type { Step } from '../history.ts';
import { digitSlipBits, literalBits } from '../language/bits.ts';
import { evaluate } from '../language/program.ts';
import type { Hypothesis } from './hypothesis.ts';
import { divisionsOf } from './traits.ts';

/** A step that no program explains costs this much more than a literal would, so that a first example makes a rule. */
const UNEXPLAINED_BITS = 8;
/** Saying by which trait the steps are shared out. */
const TRAIT_BITS = 3;
/** What is left to say of which term a step chose, once its rule has a condition. */
const CHOOSING_BITS = 0.5;
/** An author's program is kept even where another would save a rule. */
const GIVEN_BITS = 8;
/** A step may be a slip from so many programs, each of which has so many steps that keep to it. */
const [MOST_SLIPPED_FROM, FEWEST_KEPT] = [3, 5];
const MOST_DIVISIONS = 8;
const MOST_ROUNDS = 6;

interface Option {
  readonly hypothesis: Hypothesis;
  readonly rows: readonly number[];
}

export function cheapestCover(
  steps: readonly Step[],
  pool: readonly Hypothesis[],
  inUse: readonly Hypothesis[],
): Hypothesis[] {
  const all = pool.map((hypothesis) => ({
    hypothesis,
    rows: [...steps.keys()].filter((row) => hypothesis.explains(steps[row]!)),
  }));
  // Of programs that explain the same steps, only the cheapest can be chosen.
  const byRows = new Map<string, Option>();
  for (const option of all.toSorted((a, b) => a.hypothesis.cost - b.hypothesis.cost))
    if (option.rows.length > 0 && !byRows.has(option.rows.join())) byRows.set(option.rows.join(), option);
  const options = [...byRows.values()];
  const describe = describer(steps, asSlips(steps, options));

  const pruned = (chosen: readonly Option[], kept?: Option): { chosen: readonly Option[]; cost: number } => {
    let best = { chosen, cost: describe(chosen) };
    for (const option of chosen) {
      if (option === kept || (kept && !option.rows.some((row) => kept.rows.includes(row)))) continue;
      const without = best.chosen.filter((other) => other !== option);
      const cost = describe(without);
      if (cost < best.cost + 1e-9) best = { chosen: without, cost };
    }
    return best;
  };
  const improved = (start: readonly Option[]): { chosen: readonly Option[]; cost: number } => {
    let best = pruned(start);
    for (let round = 0, last = Infinity; round < MOST_ROUNDS && best.cost < last - 1e-9; round++) {
      last = best.cost;
      const { chosen } = best;
      for (const option of options) {
        const isNeedless = chosen.some(
          (other) =>
            other.hypothesis.cost <= option.hypothesis.cost && option.rows.every((row) => other.rows.includes(row)),
        );
        const trial = isNeedless ? best : pruned([...chosen, option], option);
        if (trial.cost < best.cost - 1e-9) best = trial;
      }
    }
    return best;
  };
  const start = [
    ...new Set(
      all.filter(({ hypothesis }) => inUse.includes(hypothesis)).flatMap(({ rows }) => byRows.get(rows.join()) ?? []),
    ),
  ];
  return improved(start).chosen.map(({ hypothesis }) => hypothesis);
}

/** What each step would cost as a slip from one of the programs that explain most. */
function asSlips(steps: readonly Step[], options: readonly Option[]): number[] {
  const largest = options
    .filter(({ rows, hypothesis }) => rows.length >= FEWEST_KEPT && !hypothesis.choice)
    .sort((a, b) => b.rows.length - a.rows.length)
    .slice(0, MOST_SLIPPED_FROM);
  return steps.map((step, row) => {
    const expected = largest.flatMap(({ hypothesis, rows }) =>
      rows.includes(row) ? [] : ((evaluate(hypothesis.program, step) as string | undefined) ?? []),
    );
    return Math.min(...expected.map((text) => digitSlipBits(step.output, text, steps.length)));
  });
}

/** Makes the function that gives the description length of the steps under some programs. */
function describer(steps: readonly Step[], slips: readonly number[]): (chosen: readonly Option[]) => number {
  const spelled = steps.map(({ output }, row) => Math.min(literalBits(output) + UNEXPLAINED_BITS, slips[row]! + 1));
  const rowOf = new Map(steps.map((step, row) => [step, row]));
  const divisions = divisionsOf(steps)
    .filter(({ trait, groups }) => !trait.startsWith('output') && 2 * groups.length <= steps.length)
    .slice(0, MOST_DIVISIONS)
    .map(({ groups }) => groups.map((group) => group.map((step) => rowOf.get(step)!)));
  const whole = [[...steps.keys()]];
  const owners = new Int32Array(steps.length);
  return (chosen) => {
    owners.fill(chosen.length);
    const bySize = chosen.toSorted((a, b) => a.rows.length - b.rows.length);
    for (const [i, { rows }] of bySize.entries()) for (const row of rows) owners[row] = i;
    const counts = new Int32Array(chosen.length + 1);
    const sharing = (groups: readonly (readonly number[])[]): number =>
      sumOf(groups, (rows) => {
        let bits = 0;
        for (const row of rows) counts[owners[row]!]!++;
        for (const row of rows) {
          const count = counts[owners[row]!]!;
          if (count > 0)
            bits += count * Math.log2(rows.length / count) + (groups === whole ? 0 : Math.log2(chosen.length + 1));
          counts[owners[row]!] = 0;
        }
        return bits;
      });
    const assigning = Math.min(sharing(whole), ...divisions.map((groups) => TRAIT_BITS + sharing(groups)));
    return (
      assigning +
      sumOf(
        chosen,
        ({ hypothesis, rows }) =>
          (hypothesis.isGiven ? -GIVEN_BITS : 0) +
          (rows.length === 1 ? Math.min(hypothesis.cost, slips[rows[0]!]!) : hypothesis.cost) +
          (hypothesis.choice ? CHOOSING_BITS * rows.length : 0),
      ) +
      sumOf(spelled, (bits, row) => (owners[row] === chosen.length ? bits : 0))
    );
  };
}
