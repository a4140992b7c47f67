import { appendFileSync, closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding.js';
import writeFileAtomic from 'write-file-atomic';
import { InputError } from '../base/errors.ts';
import { type Log, parseLog } from '../formats/datashop/read.ts';
import { LOG_LIMITS } from '../formats/datashop/rows.ts';
import { onFile } from './files.ts';

/** Reads a DataShop table without holding its text. `progress` counts megabytes. */
export function readLog(path: string, progress?: (done: number, total: number) => void): Log {
  return onFile(path, () => parseLog(textPieces(path, progress)));
}

export function* textPieces(path: string, progress?: (done: number, total: number) => void): Generator<string> {
  const file = openSync(path, 'r');
  try {
    const { size } = fstatSync(file);
    if (size > LOG_LIMITS.fileBytes) {
      throw new InputError(`the file is over the limit of ${LOG_LIMITS.fileBytes / 2 ** 30} GB`);
    }
    const buffer = new Uint8Array(2 ** 16);
    let length = readSync(file, buffer);
    const decoder = new TextDecoder(getBOMEncoding(buffer) ?? 'utf-8');
    for (let done = 0; length > 0; length = readSync(file, buffer)) {
      yield decoder.decode(buffer.subarray(0, length), { stream: true });
      done += length;
      if (done % 2 ** 22 === 0) progress?.(done / 2 ** 20, Math.ceil(size / 2 ** 20));
    }
    yield decoder.decode();
  } finally {
    closeSync(file);
  }
}

/** Writes a file that may be too large to hold, into a folder that exists. A failure leaves the earlier file whole. */
export function writeLines(path: string, lines: Iterable<string>): void {
  const fill = (temporary: string): void => {
    let batch = '';
    for (const line of lines) {
      batch += line;
      if (batch.length < 2 ** 20) continue;
      appendFileSync(temporary, batch);
      batch = '';
    }
    appendFileSync(temporary, batch);
  };
  onFile(path, () => writeFileAtomic.sync(path, '', { tmpfileCreated: fill }));
}
