import { z } from 'zod';
import { appendTo } from '../base/counting.ts';
import { InputError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import type { Field, State } from '../perception/state.ts';

const position = z.number().int().min(0);

const fieldSchema = z.object({
  id: z.string(),
  type: z.string(),
  value: z.string(),
  locked: z.boolean(),
  box: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }).optional(),
  options: z.array(z.string()).optional(),
});

/** A field's position, its new value, and whether it is now locked (if not said, it is). */
const changeSchema = z.tuple([position, z.string(), z.boolean().optional()]);

/** A state is written whole, or as changes to an earlier one. */
export const savedStateSchema = z.object({
  fields: z.array(fieldSchema).max(LIMITS.fieldsPerState).optional(),
  base: position.optional(),
  set: z.array(changeSchema).optional(),
});

export type SavedState = z.infer<typeof savedStateSchema>;
type Change = z.infer<typeof changeSchema>;

/** A small file can describe many large states, so their total size has a limit of its own. */
const MAX_FIELDS_IN_ALL = 20_000_000;

/** A state that has been packed. States with the same values have the same `sum`. */
interface Known {
  readonly state: State;
  readonly position: number;
  readonly sum: number;
}

/** The states that show one interface. A new one is written as changes to the first or the latest. */
interface Family {
  readonly first: Known;
  latest: Known;
  readonly bySum: Map<number, Known[]>;
}

/**
 * The distinct states, and the position among them of each state given. A step keeps the objects of the fields that
 * it does not change, so the work for a state is mostly a comparison of pointers.
 */
export function packStates(states: readonly State[]): { packed: SavedState[]; positions: number[] } {
  const packed: SavedState[] = [];
  const families = new Map<string, Family>();
  const codes = new Map<string, number>();
  let [family, size]: [Family | undefined, number] = [undefined, 0];
  const codeOf = ({ value, locked }: Field, at: number): number => {
    if (!codes.has(value)) codes.set(value, codes.size + 1);
    const mixed = Math.imul(2 * codes.get(value)! + Number(locked), 0x9e3779b1) ^ Math.imul(at + 1, 0x85ebca6b);
    return Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35);
  };
  const add = (state: State, saved: SavedState, sum: number): Known => {
    size = checkedSize(size + state.length);
    return { state, position: packed.push(saved) - 1, sum };
  };
  const positions = states.map((state) => {
    if (!family || !sameInterface(family.latest.state, state)) {
      const key = state.map(shapeOf).join();
      if (!families.has(key)) {
        const first = add(state, { fields: state.map((field) => fieldSchema.parse(field)) }, 0);
        families.set(key, { first, latest: first, bySum: new Map([[0, [first]]]) });
      }
      family = families.get(key)!;
    }
    const { first, latest, bySum } = family;
    const changed = differences(latest.state, state);
    const sum = changed.reduce((all, at) => all + codeOf(state[at]!, at) - codeOf(latest.state[at]!, at), latest.sum);
    const known = bySum.get(sum)?.find((other) => differences(other.state, state).length === 0);
    if (known) return known.position;
    const sinceFirst = differences(first.state, state);
    const [base, places] = sinceFirst.length <= changed.length ? [first, sinceFirst] : [latest, changed];
    const set = places.map(
      (at): Change => (state[at]!.locked ? [at, state[at]!.value] : [at, state[at]!.value, false]),
    );
    family.latest = add(state, { base: base.position, set }, sum);
    appendTo(bySum, sum, family.latest);
    return family.latest.position;
  });
  return { packed, positions };
}

export function unpackStates(packed: readonly SavedState[]): State[] {
  const states: State[] = [];
  let size = 0;
  for (const [i, { fields, base = i, set = [] }] of packed.entries()) {
    const source = fields ?? states[base];
    if (!source) throw new InputError(`states[${i}]: it needs fields, or an earlier state as its base`);
    size = checkedSize(size + source.length);
    const state: Field[] = [...source];
    for (const [at, value, locked = true] of set) {
      if (!state[at]) throw new InputError(`states[${i}]: it has no field at position ${at}`);
      state[at] = { ...state[at], value, locked };
    }
    states.push(state);
  }
  return states;
}

function checkedSize(fields: number): number {
  if (fields <= MAX_FIELDS_IN_ALL) return fields;
  throw new InputError(`the states have more than ${MAX_FIELDS_IN_ALL} fields in all`);
}

function shapeOf({ id, type, box, options }: Field): string {
  return JSON.stringify([id, type, box && [box.x, box.y, box.width, box.height], options]);
}

function sameInterface(a: State, b: State): boolean {
  const same = (x: Field, y: Field): boolean =>
    x === y || (x.id === y.id && x.type === y.type && x.box === y.box && x.options === y.options);
  return a.length === b.length && a.every((field, at) => same(field, b[at]!));
}

/** The positions of the fields that differ, in two states of one interface. */
function differences(a: State, b: State): number[] {
  const places: number[] = [];
  for (let at = 0; at < a.length; at++) {
    if (a[at] !== b[at] && (a[at]!.value !== b[at]!.value || a[at]!.locked !== b[at]!.locked)) places.push(at);
  }
  return places;
}
