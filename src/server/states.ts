import type { z } from 'zod';
import { at, InputError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { validate } from '../base/validate.ts';
import { DONE, type Field, type State } from '../perception/state.ts';
import { elementSchema } from './schemas.ts';

const ELEMENT_KEYS = Object.keys(elementSchema.shape);
/** The element that each field was read from. Most come again unchanged, and need not be checked again. */
const SOURCES = new WeakMap<Field, Readonly<Record<string, unknown>>>();

/**
 * A state from its wire form. Whatever is unchanged from `previous` keeps its object, and the same ids keep their
 * order, so that the learner's caches hold and a state is the same state however its keys are sorted.
 */
export function readState(wire: object, previous: State): State {
  const entries = Object.entries(wire);
  if (entries.length > LIMITS.fieldsPerState) {
    throw new InputError(`it has ${entries.length} fields; the limit is ${LIMITS.fieldsPerState}`);
  }
  const isList = Array.isArray(wire);
  const fields = new Map<string, Field>();
  for (const [i, [key, value]] of entries.entries()) {
    const old = previous[i];
    if (!isList && old?.id === key && isSameElement(SOURCES.get(old), value)) {
      fields.set(key, old);
      continue;
    }
    const element = at(key.slice(0, 100), () => validate(elementSchema, value));
    const id = isList ? element.id : key;
    if (id == null || fields.has(String(id))) throw new InputError(`element ${key} needs an id of its own`);
    const field = fieldOf(String(id), element);
    fields.set(field.id, field);
    SOURCES.set(field, element);
  }
  let shared = 0;
  let changed = false;
  for (const old of previous) {
    const field = fields.get(old.id);
    if (!field) continue;
    shared++;
    if (field === old || isSame(field, old)) fields.set(old.id, old);
    else changed = true;
  }
  if (shared < fields.size || shared < previous.length) return [...fields.values()];
  return changed ? previous.map(({ id }) => fields.get(id)!) : previous;
}

function isSameElement(known: Readonly<Record<string, unknown>> | undefined, element: unknown): boolean {
  if (!known || typeof element !== 'object' || element === null || Array.isArray(element)) return false;
  return ELEMENT_KEYS.every((key) => known[key] === (element as typeof known)[key]);
}

function fieldOf(id: string, element: z.infer<typeof elementSchema>): Field {
  const { x, y, width, height, options, contentEditable } = element;
  const type = typeOf(id, element.type);
  const value = String(element.value ?? '');
  const fixed = type === 'Label' || (type !== 'Button' && value !== '');
  const locked = Boolean(element.locked ?? (contentEditable == null ? fixed : !contentEditable && type !== 'Button'));
  const pixels = (size: string | number | null | undefined): number => Number.parseFloat(String(size ?? 0));
  const boxed = x != null && y != null;
  return {
    id,
    type,
    value,
    locked,
    ...(boxed && { box: { x: pixels(x), y: pixels(y), width: pixels(width), height: pixels(height) } }),
    ...(options && { options: options.map(String) }),
  };
}

/** The learner knows buttons and labels by these names, which tutors spell in other ways too. */
function typeOf(id: string, type: string | null | undefined): string {
  if (!type) return id.toLowerCase() === DONE.selection ? 'Button' : 'TextField';
  if (/^(ctat)?(done)?button$/i.test(type)) return 'Button';
  return /^label$/i.test(type) ? 'Label' : type;
}

function isSame(a: Field, b: Field): boolean {
  return (
    a.value === b.value &&
    a.locked === b.locked &&
    a.type === b.type &&
    a.box?.x === b.box?.x &&
    a.box?.y === b.box?.y &&
    a.box?.width === b.box?.width &&
    a.box?.height === b.box?.height &&
    JSON.stringify(a.options) === JSON.stringify(b.options)
  );
}
