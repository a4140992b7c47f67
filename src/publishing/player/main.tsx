import './theme.css';
import { type ReactNode, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { deriveSeed } from '../../base/random.ts';
import { LONGEST } from '../../formats/datashop/write.ts';
import { unpackTutor } from '../exported-tutor.ts';
import { download, fileStem } from './download.ts';
import { findLms, openLms } from './lms.ts';
import { Player } from './player.tsx';
import { dataShopLog, type Practice } from './practice.ts';

interface Pupil extends Practice {
  readonly id: string;
  readonly name?: string;
}

const tutor = await unpackTutor(document.getElementById('course')!.textContent);
// New wording or more problems leave this the same, so a tutor that is exported again finds the work done on it.
const boxes = tutor.problems[0]!.graph.nodes[0]!.state.map(({ id }) => id);
const storageKey = `tutee-practice-2-${deriveSeed(0, tutor.title, tutor.domain, ...(tutor.domain === 'worksheet' ? boxes : []))}`;
const found = tutor.scorm ? findLms(window) : undefined;
const lms = found && openLms(found, tutor);
if (lms) addEventListener('pagehide', lms.close, { once: true });

function newPupil(): Pupil {
  return { id: `Stu_${crypto.getRandomValues(new Uint32Array(2)).join('')}`, log: [] };
}

// A page embedded in a course site may be denied storage. The log then lasts as long as the page.
function stored(): Pupil | undefined {
  try {
    return JSON.parse(localStorage.getItem(storageKey)!) ?? undefined;
  } catch {
    return undefined;
  }
}

function store(pupil: Pupil): boolean {
  try {
    localStorage.setItem(storageKey, JSON.stringify(pupil));
    return true;
  } catch {
    return false;
  }
}

/** An LMS knows who the pupil is, so nothing is left in a browser that others may share. */
function InLms({ session }: { session: NonNullable<typeof lms> }): ReactNode {
  const [practice, setPractice] = useState(session.practice);
  const [kept, setKept] = useState(true);
  const update = (next: Practice): void => {
    setPractice(next);
    setKept(session.save(next));
  };
  return (
    <>
      <Player tutor={tutor} practice={practice} onChange={update} />
      {!kept && (
        <p className="notice wrong" role="alert">
          Your course site did not save your last step. Tell your teacher.
        </p>
      )}
    </>
  );
}

function InBrowser(): ReactNode {
  const [pupil, setPupil] = useState(() => stored() ?? newPupil());
  const [kept, setKept] = useState(true);
  const update = (next: Pupil): void => {
    setPupil(next);
    setKept(store(next));
  };
  // Another tab's work is taken up, so that this one never writes over it.
  useEffect(() => {
    const follow = (): void => setPupil((mine) => stored() ?? mine);
    addEventListener('storage', follow);
    return () => removeEventListener('storage', follow);
  }, []);
  const { id, name = '', log } = pupil;
  // A name cannot start as a spreadsheet's formula does.
  const student = name.replace(/^[\s=+\-@"]+/, '').trim() || id;
  return (
    <>
      <Player key={id} tutor={tutor} practice={pupil} onChange={(practice) => update({ ...pupil, ...practice })} />
      <div className="row">
        <label className="row grow name">
          Your name
          <input
            value={name}
            maxLength={LONGEST.student}
            autoComplete="off"
            onChange={({ target }) => update({ ...pupil, name: target.value })}
          />
        </label>
        <button
          type="button"
          onClick={() =>
            download(`${fileStem(tutor.title)}-${fileStem(student)}.txt`, dataShopLog(tutor, student, id, log))
          }
        >
          Download log
        </button>
        <button
          type="button"
          className="quiet"
          onClick={() => confirm('Erase the work and the log on this computer?') && update(newPupil())}
        >
          Start over
        </button>
      </div>
      <p className="soft">
        {kept
          ? 'Your work stays in this browser. To hand it in, download the log.'
          : 'This browser will not keep your work: download it before you leave.'}
      </p>
    </>
  );
}

document.title = tutor.title;
createRoot(document.getElementById('root')!).render(
  <main className="practice stack">
    <h1>{tutor.title}</h1>
    {lms ? <InLms session={lms} /> : <InBrowser />}
  </main>,
);
