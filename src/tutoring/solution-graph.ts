import { distinct } from '../base/counting.ts';
import { type Action, applyAction, type Part, type State, sameAction } from '../perception/state.ts';
import type { CommonError } from './errors/common-errors.ts';
import type { Step } from './tutor.ts';

/** Every way in which a student's rules solve one problem. It is plain JSON. Node 0 is the start. */
export interface SolutionGraph {
  readonly nodes: readonly SolutionNode[];
  /** The edges that leave one node are listed best first. */
  readonly edges: readonly SolutionEdge[];
  /** The states at which the rules ran out of steps before done. They are not among the nodes. */
  readonly deadEnds: readonly State[];
  /** The limit on states was reached, so some paths are missing. */
  readonly truncated: boolean;
  /** Why the rules cannot finish. The graph is then the start node alone. */
  readonly failure?: string;
}

export interface SolutionNode {
  readonly state: State;
  /**
   * The steps from here, where they are independent of each other: lists of positions in `edges`. Each strand is
   * done in its own order, and the strands interleave freely. The edges run through them one strand after another.
   */
  readonly strands?: readonly (readonly number[])[];
}

export interface SolutionEdge {
  readonly from: number;
  readonly to: number;
  readonly action: Action;
  readonly rule: string;
  readonly skill: string;
  readonly certainty: number;
  readonly parts: readonly Part[];
  /** Where to look, how to do it, and the answer. */
  readonly hints: readonly [string, string, string];
  /** The name under which mastery of the step is traced. Done has none. */
  readonly topic?: string;
  /** The step only leads to the answer, so a pupil may do it mentally. */
  readonly working?: boolean;
  /** The step rounds its result. */
  readonly rounds?: boolean;
  /** Wrong inputs that the step's rule, or a weaker student, suggests. */
  readonly errors?: readonly CommonError[];
}

/** A step of a solution graph, which also gives the edges that are open. */
export interface SolutionStep extends Step {
  readonly edges: readonly SolutionEdge[];
}

/** The start of a tutor that accepts exactly the graph's steps. `matches` can admit other spellings of a step. */
export function followGraph(
  graph: SolutionGraph,
  matches: (expected: Action, attempt: Action) => boolean = sameAction,
): SolutionStep {
  const leaving = graph.nodes.map((): SolutionEdge[] => []);
  for (const edge of graph.edges) leaving[edge.from]!.push(edge);

  const stepWith = (
    state: State,
    edges: readonly SolutionEdge[],
    take: (edge: SolutionEdge) => SolutionStep,
  ): SolutionStep => ({
    state,
    edges,
    demonstrations: () =>
      edges.map(({ action, skill, hints, parts }) => ({
        action,
        skill,
        hints,
        foci: distinct(parts.map(({ field }) => field)),
      })),
    attempt(action) {
      const edge =
        edges.find((each) => sameAction(each.action, action)) ?? edges.find((each) => matches(each.action, action));
      return edge ? { correct: true, next: take(edge) } : { correct: false };
    },
  });

  const within = (state: State, strands: readonly (readonly SolutionEdge[])[], end: number): SolutionStep => {
    const open = strands.flatMap((strand) => strand.slice(0, 1));
    if (open.length === 0) return at(end);
    return stepWith(state, open, (edge) =>
      within(
        applyAction(state, edge.action),
        strands.map((strand) => (strand[0] === edge ? strand.slice(1) : strand)),
        end,
      ),
    );
  };

  const at = (node: number): SolutionStep => {
    const { state, strands } = graph.nodes[node]!;
    if (!strands) return stepWith(state, leaving[node]!, (edge) => at(edge.to));
    const edges = strands.map((strand) => strand.map((position) => graph.edges[position]!));
    return within(state, edges, edges.at(-1)!.at(-1)!.to);
  };
  return at(0);
}
