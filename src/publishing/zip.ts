import { strToU8, zipSync } from 'fflate';

/** The first date that a ZIP archive can hold. A fixed one gives the same bytes every time. */
const MODIFIED = new Date(1980, 0, 1, 12);

export function zipBytes(files: readonly { name: string; text: string }[]): Uint8Array<ArrayBuffer> {
  const entries = Object.fromEntries(files.map(({ name, text }) => [name, strToU8(text)]));
  return zipSync(entries, { mtime: MODIFIED }) as Uint8Array<ArrayBuffer>;
}

/** A page can hand over only one file at a time. */
export function zip(files: readonly { name: string; text: string }[]): Blob {
  return new Blob([zipBytes(files)], { type: 'application/zip' });
}
