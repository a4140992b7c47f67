import './theme.css';
import { type ReactNode, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { deriveSeed } from '../../base/random.ts';
import { type Course, unpackCourse } from '../course.ts';
import { download, fileStem } from './download.ts';
import { Player } from './player.tsx';
import { dataShopLog, type Entry } from './practice.ts';

interface Pupil {
  readonly id: string;
  readonly log: readonly Entry[];
}

const packed = document.getElementById('course')!.textContent;
const storageKey = `tutee-log-1-${deriveSeed(0, packed)}`;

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

function Practice({ course }: { course: Course }): ReactNode {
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
  const { id, log } = pupil;
  return (
    <main className="practice stack">
      <h1>{course.title}</h1>
      <Player key={id} course={course} log={log} onEntry={(entry) => update({ id, log: [...log, entry] })} />
      <div className="row">
        <p className="soft grow">
          {kept
            ? 'Your work stays in this browser.'
            : 'This browser will not keep your work: download it before you leave.'}
        </p>
        <button
          type="button"
          className="quiet"
          onClick={() => confirm('Erase the work and the log on this computer?') && update(newPupil())}
        >
          Start over
        </button>
        <button
          type="button"
          onClick={() => download(`${fileStem(course.title)}-${id}.txt`, dataShopLog(course, id, log))}
        >
          Download log
        </button>
      </div>
    </main>
  );
}

const course = await unpackCourse(packed);
document.title = course.title;
createRoot(document.getElementById('root')!).render(<Practice course={course} />);
