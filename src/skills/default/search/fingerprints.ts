const single = new Float32Array(1);
const singleBits = new Int32Array(single.buffer);

/**
 * A set of sequences of numbers and texts, each known by two hashes. Numbers that differ only by the noise of floating
 * point are the same. It is several times faster than a `Set` of keys, and a bank asks it about every program that it tries.
 */
export class Fingerprints {
  #slots = new Int32Array(512);
  #count = 0;
  /** Those of the sequence in hand. */
  readonly #hashes = Int32Array.of(1, 1);

  takeNumber(value: number): void {
    single[0] = Math.abs(value) < 1e-12 ? 0 : Math.abs(value) > 1e30 ? Math.log(Math.abs(value)) : value;
    // Single precision would take large neighbours for equal, so the whole part counts too.
    this.#take(Number.isNaN(value) ? -1 : singleBits[0]! ^ Math.imul(Math.round(value + 0.1234567) | 0, 0x9e3779b1));
  }

  takeText(text: string): void {
    for (let i = 0; i < text.length; i++) this.#take(text.charCodeAt(i));
    this.#take(-2);
  }

  /** Ends the sequence in hand, and keeps it. */
  isNew(): boolean {
    const isNew = this.#insert(this.#hashes[0]! | 1, this.#hashes[1]!);
    this.#hashes[0] = this.#hashes[1] = 1;
    return isNew;
  }

  #take(bits: number): void {
    const hashes = this.#hashes;
    hashes[0] = Math.imul(hashes[0]! ^ bits, 0x01000193) ^ (hashes[0]! >>> 15);
    hashes[1] = Math.imul((hashes[1]! + bits) | 0, 0x5bd1e995) ^ (hashes[1]! >>> 13);
  }

  #insert(first: number, second: number): boolean {
    const slots = this.#slots;
    const mask = slots.length - 2;
    let at = (second ^ (second >>> 16)) & mask;
    for (; slots[at] !== 0; at = (at + 2) & mask) if (slots[at] === first && slots[at + 1] === second) return false;
    slots[at] = first;
    slots[at + 1] = second;
    if (4 * ++this.#count > slots.length) {
      this.#slots = new Int32Array(4 * slots.length);
      this.#count = 0;
      for (let old = 0; old < slots.length; old += 2) if (slots[old] !== 0) this.#insert(slots[old]!, slots[old + 1]!);
    }
    return true;
  }
}
