import '../examples.css';
import { type ReactNode, useState } from 'react';
import { LIMITS } from '../../../base/limits.ts';
import { readProblem } from '../../../domains/worksheet/problem-text.ts';
import { write } from '../../../perception/state.ts';
import { type AnswerRow, type Approval, readAnswerSheet, writeAnswerSheet } from '../../../publishing/answer-sheet.ts';
import { download, fileStem } from '../../../publishing/player/download.ts';
import { approve } from '../../teaching/approval.ts';
import { titleOf } from '../../teaching/project.ts';
import { pose } from '../../teaching/steps.ts';
import { readUpload } from '../../teaching/uploads.ts';
import { Dialog, Fault, FileButton, usePage } from '../controls.tsx';
import { Icon } from '../icons.tsx';
import { tell } from '../notices.tsx';
import { Problem, Step } from '../problem.tsx';
import { messageOf, useProject } from '../project.ts';
import { count } from '../words.ts';

const PAGE = 8;
/** Those that most need reading come first. */
const BADGES = { 'held back': 'badge wrong', predicted: 'badge', checked: 'badge right' };

/** Every answer that the tutor will hold, for the teacher to approve or correct. Either teaches the student. */
export function AnswerSheet({ rows, stale }: { rows: readonly AnswerRow[]; stale: boolean }): ReactNode {
  const { id, project, subject, edit } = useProject();
  const { worksheet } = subject;
  const [correcting, setCorrecting] = useState<AnswerRow>();
  const sorted = Object.keys(BADGES).flatMap((status) => rows.filter((row) => row.status === status));
  const { shown, pager } = usePage(sorted, PAGE, ['Previous', 'Next']);
  const predicted = shown.filter(({ status }) => status === 'predicted');

  const teach = (what: string, approvals: readonly Approval[]): unknown => edit(what, (now) => approve(now, approvals));
  const open = async (file: File): Promise<void> => {
    const approvals = await readUpload(file, (text) => readAnswerSheet(worksheet!, text));
    if (approvals.length === 0) tell(`No row of ${file.name} is changed or marked as approved.`);
    else if (teach(`the rows of ${file.name}`, approvals)) tell(`Taught ${count(approvals.length, 'row')}.`);
  };
  const button = (name: string, problem: string, act: () => unknown): ReactNode => (
    <button type="button" className="slim" aria-label={`${name} ${problem}`} disabled={stale} onClick={act}>
      {name}
    </button>
  );
  const item = (row: AnswerRow): ReactNode => {
    const { problem, status, answers, reason } = row;
    const steps = Object.entries(answers);
    const start = (): unknown =>
      edit(`starting ${problem}`, (now) => pose(now, problem)) && location.assign(`#/${id}/teach`);
    return (
      <li key={problem} className="row">
        <div className="grow">
          <p className="problem">
            <Problem text={problem} />
          </p>
          <p className="steps">
            {steps.map(([field, value]) => (
              <span key={field}>
                <Step action={write(field, value)} />{' '}
              </span>
            ))}
          </p>
          {reason && <small>{reason}</small>}
        </div>
        <span className={BADGES[status]}>{status}</span>
        {worksheet &&
          status !== 'checked' &&
          steps.length > 0 &&
          button('Approve', problem, () => teach(`approving ${problem}`, [row]))}
        {worksheet && button('Correct', problem, () => setCorrecting(row))}
        {!worksheet && status !== 'checked' && button('Teach', problem, start)}
      </li>
    );
  };

  return (
    <section className="card stack" aria-labelledby="answers">
      <div>
        <h2 id="answers">Answer sheet</h2>
        <p className="soft">
          A checked answer is yours, or the built-in tutor’s. A predicted one is Tutee’s own. A problem that is held
          back stays out of the tutor until you settle it.
        </p>
      </div>
      <ul className="examples answer-sheet">{shown.map(item)}</ul>
      {pager}
      <div className="row">
        {worksheet && predicted.length > 1 && (
          <button
            type="button"
            className="slim yes"
            disabled={stale}
            onClick={() => teach(`approving ${predicted.length} rows`, predicted)}
          >
            Approve these {predicted.length} predictions
          </button>
        )}
        <button
          type="button"
          className="slim"
          disabled={stale}
          onClick={() => download(`${fileStem(titleOf(project))}-answers.csv`, writeAnswerSheet(subject, rows))}
        >
          <Icon name="download" /> Answers as a table
        </button>
        {worksheet && (
          <FileButton
            className="slim"
            accept=".csv,.tsv,.xlsx"
            onFiles={([file]) => open(file!).catch((error) => tell(messageOf(error)))}
          >
            <Icon name="upload" /> Open a corrected table
          </FileButton>
        )}
      </div>
      {correcting && <Correction row={correcting} onClose={() => setCorrecting(undefined)} />}
    </section>
  );
}

function Correction({ row, onClose }: { row: AnswerRow; onClose: () => void }): ReactNode {
  const { subject, edit } = useProject();
  const [fault, setFault] = useState<string>();
  const { problem } = row;
  const given = readProblem(subject.worksheet!, problem);
  const boxes = subject.worksheet!.fields.filter(({ name, kind }) => kind === 'input' && !given[name]);
  const submit = (event: React.SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const typed = [...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value).trim()]);
    const answers = Object.fromEntries(typed.filter(([, value]) => value));
    if (Object.keys(answers).length === 0) setFault('Type at least one answer.');
    else if (edit(`correcting ${problem}`, (now) => approve(now, [{ problem, answers }]), { onFault: setFault }))
      onClose();
  };
  return (
    <Dialog title="The right answers" onCancel={onClose}>
      <form className="stack" onSubmit={submit}>
        <p>
          <Problem text={problem} />
        </p>
        {boxes.map(({ name, choices }) => (
          <label key={name} className="field">
            {name}
            {choices ? (
              <select name={name} defaultValue={row.answers[name]}>
                {['', ...choices].map((choice) => (
                  <option key={choice}>{choice}</option>
                ))}
              </select>
            ) : (
              <input name={name} defaultValue={row.answers[name]} maxLength={LIMITS.fieldLength} autoComplete="off" />
            )}
          </label>
        ))}
        <Fault>{fault}</Fault>
        <div className="row">
          <button type="submit" className="primary">
            Teach these answers
          </button>
          <button type="button" className="quiet" onClick={onClose}>
            Cancel
          </button>
        </div>
      </form>
    </Dialog>
  );
}
