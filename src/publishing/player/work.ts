// A pupil's work on one problem, and the verdict on the next thing typed.
//
// The work is the boxes accepted so far. They need not be a prefix of one path, since a later step may come first.
// An edge is still possible if it lies on a path that agrees with all of them. The problem can be finished when some
// such path has nothing missing but working. Once a source graph has taken an input that no path has, it alone says
// what is due, a step at a time.
import { checkAnswer, type Judgement } from '../../answers/check.ts';
import { type Action, type Field, isDone, type State } from '../../perception/state.ts';
import { diagnose } from '../../tutoring/errors/common-errors.ts';
import {
  followGraph,
  type SolutionEdge,
  type SolutionGraph,
  type SolutionStep,
} from '../../tutoring/solution-graph.ts';
import type { Feedback } from '../../tutoring/tutor.ts';
import { errorsOf, settingOf } from '../boxes.ts';
import type { ExportedTutor } from '../exported-tutor.ts';
import { LOOKS } from '../looks.ts';
import { fieldName } from '../names.ts';
import { type Accepted, effortsIn, onPaths } from './paths.ts';
import { stepsAt, traced } from './source.ts';

export interface Work {
  readonly tutor: ExportedTutor;
  readonly problem: ExportedTutor['problems'][number];
  /** The problem's graph, or else the steps that its source has due. */
  readonly graph: SolutionGraph;
  readonly accepted: Accepted;
  /** The inputs so far, as the source graph takes them. */
  readonly taken: readonly Action[];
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

export function startWork(tutor: ExportedTutor, problem: Work['problem']): Work {
  const accepted: Accepted = new Map();
  return { tutor, problem, graph: problem.graph, accepted, taken: [], ...standing(problem.graph, accepted) };
}

/** The work with a right step added. Any other leaves it as it is. */
export function afterStep(work: Work, action: Action): Work {
  const { tutor, problem, graph } = work;
  if (judge(work, action).verdict !== 'right') return work;
  const keys = edgesAt(work, action.selection)
    .filter((edge) => isDone(action) || check(work, edge, action).verdict === 'right')
    .map((edge) => edge.action.input);
  const accepted = new Map(work.accepted).set(action.selection, { typed: action.input, keys });
  const key = { ...action, input: keys[0] ?? action.input };
  const next = { ...work, accepted, taken: [...work.taken, key] };
  if (graph === problem.graph && keys.length > 0) return { ...next, ...standing(graph, accepted) };
  const feedback = askSource(work, key);
  if (!feedback?.correct) return work;
  const steps = stepsAt(feedback.next, problem.graph, tutor.domain);
  const state = feedback.next.state.map((field) => (field.locked ? inOwnWriting(field, accepted) : field));
  return { ...next, graph: steps, state, due: steps.edges, possible: steps.edges };
}

export function judge(work: Work, action: Action): Verdict {
  const own = judgeOnPaths(work, action);
  const feedback = own.verdict === 'right' ? undefined : askSource(work, action);
  if (feedback?.correct) return { ...own, verdict: 'right', message: 'Correct.' };
  return own.verdict === 'wrong' && feedback?.message ? { ...own, message: notRight(action, feedback.message) } : own;
}

function askSource({ tutor, problem, taken }: Work, action: Action): Feedback | undefined {
  return tutor.trace && traced(tutor.trace(problem.name), [...taken, action]);
}

function notRight(action: Action, feedback: string): string {
  return isDone(action) ? feedback : `“${action.input}” is not right. ${feedback}`;
}

function judgeOnPaths(work: Work, action: Action): Verdict {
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
  return { verdict: 'wrong', message: notRight(action, error?.feedback ?? 'Try again, or ask for a hint.'), edge };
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

/** Where the accepted boxes leave a pupil on a graph's paths. */
function standing(graph: SolutionGraph, accepted: Accepted): Pick<Work, 'state' | 'due' | 'possible'> {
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
  // The steps of strands are in one chain, so their efforts say nothing about which to take first.
  const isChoice = due.every(({ from }) => from === due[0]!.from);
  return {
    state: step.state.map((field) => inOwnWriting(field, accepted)),
    due: isChoice ? due.toSorted((a, b) => efforts(a) - efforts(b)) : due,
    possible: possible.filter((edge) => !isAccepted(edge)),
  };
}

function inOwnWriting(field: Field, accepted: Accepted): Field {
  const value = field.type === 'Button' ? undefined : accepted.get(field.id)?.typed;
  return value === undefined ? field : { ...field, value, locked: true };
}
