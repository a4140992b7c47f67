import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../base/errors.ts';
import { graphFiles } from '../formats/graphs/write.ts';
import { readFile, writeFile } from '../io/files.ts';
import { readProblems } from '../io/sources.ts';
import { tutorPage } from '../publishing/course.ts';
import { courseOf, problemsToExport, rollProblem } from '../publishing/publish.ts';
import { SITE } from '../studio/site.ts';
import { Session } from '../studio/teaching/session.ts';

export interface ExportOptions {
  readonly out: string;
  readonly format: 'html' | 'brd';
  readonly seed: number;
  /** A file that lists the problems, or how many to generate. */
  readonly problems?: string | number;
  readonly title?: string;
  /** Accept other spellings of a right answer. Default: as the project says, or as the domain's own tutor does. */
  readonly spellings?: boolean;
}

export interface ExportResult {
  readonly files: readonly string[];
  readonly problems: readonly string[];
  readonly leftOut: readonly { readonly problem: string; readonly reason: string }[];
}

/** Writes a saved student's tutor: one HTML page, or a folder of behaviour graphs. */
export async function exportTutor(
  studentFile: string,
  options: ExportOptions,
  progress?: (done: number, total: number) => void,
): Promise<ExportResult> {
  const { out, format, seed, problems } = options;
  const session = readFile(studentFile, Session.open);
  const { title = session.title, spellings = session.notebook.spellings } = options;
  session.note({ title, spellings });
  const listed =
    typeof problems === 'string'
      ? [...new Set(readProblems(problems, session.subject.domain))]
      : problemsToExport(session, seed, problems);
  if (listed.length === 0) throw new InputError('there are no problems to export. List some with --problems FILE');

  const rolled = listed.map((problem, i) => {
    const one = rollProblem(session, problem, format);
    progress?.(i + 1, listed.length);
    return one;
  });
  const course = courseOf(session, rolled);
  const leftOut = rolled.flatMap(({ name, graph }) => (graph.failure ? { problem: name, reason: graph.failure } : []));
  if (course.problems.length === 0) {
    const named = leftOut.slice(0, 10).map(({ problem, reason }) => `\n  ${problem}: ${reason}`);
    throw new InputError(`the student can finish none of the problems, so nothing was written.${named.join('')}`);
  }

  // A graph holds one problem, so any more need a folder.
  const single = listed.length === 1 && /\.brd$/i.test(out);
  const files =
    format === 'brd'
      ? graphFiles(course.problems).map(({ name, text }) => ({ path: single ? out : join(out, name), text }))
      : [{ path: out, text: await tutorPage(readFileSync(join(SITE, 'tutor.html'), 'utf8'), course) }];
  for (const { path, text } of files) writeFile(path, text);
  return { files: files.map(({ path }) => path), problems: course.problems.map(({ name }) => name), leftOut };
}
