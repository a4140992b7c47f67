import { tally } from '../../base/counting.ts';
import { createRandom } from '../../base/random.ts';
import { type Interval, meanInterval, momentsOf } from '../statistics.ts';
import { fitAfm, logistic, logit, type Observations } from './fit.ts';

/** The root mean squared error on held-out steps. Where it is null, `note` says why. */
export interface CrossValidation {
  readonly folds: number;
  readonly studentBlocked: number | null;
  readonly itemBlocked: number | null;
  readonly note?: string;
}

/** A cross-validation, with each student's sum of squared errors, by which two models are compared. */
export interface HeldOut {
  readonly summary: CrossValidation;
  readonly byStudent?: Float64Array;
}

/** Deals the blocks (students or items) into folds, and gives each step the fold of its block. */
export function dealFolds(blocks: Int32Array, count: number, seed: number, strata?: Int32Array): Int32Array {
  const stratum = new Map<number, number>();
  for (let step = 0; step < blocks.length; step++) stratum.set(blocks[step]!, strata?.[step] ?? 0);
  const order = createRandom(seed, 'folds')
    .shuffled([...stratum.keys()])
    .sort((a, b) => stratum.get(a)! - stratum.get(b)!);
  const fold = new Map(order.map((block, i) => [block, i % count]));
  return blocks.map((block) => fold.get(block)!);
}

/** Items are dealt skill by skill, so that a skill with two items or more is always in the training rows. */
export function itemFolds({ model }: Observations, items: Int32Array, count: number, seed: number): Int32Array {
  const firstSkills = items.map((_, step) =>
    model.starts[step]! < model.starts[step + 1]! ? model.skill[model.starts[step]!]! : -1,
  );
  return dealFolds(items, count, seed, firstSkills);
}

/** Each student's sum of squared errors over the `scored` steps, each predicted by a fit that leaves its fold out. */
export function heldOutErrors(data: Observations, folds: Int32Array, scored: Int32Array = data.steps): Float64Array {
  const sums = new Float64Array(data.students);
  for (const fold of new Set(scored.map((step) => folds[step]!))) {
    const steps = data.steps.filter((step) => folds[step] !== fold);
    const { parameters } = fitAfm({ ...data, steps });
    // An unseen student stays at proficiency 0. An unseen skill is taken to be of average difficulty.
    const seen = new Uint8Array(data.model.skills.length);
    let right = 0;
    for (const step of steps) {
      right += data.correct[step]!;
      for (let i = data.model.starts[step]!; i < data.model.starts[step + 1]!; i++) seen[data.model.skill[i]!] = 1;
    }
    const average = Math.log((right + 1) / (steps.length - right + 1));
    for (const step of scored) {
      if (folds[step] !== fold) continue;
      const known = data.model.skill
        .subarray(data.model.starts[step], data.model.starts[step + 1])
        .some((skill) => seen[skill]);
      const predicted = logistic(logit(data, parameters, step) + (known ? 0 : average));
      sums[data.student[step]!]! += (data.correct[step]! - predicted) ** 2;
    }
  }
  return sums;
}

export function rootMeanError(sums: Float64Array, steps: number): number {
  return Math.sqrt(sums.reduce((total, sum) => total + sum, 0) / steps);
}

export function crossValidate(data: Observations, items: Int32Array, folds: number, seed: number): HeldOut {
  const notes: string[] = [];
  const errors = (kind: string, blocks: Int32Array, deal: () => Int32Array): Float64Array | undefined => {
    const count = new Set(data.steps.map((step) => blocks[step]!)).size;
    if (count >= folds) return heldOutErrors(data, deal());
    notes.push(`Cross-validation in ${folds} folds needs at least ${folds} ${kind}, and the model covers ${count}.`);
    return undefined;
  };
  const byStudent = errors('students', data.student, () => dealFolds(data.student, folds, seed));
  const byItem = errors('distinct steps', items, () => itemFolds(data, items, folds, seed));
  const summary = {
    folds,
    studentBlocked: byStudent ? rootMeanError(byStudent, data.steps.length) : null,
    itemBlocked: byItem ? rootMeanError(byItem, data.steps.length) : null,
    ...(notes.length > 0 && { note: notes.join(' ') }),
  };
  return { summary, byStudent };
}

/**
 * One model's RMSE less another's, on the same steps. That is the difference of their mean squared errors over the sum
 * of their RMSEs. A student's steps are not independent, so the interval is that of a ratio of sums over students.
 */
export function errorDifference({ student, steps }: Observations, a: Float64Array, b: Float64Array): Interval {
  const counts = [...tally(steps.map((step) => student[step]!))];
  const perStep = counts.reduce((sum, [who]) => sum + a[who]! - b[who]!, 0) / steps.length;
  const scale = rootMeanError(a, steps.length) + rootMeanError(b, steps.length) || 1;
  const influences = counts.map(([who, own]) => ((a[who]! - b[who]! - perStep * own) * counts.length) / steps.length);
  return meanInterval(momentsOf(influences.map((influence) => (perStep + influence) / scale)));
}
