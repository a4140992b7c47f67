import type { ReactNode } from 'react';
import { listProblems, typeProblems } from '../../teaching/problem-list.ts';
import { readUpload } from '../../teaching/uploads.ts';
import { Fault, FileButton } from '../controls.tsx';
import { Icon } from '../icons.tsx';
import { tell } from '../notices.tsx';
import { messageOf, useProject } from '../project.ts';
import { studentOn } from '../student.ts';

const MORE = 10;

/** `listed` is what would be exported, which stands in for the teacher's list until there is one. */
export function ProblemList({ listed = [], fault }: { listed?: readonly string[]; fault?: Error }): ReactNode {
  const { id, project, subject, latest, edit } = useProject();
  const own = project.notebook.problems;
  const givens = subject.worksheet?.fields.filter(({ kind }) => kind === 'given').map(({ name }) => name) ?? [];
  const open = async (file: File): Promise<void> => {
    const text = await readUpload(file, (whole) => whole);
    edit(`opening ${file.name}`, (now) => typeProblems(now, text));
  };
  const addMore = async (): Promise<void> => {
    const problems = await studentOn(id, project).moreProblems(MORE);
    if (problems && latest() === project) edit('making up problems', (now) => listProblems(now, problems));
  };
  const report = (error: unknown): void => tell(messageOf(error));
  return (
    <>
      <label className="field">
        One to a line{givens.length > 1 && `, as “${givens.join('; ')}”`}
        <textarea
          rows={9}
          spellCheck={false}
          aria-invalid={fault !== undefined}
          value={project.drafts.problems ?? (own.length > 0 ? own : listed).join('\n')}
          onChange={({ target }) => edit('typing the list', (now) => typeProblems(now, target.value), { run: 'list' })}
        />
      </label>
      <Fault>{fault && `${messageOf(fault)} Nothing can be exported until that is put right.`}</Fault>
      <div className="row">
        <FileButton className="slim" accept=".txt,.csv,.tsv,.xlsx" onFiles={([file]) => open(file!).catch(report)}>
          <Icon name="upload" /> Open a list
        </FileButton>
        {(subject.worksheet || !subject.solved) && (
          <button type="button" className="slim" disabled={fault !== undefined} onClick={() => addMore().catch(report)}>
            <Icon name="plus" /> Make up more
          </button>
        )}
      </div>
    </>
  );
}
