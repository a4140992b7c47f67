/** With thousands of entries, copying this many at each change and all of them now and then cost about the same. */
const MOST_RECENT = 48;

/** A map of which each change makes a new one, that shares most of its entries with the old. */
export class ImmutableMap<K, V> {
  readonly #older: ReadonlyMap<K, V>;
  readonly #recent: ReadonlyMap<K, V>;

  constructor(older: ReadonlyMap<K, V> = new Map(), recent: ReadonlyMap<K, V> = new Map()) {
    this.#older = older;
    this.#recent = recent;
  }

  get(key: K): V | undefined {
    const value = this.#recent.get(key);
    return value === undefined ? this.#older.get(key) : value;
  }

  /** Keys among which are all that differ in the two maps, where that is quickly told. */
  keysChangedFrom(other: ImmutableMap<K, V>): K[] | undefined {
    return other.#older === this.#older ? [...this.#recent.keys(), ...other.#recent.keys()] : undefined;
  }

  with(...entries: readonly (readonly [K, V])[]): ImmutableMap<K, V> {
    const recent = new Map(this.#recent);
    for (const [key, value] of entries) recent.set(key, value);
    if (recent.size <= MOST_RECENT) return new ImmutableMap(this.#older, recent);
    const all = new Map(this.#older);
    for (const [key, value] of recent) all.set(key, value);
    return new ImmutableMap(all);
  }
}
