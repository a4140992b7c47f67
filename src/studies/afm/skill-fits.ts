// What a fit says of each skill: its parameters and its learning curve.
import { addTo, commonest } from '../../base/counting.ts';
import type { Log } from '../../formats/datashop/read.ts';
import { logistic, logit, type Observations, type Parameters } from './fit.ts';

/** A point of a learning curve. Both rates are of errors on the first attempt. */
export interface CurvePoint {
  readonly opportunity: number;
  readonly steps: number;
  readonly observedErrorRate: number;
  readonly predictedErrorRate: number;
}

export interface SkillFit {
  /** In logits of success. */
  readonly intercept: number;
  readonly slope: number;
  readonly steps: number;
  readonly errorRate: number;
  /** Why the two parameters should not be taken at face value. */
  readonly flag?: string;
  readonly examples: readonly string[];
  readonly curve: readonly CurvePoint[];
}

const EXAMPLES = 5;

export function describeSkills(log: Log, data: Observations, parameters: Parameters): SkillFit[] {
  const { model } = data;
  const tallies = model.skills.map(() => ({
    points: new Map<number, { steps: number; errors: number; expected: number }>(),
    names: new Map<number, number>(),
  }));
  for (const step of data.steps) {
    const expected = 1 - logistic(logit(data, parameters, step));
    for (let i = model.starts[step]!; i < model.starts[step + 1]!; i++) {
      const { points, names } = tallies[model.skill[i]!]!;
      let point = points.get(model.opportunity[i]!);
      if (!point) {
        point = { steps: 0, errors: 0, expected: 0 };
        points.set(model.opportunity[i]!, point);
      }
      point.steps++;
      point.errors += 1 - data.correct[step]!;
      point.expected += expected;
      addTo(names, log.step.codes[step]!);
    }
  }
  return tallies.map(({ points, names }, skill) => {
    const sorted = [...points].sort(([a], [b]) => a - b);
    const curve = sorted.map(([opportunity, { steps, errors, expected }]) => ({
      opportunity,
      steps,
      observedErrorRate: errors / steps,
      predictedErrorRate: expected / steps,
    }));
    const steps = sorted.reduce((sum, [, point]) => sum + point.steps, 0);
    return {
      intercept: parameters[data.students + 2 * skill]!,
      slope: parameters[data.students + 2 * skill + 1]!,
      steps,
      errorRate: sorted.reduce((sum, [, { errors }]) => sum + errors, 0) / steps,
      flag: flagOf(curve),
      examples: commonest(names)
        .slice(0, EXAMPLES)
        .map(([code]) => log.step.names[code]!),
      curve,
    };
  });
}

/** These are the curves whose best fit is infinite or not unique. */
function flagOf(curve: readonly CurvePoint[]): string | undefined {
  const lastError = curve.findLastIndex(({ observedErrorRate }) => observedErrorRate > 0);
  const firstSuccess = curve.findIndex(({ observedErrorRate }) => observedErrorRate < 1);
  if (lastError < 0) return 'always right';
  if (firstSuccess < 0) return 'always wrong';
  if (curve.length === 1) return 'never practised twice';
  return lastError <= firstSuccess ? 'never wrong after a success' : undefined;
}
