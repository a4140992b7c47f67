import { InputError } from '../base/errors.ts';
import { readFile, readStudent, writeStudent } from '../io/files.ts';
import { readAnswerSheet } from '../publishing/answer-sheet.ts';
import { teachingFrom } from '../publishing/approval.ts';
import { mapExamples } from '../studio/teaching/project.ts';
import { Session } from '../studio/teaching/session.ts';

/** Teaches a student the rows of its answer sheet that were corrected or approved. Returns their problems. */
export function approveAnswers(studentFile: string, sheetFile: string, out: string): string[] {
  const session = readStudent(studentFile, Session.open);
  const { worksheet } = session.subject;
  if (!worksheet) throw new InputError(`${studentFile} was not taught from a worksheet, so it takes no answer sheet`);
  const approvals = readFile(sheetFile, (text) => readAnswerSheet(worksheet, text));
  if (approvals.length === 0) {
    throw new InputError(`${sheetFile}: no row is corrected or approved. Change an answer, or write yes in [approve]`);
  }
  const { domain, replaces, examples } = teachingFrom(worksheet, approvals);
  const kept = mapExamples(session.project, (example) => (replaces(example) ? undefined : example));
  // The rows go with those of the worksheet, before any problem that was taught in the studio.
  const from = kept.notebook.sittings[0]?.from ?? kept.examples.length;
  const sittings = kept.notebook.sittings.map((sitting) => ({ ...sitting, from: sitting.from + examples.length }));
  session.project = { ...kept, domain, examples: kept.examples.toSpliced(from, 0, ...examples) };
  session.note({ sittings });
  writeStudent(out, session.save());
  return approvals.map(({ problem }) => problem);
}
