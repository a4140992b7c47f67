import './export.css';
import { type ReactNode, useState } from 'react';
import { isDone } from '../../../perception/state.ts';
import { type Course, tutorPage } from '../../../publishing/course.ts';
import { download, fileStem } from '../../../publishing/player/download.ts';
import { Player } from '../../../publishing/player/player.tsx';
import type { Practice } from '../../../publishing/player/practice.ts';
import { choicesOf } from '../../../publishing/publish.ts';
import type { Notebook } from '../../teaching/notebook.ts';
import { faultInList } from '../../teaching/problem-list.ts';
import { titleOf, withNotes } from '../../teaching/project.ts';
import { pose } from '../../teaching/steps.ts';
import { count, Editable, Fault, Icon } from '../parts.tsx';
import { messageOf, useProject } from '../project.ts';
import { studentOn, useAnswer, type worker } from '../student.ts';
import { ProblemList } from './problem-list.tsx';

const LEVELS = ['Where', 'How', 'Answer'];

export function Export(): ReactNode {
  const { id, project, subject, edit } = useProject();
  const { notebook } = project;
  const { instructions, spellings } = choicesOf({ notebook, subject });
  const { answer, about, stale, fault } = useAnswer((student) => student.course());
  const [failure, setFailure] = useState<string>();
  const course = answer?.course;
  // While the list on show cannot be read, no other may be exported in its place.
  const listFault = faultInList(project);
  const ready = listFault ? 0 : (course?.problems.length ?? 0);
  const note = (what: string, notes: Partial<Notebook>): unknown =>
    edit(what, (now) => withNotes(now, notes), { run: what });

  const save = async (
    extension: string,
    write: (student: typeof worker) => Promise<string | Blob | undefined>,
  ): Promise<void> => {
    try {
      const content = await write(studentOn(id, project));
      if (content !== undefined) download(`${fileStem(titleOf(project))}.${extension}`, content);
      setFailure(content === undefined ? 'The project changed meanwhile. Download it again.' : undefined);
    } catch (error) {
      setFailure(messageOf(error));
    }
  };
  const page = async (student: typeof worker): Promise<string | undefined> => {
    const made = await student.course();
    return made && tutorPage(await (await fetch('tutor.html')).text(), made.course);
  };

  return (
    <div className="page stack" aria-busy={stale}>
      <div className="row lead">
        <div className="grow">
          <h1>Hand it to your class</h1>
          <p className="soft">
            The tutor is one file. It opens in any browser, works offline, checks every step and gives hints.
          </p>
        </div>
        <button type="button" disabled={ready === 0} onClick={() => save('zip', (student) => student.graphs())}>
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
          <ProblemList listed={answer?.listed} fault={listFault} />
          {answer && !listFault && (
            <p className={`notice ${ready > 0 ? 'right' : ''}`} role="status">
              {ready} of {count(answer.listed.length, 'problem')} will be in the tutor.
            </p>
          )}
          <label className="field">
            Instructions for the class
            <textarea
              rows={3}
              maxLength={2000}
              value={instructions}
              onChange={({ target }) => note('changing the instructions', { instructions: target.value })}
            />
          </label>
          <label className="check">
            <input
              type="checkbox"
              checked={spellings}
              onChange={({ target }) => note('the choice of spellings', { spellings: target.checked })}
            />
            <span>
              Accept other spellings <small>such as 10/4 for 5/2, or 5+3x for 3x+5</small>
            </span>
          </label>
          {!subject.solved && (
            <label className="check">
              <input
                type="checkbox"
                checked={notebook.checked}
                onChange={({ target }) => note('the choice of method', { checked: target.checked })}
              />
              <span>
                Keep to the built-in method <small>Untick if you taught another way</small>
              </span>
            </label>
          )}
        </section>
        <div className="stack sections">
          {course && ready > 0 ? (
            <Preview key={course.problems.map(({ name }) => name).join() + about?.examples.length} course={course} />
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
                      onClick={() =>
                        edit(`starting ${name}`, (now) => pose(now, name)) && location.assign(`#/${id}/teach`)
                      }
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

function Preview({ course }: { course: Course }): ReactNode {
  const [practice, setPractice] = useState<Practice>({ log: [] });
  return (
    <section className="preview" aria-labelledby="preview">
      <h2 id="preview">Try it as a student</h2>
      <Player course={course} practice={practice} onChange={setPractice} />
    </section>
  );
}

function Wording({ course }: { course: Course }): ReactNode {
  const { project, subject, edit, say } = useProject();
  const { exact, hints: wording } = project.notebook;
  const { spellings } = choicesOf({ notebook: project.notebook, subject });
  /** Empty text brings back the student's own hint. */
  const reword = (skill: string, level: number, text: string): void => {
    const others = wording.filter((hint) => hint.skill !== skill || hint.level !== level);
    const hints = text ? [...others, { skill, level, text }] : others;
    edit('rewording a hint', (now) => withNotes(now, { hints }), { run: `hint ${skill} ${level}` });
  };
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
                  live
                  className="grow"
                  placeholder={hints[i]}
                  maxLength={1000}
                  value={wording.find((each) => each.skill === skill && each.level === i)?.text ?? ''}
                  onChange={(text) => reword(skill, i, text)}
                />
              </label>
            ))}
            {spellings && !isDone(action) && (
              <label className="check">
                <input
                  type="checkbox"
                  checked={exact.includes(skill)}
                  onChange={({ target }) =>
                    edit('the choice of spellings', (now) =>
                      withNotes(now, {
                        exact: target.checked ? [...exact, skill] : exact.filter((other) => other !== skill),
                      }),
                    )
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
