// What a tutor knows about a box across its problems: how to judge it, and what its common errors are.
import type { Setting } from '../answers/check.ts';
import { checkAnswer } from '../answers/check.ts';
import { remembered } from '../base/memo.ts';
import { isDone } from '../perception/state.ts';
import { type CommonError, commonErrors, feedbackFor } from '../tutoring/errors/common-errors.ts';
import type { SolutionEdge, SolutionGraph } from '../tutoring/solution-graph.ts';
import type { ExportedTutor } from './exported-tutor.ts';
import { fieldName } from './names.ts';

/** So many keys are enough to show what a box's answers are like. */
const SAMPLED_KEYS = 40;
const SAMPLED_PROBLEMS = 30;

export interface AnsweredError extends CommonError {
  /** What the pupil is told. */
  readonly feedback: string;
}

/** Each field's different keys. */
export const keysIn = remembered((tutor: ExportedTutor) => {
  const keys = new Map<string, Set<string>>();
  for (const { action } of tutor.problems.flatMap(({ graph }) => graph.edges)) {
    keys.set(action.selection, (keys.get(action.selection) ?? new Set()).add(action.input));
  }
  return new Map([...keys].map(([field, inputs]) => [field, [...inputs]]));
});

export function settingOf(
  tutor: ExportedTutor,
  graph: SolutionGraph,
  { from, action, skill, rounds }: SolutionEdge,
): Setting {
  const { state } = graph.nodes[from]!;
  return {
    seen: state.flatMap(({ value }) => value || []),
    others: keysIn(tutor).get(action.selection)?.slice(0, SAMPLED_KEYS),
    rounds,
    anyNumbers: tutor.anyNumbers,
    exact: tutor.exact.includes(skill),
  };
}

/** A step's common errors, as the author has reworded them, and without those that the author has removed. */
export function errorsOf(tutor: ExportedTutor, graph: SolutionGraph, edge: SolutionEdge): AnsweredError[] {
  const setting = settingOf(tutor, graph, edge);
  const nameOf = (id: string): string => fieldName(tutor.domain, id);
  const alternatives = graph.edges.filter(
    (other) => other !== edge && other.from === edge.from && other.action.selection === edge.action.selection,
  );
  return commonErrors(graph.nodes[edge.from]!.state, edge, { nameOf, setting }).flatMap((error) => {
    const own = tutor.feedback.filter(({ kind }) => kind === error.kind);
    const wording = own.find(({ skill }) => skill === edge.skill) ?? own.find(({ skill }) => skill === undefined);
    const feedback = wording?.text ?? feedbackFor(error);
    const isRight = alternatives.some(
      ({ action }) => checkAnswer(action.input, error.input, setting).verdict !== 'wrong',
    );
    return feedback && !isRight ? { ...error, feedback } : [];
  });
}

/** The kinds of error that the tutor answers, each with an example, for the author to reword or remove. */
export function errorKinds(tutor: ExportedTutor): { kind: string; skill: string; example: string }[] {
  const unworded = { ...tutor, feedback: [] };
  const kinds = new Map<string, { kind: string; skill: string; example: string }>();
  for (const { graph } of tutor.problems.slice(0, SAMPLED_PROBLEMS)) {
    for (const edge of new Map(graph.edges.map((each) => [each.skill, each])).values()) {
      const { skill, action } = edge;
      for (const { kind, feedback } of isDone(action) ? [] : errorsOf(unworded, graph, edge)) {
        if (!kinds.has(`${skill}\n${kind}`)) kinds.set(`${skill}\n${kind}`, { kind, skill, example: feedback });
      }
    }
  }
  return [...kinds.values()];
}
