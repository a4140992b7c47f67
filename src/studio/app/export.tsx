import './export.css';
import { type ReactNode, useState } from 'react';
import { isDone } from '../../perception/state.ts';
import { type Course, tutorPage } from '../../publishing/course.ts';
import { download, fileStem } from '../../publishing/player/download.ts';
import { Player } from '../../publishing/player/player.tsx';
import type { Entry } from '../../publishing/player/practice.ts';
import { messageOf, useAnswer, useProject, worker } from './connection.ts';
import { count, Editable, Fault, FileButton, Icon } from './parts.tsx';

const LEVELS = ['Where', 'How', 'Answer'];

export function Export(): ReactNode {
  const { view, edit } = useProject();
  const { answer, stale, fault } = useAnswer(() => worker.course(), view.version);
  const [failure, setFailure] = useState<string>();
  const course = answer?.course;
  const ready = course?.problems.length ?? 0;

  // Asked for afresh, so that a list or a hint that was still being typed is in the file.
  const save = async (extension: string, write: (course: Course) => Promise<string | Blob>): Promise<void> => {
    try {
      const { course } = (await worker.course()) ?? (await worker.course())!;
      download(`${fileStem(course.title)}.${extension}`, await write(course));
      setFailure(undefined);
    } catch (error) {
      setFailure(messageOf(error));
    }
  };
  const page = async (course: Course): Promise<string> => tutorPage(await (await fetch('tutor.html')).text(), course);

  return (
    <div className="page stack" aria-busy={stale}>
      <div className="row lead">
        <div className="grow">
          <h1>Hand it to your class</h1>
          <p className="soft">
            The tutor is one file. It opens in any browser, works offline, checks every step and gives hints.
          </p>
        </div>
        <button type="button" disabled={ready === 0} onClick={() => save('zip', () => worker.graphs())}>
          CTAT graphs
        </button>
        <button type="button" className="primary" disabled={ready === 0} onClick={() => save('html', page)}>
          <Icon name="download" /> Download the tutor
        </button>
      </div>
      <Fault>{failure ?? fault}</Fault>
      <div className="split flipped">
        <section className="card stack" aria-labelledby="list">
          <h2 id="list">Problems</h2>
          <ProblemList listed={answer?.listed} />
          {answer && (
            <p className={`notice ${ready > 0 ? 'right' : ''}`} role="status">
              {ready} of {count(answer.listed.length, 'problem')} will be in the tutor.
            </p>
          )}
          <label className="field">
            Instructions for the class
            <textarea
              key={view.instructions}
              rows={3}
              maxLength={2000}
              defaultValue={view.instructions}
              onBlur={({ target }) =>
                target.value !== view.instructions && edit('note', { instructions: target.value })
              }
            />
          </label>
          <label className="check">
            <input
              type="checkbox"
              checked={view.spellings}
              onChange={({ target }) => edit('note', { spellings: target.checked })}
            />
            <span>
              Accept other spellings <small>such as 10/4 for 5/2, or 5+3x for 3x+5</small>
            </span>
          </label>
          {!view.solved && (
            <label className="check">
              <input
                type="checkbox"
                checked={view.notebook.checked}
                onChange={({ target }) => edit('note', { checked: target.checked })}
              />
              <span>
                Keep to the built-in method <small>Untick if you taught another way</small>
              </span>
            </label>
          )}
        </section>
        <div className="stack sections">
          {course && ready > 0 ? (
            <Preview key={view.version + String(stale)} course={course} />
          ) : (
            <p className="card nothing soft">
              {answer
                ? 'Once Tutee can finish a problem from the list, you can try the tutor here.'
                : 'Working through the problems…'}
            </p>
          )}
          {answer && answer.leftOut.length > 0 && (
            <section className="card stack" aria-labelledby="left-out">
              <h2 id="left-out">Left out, since Tutee cannot finish them</h2>
              <ul className="examples left-out">
                {answer.leftOut.map(({ name, graph }) => (
                  <li key={name} className="row">
                    <p className="grow step">
                      {name} <small>{graph.failure}</small>
                    </p>
                    <button
                      type="button"
                      className="slim"
                      aria-label={`Teach ${name}`}
                      onClick={async () => (await edit('pose', name)) && location.assign(`#/${view.id}/teach`)}
                    >
                      Teach it
                    </button>
                  </li>
                ))}
              </ul>
            </section>
          )}
          {course && ready > 0 && <Wording course={course} />}
        </div>
      </div>
    </div>
  );
}

function ProblemList({ listed }: { listed?: readonly string[] }): ReactNode {
  const { view, show } = useProject();
  const [draft, setDraft] = useState<string>();
  const [fault, setFault] = useState<string>();
  const own = view.notebook.problems;
  const change = async (changing: Parameters<typeof show>[0]): Promise<void> => {
    setFault(undefined);
    if (await show(changing, setFault)) setDraft(undefined);
  };
  const givens = view.fields?.filter(({ kind }) => kind === 'given').map(({ name }) => name) ?? [];
  return (
    <>
      <label className="field">
        One to a line{givens.length > 1 && `, as “${givens.join('; ')}”`}
        <textarea
          rows={9}
          spellCheck={false}
          value={draft ?? (own.length > 0 ? own : (listed ?? [])).join('\n')}
          onChange={({ target }) => setDraft(target.value)}
          onBlur={() => draft !== undefined && change(worker.listProblems(draft))}
        />
      </label>
      <Fault>{fault}</Fault>
      <div className="row">
        <FileButton
          className="slim"
          accept=".txt,.csv,.tsv,.xlsx"
          onFiles={([file]) => change(worker.listProblems(file!))}
        >
          <Icon name="upload" /> Open a list
        </FileButton>
        {(view.fields || !view.solved) && (
          <button type="button" className="slim" onClick={() => change(worker.addProblems(10))}>
            <Icon name="plus" /> Make up more
          </button>
        )}
      </div>
    </>
  );
}

function Preview({ course }: { course: Course }): ReactNode {
  const [log, setLog] = useState<readonly Entry[]>([]);
  return (
    <section className="preview" aria-labelledby="preview">
      <h2 id="preview">Try it as a student</h2>
      <Player course={course} log={log} onEntry={(entry) => setLog([...log, entry])} />
    </section>
  );
}

function Wording({ course }: { course: Course }): ReactNode {
  const { view, edit, say } = useProject();
  const { exact, hints: wording } = view.notebook;
  const edges = course.problems.flatMap(({ graph }) => graph.edges);
  const samples = [...new Set(edges.map(({ skill }) => skill))].map(
    (name) => edges.find(({ skill }) => skill === name)!,
  );
  return (
    <section className="card stack" aria-labelledby="hints">
      <div>
        <h2 id="hints">Hints</h2>
        <p className="soft">
          Type over a hint to put it in your own words. <code>{'{field}'}</code>, <code>{'{parts}'}</code> and{' '}
          <code>{'{answer}'}</code> are filled in for each problem.
        </p>
      </div>
      {samples.map(({ skill, hints, action }) => (
        <details key={skill} className="wording">
          <summary>{say(skill)}</summary>
          <div className="stack">
            {LEVELS.map((level, i) => (
              <label key={level} className="row">
                <span className="soft level">{level}</span>
                <Editable
                  className="grow"
                  placeholder={hints[i]}
                  maxLength={1000}
                  value={wording.find((each) => each.skill === skill && each.level === i)?.text ?? ''}
                  onChange={(text) => edit('reword', skill, i, text)}
                />
              </label>
            ))}
            {view.spellings && !isDone(action) && (
              <label className="check">
                <input
                  type="checkbox"
                  checked={exact.includes(skill)}
                  onChange={({ target }) =>
                    edit('note', {
                      exact: target.checked ? [...exact, skill] : exact.filter((other) => other !== skill),
                    })
                  }
                />
                This step must be spelled exactly
              </label>
            )}
          </div>
        </details>
      ))}
    </section>
  );
}
