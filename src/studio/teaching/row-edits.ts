import { checkWorksheet } from '../../domains/worksheet/check.ts';
import { writeProblem } from '../../domains/worksheet/problem-text.ts';
import type { FieldValues, WorkedProblem } from '../../domains/worksheet/worksheet.ts';
import type { Example } from '../../skills/learner.ts';
import { advise, positionOf, rewrite } from './corrections.ts';
import { mapExamples, type Project, spanAt, spansOf, subjectIn, withNotes, withWorksheet } from './project.ts';
import { rowsOf, workedFrom } from './rows.ts';

/** Makes `values` the worked solution of a problem, in place of whatever was taught on it. */
export function setRow(project: Project, values: FieldValues): Project {
  const { worksheet, solved } = subjectIn(project);
  const worked = workedFrom(worksheet!, values);
  const problem = writeProblem(worksheet!, worked.given);
  checkWorksheet({ ...worksheet!, problems: [worked] }, () => problem);
  const cleared = untaught(project, new Set([problem]));
  const { problems } = subjectIn(cleared).worksheet!;
  const place = solved!.indexOf(problem);
  return withWorksheet(cleared, { problems: problems.toSpliced(place < 0 ? problems.length : place, 0, worked) });
}

/** Corrects a step. In a finished row, the other steps stay as they are, and the row waits to be taught again. */
export function correctStep(project: Project, example: Example, input: string): Project {
  const { problem } = spanAt(project, positionOf(project, example));
  const row = rowsOf(project).find((each) => each.problem === problem && each.finished);
  return row ? setRow(project, { ...row.values, [example.action.selection]: input }) : rewrite(project, example, input);
}

/** Stands by a step that breaks a rule. Its row is marked too, so that the word outlasts teaching the row again. */
export function confirmStep(project: Project, example: Example): Project {
  const { problem } = spanAt(project, positionOf(project, example));
  const { worksheet, solved } = subjectIn(project);
  const advised = advise(project, example, { confirmed: true });
  if (!worksheet) return advised;
  const marked = (row: WorkedProblem): WorkedProblem => ({
    ...row,
    steps: row.steps.map((group) =>
      group.map((step) => (step.field === example.action.selection ? { ...step, confirmed: true } : step)),
    ),
  });
  return withWorksheet(advised, {
    problems: worksheet.problems.map((row, i) => (solved![i] === problem ? marked(row) : row)),
  });
}

/** The worked rows that the student has not been through. */
export function untaughtRows(project: Project): string[] {
  return [...new Set(rowsOf(project).flatMap(({ problem, taught }) => (taught ? [] : problem)))];
}

/** Removes the rows and the examples of some problems. */
export function untaught(project: Project, problems: ReadonlySet<string>): Project {
  if (problems.size === 0) return project;
  const { worksheet, solved } = subjectIn(project);
  const dropped = new Array<boolean>(project.examples.length);
  for (const { problem, from, to } of spansOf(project)) dropped.fill(problems.has(problem!), from, to);
  // A typed formula is about its box, so it passes to another example there.
  const successors = new Map(
    project.examples.flatMap(({ action, formula }, position) => {
      const isSuccessor = (other: Example, at: number): boolean =>
        !dropped[at] && other.correct && other.action.selection === action.selection;
      return dropped[position] && formula ? [[project.examples.findLast(isSuccessor), formula]] : [];
    }),
  );
  const next = mapExamples(project, (example, position) => {
    if (dropped[position]) return undefined;
    return successors.has(example) ? { ...example, formula: example.formula ?? successors.get(example) } : example;
  });
  const steps = problems.has(project.notebook.sittings.at(-1)?.problem ?? '') ? [] : next.notebook.steps;
  return withWorksheet(withNotes(next, { steps }), {
    problems: worksheet!.problems.filter((_, i) => !problems.has(solved![i]!)),
  });
}
