/** What a teacher calls the fields that a program looks at. */
import { blockOf, CELL, FIELD, LOWEST, locate, RANGE } from '../language/places.ts';
import type { Program, Scope } from '../language/program.ts';

const LIST = new Intl.ListFormat('en');

/** A field is named by its id if it is the same one in all these scopes, and otherwise by where it lies. */
export function placeName(place: Program, scopes: readonly Scope[]): string {
  const { construct, args } = place;
  const idsIn = (scope: Scope): string[] =>
    (construct === RANGE ? blockOf(args, scope) : [locate(place, scope)]).flatMap(
      (field) => scope.scene.state[field]?.id ?? [],
    );
  const [ids = [], ...others] = scopes.map(idsIn);
  if (ids.length > 0 && ids.length < 5 && others.every((other) => other.join() === ids.join())) return LIST.format(ids);
  const [first, second] = args.map(({ value }) => value as number | string) as [number | string, number | string];
  if (construct === FIELD) return String(first);
  if (construct === LOWEST)
    return `the ${second === 0 ? 'latest' : 'previous'} ${typeof first === 'string' ? kindOf(first, 'column') : 'entry in this column'}`;
  const rows = typeof first === 'number' ? steps(first, 'row', 'above', 'below') : '';
  const columns = typeof second === 'number' ? steps(second, 'column', 'to the left', 'to the right') : '';
  if (construct !== CELL)
    return `the numbers in ${first === '' ? (columns ? `the column ${columns}` : 'this column') : rows ? `the row ${rows}` : 'this row'}`;
  if (typeof first === 'string') return `the ${kindOf(first, 'row')} ${columns || 'in this column'}`;
  return typeof second === 'string'
    ? `the ${kindOf(second, 'column')} ${rows || 'in this row'}`
    : `the box ${[rows, columns].filter(Boolean).join(' and ')}`;
}

/** What the fields in line with this one are called. A name is theirs too only if a number at its end is all that is its own. */
function kindOf(id: string, line: 'row' | 'column'): string {
  return /^(\D+?)[ _]?\d*$/.exec(id)?.[1] ?? `box in the ${line} of ${id},`;
}

function steps(by: number, unit: string, before: string, after: string): string {
  return by === 0 ? '' : `${Math.abs(by) > 1 ? `${Math.abs(by)} ${unit}s ` : ''}${by < 0 ? before : after}`;
}
