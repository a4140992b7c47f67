// Fits the levels of variation to one observed learning curve, by least squares.
import { InputError } from '../../base/errors.ts';
import type { OnProgress } from '../../base/progress.ts';
import type { ObservedCurve, Variation } from './experiment.ts';
import { MOST } from './limits.ts';
import type { Plan } from './plan.ts';
import { type Runner, runInOrder } from './runner.ts';
import { addStudent, emptyTally, type Tally } from './tally.ts';

interface Range {
  readonly most: number;
  /** The least change that shows above the noise of a trial. */
  readonly nudge: number;
  /** A low and a high place to start from. */
  readonly probes: readonly number[];
}

const RANGES: Record<keyof Variation, Range> = {
  earlierPractice: { most: MOST.earlierPractice, nudge: 1, probes: [4, 24] },
  missedLessons: { most: 1, nudge: 0.1, probes: [0.1, 0.5] },
  missingOperators: { most: 1, nudge: 0.05, probes: [0.02, 0.15] },
  slips: { most: MOST.lapses, nudge: 0.03, probes: [0.03, 0.15] },
  forgetting: { most: MOST.lapses, nudge: 0.03, probes: [0.1, 0.35] },
};
const ROUNDS = 6;
/** Shares of a full step, tried in turn until one helps. */
const STRIDES = [1, 0.5, 0.25];
const MOST_TRIAL_STUDENTS = 500;
/** Holds back a step along levels that the curve hardly tells apart. It is in squared error per squared nudge. */
const DAMPING = 1e-6;
const SWEEPS = 2000;

/** Simulated less observed error, at each observed point that the students reached. */
export function residuals(tally: Tally, { by, error }: ObservedCurve): (number | undefined)[] {
  const curve = by === 'problem' ? tally.byProblem : tally.byOpportunity;
  return Object.entries(error).map(([position, rate]) => {
    const point = curve[Number(position) - 1];
    return point && point.mean - rate;
  });
}

export function rootMeanSquare(values: readonly number[]): number {
  return Math.sqrt(dot(values, values) / values.length);
}

/** The position of the condition to fit to, or an error that says what the experiment lacks. */
export function conditionToFit(plan: Plan, variation: Variation, name: string): number {
  const position = plan.conditions.findIndex((condition) => condition.name === name && condition.observed);
  if (position < 0) throw new InputError(`there is no condition "${name}" with an observed curve to fit to`);
  if (Object.keys(variation).length === 0) {
    throw new InputError('there are no levels to fit. Name them under "variation", each with a first guess');
  }
  return position;
}

/**
 * Every trial has the same students, who are not the experiment's, and only the one condition is run, so that
 * nothing else can shape the fit.
 */
export async function fitVariation(
  plan: Plan,
  condition: number,
  start: Variation,
  runner: Runner,
  progress: OnProgress,
): Promise<Variation> {
  const names = Object.keys(start) as (keyof Variation)[];
  const students = Math.min(plan.students, MOST_TRIAL_STUDENTS);
  const mostTrials = 1 + 2 ** names.length + ROUNDS * (names.length + STRIDES.length);
  const variationAt = (levels: readonly number[]): Variation =>
    Object.fromEntries(names.map((name, i) => [name, levels[i]]));
  let done = 0;

  const trial: Trial = async (levels) => {
    const variation = variationAt(levels);
    const jobs = Array.from({ length: students }, (_, i) => ({ condition, student: i + 1, variation, trial: true }));
    const tally = emptyTally();
    let failure: string | undefined;
    for await (const [, result] of runInOrder(runner, jobs)) {
      if ('failure' in result) failure = result.failure;
      else addStudent(tally, result);
      progress(++done, students * mostTrials);
    }
    if (!tally.measures.practiceError) throw new InputError(`every student failed while fitting: ${failure}`);
    const misses = residuals(tally, plan.conditions[condition]!.observed!);
    if (!misses.every((miss) => miss !== undefined))
      throw new InputError('the observed curve is longer than the practice');
    return { levels, misses, distance: rootMeanSquare(misses) };
  };

  const ranges = names.map((name) => RANGES[name]);
  return variationAt(await leastSquares(trial, Object.values(start), ranges));
}

interface Outcome {
  readonly levels: readonly number[];
  readonly misses: readonly number[];
  readonly distance: number;
}

type Trial = (levels: readonly number[]) => Promise<Outcome>;

/** Gauss-Newton steps, from the best of a coarse grid: slips can pass for forgetting, which makes false minima. */
async function leastSquares(
  trial: Trial,
  guess: readonly number[],
  ranges: readonly Range[],
): Promise<readonly number[]> {
  let best = await trial(guess);
  const improves = async (levels: readonly number[]): Promise<boolean> => {
    const outcome = await trial(levels);
    if (outcome.distance < best.distance) best = outcome;
    return best === outcome;
  };
  for (let corner = 0; corner < 2 ** ranges.length; corner++) {
    await improves(ranges.map(({ probes }, i) => probes[(corner >> i) & 1]!));
  }

  for (let round = 0, moved = true; moved && round < ROUNDS; round++) {
    const from = best.levels;
    const aim = await aimFrom(best, trial, ranges);
    moved = false;
    for (const share of STRIDES) {
      moved ||= await improves(from.map((level, i) => Number((level + share * (aim[i]! - level)).toPrecision(3))));
    }
  }
  return best.levels;
}

/** The best levels within bounds if the effect of a nudge to each held everywhere. */
async function aimFrom({ levels: from, misses }: Outcome, trial: Trial, ranges: readonly Range[]): Promise<number[]> {
  const nudges = ranges.map(({ most, nudge }, i) => {
    const size = Math.max(nudge, from[i]! / 4);
    return from[i]! + size > most ? -size : size;
  });
  const effects: number[][] = [];
  for (const [i, nudge] of nudges.entries()) {
    const nudged = await trial(from.with(i, from[i]! + nudge));
    effects.push(nudged.misses.map((miss, point) => miss - misses[point]!));
  }

  // Solving for one level at a time keeps the bounds.
  const levels = [...from];
  let left = misses;
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const [i, effect] of effects.entries()) {
      const moved = (levels[i]! - from[i]!) / nudges[i]!;
      const wanted = -(dot(effect, left) + DAMPING * moved) / (dot(effect, effect) + DAMPING);
      const level = Math.max(0, Math.min(ranges[i]!.most, levels[i]! + wanted * nudges[i]!));
      left = left.map((miss, point) => miss + (effect[point]! * (level - levels[i]!)) / nudges[i]!);
      levels[i] = level;
    }
  }
  return levels;
}

function dot(a: readonly number[], b: readonly number[]): number {
  return a.reduce((sum, value, i) => sum + value * b[i]!, 0);
}
