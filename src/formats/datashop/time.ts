import { InputError } from '../../base/errors.ts';
import { MONTHS } from '../months.ts';

const CLOCK =
  /(?:^|[\sT,])(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,:](\d+))?)?\s*(?:([ap])\.?m\.?)?\s*(?:Z|UTC|GMT)?(?:([+-]\d\d):?(\d\d)?)?$/i;

/** A time in milliseconds, read with the month first and with the day first. A reading that is no date is NaN. */
export type Readings = readonly [monthFirst: number, dayFirst: number];

/** Times only put steps in order, so a bare number may be in any unit. */
export function parseTime(text: string): Readings {
  if (/^\d+([.,]\d+)?$/.test(text)) return same(Number(text.replace(',', '.')));
  const clock = CLOCK.exec(text);
  const [, hour = 0, minute = 0, second = 0, fraction = 0, half, zoneHour = '0', zoneMinute = 0] = clock ?? [];
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hour);
  const zone = Number(zoneHour) * 60 + Number(zoneMinute) * (zoneHour.startsWith('-') ? -1 : 1);
  const time = ((hours * 60 + Number(minute) - zone) * 60 + Number(`${second}.${fraction}`)) * 1000;
  const [monthFirst, dayFirst] = parseDate(text.slice(0, clock?.index));
  if (Number.isNaN(monthFirst) && Number.isNaN(dayFirst)) {
    throw new InputError(`"${text}" is not a time. Write it as 2024-01-31 13:05:00.`);
  }
  return [monthFirst + time, dayFirst + time];
}

function parseDate(text: string): Readings {
  const numbers = text.match(/\d+/g) ?? [];
  const [a, b, c] = numbers.map(Number) as [number, number, number];
  const month = MONTHS.findIndex((name) => text.toLowerCase().includes(name)) + 1;
  if (month > 0 && numbers.length === 2) return same(a > 31 ? date(a, month, b) : date(b, month, a));
  if (numbers.length !== 3) return same(Number.NaN);
  if (a > 31) return same(date(a, b, c));
  return text.includes('.') ? same(date(c, b, a)) : [date(c, a, b), date(c, b, a)];
}

function date(year: number, month: number, day: number): number {
  const fullYear = year < 100 ? year + (year < 70 ? 2000 : 1900) : year;
  return month >= 1 && month <= 12 && day >= 1 && day <= 31 ? Date.UTC(fullYear, month - 1, day) : Number.NaN;
}

function same(time: number): Readings {
  return [time, time];
}
