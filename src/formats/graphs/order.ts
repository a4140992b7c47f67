import { ImmutableMap } from '../../base/immutable-map.ts';
import type { BehaviourGraph, Edge, Group } from './graph.ts';
import { endsProblem, leadingTo, preferredPath, reachable, solutionEdges } from './paths.ts';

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
