// What spreadsheets do to values unasked.
import { InputError } from '../../base/errors.ts';
import { MONTHS } from '../months.ts';
import type { Table } from '../table.ts';

/** Binary arithmetic errs in the last of 14 to 17 digits, and leaves a long run of zeros or nines before the error. */
const NOISE = /^(-?\d+)([.,])(\d*?)(?:0{6,}|9{6,})\d{0,3}[1-9]$/;
const DIGITS = { least: 14, most: 17 } as const;

/** In English, German and Spanish. */
const MONTH = `(${MONTHS.join('|')}|mrz|mär|mai|okt|dez|ene|abr|ago|dic)`;
/** What Excel makes of `1/2` and of `3/40`. */
const SHORT_DATE = new RegExp(`^(\\d\\d?(-|\\. )${MONTH}|${MONTH}-\\d\\d)$`, 'i');
/** What other spreadsheets make of them. */
const FULL_DATE = new RegExp(`^(\\d\\d?[-/.](\\d\\d?|${MONTH})[-/.](\\d\\d){1,2}|\\d{4}-\\d\\d-\\d\\d)$`, 'i');
const FRACTION = /^-?(\d+ )?\d+\/\d+$/;
const ABOUT_DATES = /date|day|week|month/i;
const FORMULA_ERROR = /^#(DIV\/0!|NAME\?|NULL!|NUM!|REF!|VALUE!|N\/A)$/;
/** Excel shows a number of 12 digits or more by its first six, and saves it so. */
const SHORTENED = /^-?\d[.,]\d{5}E\+1[1-4]$/;
const PLACES_SHOWN = 5;

/** `0.30000000000000004` is 0.3. Any other text stays as it is. */
export function withoutFloatNoise(cell: string): string {
  const noise = cell.length > DIGITS.least && cell.length < 40 && NOISE.exec(cell);
  if (!noise) return cell;
  const digits = cell.replace(/\D/g, '').replace(/^0+/, '').length;
  if (digits < DIGITS.least || digits > DIGITS.most) return cell;
  const mark = noise[2]!;
  const rounded = Number(cell.replace(mark, '.')).toFixed(noise[3]!.length + 1);
  return rounded.replace(/\.?0*$/, '').replace('.', mark);
}

/** What a date may have been: an American spreadsheet saves 9/10 as `10-Sep`, and 1/32 as `Jan-32`. */
export function undated(text: string): string[] {
  const match = /^(?:(\d+)-([a-z]{3})|([a-z]{3})-(\d+))$/i.exec(text);
  const month = MONTHS.indexOf((match?.[2] ?? match?.[3] ?? '').toLowerCase()) + 1;
  return month > 0 ? [`${month}/${match![1] ?? match![4]}`] : [];
}

/** Refuses cells whose value is lost: 2-Jan was 1/2 in one country and 2/1 in another. */
export function refuseLostValues({ header, rows }: Table, isUsed: (column: number) => boolean = () => true): void {
  const aboutDates = header.cells.some((heading) => ABOUT_DATES.test(heading));
  for (const [column, heading] of header.cells.entries()) {
    if (!isUsed(column)) continue;
    const cells = rows.map(({ line, cells }) => ({ line, text: cells[column]! }));
    const failed = cells.find(({ text }) => FORMULA_ERROR.test(text));
    if (failed) {
      throw new InputError(
        `line ${failed.line}: "${failed.text}" under "${heading}" is a spreadsheet's error. Format the column as Text, and type the value again`,
      );
    }
    const shortened = cells.some(({ text }) => /^-?\d+$/.test(text)) && cells.find(({ text }) => SHORTENED.test(text));
    if (shortened) {
      throw new InputError(
        `line ${shortened.line}: "${shortened.text}" under "${heading}" has lost its last digits. Format the column as Text, and type the value again`,
      );
    }
    const amongFractions = cells.some(({ text }) => FRACTION.test(text));
    if (aboutDates && !amongFractions) continue;
    const dates = cells.filter(({ text }) => SHORT_DATE.test(text) || (amongFractions && FULL_DATE.test(text)));
    if (dates.length === 0) continue;
    const places = dates.slice(0, PLACES_SHOWN).map(({ line, text }) => `"${text}" in line ${line}`);
    const more = dates.length > PLACES_SHOWN ? ` and ${dates.length - PLACES_SHOWN} more` : '';
    throw new InputError(
      `a spreadsheet seems to have turned fractions into dates under "${heading}": ${places.join(', ')}${more}. ` +
        `Format the column as Text, and type them again${amongFractions ? '' : `. If they are dates, put "date" in a column's name`}`,
    );
  }
}
