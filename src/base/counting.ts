/** Adds to the count of `key`, and gives its new count. */
export function addTo<T>(counts: Map<T, number>, key: T, amount = 1): number {
  const sum = (counts.get(key) ?? 0) + amount;
  counts.set(key, sum);
  return sum;
}

/** Puts `value` at the end of the list of `key`. */
export function appendTo<Key, T>(lists: Map<Key, T[]>, key: Key, value: T): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}

/** How often each value occurs, in order of first occurrence. */
export function tally<T>(values: Iterable<T>): Map<T, number> {
  const counts = new Map<T, number>();
  for (const value of values) addTo(counts, value);
  return counts;
}

/** The counts from highest to lowest. Equal ones keep their order. */
export function commonest<T>(counts: ReadonlyMap<T, number>): [T, number][] {
  return [...counts].sort(([, a], [, b]) => b - a);
}

export function countOf<T>(values: readonly T[], test: (value: T) => boolean): number {
  let count = 0;
  for (const value of values) if (test(value)) count++;
  return count;
}

/** The first of the values with the highest score. */
export function bestOf<T>(values: Iterable<T>, score: (value: T) => number): T | undefined {
  let best: T | undefined;
  let highest = Number.NEGATIVE_INFINITY;
  for (const value of values) {
    const own = score(value);
    if (own > highest) [best, highest] = [value, own];
  }
  return best;
}

/** The values that share each key, in order of first occurrence. */
export function groupBy<T, Key>(values: Iterable<T>, keyOf: (value: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const value of values) appendTo(groups, keyOf(value), value);
  return groups;
}

export function sumOf<T>(values: readonly T[], amountOf: (value: T, index: number) => number): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += amountOf(values[i]!, i);
  return sum;
}

/** Each value once, in order of first occurrence. */
export function distinct<T>(values: Iterable<T>): T[] {
  return [...new Set(values)];
}
