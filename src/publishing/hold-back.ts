// The reasons for keeping a problem out of a tutor. Each function gives one in words, or nothing.
import { appendTo } from '../base/counting.ts';
import { remembered } from '../base/memo.ts';
import { readProblem, writeProblem } from '../domains/worksheet/problem-text.ts';
import type { FieldValues, WorkedProblem, Worksheet } from '../domains/worksheet/worksheet.ts';
import { type Action, isDone, type State, sameAction } from '../perception/state.ts';
import type { SolutionGraph } from '../tutoring/solution-graph.ts';
import type { Step } from '../tutoring/tutor.ts';
import type { Authoring } from './authoring.ts';
import { isSure, perTeaching, type TutorStep } from './steps.ts';

const exceptionsOf = perTeaching((student) =>
  student.anomalies().filter(({ kind, example }) => kind === 'exception' && !student.examples[example]!.confirmed),
);

const rowsIn = remembered((worksheet: Worksheet) => {
  const rows = new Map<string, WorkedProblem[]>();
  for (const row of worksheet.problems) appendTo(rows, writeProblem(worksheet, row.given), row);
  return rows;
});

/** A written answer may be a slip if it breaks a rule, or if the same problem is also worked to another end. */
export function slipIn(
  { student }: Authoring,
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
  if (exception) return `${exception.message}. Correct it or approve it`;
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

export function doubtIn(
  { subject }: Authoring,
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

export function contradictionIn(
  { edges }: SolutionGraph,
  listed: FieldValues,
  answers: FieldValues,
): string | undefined {
  for (const [field, value] of Object.entries(listed)) {
    const other = edges.find(({ action }) => action.selection === field && action.input !== value)?.action.input;
    if (other !== undefined || (value && !Object.hasOwn(answers, field))) {
      return `the list has "${value}" in ${field}, but the solution has "${other ?? ''}"`;
    }
  }
  return undefined;
}
