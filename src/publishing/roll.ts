import { InputError } from '../base/errors.ts';
import { readProblem } from '../domains/worksheet/problem-text.ts';
import type { WorksheetDomain } from '../domains/worksheet/tutor.ts';
import type { FieldValues } from '../domains/worksheet/worksheet.ts';
import { type Action, isDone, type State, sameAction } from '../perception/state.ts';
import { ruleErrors, weakerErrors, weakerStudents } from '../tutoring/errors/common-errors.ts';
import { rollOut } from '../tutoring/rollout.ts';
import type { SolutionEdge, SolutionGraph } from '../tutoring/solution-graph.ts';
import { solveProblem } from '../tutoring/solve.ts';
import { hintsFor } from './hints.ts';
import { contradictionIn, doubtIn, slipIn } from './hold-back.ts';
import { LOOKS } from './looks.ts';
import { fieldName, inWords } from './names.ts';
import { usualSteps, workedAs } from './order.ts';
import { partsOf } from './parts.ts';
import type { Project } from './project.ts';
import { knownSteps, perTeaching, predictedSteps, type TutorStep } from './steps.ts';

/** A problem as the answer sheet shows it, with every path through it. */
export interface Rolled {
  readonly name: string;
  readonly status: 'checked' | 'predicted' | 'held back';
  /** One solution, by field. For a problem that is held back, it is as far as the student gets. */
  readonly answers: FieldValues;
  /** Its `failure` says why the problem is held back. */
  readonly graph: SolutionGraph;
}

const ROUNDS = /\bround|nearest|decimal places?|significant/i;

const weakerOf = perTeaching(weakerStudents);

/** `listed` holds any answers that the list of problems gave, with an empty one for a box that stays empty. */
export function rollProblem(project: Project, name: string, listed: FieldValues = {}): Rolled {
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

function rolledOut(project: Project, name: string, listed: FieldValues): Rolled {
  const { student, subject, notebook } = project;
  const { domain, worksheet } = subject;
  const isWorked = worksheet?.fields.every(({ name, kind }) => kind !== 'input' || Object.hasOwn(listed, name));
  const start = isWorked
    ? (domain as WorksheetDomain).startWorked(workedAs(worksheet!, readProblem(worksheet!, name), listed))
    : domain.start(name);
  const isKnown = start.demonstrations().length > 0 && (notebook.checked || subject.solved !== undefined);

  const steps: TutorStep[] = [];
  const rolled = rollOut(isKnown ? knownSteps(student) : predictedSteps(project), start, undefined, (step, state) => {
    steps.push(step);
    return describe(project, name, step, state);
  });
  const answers = firstPath(rolled) ?? attemptAt(project, name);
  const why =
    rolled.failure ??
    // With paths missing, the tutor would mark right steps wrong.
    (rolled.truncated ? 'it has too many solution paths to list' : undefined) ??
    (worksheet && slipIn(project, worksheet, name, start, steps)) ??
    (isKnown ? undefined : doubtIn(project, rolled, steps)) ??
    contradictionIn(rolled, listed, answers);
  if (why) return heldBack(name, start.state, answers, inWords(domain.name, why));
  const graph = { ...rolled, edges: withWorking(project, rolled), deadEnds: [] };
  return { name, status: steps.every(({ known }) => known) ? 'checked' : 'predicted', answers, graph };
}

function describe(
  project: Project,
  problem: string,
  step: TutorStep,
  state: State,
): Pick<SolutionEdge, 'hints'> & Partial<SolutionEdge> {
  const { domain, worksheet } = project.subject;
  const parts = partsOf(project, step, state);
  const type = domain.typeOf?.(problem);
  const hints = hintsFor(project, step, state, parts, type);
  if (isDone(step.action)) return { hints, parts };
  const name = fieldName(domain.name, step.action.selection);
  const label = step.known?.skill ?? (worksheet && usualSteps(worksheet).get(step.action.selection)?.skill);
  const typeName = type && LOOKS.get(domain.name)?.types?.[type];
  const stem = worksheet ? name : name.replace(/ ?\d+$/, '');
  const topic = (label && inWords('', label).replace(/[-_]/g, ' ')) ?? (typeName ? `${typeName}: ${stem}` : stem);
  const errors = [
    ...(step.explained ? ruleErrors(step) : []),
    ...weakerErrors(weakerOf(project.student), state, step.action),
  ];
  const rounds = [step.explained ? step.reason() : '', ...state.map(({ value }) => value)].some((text) =>
    ROUNDS.test(text),
  );
  return { hints, parts, topic, errors, ...(rounds && { rounds }) };
}

/** Marks the steps that only lead to the answer. In a worksheet those are the ones that a later step reads. */
function withWorking({ subject }: Project, { nodes, edges }: SolutionGraph): SolutionEdge[] {
  const ends = new Set(edges.filter(({ action }) => isDone(action)).map(({ from }) => from));
  const strandEnds = nodes.flatMap(({ strands = [] }) => {
    const last = strands.map((strand) => edges[strand.at(-1)!]!);
    return last.some(({ to }) => ends.has(to)) ? last : [];
  });
  const final = [...edges.filter(({ to }) => ends.has(to)), ...strandEnds];
  const read = new Set(edges.flatMap(({ action, parts }) => (isDone(action) ? [] : parts.map(({ field }) => field))));
  const isWorking = ({ selection }: Action): boolean =>
    subject.solved ? read.has(selection) : !LOOKS.get(subject.domain.name)?.answers?.test(selection);
  return edges.map((edge) => {
    const { action } = edge;
    const working = !isDone(action) && isWorking(action) && !final.some((last) => sameAction(last.action, action));
    return working ? { ...edge, working } : edge;
  });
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

function attemptAt({ student, subject }: Project, problem: string): FieldValues {
  return valuesOf(solveProblem(student, subject.domain, problem).steps.map(({ action }) => action));
}
