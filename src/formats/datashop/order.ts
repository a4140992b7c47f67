import { InputError } from '../../base/errors.ts';
import { positions } from './columns.ts';

/**
 * Dates such as 2/1/1996 have the month first, as in DataShop, unless the table makes more sense the other way. Rows
 * of one time keep their order, which is reversed in a table that has the newest first.
 */
export function timeOrder(students: Int32Array, readings: readonly (readonly number[])[]): Int32Array {
  const turns = readings.map((times) => {
    const count = { later: 0, earlier: 0 };
    for (const [i, time] of times.entries()) {
      if (students[i] === students[i - 1] && time !== times[i - 1]) count[time > times[i - 1]! ? 'later' : 'earlier']++;
    }
    return count;
  });
  // A table that runs wholly backwards is in order too, though less surely than one that runs forwards.
  const disorder = turns.map(({ later, earlier }, i) =>
    readings[i]!.some(Number.isNaN) ? Number.POSITIVE_INFINITY : later === 0 ? Math.min(earlier, 0.5) : earlier,
  );
  if (!disorder.some(Number.isFinite)) {
    throw new InputError('some dates have the month first and some the day. Write them all as 2024-01-31.');
  }
  const chosen = Number(disorder[1]! < disorder[0]!);
  const times = readings[chosen]!;
  const ties = turns[chosen]!.later === 0 && turns[chosen]!.earlier > 0 ? -1 : 1;
  return positions(students.length).sort(
    (a, b) => students[a]! - students[b]! || (times.length > 0 && times[a]! - times[b]!) || ties * (a - b),
  );
}
