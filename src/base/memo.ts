const KEPT = 5000;

/** Remembers what `compute` gave for recent texts. */
export function memoized<T>(compute: (text: string) => T, kept: number = KEPT): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    const found = known.get(text);
    if (found !== undefined || known.has(text)) return found as T;
    if (known.size >= kept) known.clear();
    const result = compute(text);
    known.set(text, result);
    return result;
  };
}

/** `compute`, worked out once for each object and kept as long as that object lives. */
export function remembered<Key extends object, T>(compute: (key: Key) => T): (key: Key) => T {
  const known = new WeakMap<Key, T>();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key)!;
}
