// The paths of a solution graph that agree with what a pupil has written, and how hard each is.
import { remembered } from '../../base/memo.ts';
import { isDone } from '../../perception/state.ts';
import type { SolutionEdge, SolutionGraph } from '../../tutoring/solution-graph.ts';

/** By field: what the pupil typed, and the keys that it is right for. */
export type Accepted = ReadonlyMap<string, { readonly typed: string; readonly keys: readonly string[] }>;

/** A minus or a fraction bar makes a step about half as hard again. */
const AWKWARD = 0.5;

const leavingIn = remembered(({ nodes, edges }: SolutionGraph) => {
  const leaving = nodes.map((): SolutionEdge[] => []);
  for (const edge of edges) leaving[edge.from]!.push(edge);
  return leaving;
});

/** The edges of the paths that take every accepted box. With `complete`, all else on them must be working. */
export function onPaths(graph: SolutionGraph, accepted: Accepted, complete: boolean): SolutionEdge[] {
  const leaving = leavingIn(graph);
  const worth = ({ action, working }: SolutionEdge): number => {
    const keys = accepted.get(action.selection)?.keys;
    if (keys) return keys.includes(action.input) ? 1 : -Infinity;
    return complete && !working && !isDone(action) ? -Infinity : 0;
  };
  // The most accepted boxes that a path from each node takes.
  const most: number[] = [];
  const mostFrom = (node: number): number => {
    most[node] ??=
      leaving[node]!.length === 0 ? 0 : Math.max(...leaving[node]!.map((edge) => worth(edge) + mostFrom(edge.to)));
    return most[node];
  };
  const reached = new Set(mostFrom(0) === accepted.size ? [0] : []);
  const found: SolutionEdge[] = [];
  for (const node of reached) {
    for (const edge of leaving[node]!.filter((each) => worth(each) + mostFrom(each.to) === mostFrom(node))) {
      found.push(edge);
      reached.add(edge.to);
    }
  }
  return found;
}

/** The least work that finishes the problem by way of an edge. */
export const effortsIn = remembered((graph: SolutionGraph) => {
  const leaving = leavingIn(graph);
  const effortOf = remembered(({ action, to }: SolutionEdge): number => {
    const own = 1 + AWKWARD * (action.input.match(/(?<![\w)])-|\//g) ?? []).length;
    return own + (leaving[to]!.length === 0 ? 0 : Math.min(...leaving[to]!.map(effortOf)));
  }) as (edge: SolutionEdge) => number;
  return effortOf;
});
