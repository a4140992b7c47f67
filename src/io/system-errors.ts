import { getSystemErrorMap } from 'node:util';
import { InputError } from '../base/errors.ts';

/** A system error in the system's own words. Anything else is returned as it is. */
export function asInputError(error: unknown): unknown {
  const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException | undefined)?.errno ?? 0)?.[1];
  return cause ? new InputError(cause) : error;
}
