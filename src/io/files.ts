import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import { at, InputError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { fileText } from '../formats/file-text.ts';

/** Reads a file as text and parses it. Any fault is reported with the file's name. */
export function readFile<T>(path: string, parse: (text: string) => T): T {
  return onFile(path, () => {
    const { size } = statSync(path);
    if (size > LIMITS.fileBytes) throw new InputError(`the file is over the limit of ${LIMITS.fileBytes / 2 ** 20} MB`);
    return parse(fileText(readFileSync(path)));
  });
}

/** Writes a whole file, making its folder. A write that fails leaves the earlier file as it was. */
export function writeFile(path: string, text: string | Uint8Array): void {
  onFile(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    // The library's own write takes a short write, as on a full disk, for a whole one.
    writeFileAtomic.sync(path, '', { tmpfileCreated: (temporary) => writeFileSync(temporary, text) });
  });
}

/** Runs file work, and turns the system's refusals into input errors that name the path. */
export function onFile<T>(path: string, work: () => T): T {
  return at(path, () => {
    try {
      return work();
    } catch (error) {
      throw asInputError(error);
    }
  });
}

/** A system error in the system's own words. Anything else is returned as it is. */
export function asInputError(error: unknown): unknown {
  const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException | undefined)?.errno ?? 0)?.[1];
  return cause ? new InputError(cause) : error;
}
