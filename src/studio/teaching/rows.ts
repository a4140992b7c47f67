import { remembered } from '../../base/memo.ts';
import { readProblem } from '../../domains/worksheet/problem-text.ts';
import type { FieldValues, WorkedProblem, Worksheet } from '../../domains/worksheet/worksheet.ts';
import { problemInColumnOrder } from '../../formats/worksheet/columns.ts';
import { isDone } from '../../perception/state.ts';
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

/** Values as a worked problem: in the order and groups of one that fills the same boxes, or else box by box. */
export function workedAs({ fields, problems }: Worksheet, values: FieldValues): WorkedProblem {
  const filled = (each: FieldValues): string => JSON.stringify(fields.map(({ name }) => Boolean(each[name])));
  const like = problems.filter((problem) => filled(valuesOf(problem)) === filled(values));
  const differences = (problem: WorkedProblem): number =>
    Object.entries(problem.given).filter(([name, value]) => values[name] !== value).length;
  const own = like.find((problem) => differences(problem) === 0);
  const model = own ?? like[0];
  if (!model) return problemInColumnOrder(fields, new Map(Object.entries(values)));
  return {
    ...own,
    given: Object.fromEntries(Object.keys(model.given).map((name) => [name, values[name] ?? ''])),
    steps: model.steps.map((group) => group.map((step) => ({ ...step, value: values[step.field]! }))),
  };
}
