import { at } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Worksheet } from '../../domains/worksheet/worksheet.ts';
import type { Facts } from '../../skills/learner.ts';
import { isZip, openZip } from '../archive.ts';
import { factSheets, isWorkbook } from '../spreadsheet/workbook.ts';
import { checkFacts, parseFacts } from './facts.ts';
import { parseWorksheet } from './read.ts';

/** A file's worksheet, from its text, with any facts that the file has on other sheets. */
export function worksheetWithFacts(text: string, bytes: Uint8Array): Worksheet {
  const sheet = parseWorksheet(text);
  const facts = factsInWorkbook(bytes);
  return facts.length > 0 ? { ...sheet, facts } : sheet;
}

/** The tables on a workbook's sheets of facts. Any other file has none. */
function factsInWorkbook(bytes: Uint8Array): Facts[] {
  const archive = isZip(bytes) && openZip(bytes, LIMITS.sheetBytes);
  if (!archive || !isWorkbook(archive)) return [];
  return checkFacts(factSheets(archive).map(({ name, csv }) => at(`the facts "${name}"`, () => parseFacts(name, csv))));
}
