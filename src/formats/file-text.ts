import { at, InputError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { decodeText, unknownKind } from '../base/text.ts';
import { type Archive, isZip, openZip } from './archive.ts';
import { isWorkbook, workbookCsv } from './spreadsheet/workbook.ts';

/** Folders, hidden files such as macOS adds, and the notes that come with a data set. */
const PACKAGING = /\/$|(^|\/)(\.|__MACOSX\/|(readme|licen[cs]e|terms)[^/]*$)/i;
/** Documents of Word, PowerPoint, LibreOffice and Numbers are ZIP archives too. */
const DOCUMENT_PART = /^(\[Content_Types\]\.xml|mimetype|Index\/Document\.iwa)$/;
const NAMES_SHOWN = 5;

/** The text of any file that Tutee opens. A workbook gives its table as CSV, and a ZIP archive its one file. */
export function fileText(bytes: Uint8Array): string {
  return decodeText(unpacked(bytes, LIMITS.fileBytes));
}

/** The same as bytes, for a reader that takes them in pieces. */
export function unpacked(bytes: Uint8Array, mostBytes: number): Uint8Array {
  if (!isZip(bytes)) return bytes;
  const archive = openZip(bytes, mostBytes);
  if (isWorkbook(archive)) return tableOf(bytes);
  const name = onlyFile(archive);
  const content = archive.read(name)!;
  return isZip(content) ? at(name, () => tableOf(content)) : content;
}

function tableOf(workbook: Uint8Array): Uint8Array {
  const archive = openZip(workbook, LIMITS.sheetBytes);
  if (!isWorkbook(archive)) throw unknownKind();
  return new TextEncoder().encode(workbookCsv(archive));
}

function onlyFile({ names }: Archive): string {
  if (names.some((name) => DOCUMENT_PART.test(name))) throw unknownKind();
  const files = names.filter((name) => !PACKAGING.test(name));
  if (files.length === 1) return files[0]!;
  if (files.length === 0) throw new InputError('the archive holds no file to read');
  const shown = `${files.slice(0, NAMES_SHOWN).join(', ')}${files.length > NAMES_SHOWN ? ', ...' : ''}`;
  throw new InputError(`the archive holds ${files.length} files (${shown}). Unpack it, and name what is to be read`);
}
