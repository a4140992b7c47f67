import tQuantile from '@stdlib/stats-base-dists-t-quantile';

/** A sample reduced to what its mean and variance need (Welford's method). Plain data, so that it can be stored. */
export interface Moments {
  count: number;
  mean: number;
  /** The sum of squared distances from the mean. */
  squares: number;
}

/** `low` and `high` are absent where there are too few values to tell. */
export interface Interval {
  readonly value: number;
  readonly low?: number;
  readonly high?: number;
}

export const LEVEL = 0.95;

export function momentsOf(values: readonly number[] = []): Moments {
  const moments = { count: 0, mean: 0, squares: 0 };
  for (const value of values) observe(moments, value);
  return moments;
}

export function observe(moments: Moments, value: number): void {
  const distance = value - moments.mean;
  moments.mean += distance / ++moments.count;
  moments.squares += distance * (value - moments.mean);
}

export function variance({ count, squares }: Moments): number {
  return squares / (count - 1);
}

/** The mean with Student's interval. */
export function meanInterval(moments: Moments): Interval {
  const { count, mean } = moments;
  return count < 2 ? { value: mean } : around(mean, variance(moments) / count, count - 1, LEVEL);
}

/** The mean of `a` less that of `b`, for independent samples, with Welch's interval. */
export function differenceInterval(a: Moments, b: Moments, level: number): Interval {
  const value = a.mean - b.mean;
  if (a.count < 2 || b.count < 2) return { value };
  const [ofA, ofB] = [variance(a) / a.count, variance(b) / b.count];
  const freedom = (ofA + ofB) ** 2 / (ofA ** 2 / (a.count - 1) + ofB ** 2 / (b.count - 1));
  return around(value, ofA + ofB, freedom, level);
}

function around(value: number, squaredError: number, freedom: number, level: number): Interval {
  const margin = squaredError && Math.sqrt(squaredError) * tQuantile((1 + level) / 2, freedom);
  return { value, low: value - margin, high: value + margin };
}

export function excludesZero({ low = 0, high = 0 }: Interval): boolean {
  return low > 0 || high < 0;
}

/** `0.123 (0.101 to 0.145)`. */
export function intervalText({ value, low, high }: Interval, decimals: number): string {
  const text = (number: number): string => number.toFixed(decimals).replace(/^-(?=[0.]+$)/, '');
  return low === undefined || high === undefined || low === high
    ? text(value)
    : `${text(value)} (${text(low)} to ${text(high)})`;
}

/** The chance of so many successes or more. */
export function binomialTail(successes: number, trials: number, chance: number): number {
  if (chance >= 1) return 1;
  let [sum, logMass] = [0, trials * Math.log1p(-chance)];
  for (let count = 0; count <= trials; count++) {
    if (count >= successes) sum += Math.exp(logMass);
    logMass += Math.log(((trials - count) / (count + 1)) * (chance / (1 - chance)));
  }
  return sum;
}
