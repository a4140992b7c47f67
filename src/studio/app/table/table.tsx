import { type ReactNode, useState } from 'react';
import { doubtsAbout } from '../../../domains/worksheet/check.ts';
import type { TableDraft } from '../../teaching/drafts.ts';
import { pasteInTable } from '../../teaching/pasting.ts';
import { withDrafts } from '../../teaching/project.ts';
import { untaughtRows } from '../../teaching/row-edits.ts';
import { rowsOf } from '../../teaching/rows.ts';
import { applyTable, tableOf } from '../../teaching/table.ts';
import { Fault } from '../controls.tsx';
import { Icon } from '../icons.tsx';
import { useProject } from '../project.ts';
import { isSlip, Slips, useAnomalies } from '../slips.tsx';
import { useAnswer } from '../student.ts';
import { editAndTeach } from '../tutoring.ts';
import { count } from '../words.ts';
import { Spreadsheet } from './spreadsheet.tsx';
import { Verdicts } from './verdicts.tsx';

/** Worked problems as a spreadsheet, taught all at once. */
export function Table(): ReactNode {
  const editor = useProject();
  const { id, project, subject, edit } = editor;
  const table = tableOf(project);
  const { columns, rows } = table;
  const drafted = project.drafts.table !== undefined;
  const worked = rowsOf(project);
  const untaught = untaughtRows(project).length;
  const { answer: verdicts = [], stale: judging } = useAnswer((student) => student.verdicts());
  const { anomalies: all, stale } = useAnomalies();
  // Where there is no rule, no row breaks it.
  const anomalies = all.filter(
    ({ example }) =>
      !verdicts.some(({ column, followsNoRule }) => followsNoRule && column === example.action.selection),
  );
  const [fault, setFault] = useState<{ draft: unknown; message: string }>();
  const [teaching, setTeaching] = useState(false);

  const change = (what: string, changes: Partial<TableDraft>, run?: string): void => {
    edit(what, (now) => withDrafts(now, { table: { ...table, ...changes } }), { run });
  };
  const changeColumn = (column: number, changes: Partial<TableDraft['columns'][number]>): void =>
    change(
      'changing a column',
      { columns: columns.with(column, { ...columns[column]!, ...changes }) },
      `column ${column}`,
    );
  const teach = async (): Promise<void> => {
    setTeaching(true);
    await editAndTeach(editor, 'teaching the table', applyTable, (message) => setFault({ draft: table, message }));
    setTeaching(false);
  };

  const rowOf = (problem?: string): number => worked.findIndex((row) => row.problem === problem);
  const suspects = new Set(
    anomalies
      .filter(isSlip)
      .map(({ problem, example }) => `${table.base.rows[rowOf(problem)]} ${example.action.selection}`),
  );
  const classOf = (row: number, column: number): string | undefined =>
    suspects.has(`${rows[row]} ${columns[column]!.was}`) ? 'suspect' : columns[column]!.given ? 'given' : undefined;

  return (
    // The layout's draft can change the boxes too, so only one of the two is open at a time.
    <div className="page stack" aria-busy={teaching || stale || judging} inert={project.drafts.layout !== undefined}>
      <div className="row lead">
        <div className="grow">
          <h1>Teach from a table</h1>
          <p className="soft">
            Paste worked problems from a spreadsheet, headings and all, or type them: a row for each problem, with its
            steps from left to right. Then check that each column is rightly marked as a Question or an Answer.
          </p>
        </div>
        {drafted && (
          <button
            type="button"
            className="quiet"
            onClick={() => edit('discarding the changes', (now) => withDrafts(now, { table: undefined }))}
          >
            Discard changes
          </button>
        )}
        {drafted || untaught > 0 || worked.length === 0 ? (
          <button type="button" className="primary" disabled={teaching || !(drafted || untaught)} onClick={teach}>
            {teaching ? `Teaching: ${count(untaught, 'row')} to go` : 'Teach these rows'}
          </button>
        ) : (
          <a className="button primary" href={`#/${id}/export`}>
            Review and export <Icon name="next" />
          </a>
        )}
      </div>
      <Fault>{fault?.draft === table ? fault.message : undefined}</Fault>
      {doubtsAbout(subject.worksheet!).map((doubt) => (
        <p key={doubt} className="notice">
          {doubt}
        </p>
      ))}
      {!drafted && <Verdicts verdicts={verdicts} />}
      {!drafted && <Slips anomalies={anomalies} placeOf={({ problem }) => `Row ${rowOf(problem) + 1}`} />}
      <section className="card stack" aria-label="Table">
        <Spreadsheet
          label="Worked problems"
          names={columns.map(({ name }) => name)}
          rows={rows}
          classOf={classOf}
          onRows={(what, next, run) => change(what, { rows: next }, run)}
          onName={(column, name) => changeColumn(column, { name })}
          onInsertColumn={(column) =>
            change('adding a column', {
              columns: columns.toSpliced(column, 0, { name: '', given: columns[column]?.given ?? false }),
              rows: rows.map((cells) => cells.toSpliced(column, 0, '')),
            })
          }
          onRemoveColumn={(column) =>
            change('removing a column', {
              columns: columns.toSpliced(column, 1),
              rows: rows.map((cells) => cells.toSpliced(column, 1)),
            })
          }
          onPaste={(text, at) => edit('pasting rows', (now) => pasteInTable(now, text, at))}
          under={(column) => (
            <select
              aria-label={`Kind of ${columns[column]!.name}`}
              value={columns[column]!.given ? 'Question' : 'Answer'}
              onChange={({ target }) => changeColumn(column, { given: target.value === 'Question' })}
            >
              <option>Question</option>
              <option>Answer</option>
            </select>
          )}
        />
      </section>
    </div>
  );
}
