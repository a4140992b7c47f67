import './home.css';
import { type ReactNode, useEffect, useState } from 'react';
import { worksheetRecord } from '../../formats/worksheet/record.ts';
import { LOOKS } from '../../publishing/looks.ts';
import type { DomainRecord } from '../../student/student.ts';
import { type Project, subjectIn, withNotes } from '../teaching/project.ts';
import { untaughtRows } from '../teaching/row-edits.ts';
import { FileButton } from './controls.tsx';
import { Brand, Face, Icon } from './icons.tsx';
import { tell } from './notices.tsx';
import { messageOf } from './project.ts';
import { ProjectList, TitleDialog } from './project-list.tsx';
import { projects } from './projects.ts';
import { worker } from './student.ts';

/** A way to begin a project, and the page on which it opens. */
interface Beginning {
  readonly domain: DomainRecord;
  readonly page: string;
}

const BLANK = worksheetRecord({
  fields: [
    { name: 'question', kind: 'given' },
    { name: 'answer', kind: 'input' },
  ],
  problems: [],
});

export function Home(): ReactNode {
  const [beginning, setBeginning] = useState<Beginning>();
  const [busy, setBusy] = useState(false);
  useEffect(() => {
    document.title = 'Tutee Studio';
  }, []);

  const enter = async (making: Promise<Project>, page?: string): Promise<void> => {
    tell();
    setBeginning(undefined);
    setBusy(true);
    try {
      const project = await making;
      location.hash = `#/${projects.create(project)}/${page ?? (untaughtRows(project).length > 0 ? 'table' : 'teach')}`;
    } catch (error) {
      tell(messageOf(error));
      setBusy(false);
    }
  };
  const card = (icon: 'table' | 'grid', sample: string, title: string, page: string): ReactNode => (
    <button type="button" className="start own" onClick={() => setBeginning({ domain: BLANK, page })}>
      <span className="sample">
        <Icon name={icon} /> {sample}
      </span>
      <strong>{title}</strong>
    </button>
  );

  return (
    <>
      <header className="bar plain">
        <Brand />
        <p className="soft">Your work stays in this browser.</p>
      </header>
      <main className="home stack" aria-busy={busy} inert={busy}>
        <div className="hero">
          <h1>
            Teach it as you would a student. <span>Leave with a tutor for your class.</span>
          </h1>
          <p>
            Work a few problems while Tutee watches. It picks up your method, and turns it into practice that checks
            every step and gives hints. There is nothing to program.
          </p>
        </div>
        <ProjectList />
        <HowItWorks />
        <section className="stack" aria-labelledby="start">
          <h2 id="start">What would you like to teach?</h2>
          <div className="starts">
            {card('table', 'Paste a table', 'Worked problems, from a spreadsheet', 'table')}
            {card('grid', 'Blank grid', 'Lay out a subject of your own', 'layout')}
            <FileButton
              className="start own"
              accept=".json,.yaml,.yml,.csv,.tsv,.xlsx,.txt,.brd"
              multiple
              onFiles={(files) => enter(worker.upload(files))}
            >
              <span className="sample">
                <Icon name="upload" /> Open a file
              </span>
              <strong>Project, worksheet or graphs</strong>
            </FileButton>
            {[...LOOKS].map(([name, { title, sample }]) => (
              <button
                type="button"
                key={name}
                className="start"
                onClick={() => setBeginning({ domain: { name }, page: 'teach' })}
              >
                <span className="sample">{sample}</span>
                <strong>{title}</strong>
              </button>
            ))}
          </div>
        </section>
      </main>
      {beginning && (
        <TitleDialog
          heading="A new project"
          action="Create"
          title={subjectIn(beginning).title}
          onCancel={() => setBeginning(undefined)}
          onDone={(title) =>
            enter(
              worker.start(beginning.domain).then((project) => withNotes(project, { title })),
              beginning.page,
            )
          }
        />
      )}
    </>
  );
}

function HowItWorks(): ReactNode {
  return (
    <ol className="how" aria-label="How it works">
      <li>
        <div className="picture" aria-hidden>
          <span className="tile">
            <span>
              3x<mark className="lit-0">+5</mark> = 11
            </span>
          </span>
          <span className="tile written">subtract 5</span>
        </div>
        <h2>Show a step</h2>
        <p className="soft">Tutee works out how you got it, and lights up the parts that it used.</p>
      </li>
      <li>
        <div className="picture" aria-hidden>
          <Face />
          <span className="tile guess">subtract 2?</span>
          <span className="tick">
            <Icon name="yes" />
          </span>
        </div>
        <h2>Grade its tries</h2>
        <p className="soft">On the next problem it has a go. You only say yes or no.</p>
      </li>
      <li>
        <div className="picture" aria-hidden>
          <span className="tile file">
            <Icon name="download" /> tutor.html
          </span>
        </div>
        <h2>Hand out the tutor</h2>
        <p className="soft">One file that works offline, with hints and a log of every attempt.</p>
      </li>
    </ol>
  );
}
