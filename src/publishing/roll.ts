import { InputError } from '../base/errors.ts';
import { readProblem } from '../domains/worksheet/problem-text.ts';
import type { WorksheetDomain } from '../domains/worksheet/tutor.ts';
import type { FieldValues } from '../domains/worksheet/worksheet.ts';
import { type Action, isDone, type State } from '../perception/state.ts';
import { type Proposer, rollOut } from '../tutoring/rollout.ts';
import type { SolutionGraph } from '../tutoring/solution-graph.ts';
import { solveProblem } from '../tutoring/solve.ts';
import type { Step } from '../tutoring/tutor.ts';
import type { Authoring } from './authoring.ts';
import { describeStep, withWorking } from './edges.ts';
import { contradictionIn, doubtIn, slipIn } from './hold-back.ts';
import { inWords } from './names.ts';
import { workedAs } from './order.ts';
import { knownSteps, predictedSteps, type TutorStep } from './steps.ts';

/** A problem as the answer sheet shows it, with every path through it. */
export interface Rolled {
  readonly name: string;
  readonly status: 'checked' | 'predicted' | 'held back';
  /** One solution, by field. For a problem that is held back, it is as far as the student gets. */
  readonly answers: FieldValues;
  /** Its `failure` says why the problem is held back. */
  readonly graph: SolutionGraph;
}

/** `listed` holds any answers that the list of problems gave, with an empty one for a box that stays empty. */
export function rollProblem(project: Authoring, name: string, listed: FieldValues = {}): Rolled {
  const { state } = project.subject.domain.start(name);
  try {
    return rolledOut(project, name, listed);
  } catch (error) {
    // A behaviour graph may have a path that cannot go on.
    if (!(error instanceof InputError)) throw error;
    return heldBack(name, state, {}, error.message);
  }
}

function heldBack(name: string, state: State, answers: FieldValues, failure: string): Rolled {
  return {
    name,
    status: 'held back',
    answers,
    graph: { nodes: [{ state }], edges: [], deadEnds: [], truncated: false, failure },
  };
}

function rolledOut(project: Authoring, name: string, listed: FieldValues): Rolled {
  const { student, subject, notebook } = project;
  const { domain, worksheet } = subject;
  const isWorked = worksheet?.fields.every(({ name, kind }) => kind !== 'input' || Object.hasOwn(listed, name));
  const start = isWorked
    ? (domain as WorksheetDomain).startWorked(workedAs(worksheet!, readProblem(worksheet!, name), listed))
    : domain.start(name);
  const isKnown = start.demonstrations().length > 0 && (notebook.checked || subject.solved !== undefined);

  const proposer = isKnown ? knownSteps(student) : predictedSteps(project);
  const all = pathsOf(project, name, proposer, start);
  // The page traces a behaviour graph, so one path through it is enough.
  const first: Proposer<TutorStep> = { propose: (state, step) => proposer.propose(state, step).slice(0, 1) };
  const { rolled, steps } = subject.graphs && all.rolled.truncated ? pathsOf(project, name, first, start) : all;
  const answers = firstPath(rolled) ?? attemptAt(project, name);
  const why =
    rolled.failure ??
    // With paths missing, the tutor would mark right steps wrong.
    (rolled.truncated ? 'it has too many solution paths to list' : undefined) ??
    (worksheet && slipIn(project, worksheet, name, start, steps)) ??
    (isKnown ? undefined : doubtIn(project, rolled, steps)) ??
    contradictionIn(rolled, listed, answers);
  if (why) return heldBack(name, start.state, answers, inWords(domain.name, why));
  const graph = { ...rolled, edges: withWorking(project, rolled), deadEnds: [], truncated: all.rolled.truncated };
  return { name, status: steps.every(({ known }) => known) ? 'checked' : 'predicted', answers, graph };
}

/** The graph, and the step that each of its edges came from. */
function pathsOf(
  project: Authoring,
  problem: string,
  proposer: Proposer<TutorStep>,
  start: Step,
): { rolled: SolutionGraph; steps: TutorStep[] } {
  const steps: TutorStep[] = [];
  const rolled = rollOut(proposer, start, undefined, (step, state) => {
    steps.push(step);
    return describeStep(project, problem, step, state);
  });
  return { rolled, steps };
}

function valuesOf(actions: readonly Action[]): FieldValues {
  return Object.fromEntries(
    actions.filter((action) => !isDone(action)).map(({ selection, input }) => [selection, input]),
  );
}

function firstPath({ edges }: SolutionGraph): FieldValues | undefined {
  // The edges are numbered depth first.
  const end = edges.findIndex(({ action }) => isDone(action));
  return edges.length === 0
    ? undefined
    : valuesOf(edges.slice(0, end < 0 ? undefined : end).map(({ action }) => action));
}

function attemptAt({ student, subject }: Authoring, problem: string): FieldValues {
  return valuesOf(solveProblem(student, subject.domain, problem).steps.map(({ action }) => action));
}
