// The results of a run, as `--json` prints them.
import { VERSION } from '../../base/version.ts';
import {
  differenceInterval,
  type Interval,
  intervalText,
  LEVEL,
  type Moments,
  meanInterval,
  variance,
} from '../statistics.ts';
import type { ObservedCurve, Variation } from './experiment.ts';
import { residuals, rootMeanSquare } from './fit.ts';
import type { RunState } from './folder.ts';
import type { Plan } from './plan.ts';
import type { Measures, WrongAttempt } from './result.ts';
import { commonest, type Tally } from './tally.ts';

export type Measure = keyof Measures;

/** Every rate is of first attempts, and is a mean over students. */
const MEASURES: Record<Measure, string> = {
  pretestAccuracy: 'Pre-test accuracy',
  practiceError: 'Practice error',
  posttestAccuracy: 'Post-test accuracy',
  problems: 'Problems practised',
  mastered: 'Share who reached mastery',
};
const ERRORS_SHOWN = 10;

/** A measure is `null` where the experiment does not take it. */
interface ConditionSummary extends Record<Measure, number | null> {
  /** Those who finished. */
  readonly students: number;
  readonly intervals: Partial<Record<Measure, Interval>>;
  readonly errorByProblem: readonly number[];
  readonly errorByOpportunity: readonly number[];
  /** The distance from the observed curve, where there is one. */
  readonly rmse?: number;
  readonly errors: readonly (WrongAttempt & { readonly attempts: number; readonly students: number })[];
}

/** `condition` less `baseline`. */
export interface Difference extends Interval {
  readonly measure: Measure;
  readonly condition: string;
  readonly baseline: string;
  /** Cohen's d. Absent where students do not vary. */
  readonly effectSize?: number;
}

export interface Summary {
  readonly version: string;
  readonly simulated: true;
  readonly name: string;
  readonly seed: number;
  readonly preset: string;
  readonly variation: Variation;
  /** The condition to whose observed curve the levels were fitted in this run. */
  readonly fittedTo?: string;
  readonly conditions: Record<string, ConditionSummary>;
  readonly differences: readonly Difference[];
  readonly failed: number;
  readonly failures: RunState['failures'];
}

export function summarise(plan: Plan, progress: RunState, variation: Variation, fittedTo?: string): Summary {
  const { name, seed, preset } = plan;
  const { tallies, done, failures } = progress;
  const conditions = plan.conditions.map(
    ({ name, observed }, i) => [name, ofCondition(tallies[i]!, observed)] as const,
  );
  return {
    version: VERSION,
    simulated: true,
    name,
    seed,
    preset,
    variation,
    fittedTo,
    conditions: Object.fromEntries(conditions),
    differences: compareConditions(plan, tallies),
    failed: conditions.reduce((left, [, { students }]) => left - students, done),
    failures,
  };
}

/** A rate's interval, kept between 0 and 1. */
export function rateInterval(moments: Moments): Interval {
  const { value, low, high } = meanInterval(moments);
  return { value, low: low && Math.max(0, low), high: high && Math.min(1, high) };
}

function ofCondition(tally: Tally, observed: ObservedCurve | undefined): ConditionSummary {
  const { measures, byProblem, byOpportunity, errors } = tally;
  const names = Object.keys(MEASURES) as Measure[];
  const means = Object.fromEntries(names.map((name) => [name, measures[name]?.mean ?? null]));
  const intervals = Object.entries(measures).map(([name, moments]) => [
    name,
    name === 'problems' ? meanInterval(moments) : rateInterval(moments),
  ]);
  const misses = observed ? residuals(tally, observed).filter((miss) => miss !== undefined) : [];
  return {
    students: measures.practiceError?.count ?? 0,
    ...(means as Record<Measure, number | null>),
    intervals: Object.fromEntries(intervals),
    errorByProblem: byProblem.map(({ mean }) => mean),
    errorByOpportunity: byOpportunity.map(({ mean }) => mean),
    rmse: misses.length > 0 ? rootMeanSquare(misses) : undefined,
    errors: commonest(errors, ERRORS_SHOWN).map(([, { example, ...counts }]) => ({ ...example, ...counts })),
  };
}

/** Each pair on each outcome. The intervals are widened (Bonferroni) so that all of them hold together at the level. */
function compareConditions({ conditions }: Plan, tallies: readonly Tally[]): Difference[] {
  const outcomes: Measure[] = ['practiceError', 'posttestAccuracy', 'problems'];
  const pairs = outcomes.flatMap((measure) =>
    conditions.flatMap(({ name: baseline }, i) =>
      conditions.flatMap(({ name: condition }, j) => {
        const [a, b] = [tallies[j]!.measures[measure], tallies[i]!.measures[measure]];
        const byDesign = measure === 'problems' && !conditions[i]!.mastery && !conditions[j]!.mastery;
        return j > i && a && b && !byDesign ? { measure, condition, baseline, a, b } : [];
      }),
    ),
  );
  return pairs.map(({ a, b, ...names }) => {
    const spread = Math.sqrt((variance(a) + variance(b)) / 2);
    const interval = differenceInterval(a, b, 1 - (1 - LEVEL) / pairs.length);
    return { ...names, ...interval, effectSize: spread ? interval.value / spread : undefined };
  });
}

export function measureText(interval: Interval, measure: Measure): string {
  return intervalText(interval, measure === 'problems' ? 1 : 3);
}

/** The table of conditions by measure, which the report and the terminal share. */
export function resultsTable({ conditions }: Summary): { titles: string[]; rows: string[][] } {
  const entries = Object.entries(conditions);
  const taken = (Object.keys(MEASURES) as Measure[]).filter((measure) =>
    entries.some(([, { intervals }]) => intervals[measure]),
  );
  return {
    titles: ['Condition', 'Students', ...taken.map((measure) => MEASURES[measure])],
    rows: entries.map(([name, { students, intervals }]) => [
      name,
      String(students),
      ...taken.map((measure) => (intervals[measure] ? measureText(intervals[measure], measure) : '')),
    ]),
  };
}

export function differenceText({ measure, condition, baseline }: Difference): string {
  return `${MEASURES[measure]}: ${condition} − ${baseline}`;
}

/** A caution where a cohort is one student many times over, so that its figures look surer than they are. */
export function noSpreadNote({ conditions }: Summary): string | undefined {
  const alike = Object.entries(conditions).flatMap(([name, { intervals }]) => {
    const { low, high } = intervals.practiceError ?? {};
    return low !== undefined && low === high ? `"${name}"` : [];
  });
  if (alike.length === 0) return undefined;
  return `Every student in ${alike.join(' and ')} had the same practice error, so there is no interval, and the figure is one student's. Add "variation", or "order: shuffled".`;
}
