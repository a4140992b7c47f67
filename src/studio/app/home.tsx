import './home.css';
import { type ReactNode, useEffect, useState } from 'react';
import { LOOKS } from '../../publishing/looks.ts';
import { download, fileStem } from '../../publishing/player/download.ts';
import { useAnswer, worker } from './connection.ts';
import type { Shown } from './desk.ts';
import { Brand, count, Face, FileButton, Icon } from './parts.tsx';
import { deleteProject, listProjects, readProject } from './shelf.ts';

/** Goes to a project once it has opened. */
export type Enter = (opening: Promise<Shown>, onFault?: (message: string) => void) => Promise<boolean>;

export function Home({ enter }: { enter: Enter }): ReactNode {
  useEffect(() => {
    document.title = 'Tutee Studio';
  }, []);
  return (
    <>
      <header className="bar plain">
        <Brand />
        <p className="soft">Your work stays in this browser.</p>
      </header>
      <main className="home stack">
        <div className="hero">
          <h1>
            Teach it as you would a student. <span>Leave with a tutor for your class.</span>
          </h1>
          <p>
            Work a few problems while Tutee watches. It picks up your method, and turns it into practice that checks
            every step and gives hints. There is nothing to program.
          </p>
        </div>
        <Projects />
        <HowItWorks />
        <section className="stack" aria-labelledby="start">
          <h2 id="start">What would you like to teach?</h2>
          <div className="starts">
            {[...LOOKS].map(([name, { title, sample }]) => (
              <button type="button" key={name} className="start" onClick={() => enter(worker.start({ name }))}>
                <span className="sample">{sample}</span>
                <strong>{title}</strong>
              </button>
            ))}
            <a className="start own" href="#/grid">
              <span className="sample">
                <Icon name="grid" /> Blank grid
              </span>
              <strong>Lay out a subject of your own</strong>
            </a>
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
          </div>
        </section>
      </main>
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

function Projects(): ReactNode {
  const [deleted, setDeleted] = useState(0);
  const { answer: projects } = useAnswer(listProjects, deleted);
  if (!projects?.length) return null;
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return (
    <section className="stack" aria-labelledby="projects">
      <h2 id="projects">Your projects</h2>
      <ul className="card projects">
        {projects.map(({ id, title, examples, updated }) => (
          <li key={id} className="row">
            <a className="grow" href={`#/${id}/teach`}>
              <strong>{title}</strong>
              <span className="soft">
                {count(examples, 'example')} · {when.format(updated)}
              </span>
            </a>
            <button
              type="button"
              className="quiet"
              aria-label={`Download ${title}`}
              title="Download"
              onClick={async () => download(`${fileStem(title)}.json`, (await readProject(id))!.text)}
            >
              <Icon name="download" />
            </button>
            <button
              type="button"
              className="quiet"
              aria-label={`Delete ${title}`}
              title="Delete"
              onClick={async () => {
                if (!confirm(`Delete “${title}” from this browser? This cannot be undone.`)) return;
                await deleteProject(id);
                setDeleted(deleted + 1);
              }}
            >
              <Icon name="bin" />
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
