import { at, InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';

/** Reads a file that the teacher chose. Any fault is reported with the file's name. */
export async function readUpload<T>(
  file: File,
  parse: (text: string, bytes: Uint8Array) => T,
  mostBytes: number = LIMITS.fileBytes,
): Promise<T> {
  if (file.size > mostBytes) {
    throw new InputError(`${file.name}: the file is over the limit of ${mostBytes / 2 ** 20} MB`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  const { fileText } = await import('../../formats/file-text.ts');
  return at(file.name, () => parse(fileText(bytes), bytes));
}
