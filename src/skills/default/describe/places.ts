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
  const kind = (id: string): string => id.replace(/\d+/g, '') || id;
  if (construct === FIELD) return String(first);
  if (construct === LOWEST)
    return `the ${second === 0 ? 'latest' : 'previous'} ${typeof first === 'string' ? kind(first) : 'entry in this column'}`;
  const rows = typeof first === 'number' ? steps(first, 'row', 'above', 'below') : '';
  const columns = typeof second === 'number' ? steps(second, 'column', 'to the left', 'to the right') : '';
  if (construct !== CELL)
    return `the numbers in ${first === '' ? (columns ? `the column ${columns}` : 'this column') : rows ? `the row ${rows}` : 'this row'}`;
  if (typeof first === 'string') return `the ${kind(first)} ${columns || 'in this column'}`;
  return typeof second === 'string'
    ? `the ${kind(second)} ${rows || 'in this row'}`
    : `the box ${[rows, columns].filter(Boolean).join(' and ')}`;
}

function steps(by: number, unit: string, before: string, after: string): string {
  return by === 0 ? '' : `${Math.abs(by) > 1 ? `${Math.abs(by)} ${unit}s ` : ''}${by < 0 ? before : after}`;
}
