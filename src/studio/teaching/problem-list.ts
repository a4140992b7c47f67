// The teacher's list of problems for the tutor, as it is typed.
import { InputError } from '../../base/errors.ts';
import { parseProblemList } from '../../formats/problems.ts';
import { type ListedProblem, parseListedProblems } from '../../formats/worksheet/read.ts';
import { type Project, subjectIn, withDrafts, withNotes } from './project.ts';

/** The text is kept as it is. The list follows it whenever it can be read. */
export function typeProblems(project: Project, text: string): Project {
  const listed = problemsIn(project, text);
  const typed = withDrafts(project, { problems: text, unread: listed instanceof InputError || undefined });
  if (listed instanceof InputError) return typed;
  const problems = [...new Set(listed.map(({ problem }) => problem))];
  // The list is shown again without its answers, so those from before stay for as long as their problems do.
  const earlier = Object.entries(project.notebook.answers ?? {}).filter(([problem]) => problems.includes(problem));
  const given = listed.flatMap(({ problem, answers }) => (Object.keys(answers).length > 0 ? [[problem, answers]] : []));
  return withNotes(typed, { problems, answers: Object.fromEntries([...earlier, ...given]) });
}

export function listProblems(project: Project, problems: readonly string[]): Project {
  return withDrafts(withNotes(project, { problems: [...problems] }), { problems: undefined, unread: undefined });
}

/** Why the text on show is not the list that would be exported. */
export function faultInList(project: Project): InputError | undefined {
  const { problems: text } = project.drafts;
  const read = text === undefined ? [] : problemsIn(project, text);
  return read instanceof InputError ? read : undefined;
}

function problemsIn(project: Project, text: string): ListedProblem[] | InputError {
  const { domain, worksheet } = subjectIn(project);
  if (!text.trim()) return [];
  try {
    if (worksheet) return parseListedProblems(worksheet, text);
    return parseProblemList(text, (problem) => domain.start(problem)).map((problem) => ({ problem, answers: {} }));
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}
