/** The constructs that a user brings: tables of facts, and operators. */
import { remembered } from '../../../base/memo.ts';
import { readNumber } from '../../../base/numbers.ts';
import { placesOf, ratioOf } from '../../../perception/numerals.ts';
import type { Facts } from '../../learner.ts';
import type { Operator } from '../../operator.ts';
import { type Construct, define, type Scope, type Setting, type Value } from './program.ts';

/** Each row by each of its cells. Where two rows share a cell, the column further left decides. */
const rowsByCell = remembered(({ columns, rows }: Facts) => {
  const cells = columns.flatMap((_, column) => rows.map((row) => [row[column]!, row] as const));
  return new Map(cells.reverse());
});

function lookUp(key: string, name: string, column: string, { scene }: Scope): string | undefined {
  const table = scene.facts.find((facts) => facts.name === name);
  const rows = table && rowsByCell(table);
  return (rows?.get(key) ?? rows?.get(key.toLowerCase()))?.[table!.columns.indexOf(column)] || undefined;
}

function lookUpAll(keys: readonly string[], name: string, column: string, scope: Scope): number[] | undefined {
  const numbers = keys.map(
    (key) => scope.scene.reader.read(lookUp(key, name, column, scope) ?? '').quantities[0]?.value,
  );
  return numbers.includes(undefined) ? undefined : (numbers as number[]);
}

const settings = {
  count: 2,
  suggest: (_: unknown, { scene }: Scope): Setting[] =>
    scene.facts.flatMap(({ name, columns }) => columns.map((column) => ({ constants: [name, column], bits: 0 }))),
};

export const LOOKUPS: readonly Construct[] = [
  define('LOOKUP', ['text', 'text', 'text'], 'text', 'the {2} of {0} in the table {1}', lookUp, { settings }),
  define('LOOKUP', ['texts', 'text', 'text'], 'numbers', 'the {2} of each of {0} in the table {1}', lookUpAll, {
    settings,
  }),
];

/** An operator takes and gives text, with numbers as `-3`, `2.5` or `3/4`. */
export function constructFor({ name, inputs, output, commutative, apply }: Operator): Construct {
  const asText = (input: Value): string => {
    if (typeof input !== 'number') return input as string;
    const places = placesOf(input);
    return places === undefined ? (ratioOf(input)?.join('/') ?? String(input)) : input.toFixed(places);
  };
  const meaning = (...args: unknown[]): number | string | undefined => {
    const result = apply(...(args.slice(0, inputs.length) as Value[]).map(asText));
    return result === undefined || output === 'text' ? result : (readNumber(result)?.valueOf() ?? NaN);
  };
  const words = `${name} of ${inputs.map((_, i) => `{${i}}`).join(' and ')}`;
  return define(name.replace(/[^\p{L}\d_]/gu, '_').replace(/^(?=\d|$)/, '_'), inputs, output, words, meaning, {
    symmetric: commutative,
  });
}
