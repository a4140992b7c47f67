import { readProblem, writeProblem } from '../../domains/worksheet/problem-text.ts';
import { isDone } from '../../perception/state.ts';
import type { Approval } from '../../publishing/answer-sheet.ts';
import { teachingFrom } from '../../publishing/approval.ts';
import { type Project, subjectIn, withNotes, withoutTypedList } from './project.ts';
import { untaught } from './row-edits.ts';
import { withTutoring } from './steps.ts';

/** Teaches rows of the answer sheet as the teacher has approved or corrected them, in place of all else on them. */
export function approve(project: Project, approvals: readonly Approval[]): Project {
  const worksheet = subjectIn(project).worksheet!;
  const spelled = (problem: string): string => writeProblem(worksheet, readProblem(worksheet, problem));
  const problems = new Set(approvals.map(({ problem }) => spelled(problem)));
  const { domain, examples } = teachingFrom(worksheet, approvals);
  const answers = Object.entries(project.notebook.answers ?? {}).filter(([problem]) => !problems.has(spelled(problem)));
  let next = withNotes(
    { ...untaught(withoutTypedList(project), problems), domain },
    { answers: Object.fromEntries(answers) },
  );
  // The examples come problem by problem, each ending in Done.
  let from = 0;
  for (const problem of problems) {
    const to = examples.findIndex(({ action }, i) => i >= from && isDone(action)) + 1;
    const own = examples.slice(from, to);
    next = withTutoring(next, { problem, examples: own, steps: own.map(({ action }) => action) });
    from = to;
  }
  return next;
}
