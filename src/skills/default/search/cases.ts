/** Inside a loop, a few kinds of input or of output may each need a program of their own. */
import { groupBy } from '../../../base/counting.ts';
import type { Priced } from './bank.ts';
import { branched } from './choice-pieces.ts';
import type { Explainer, Solver } from './piece.ts';
import type { Search } from './search.ts';

const [MOST_CASES, KEYS_TRIED, DIVISIONS_TRIED] = [6, 12, 3];

/** One solver for each likely way to divide the examples: by the marks in the element, by a short text, or by the output's form. */
export function byCases(search: Search, outputs: readonly string[], explainer: Explainer): Solver[] {
  const { reader, scopes } = search;
  const divide = (keys: readonly unknown[]): number[][] => [...groupBy(keys.keys(), (row) => keys[row]).values()];
  const marks = scopes.map(({ it }) =>
    typeof it === 'string' ? reader.read(it).outline.replace(/^[^#a]*[#a]|[#a][^#a]*$/g, '') : '',
  );
  const keyings = [
    ...search
      .bank(0)
      .all('text')
      .slice(0, KEYS_TRIED)
      .map(({ values }) => values),
    outputs.map((output) => reader.read(output).outline),
  ];
  const few = keyings.map(divide).filter(({ length }) => length <= Math.min(MOST_CASES, outputs.length / 2));
  const divisions = [divide(marks), ...few].filter(({ length }) => length > 1);
  return [...new Map(divisions.map((groups) => [groups.join('|'), groups])).values()]
    .slice(0, DIVISIONS_TRIED)
    .map((groups) => {
      const solvers = groups.map((rows) =>
        explainer(
          search.within(rows.map((row) => scopes[row]!)),
          rows.map((row) => outputs[row]!),
        ),
      );
      return (effort) => {
        const branches: (Priced & { rows: number[] })[] = [];
        for (const [i, solve] of solvers.entries()) {
          const found = solve(effort);
          if (!found) return undefined;
          branches.push({ ...found, rows: groups[i]! });
        }
        return branched(search, branches, effort);
      };
    });
}
