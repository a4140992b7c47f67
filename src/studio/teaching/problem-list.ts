// The teacher's list of problems for the tutor, as it is typed.
import { InputError } from '../../base/errors.ts';
import { parseProblemList } from '../../formats/problems.ts';
import { parseWorksheetProblems } from '../../formats/worksheet/read.ts';
import { type Project, subjectIn, withDrafts, withNotes } from './project.ts';

/** The text is kept as it is. The list follows it whenever it can be read. */
export function typeProblems(project: Project, text: string): Project {
  const typed = withDrafts(project, { problems: text });
  const problems = problemsIn(project, text);
  return problems instanceof InputError ? typed : withNotes(typed, { problems });
}

export function listProblems(project: Project, problems: readonly string[]): Project {
  return withDrafts(withNotes(project, { problems: [...problems] }), { problems: undefined });
}

/** Why the text on show is not the list that would be exported. */
export function faultInList(project: Project): InputError | undefined {
  const { problems: text } = project.drafts;
  const read = text === undefined ? [] : problemsIn(project, text);
  return read instanceof InputError ? read : undefined;
}

/** Forgets the typed text where the list says the same, so that the two cannot drift apart. */
export function withoutTypedList(project: Project): Project {
  return faultInList(project) ? project : withDrafts(project, { problems: undefined });
}

function problemsIn(project: Project, text: string): string[] | InputError {
  const { domain, worksheet } = subjectIn(project);
  if (!text.trim()) return [];
  try {
    const check = (problem: string): unknown => domain.start(problem);
    return [...new Set(worksheet ? parseWorksheetProblems(worksheet, text) : parseProblemList(text, check))];
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}
