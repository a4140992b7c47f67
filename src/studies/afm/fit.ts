// The Additive Factors Model (Cen, Koedinger and Junker, 2006). The logit of a correct first attempt is the student's
// proficiency plus, for each skill of the step, the skill's intercept and its slope times the earlier opportunities.
import type { SkillModel } from '../../formats/datashop/skill-model.ts';

/** What the Additive Factors Model is fitted to. */
export interface Observations {
  readonly students: number;
  readonly student: Int32Array;
  readonly correct: Int32Array;
  readonly model: SkillModel;
  /** The steps to fit. Each has a skill. */
  readonly steps: Int32Array;
}

/** Each student's proficiency, then each skill's intercept and slope in turn. */
export type Parameters = Float64Array;

/** A logit this far from 0 is a probability within 3e-9 of 0 or 1. It keeps a skill that is never wrong finite. */
const CAP = 20;
const MAX_NEWTON_STEPS = 200;
const MAX_CONJUGATE_STEPS = 200;
/** Damping adds to the curvature, not to the likelihood. It rises when a step overshoots (Levenberg and Marquardt). */
const LEAST_DAMPING = 1e-7;

export function logit({ students, student, model }: Observations, parameters: Parameters, step: number): number {
  let sum = parameters[student[step]!]!;
  for (let i = model.starts[step]!; i < model.starts[step + 1]!; i++) {
    const at = students + 2 * model.skill[i]!;
    sum += parameters[at]! + parameters[at + 1]! * (model.opportunity[i]! - 1);
  }
  return sum;
}

export function logistic(x: number): number {
  return 1 / (1 + Math.exp(-x));
}

/**
 * Maximises DataShop's penalised log-likelihood, with no slope below zero, by projected Newton steps. Conjugate
 * gradients solve each step, so time and memory stay linear even with a skill for every step.
 */
export function fitAfm(data: Observations): { parameters: Parameters; logLikelihood: number } {
  const size = data.students + 2 * data.model.skills.length;
  const lowest = (at: number): number => (at >= data.students && (at - data.students) % 2 === 1 ? 0 : -CAP);
  let [probability, trial] = [new Float64Array(data.steps.length), new Float64Array(data.steps.length)];
  let parameters = new Float64Array(size);
  let logLikelihood = evaluate(data, parameters, probability);
  let damping = 1e-2;
  for (let round = 0; round < MAX_NEWTON_STEPS; round++) {
    const gradient = parameters.map((value, at) => (at < data.students ? -value : 0));
    for (let i = 0; i < data.steps.length; i++) {
      spread(data, data.steps[i]!, data.correct[data.steps[i]!]! - probability[i]!, gradient);
    }
    const free = parameters.map((value, at) => Number(gradient[at]! > 0 ? value < CAP : value > lowest(at)));
    const direction = newtonDirection(data, probability, gradient, free, damping);
    if (dot(direction, gradient) < 1e-8) break;
    const moved = parameters.map((value, at) => Math.min(CAP, Math.max(lowest(at), value + direction[at]!)));
    const reached = evaluate(data, moved, trial);
    if (reached > logLikelihood) {
      [parameters, logLikelihood, probability, trial] = [moved, reached, trial, probability];
      damping = Math.max(LEAST_DAMPING, damping / 10);
    } else damping = Math.max(1e-3, damping * 30);
  }
  return { parameters, logLikelihood };
}

/** The penalised log-likelihood. Fills in each step's probability of being correct. */
function evaluate(data: Observations, parameters: Parameters, probability: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < data.steps.length; i++) {
    const x = logit(data, parameters, data.steps[i]!);
    const odds = Math.exp(-Math.abs(x));
    probability[i] = (x >= 0 ? 1 : odds) / (1 + odds);
    sum -= Math.log1p(odds) + Math.max(0, data.correct[data.steps[i]!] ? -x : x);
  }
  const proficiencies = parameters.subarray(0, data.students);
  return sum - dot(proficiencies, proficiencies) / 2;
}

/** Adds `amount` times the step's row of the design matrix to `target`. */
function spread({ students, student, model }: Observations, step: number, amount: number, target: Float64Array): void {
  target[student[step]!]! += amount;
  for (let i = model.starts[step]!; i < model.starts[step + 1]!; i++) {
    const at = students + 2 * model.skill[i]!;
    target[at]! += amount;
    target[at + 1]! += amount * (model.opportunity[i]! - 1);
  }
}

function newtonDirection(
  data: Observations,
  probability: Float64Array,
  gradient: Float64Array,
  free: Float64Array,
  damping: number,
): Float64Array {
  const weights = probability.map((p) => p * (1 - p));
  const precondition = blockInverse(data, weights, free, damping);
  const direction = new Float64Array(gradient.length);
  const residual = gradient.slice();
  const search = precondition(residual);
  let progress = dot(residual, search);
  const enough = progress * Math.min(1e-3, progress);
  for (let round = 0; round < MAX_CONJUGATE_STEPS && progress > enough; round++) {
    const curved = search.map((value, at) => value * (at < data.students ? 1 + damping : damping));
    for (let i = 0; i < data.steps.length; i++) {
      spread(data, data.steps[i]!, weights[i]! * logit(data, search, data.steps[i]!), curved);
    }
    const length = progress / dot(search, curved);
    for (let at = 0; at < direction.length; at++) {
      direction[at]! += length * search[at]!;
      residual[at]! -= length * curved[at]!;
    }
    const next = precondition(residual);
    const previous = progress;
    progress = dot(residual, next);
    for (let at = 0; at < search.length; at++) search[at] = next[at]! + (progress / previous) * search[at]!;
  }
  return direction;
}

/** Inverts the curvature of each student, and of each skill's pair, on its own. Parameters at a bound stay put. */
function blockInverse(
  { students, student, model, steps }: Observations,
  weights: Float64Array,
  free: Float64Array,
  damping: number,
): (vector: Float64Array) => Float64Array {
  const diagonal = free.map((_, at) => (at < students ? 1 + damping : damping));
  const across = new Float64Array(free.length);
  for (let row = 0; row < steps.length; row++) {
    const step = steps[row]!;
    const weight = weights[row]!;
    diagonal[student[step]!]! += weight;
    for (let i = model.starts[step]!; i < model.starts[step + 1]!; i++) {
      const at = students + 2 * model.skill[i]!;
      const practice = model.opportunity[i]! - 1;
      diagonal[at]! += weight;
      across[at]! += weight * practice;
      diagonal[at + 1]! += weight * practice * practice;
    }
  }
  return (vector) => {
    const result = vector.map((value, at) => (free[at]! * value) / diagonal[at]!);
    for (let at = students; at < vector.length; at += 2) {
      if (!free[at] || !free[at + 1]) continue;
      const determinant = diagonal[at]! * diagonal[at + 1]! - across[at]! ** 2;
      result[at] = (diagonal[at + 1]! * vector[at]! - across[at]! * vector[at + 1]!) / determinant;
      result[at + 1] = (diagonal[at]! * vector[at + 1]! - across[at]! * vector[at]!) / determinant;
    }
    return result;
  };
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i]! * b[i]!;
  return sum;
}
