import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { InputError } from './errors.ts';

const HEAD = 64;

/** A file's text. Bytes that are not text are refused, since they would be misread without a word. */
export function decodeText(bytes: Uint8Array): string {
  const text = legacyHookDecode(bytes);
  if (!isText(text)) throw unknownKind();
  const unreadable = text.search(/[\0\uFFFD]/);
  if (unreadable < 0) return text;
  throw notUtf8(text.slice(0, unreadable).split(/\r\n?|\n/).length);
}

/** Whether decoded bytes are text in some encoding. Other files have a zero byte near their start, except a PDF. */
export function isText(decoded: string): boolean {
  return !decoded.slice(0, HEAD).includes('\0') && !decoded.startsWith('%PDF-');
}

export function notUtf8(line: number): InputError {
  return new InputError(`line ${line} is not UTF-8 text. Save the file as UTF-8 (in a spreadsheet, "CSV UTF-8").`);
}

export function unknownKind(): InputError {
  return new InputError(
    'Tutee cannot open this kind of file. It opens UTF-8 text (such as .csv, .txt, .yaml, .json and .brd), an .xlsx ' +
      'workbook with no password, and a .zip of one such file. From a spreadsheet, save as .xlsx or "CSV UTF-8"',
  );
}
