import { remembered } from '../../base/memo.ts';
import { readProblem } from '../../domains/worksheet/problem-text.ts';
import type { FieldValues, WorkedProblem, Worksheet } from '../../domains/worksheet/worksheet.ts';
import { isDone } from '../../perception/state.ts';
import { workedAs } from '../../publishing/order.ts';
import { type Project, spansOf, subjectIn, valuesIn } from './project.ts';

/** A problem of a worksheet, with the value of each of its boxes. */
export interface Row {
  readonly problem: string;
  readonly values: FieldValues;
  readonly taught: boolean;
  /** It was worked as far as Done. */
  readonly finished: boolean;
}

/** The worksheet's worked problems, and then those that were worked on the Teach page. */
export const rowsOf = remembered((project: Project): Row[] => {
  const { worksheet, solved } = subjectIn(project);
  if (!worksheet) return [];
  const taught = new Map<string, Row>();
  for (const { problem, from, to } of spansOf(project)) {
    const right = project.examples.slice(from, to).filter(({ correct }) => correct);
    const last = right.findLast(({ action }) => isDone(action)) ?? right.at(-1);
    if (!last || problem === undefined) continue;
    const { state, action } = last;
    const finished = isDone(action);
    const values = {
      ...readProblem(worksheet, problem),
      ...valuesIn(worksheet, state),
      ...(!finished && { [action.selection]: action.input }),
    };
    if (finished || !taught.get(problem)?.finished) taught.set(problem, { problem, values, taught: true, finished });
  }
  const rows = worksheet.problems.map((worked, i) => {
    const problem = solved![i]!;
    return { problem, values: valuesOf(worked), taught: taught.get(problem)?.finished ?? false, finished: true };
  });
  for (const { problem } of rows) taught.delete(problem);
  return [...rows, ...taught.values()];
});

export function valuesOf({ given, steps }: WorkedProblem): FieldValues {
  return { ...given, ...Object.fromEntries(steps.flat().map(({ field, value }) => [field, value])) };
}

/** Values as a worked problem. One that the worksheet has already keeps its type, its order and its notes. */
export function workedFrom(worksheet: Worksheet, values: FieldValues): WorkedProblem {
  const questions = worksheet.fields.flatMap(({ name, kind }) => (kind === 'given' ? name : []));
  const own = worksheet.problems.find(({ given }) =>
    [...questions, ...Object.keys(given)].every((name) => (given[name] ?? '') === (values[name] ?? '')),
  );
  const filled = Object.entries(values).filter(([, value]) => value);
  const given = own?.given ?? Object.fromEntries(filled.filter(([name]) => questions.includes(name)));
  const answers = Object.fromEntries(filled.filter(([name]) => !Object.hasOwn(given, name)));
  const steps = own?.steps.flat();
  if (steps?.length !== Object.keys(answers).length || !steps.every(({ field }) => Object.hasOwn(answers, field))) {
    return { ...own, ...workedAs(worksheet, given, answers) };
  }
  return {
    ...own!,
    steps: own!.steps.map((group) =>
      group.map((step) =>
        step.value === answers[step.field] ? step : { ...step, value: answers[step.field]!, confirmed: undefined },
      ),
    ),
  };
}
