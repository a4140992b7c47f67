import { appendFileSync, closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding.js';
import writeFileAtomic from 'write-file-atomic';
import { InputError } from '../base/errors.ts';
import type { OnProgress } from '../base/progress.ts';
import { isText, unknownKind } from '../base/text.ts';
import { isZip } from '../formats/archive.ts';
import { type Log, parseLog } from '../formats/datashop/read.ts';
import { LOG_LIMITS } from '../formats/datashop/rows.ts';
import { unpacked } from '../formats/file-text.ts';
import { onFile } from './files.ts';

const PIECE = 2 ** 16;

/** Reads a DataShop table without holding its text. `progress` counts megabytes. */
export function readLog(path: string, progress?: OnProgress): Log {
  return onFile(path, () => parseLog(textPieces(path, progress)));
}

/** A table's text. A workbook or a ZIP archive is first unpacked in memory. */
export function* textPieces(path: string, progress?: OnProgress): Generator<string> {
  const file = openSync(path, 'r');
  try {
    const { size, pieces } = bytePieces(file);
    let decoder: TextDecoder | undefined;
    let done = 0;
    for (const piece of pieces) {
      const first = !decoder;
      decoder ??= new TextDecoder(getBOMEncoding(piece) ?? 'utf-8');
      const text = decoder.decode(piece, { stream: true });
      if (first && !isText(text)) throw unknownKind();
      yield text;
      done += piece.length;
      if (done % 2 ** 22 === 0) progress?.(done / 2 ** 20, Math.ceil(size / 2 ** 20));
    }
    yield decoder?.decode() ?? '';
  } finally {
    closeSync(file);
  }
}

function bytePieces(file: number): { size: number; pieces: Iterable<Uint8Array> } {
  const { size } = fstatSync(file);
  if (size > LOG_LIMITS.fileBytes) {
    throw new InputError(`the file is over the limit of ${LOG_LIMITS.fileBytes / 2 ** 30} GB`);
  }
  const buffer = new Uint8Array(PIECE);
  const next = (): Uint8Array => buffer.subarray(0, readSync(file, buffer));
  const head = next();
  if (!isZip(head)) return { size, pieces: untilEmpty(head, next) };
  if (size > LOG_LIMITS.unpackedBytes) {
    throw new InputError(`the archive is over the limit of ${LOG_LIMITS.unpackedBytes / 2 ** 30} GB. Unpack it first`);
  }
  const bytes = unpacked(Buffer.concat([head, readFileSync(file)]), LOG_LIMITS.unpackedBytes);
  let start = -PIECE;
  const slice = (): Uint8Array => {
    start += PIECE;
    return bytes.subarray(start, start + PIECE);
  };
  return { size: bytes.length, pieces: untilEmpty(slice(), slice) };
}

function* untilEmpty(first: Uint8Array, next: () => Uint8Array): Generator<Uint8Array> {
  for (let piece = first; piece.length > 0; piece = next()) yield piece;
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
