import { at } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Facts } from '../../skills/learner.ts';
import { isZip, openZip } from '../archive.ts';
import { factSheets, isWorkbook } from '../spreadsheet/workbook.ts';
import { checkFacts, parseFacts } from './facts.ts';

/** The tables on a workbook's sheets of facts. Any other file has none. */
export function factsInWorkbook(bytes: Uint8Array): Facts[] {
  const archive = isZip(bytes) && openZip(bytes, LIMITS.sheetBytes);
  if (!archive || !isWorkbook(archive)) return [];
  return checkFacts(factSheets(archive).map(({ name, csv }) => at(`the facts "${name}"`, () => parseFacts(name, csv))));
}
