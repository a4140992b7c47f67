// Edits that need the student: the domain's own tutor teaches it, in the worker.
import type { Project } from '../teaching/project.ts';
import { untaughtRows } from '../teaching/row-edits.ts';
import { withTutoring } from '../teaching/steps.ts';
import { tell } from './notices.tsx';
import { type Editor, messageOf } from './project.ts';
import { studentOn } from './student.ts';

/** Rows are taught in about this many batches, each stored as it ends, and at least this many to a batch. */
const BATCHES = 20;

let runs = 0;

/** Has the tutor teach `problems`, or one of its own choice. False if it could not, or the teacher has since gone on. */
export async function tutor(editor: Editor, what: string, problems?: string[], run?: string): Promise<boolean> {
  const base = editor.latest();
  try {
    const taught = await studentOn(editor.id, base).tutor(problems);
    const now = editor.latest();
    const unchanged = (['examples', 'domain', 'settings', 'notebook'] as const).every((key) => now[key] === base[key]);
    return (
      taught !== undefined && unchanged && editor.edit(what, (project) => taught.reduce(withTutoring, project), { run })
    );
  } catch (error) {
    tell(messageOf(error));
    return false;
  }
}

/** Makes an edit, and then teaches every row that is untaught. The two are undone as one. */
export async function editAndTeach(
  editor: Editor,
  what: string,
  change: (project: Project) => Project,
  onFault?: (message: string) => void,
): Promise<void> {
  const run = `rows ${++runs}`;
  if (!editor.edit(what, change, { run, onFault })) return;
  const rows = untaughtRows(editor.latest());
  const size = Math.max(BATCHES, Math.ceil(rows.length / BATCHES));
  while (rows.length > 0 && (await tutor(editor, what, rows.splice(0, size), run)));
}
