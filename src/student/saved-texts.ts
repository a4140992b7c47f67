// A long text, such as a story, turns up in the worksheet and in several states. It is stored once, in a list, and
// elsewhere as `§` and its position there. A text that looks like such a reference goes in the list too.
import { InputError } from '../base/errors.ts';

/** Shorter texts stay where they are, so that the file can still be read. */
const LONG = 100;
const REFERENCE = /^§\d+$/;

/** A replacer for `JSON.stringify`, and the texts that it has taken out so far. */
export function textPacker(): { replacer: (key: string, value: unknown) => unknown; texts: () => string[] } {
  const positions = new Map<string, number>();
  return {
    replacer(_key: string, value: unknown): unknown {
      if (typeof value !== 'string' || (value.length < LONG && !REFERENCE.test(value))) return value;
      if (!positions.has(value)) positions.set(value, positions.size);
      return `§${positions.get(value)}`;
    },
    texts: () => [...positions.keys()],
  };
}

/** Puts the texts back into parsed JSON, in place. */
export function unpackTexts(json: object, texts: readonly string[]): void {
  const container = json as Record<string | number, unknown>;
  for (const key of Array.isArray(json) ? json.keys() : Object.keys(json)) {
    const value = container[key];
    if (typeof value === 'object' && value) unpackTexts(value, texts);
    if (typeof value !== 'string' || !REFERENCE.test(value)) continue;
    container[key] = texts[Number(value.slice(1))];
    if (container[key] === undefined) throw new InputError(`there is no text ${value}`);
  }
}
