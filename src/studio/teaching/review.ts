import { createRandom } from '../../base/random.ts';
import { type AnswerRow, answerRows } from '../../publishing/answer-sheet.ts';
import { errorKinds } from '../../publishing/boxes.ts';
import type { ExportedTutor } from '../../publishing/exported-tutor.ts';
import { newProblems } from '../../publishing/new-problems.ts';
import { problemsToExport, type Rolled, rollProblem, tutorOf } from '../../publishing/publish.ts';
import type { Session } from './session.ts';

/** The tutor as it would be exported, with what the teacher should read first. */
export interface Review {
  readonly tutor: ExportedTutor;
  readonly rows: readonly AnswerRow[];
  readonly errors: ReturnType<typeof errorKinds>;
}

/** `each` maps over the problems, and may give up. */
export async function reviewOf(
  session: Session,
  each: (problems: readonly string[], roll: (problem: string) => Rolled) => Promise<Rolled[] | undefined>,
): Promise<Review | undefined> {
  const { project, notebook } = session;
  const answers = new Map(Object.entries(notebook.answers ?? {}));
  const listed = problemsToExport(session, project.settings.seed);
  const rolled = await each(listed, (problem) => rollProblem(session, problem, answers.get(problem)));
  if (!rolled) return undefined;
  const tutor = tutorOf(session, rolled);
  return { tutor, rows: answerRows(rolled), errors: errorKinds(tutor) };
}

/** The problems to export, and up to `count` more like them. */
export function withMoreProblems(session: Session, count: number): string[] {
  const { seed } = session.project.settings;
  const listed = problemsToExport(session, seed);
  const known = [...listed, ...session.notebook.sittings.map(({ problem }) => problem)];
  return [...listed, ...newProblems(session, known, count, createRandom(seed, 'more', listed.length))];
}
