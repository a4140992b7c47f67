// The paths through a graph. Each list of edges has sources before destinations, and preferred branches first.
import { appendTo } from '../../base/counting.ts';
import { InputError } from '../../base/errors.ts';
import { isDone } from '../../perception/state.ts';
import { targetOf } from './demonstrate.ts';
import type { BehaviourGraph, Edge } from './graph.ts';
import { faultOf } from './match.ts';

export function endsProblem(edge: Edge): boolean {
  return isDone({ ...targetOf(edge), input: '' });
}

/** The paths to done. A branch that no student could finish is left out, as long as another one remains. */
export function solutionEdges(graph: BehaviourGraph): Edge[] {
  const all = sorted(graph);
  const sources = new Set(all.map(({ from }) => from));
  const done = all.filter(endsProblem);
  const last = new Set(done.length > 0 ? done : all.filter(({ to }) => !sources.has(to)));
  const allowed = ({ min, max }: Edge): boolean => min <= max;
  const matchable = (edge: Edge): boolean => edge.min === 0 || edge.performer !== 'student' || !faultOf(edge);
  for (const usable of [(edge: Edge): boolean => allowed(edge) && matchable(edge), allowed]) {
    const edges = leadingTo(reachable(all.filter(usable), graph.start), (edge) => last.has(edge));
    if (edges.length > 0) return edges;
  }
  return leadingTo(all, (edge) => last.has(edge));
}

/** The edges that are done before the student begins: the preferred way to `studentStart`, if a solution passes it. */
export function openingEdges(graph: BehaviourGraph): Edge[] {
  if (graph.studentStart === undefined) return [];
  const edges = solutionEdges(graph).filter((edge) => !endsProblem(edge));
  return preferredPath(leadingTo(reachable(edges, graph.start), ({ to }) => to === graph.studentStart));
}

export function preferredPath(edges: readonly Edge[]): Edge[] {
  const path: Edge[] = [];
  for (const edge of edges) if (edge.from === (path.at(-1)?.to ?? edges[0]!.from)) path.push(edge);
  return path;
}

/** The traversable edges that the start leads to, in path order, preferred branches first. */
function sorted({ edges, start }: BehaviourGraph): Edge[] {
  const rank = ({ kind, preferred }: Edge): number => (kind === 'correct' ? Number(!preferred) : 2);
  const leaving = new Map<string, Edge[]>();
  for (const edge of edges.filter(({ kind }) => kind !== 'buggy').sort((a, b) => rank(a) - rank(b))) {
    appendTo(leaving, edge.from, edge);
  }
  const finished = new Map<string, boolean>([[start, false]]);
  const trail = [{ node: start, waiting: [...(leaving.get(start) ?? [])] }];
  const order: string[] = [];
  while (trail.length > 0) {
    const { node, waiting } = trail.at(-1)!;
    const edge = waiting.pop();
    if (!edge) {
      finished.set(node, true);
      order.push(node);
      trail.pop();
    } else if (finished.get(edge.to) === false) {
      throw new InputError(`edge ${edge.id} leads back to an earlier state; a behaviour graph has no cycles`);
    } else if (!finished.has(edge.to)) {
      finished.set(edge.to, false);
      trail.push({ node: edge.to, waiting: [...(leaving.get(edge.to) ?? [])] });
    }
  }
  return order.reverse().flatMap((node) => leaving.get(node) ?? []);
}

/** The edges that can be reached from a node. */
export function reachable(edges: readonly Edge[], start: string): Edge[] {
  const nodes = new Set([start]);
  return edges.filter(({ from, to }) => nodes.has(from) && nodes.add(to));
}

export function leadingTo(edges: readonly Edge[], isGoal: (edge: Edge) => boolean): Edge[] {
  const nodes = new Set<string>();
  return edges
    .toReversed()
    .filter((edge) => (isGoal(edge) || nodes.has(edge.to)) && nodes.add(edge.from))
    .reverse();
}
