import { unzipSync } from 'fflate';
import { InputError } from '../base/errors.ts';

export interface Archive {
  readonly names: readonly string[];
  /** The content of one file, or nothing if the archive lacks it. */
  read(name: string): Uint8Array | undefined;
}

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5) && bytes[3] === bytes[2] + 1;
}

/** A ZIP archive. A file is unpacked only when it is read, and never to more than the size that it declares. */
export function openZip(bytes: Uint8Array, mostBytes: number): Archive {
  const sizes = new Map<string, number>();
  const unzip = (wanted?: string): Record<string, Uint8Array> => {
    try {
      return unzipSync(bytes, { filter: ({ name, originalSize }) => sizes.set(name, originalSize) && name === wanted });
    } catch (error) {
      throw new InputError(`the file is damaged, cut short or locked with a password (${(error as Error).message})`);
    }
  };
  unzip();
  return {
    names: [...sizes.keys()],
    read(name) {
      if (!sizes.has(name)) return undefined;
      if (sizes.get(name)! <= mostBytes) return unzip(name)[name];
      throw new InputError(
        `${name} in it unpacks to over the limit of ${mostBytes / 2 ** 20} MB. Give it as a plain text file`,
      );
    },
  };
}
