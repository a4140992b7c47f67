// One problem, made ready for a class or held back.
//
// 1. A known solution is followed on every path, whatever the student thinks. It is held back only if it may be a slip.
// 2. Any other problem is rolled out from the student's rules, and is held back unless it is sure of every path.
import { appendTo } from '../base/counting.ts';
import { InputError } from '../base/errors.ts';
import { remembered } from '../base/memo.ts';
import { readProblem, writeProblem } from '../domains/worksheet/problem-text.ts';
import type { WorksheetDomain } from '../domains/worksheet/tutor.ts';
import type { FieldValues, WorkedProblem, Worksheet } from '../domains/worksheet/worksheet.ts';
import { type Action, isDone, type State, sameAction } from '../perception/state.ts';
import { ruleErrors, weakerErrors, weakerStudents } from '../tutoring/errors/common-errors.ts';
import { rollOut } from '../tutoring/rollout.ts';
import type { SolutionEdge, SolutionGraph } from '../tutoring/solution-graph.ts';
import { solveProblem } from '../tutoring/solve.ts';
import type { Step } from '../tutoring/tutor.ts';
import { fieldName, inWords } from './arrangement.ts';
import { hintsFor, partsOf } from './hints.ts';
import { LOOKS } from './looks.ts';
import { usualSteps, workedAs } from './order.ts';
import type { Project } from './project.ts';
import { isSure, knownSteps, perTeaching, predictedSteps, type TutorStep } from './steps.ts';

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
const exceptionsOf = perTeaching((student) =>
  student.anomalies().filter(({ kind, example }) => kind === 'exception' && !student.examples[example]!.confirmed),
);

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
  const topic =
    label?.replace(/-typein$/, ' and simplify').replace(/[-_]/g, ' ') ?? (typeName ? `${typeName}: ${stem}` : stem);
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

const rowsIn = remembered((worksheet: Worksheet) => {
  const rows = new Map<string, WorkedProblem[]>();
  for (const row of worksheet.problems) appendTo(rows, writeProblem(worksheet, row.given), row);
  return rows;
});

/** A written answer may be a slip if it breaks a rule, or if the same problem is also worked to another end. */
function slipIn(
  { student }: Project,
  worksheet: Worksheet,
  problem: string,
  start: Step,
  steps: readonly TutorStep[],
): string | undefined {
  const isHere = (state: State): boolean =>
    start.state.every(
      ({ id, value, locked }) => !locked || state.some((field) => field.id === id && field.value === value),
    );
  const exception = exceptionsOf(student).find(({ example }) => {
    const { state, action } = student.examples[example]!;
    return steps.some((step) => sameAction(step.action, action)) && isHere(state);
  });
  if (exception) {
    const { selection, input } = student.examples[exception.example]!.action;
    const rule = exception.expected === undefined ? 'it breaks a rule' : `the rule gives "${exception.expected}"`;
    return `"${input}" is written in ${selection}, but ${rule}. Correct it or approve it`;
  }
  const rows = rowsIn(worksheet).get(writeProblem(worksheet, readProblem(worksheet, problem))) ?? [];
  const [one, other] = new Set(
    rows.map(
      (row) =>
        row.steps
          .at(-1)
          ?.map(({ value }) => value)
          .sort()
          .join(', ') ?? '',
    ),
  );
  return other === undefined ? undefined : `it is worked twice, to "${one}" and to "${other}"`;
}

function doubtIn(
  { subject }: Project,
  { edges, deadEnds }: SolutionGraph,
  steps: readonly TutorStep[],
): string | undefined {
  const what = (action: Action): string =>
    isDone(action) ? 'it is done' : `"${action.input}" belongs in ${action.selection}`;
  const unsure = steps.find((step) => !step.known && !isSure(step));
  if (unsure) {
    const because = unsure.doubt ? `: ${unsure.doubt.replace(/\.$/, '')}` : '';
    return `the student is ${unsure.doubt ? 'not' : `only ${Math.floor(100 * unsure.certainty)}%`} sure that ${what(unsure.action)}${because}`;
  }
  if (deadEnds.length > 0) return 'one way in which the student starts it leads nowhere';
  if (!subject.solved?.length) return undefined;
  // Worked rows give each box one answer, so two answers are rivals, and not two methods.
  for (const [i, edge] of edges.entries()) {
    const rival = edges.find(
      ({ from, action }) =>
        action.input !== edge.action.input &&
        (action.selection === edge.action.selection || (from === edge.from && isDone(action))),
    );
    if (rival && !steps[i]!.known)
      return `the student cannot decide whether ${what(edge.action)} or ${what(rival.action)}`;
  }
  return undefined;
}

function contradictionIn({ edges }: SolutionGraph, listed: FieldValues, answers: FieldValues): string | undefined {
  for (const [field, value] of Object.entries(listed)) {
    const other = edges.find(({ action }) => action.selection === field && action.input !== value)?.action.input;
    if (other !== undefined || (value && !Object.hasOwn(answers, field))) {
      return `the list has "${value}" in ${field}, but the solution has "${other ?? ''}"`;
    }
  }
  return undefined;
}
