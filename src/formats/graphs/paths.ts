import { appendTo } from '../../base/counting.ts';
import { InputError } from '../../base/errors.ts';
import { ImmutableMap } from '../../base/immutable-map.ts';
import { isDone } from '../../perception/state.ts';
import { targetOf } from './demonstrate.ts';
import type { BehaviourGraph, Edge, Group } from './graph.ts';
import { faultOf } from './match.ts';

/**
 * The paths that are still possible, and how far along them the work is. The paths are never listed, since a few
 * dozen branches in a row make billions. They are kept as the edges that lie on one, sources before destinations.
 */
export interface Progress {
  readonly edges: readonly Edge[];
  /** How often each edge was traversed. */
  readonly counts: ImmutableMap<Edge, number>;
  /** How many of the first edges lie before a gate that was traversed, and so can never be open again. */
  readonly passed: number;
  /** The student's latest edge. */
  readonly latest?: Edge;
}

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

function preferredPath(edges: readonly Edge[]): Edge[] {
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

function leadingTo(edges: readonly Edge[], isGoal: (edge: Edge) => boolean): Edge[] {
  const nodes = new Set<string>();
  return edges
    .toReversed()
    .filter((edge) => (isGoal(edge) || nodes.has(edge.to)) && nodes.add(edge.from))
    .reverse();
}

/**
 * The rules of order of one graph. A gate is an edge that is on every path and in ordered groups only, so that it comes
 * in turn with every other. Only the edges from the last gate traversed to the first that is not met can be open. A
 * step looks no further, and so costs no more in a long graph than in a short one.
 */
export class Order {
  readonly #edges: readonly Edge[];
  readonly #gates = new Set<Edge>();
  readonly #groups: readonly Group[];
  readonly #reenterable: boolean;

  constructor(graph: BehaviourGraph) {
    const { groups } = graph;
    this.#edges = solutionEdges(graph);
    this.#groups = groups;
    this.#reenterable = groups.every(({ reenterable }) => reenterable);
    const ahead = new Set<string>();
    for (const [i, edge] of this.#edges.entries()) {
      ahead.delete(edge.from);
      const onEveryPath = ahead.size === 0 && this.#edges[i + 1]?.from !== edge.from;
      if (onEveryPath && [0, ...this.#around(edge)].every((group) => groups[group]!.ordered)) this.#gates.add(edge);
      ahead.add(edge.to);
    }
  }

  start(): Progress {
    return { edges: this.#edges, counts: new ImmutableMap(), passed: 0 };
  }

  /** The edges that may be traversed now: first those of the preferred path, in its order. */
  open(progress: Progress): Edge[] {
    const { counts } = progress;
    const edges = this.#inPlay(progress);
    const byGroup = new Map<number, Set<string>>();
    const inTurn = ({ group, from }: Edge): boolean => {
      if (!byGroup.has(group))
        byGroup.set(
          group,
          this.#reached(edges, counts, (other) => this.#ordered(group, other.group)),
        );
      return byGroup.get(group)!.has(from);
    };
    const begunLater = new Set<number>();
    const open = edges.toReversed().filter((edge) => {
      const count = counts.get(edge) ?? 0;
      const passed = (): boolean => [...begunLater].some((group) => this.#ordered(edge.group, group));
      const isOpen = count < edge.max && inTurn(edge) && !passed() && this.#mayEnter(progress, edge);
      if (count > 0) begunLater.add(edge.group);
      return isOpen && (!endsProblem(edge) || this.settled(progress).has(edge.from));
    });
    const preferred = new Set(preferredPath(edges));
    return open.reverse().sort((a, b) => Number(preferred.has(b)) - Number(preferred.has(a)));
  }

  /** Of the nodes in play, those before which some path has nothing left to do. */
  settled(progress: Progress): Set<string> {
    return this.#reached(this.#inPlay(progress), progress.counts, () => true);
  }

  /** Keeps the paths that run through `edge` and on which it was in turn. */
  traverse(progress: Progress, edge: Edge, times = 1): Progress {
    const { counts, passed } = progress;
    const edges = this.#inPlay(progress);
    const position = edges.indexOf(edge);
    const passable = edges
      .slice(0, position)
      .filter((other) => isMet(other, counts) || !this.#ordered(edge.group, other.group));
    const before = leadingTo(reachable(passable, edges[0]!.from), ({ to }) => to === edge.from);
    const kept = [...before, edge, ...reachable(edges.slice(position), edge.to)];
    return {
      edges: kept.length === edges.length ? progress.edges : progress.edges.toSpliced(passed, edges.length, ...kept),
      counts: counts.with([edge, (counts.get(edge) ?? 0) + times]),
      passed: passed + (this.#gates.has(edge) ? before.length : 0),
      latest: edge.performer === 'student' ? edge : progress.latest,
    };
  }

  #inPlay({ edges, counts, passed }: Progress): readonly Edge[] {
    let last = passed;
    while (last < edges.length && !(this.#gates.has(edges[last]!) && !isMet(edges[last]!, counts))) last++;
    return edges.slice(passed, last + 1);
  }

  #reached(edges: readonly Edge[], counts: Progress['counts'], holdsUp: (edge: Edge) => boolean): Set<string> {
    const nodes = new Set(edges.slice(0, 1).map(({ from }) => from));
    for (const edge of edges) if (nodes.has(edge.from) && (isMet(edge, counts) || !holdsUp(edge))) nodes.add(edge.to);
    return nodes;
  }

  /** Two edges must be done in path order when the innermost group around both is ordered. */
  #ordered(first: number, second: number): boolean {
    let [a, b] = [first, second];
    while (a !== b) {
      if (a > b) a = this.#groups[a]!.parent;
      else b = this.#groups[b]!.parent;
    }
    return this.#groups[a]!.ordered;
  }

  /** A group that is not re-enterable must be finished before it is left, and stays closed afterwards. */
  #mayEnter(progress: Progress, edge: Edge): boolean {
    const { latest, counts, edges } = progress;
    if (this.#reenterable || !latest || edge.performer !== 'student') return true;
    const sealed = (inner: Edge, outer: Edge): number[] =>
      this.#around(inner).filter((group) => !this.#groups[group]!.reenterable && !this.#around(outer).includes(group));
    const isIn =
      (group: number): ((other: Edge) => boolean) =>
      (other: Edge): boolean =>
        other.performer === 'student' && this.#around(other).includes(group);
    return (
      sealed(latest, edge).every((group) => this.#reached(edges, counts, isIn(group)).has(edges.at(-1)!.to)) &&
      sealed(edge, latest).every((group) => !traversed(progress).some(isIn(group)))
    );
  }

  #around({ group }: Edge): number[] {
    const groups: number[] = [];
    for (let at = group; at > 0; at = this.#groups[at]!.parent) groups.push(at);
    return groups;
  }
}

export function traversed({ edges, counts }: Progress): Edge[] {
  return edges.filter((edge) => counts.get(edge));
}

/** An edge that must be traversed more often than it may be closes its branch. Where no other is left, it is skipped. */
export function isMet(edge: Edge, counts: Progress['counts']): boolean {
  return (counts.get(edge) ?? 0) >= Math.min(edge.min, edge.max);
}
