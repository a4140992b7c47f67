// What a tutor's edge holds besides its step: hints, a topic, common errors, and whether it is only working.
import { type Action, isDone, type State, sameAction } from '../perception/state.ts';
import { ruleErrors, weakerErrors, weakerStudents } from '../tutoring/errors/common-errors.ts';
import type { SolutionEdge, SolutionGraph } from '../tutoring/solution-graph.ts';
import type { Authoring } from './authoring.ts';
import { hintsFor } from './hints.ts';
import { LOOKS } from './looks.ts';
import { fieldName, inWords } from './names.ts';
import { usualSteps } from './order.ts';
import { partsOf } from './parts.ts';
import { perTeaching, type TutorStep } from './steps.ts';

const ROUNDS = /\bround|nearest|decimal places?|significant/i;

const weakerOf = perTeaching(weakerStudents);

export function describeStep(
  project: Authoring,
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
export function withWorking({ subject }: Authoring, { nodes, edges }: SolutionGraph): SolutionEdge[] {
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
