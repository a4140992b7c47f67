import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { at, InputError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { fileText } from '../formats/file-text.ts';
import { asInputError } from './system-errors.ts';

/** Reads a file as text and parses it. Any fault is reported with the file's name. */
export function readFile<T>(path: string, parse: (text: string) => T, mostBytes: number = LIMITS.fileBytes): T {
  return onFile(path, () => {
    const { size } = statSync(path);
    if (size > mostBytes) throw new InputError(`the file is over the limit of ${mostBytes / 2 ** 20} MB`);
    return parse(fileText(readFileSync(path)));
  });
}

/** The same for a saved student, which may be as large as `writeStudent` allows. */
export function readStudent<T>(path: string, parse: (text: string) => T): T {
  return readFile(path, parse, LIMITS.studentBytes);
}

/** Writes a whole file, making its folder. A write that fails leaves the earlier file as it was. */
export function writeFile(path: string, text: string | Uint8Array): void {
  onFile(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    // The library's own write takes a short write, as on a full disk, for a whole one.
    writeFileAtomic.sync(path, '', { tmpfileCreated: (temporary) => writeFileSync(temporary, text) });
  });
}

/** Writes a student's saved text, unless it would be too large to open again. */
export function writeStudent(path: string, text: string): void {
  const megabytes = Math.ceil(Buffer.byteLength(text) / 2 ** 20);
  if (megabytes <= LIMITS.studentBytes / 2 ** 20) writeFile(path, text);
  else {
    throw new InputError(
      `${path} was not written: the student takes ${megabytes} MB, and one of over ${LIMITS.studentBytes / 2 ** 20} MB cannot be opened. Teach it fewer problems`,
    );
  }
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
