import './theme.css';
import { type ReactNode, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { LONGEST } from '../../formats/datashop/write.ts';
import { type ExportedTutor, unpackTutor } from '../exported-tutor.ts';
import { download, fileStem } from './download.ts';
import { findLms, openLms } from './lms.ts';
import { Player } from './player.tsx';
import { dataShopLog, type Practice } from './practice.ts';
import { newPupil, type StoredPractice, store, stored } from './storage.ts';

export function tutorInPage(): Promise<ExportedTutor> {
  return unpackTutor(document.getElementById('course')!.textContent);
}

export function showTutor(tutor: ExportedTutor): void {
  const found = tutor.scorm ? findLms(window) : undefined;
  const lms = found && openLms(found, tutor);
  if (lms) addEventListener('pagehide', lms.close, { once: true });
  document.title = tutor.title;
  createRoot(document.getElementById('root')!).render(
    <main className="practice stack">
      <h1>{tutor.title}</h1>
      {lms ? <InLms tutor={tutor} session={lms} /> : <InBrowser tutor={tutor} />}
    </main>,
  );
}

/** An LMS knows who the pupil is, so nothing is left in a browser that others may share. */
function InLms({ tutor, session }: { tutor: ExportedTutor; session: ReturnType<typeof openLms> }): ReactNode {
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

function InBrowser({ tutor }: { tutor: ExportedTutor }): ReactNode {
  const [pupil, setPupil] = useState(() => stored(tutor) ?? newPupil());
  const [kept, setKept] = useState(true);
  const update = (next: StoredPractice): void => {
    setPupil(next);
    setKept(store(tutor, next));
  };
  // Another tab's work is taken up, so that this one never writes over it.
  useEffect(() => {
    const follow = (): void => setPupil((mine) => stored(tutor) ?? mine);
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
