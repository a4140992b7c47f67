// A pupil's work on one problem, and the verdict on the next thing typed.
//
// The work is the boxes accepted so far. They need not be a prefix of one path, since a later step may come first.
// An edge is still possible if it lies on a path that agrees with all of them. The problem can be finished when some
// such path has nothing missing but working.
import { checkAnswer, type Judgement } from '../../answers/check.ts';
import { remembered } from '../../base/memo.ts';
import { type Action, isDone, type State } from '../../perception/state.ts';
import { diagnose } from '../../tutoring/errors/common-errors.ts';
import {
  followGraph,
  type SolutionEdge,
  type SolutionGraph,
  type SolutionStep,
} from '../../tutoring/solution-graph.ts';
import { errorsOf, settingOf } from '../boxes.ts';
import type { ExportedTutor } from '../exported-tutor.ts';
import { LOOKS } from '../looks.ts';
import { fieldName } from '../names.ts';

/** By field: what the pupil typed, and the keys that it is right for. */
type Accepted = ReadonlyMap<string, { readonly typed: string; readonly keys: readonly string[] }>;

export interface Work {
  readonly tutor: ExportedTutor;
  readonly graph: SolutionGraph;
  readonly accepted: Accepted;
  /** The sheet, in the pupil's own writing. */
  readonly state: State;
  /** The steps that are due, the easiest way on first. None when the problem is solved. */
  readonly due: readonly SolutionEdge[];
  /** The steps that are due or still to come. */
  readonly possible: readonly SolutionEdge[];
}

/** `edge` is the step that was attempted, if the box has one. */
export interface Verdict {
  readonly verdict: Judgement['verdict'];
  readonly message: string;
  readonly edge?: SolutionEdge;
}

/** A minus or a fraction bar makes a step about half as hard again. */
const AWKWARD = 0.5;

export function startWork(tutor: ExportedTutor, graph: SolutionGraph): Work {
  return workWith(tutor, graph, new Map());
}

/** The work with a right step added. Any other leaves it as it is. */
export function afterStep(work: Work, action: Action): Work {
  const { tutor, graph, accepted } = work;
  if (judge(work, action).verdict !== 'right') return work;
  const keys = edgesAt(work, action.selection).filter(
    (edge) => isDone(action) || check(work, edge, action).verdict === 'right',
  );
  const entry = { typed: action.input, keys: keys.map((edge) => edge.action.input) };
  return workWith(tutor, graph, new Map(accepted).set(action.selection, entry));
}

export function judge(work: Work, action: Action): Verdict {
  const { tutor, graph, due } = work;
  const edges = edgesAt(work, action.selection);
  const isDue = (edge: SolutionEdge): boolean => due.includes(edge);
  const name = fieldName(tutor.domain, action.selection);
  if (isDone(action)) {
    const finished = edges.some(isDue) || (!tutor.everyStep && onPaths(graph, work.accepted, true).length > 0);
    return finished && due.length > 0
      ? { verdict: 'right', message: 'Solved.', edge: edges[0] }
      : { verdict: 'wrong', message: 'There is more to do before you press Done.' };
  }

  const judged = edges.map((edge) => ({ edge, ...check(work, edge, action) }));
  const right = judged.find(({ verdict }) => verdict === 'right');
  if (right && (isDue(right.edge) || !tutor.everyStep)) return { ...right, message: 'Correct.' };
  if (right) return { ...right, verdict: 'not yet', message: 'That is right, but there is a step to write before it.' };
  const near = judged.find((each) => each.verdict === 'not yet');
  if (near?.verdict === 'not yet') return near;
  const [edge] = edges;
  if (!edge) return { verdict: 'wrong', message: `Nothing goes in ${name} in this problem. Leave it empty.` };

  const errors = [...new Map(edges.map((each) => [each.action.input, each])).values()].flatMap((each) =>
    errorsOf(tutor, graph, each),
  );
  const error = diagnose(errors, action.input);
  if (!error && belongsLater(work, action))
    return { verdict: 'not yet', message: 'That comes on a later line. Take one step on this one.', edge };
  return {
    verdict: 'wrong',
    message: `“${action.input}” is not right. ${error?.feedback ?? 'Try again, or ask for a hint.'}`,
    edge,
  };
}

/** The steps that a box may take, those that are due first. */
function edgesAt({ due, possible }: Work, field: string): SolutionEdge[] {
  return [...new Set([...due, ...possible])].filter(({ action }) => action.selection === field);
}

function check({ tutor, graph }: Work, edge: SolutionEdge, { input }: Action): Judgement {
  const field = graph.nodes[edge.from]!.state.find(({ id }) => id === edge.action.selection);
  if (field?.type === 'Button') return { verdict: 'right' };
  if (field?.options) return { verdict: input === edge.action.input ? 'right' : 'wrong' };
  return checkAnswer(edge.action.input, input, settingOf(tutor, graph, edge));
}

function belongsLater(work: Work, action: Action): boolean {
  const stem = (field: string): string => field.replace(/\d+$/, '');
  const later = work.possible.filter((edge) => stem(edge.action.selection) === stem(action.selection));
  return (
    LOOKS.get(work.tutor.domain)?.lines === true && later.some((edge) => check(work, edge, action).verdict === 'right')
  );
}

function workWith(tutor: ExportedTutor, graph: SolutionGraph, accepted: Accepted): Work {
  const possible = onPaths(graph, accepted, false);
  const isPossible = new Set(possible);
  const isAccepted = ({ action }: SolutionEdge): boolean => accepted.has(action.selection);
  let step = followGraph(graph);
  for (;;) {
    const taken = step.edges.find((edge) => isPossible.has(edge) && isAccepted(edge));
    const feedback = taken && step.attempt(taken.action);
    if (!feedback?.correct) break;
    step = feedback.next as SolutionStep;
  }
  const solved = possible.some((edge) => isDone(edge.action) && isAccepted(edge));
  const efforts = effortsIn(graph);
  const due = solved ? [] : step.edges.filter((edge) => isPossible.has(edge));
  const state = step.state.map((field) => {
    const value = field.type === 'Button' ? undefined : accepted.get(field.id)?.typed;
    return value === undefined ? field : { ...field, value, locked: true };
  });
  // The steps of strands are in one chain, so their efforts say nothing about which to take first.
  const isChoice = due.every(({ from }) => from === due[0]!.from);
  return {
    tutor,
    graph,
    accepted,
    state,
    due: isChoice ? due.toSorted((a, b) => efforts(a) - efforts(b)) : due,
    possible: possible.filter((edge) => !isAccepted(edge)),
  };
}

const leavingIn = remembered(({ nodes, edges }: SolutionGraph) => {
  const leaving = nodes.map((): SolutionEdge[] => []);
  for (const edge of edges) leaving[edge.from]!.push(edge);
  return leaving;
});

/** The edges of the paths that take every accepted box. With `complete`, all else on them must be working. */
function onPaths(graph: SolutionGraph, accepted: Accepted, complete: boolean): SolutionEdge[] {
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
const effortsIn = remembered((graph: SolutionGraph) => {
  const leaving = leavingIn(graph);
  const effortOf = remembered(({ action, to }: SolutionEdge): number => {
    const own = 1 + AWKWARD * (action.input.match(/(?<![\w)])-|\//g) ?? []).length;
    return own + (leaving[to]!.length === 0 ? 0 : Math.min(...leaving[to]!.map(effortOf)));
  }) as (edge: SolutionEdge) => number;
  return effortOf;
});
