import { commonest, tally } from '../../base/counting.ts';
import { escaped } from './leaves.ts';
import type { Syntax } from './syntax.ts';

/** What may stand among the digits of one number. The strings decide what each is for. */
const POINTS = ['.', ','];
const GROUPERS = [',', '.', ' ', '\u00a0', '\u202f', '\u2009', "'", '{,}', '\\,'];

/** How numbers are written in these strings. Where they say nothing, it stays as in `base`. */
export function induceNumerals(
  strings: readonly string[],
  base: Syntax,
): Pick<Syntax, 'decimalMark' | 'groupingMark'> & { groupsDigits: boolean } {
  const all = strings.join('\n');
  const runs = (mark: string): string[] => all.match(new RegExp(`\\d+(?:${escaped(mark)}\\d+)+`, 'g')) ?? [];
  const groups = (mark: string): boolean => {
    const grouped = new RegExp(`^[1-9]\\d{0,2}(?:${escaped(mark)}\\d{3})+$`);
    return runs(mark).every((run) => grouped.test(run));
  };
  const isPoint = (mark: string): boolean => {
    const point = escaped(mark);
    // A mark that comes twice in a run, comes before a sign, or only ever parts a pair in brackets is a separator.
    const separates = new RegExp(`\\d${point}(?:\\d+${point}\\d|[^\\s\\p{L}\\d]\\d)`, 'u');
    const pairs = all.match(new RegExp(`[\\p{Ps}<]\\d+${point}\\d+[\\p{Pe}>]`, 'gu')) ?? [];
    return runs(mark).length > pairs.length && !groups(mark) && !separates.test(all);
  };
  const decimalMark = [base.decimalMark, ...POINTS].find((mark) => mark && isPoint(mark)) ?? base.decimalMark;
  const used = GROUPERS.find((mark) => mark !== decimalMark && runs(mark).length > 0 && groups(mark));
  const kept = base.groupingMark !== decimalMark && runs(base.groupingMark).length === 0 ? base.groupingMark : '';
  return { decimalMark, groupingMark: used ?? kept, groupsDigits: used !== undefined };
}

/**
 * A sign is a mark that some plain numbers of a field begin with, and others of that field do not.
 * A new one is looked for only where none that is known appears.
 */
export function induceSigns(fields: readonly (readonly string[])[], base: Syntax): readonly string[] {
  const uses = tally(
    [
      ...fields
        .flat()
        .join('\n')
        .matchAll(/(\S) ?\d/g),
    ].map(([, mark]) => mark!),
  );
  if (base.signs.some((sign) => uses.has(sign)))
    return base.signs.toSorted((a, b) => (uses.get(b) ?? 0) - (uses.get(a) ?? 0));
  const marks = fields
    .filter((strings) => strings.some((text) => /^\d+$/.test(text)))
    .flatMap((strings) => strings.flatMap((text) => /^([^\p{L}\d\s.,])\d+$/u.exec(text)?.[1] ?? []));
  return [...commonest(tally(marks)).map(([mark]) => mark), ...base.signs];
}
