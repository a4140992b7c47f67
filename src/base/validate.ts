import { type ZodType, z } from 'zod';
import { InputError } from './errors.ts';

/** Where a schema means text: `3` and `true` are read as they were written. */
export const yamlText = z.preprocess(
  (value) => (typeof value === 'number' || typeof value === 'boolean' ? String(value) : value),
  z.string(),
);

/** `value` as the schema reads it, or an input error that names the first few faults and their places. */
export function validate<T>(schema: ZodType<T>, value: unknown): T {
  // Without this, which zod honours but does not list, a long bad list costs an issue for every item.
  const result = schema.safeParse(value, { abortEarly: true } as never);
  if (result.success) return result.data;
  const faults = result.error.issues.slice(0, 3).map(({ path, message }) => {
    const place = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
    return place ? `${place.replace(/^\./, '')}: ${message}` : message;
  });
  throw new InputError(faults.join('; '));
}
