import { type ReactNode, useEffect, useState } from 'react';
import { withNotes } from '../teaching/project.ts';
import { Dialog } from './controls.tsx';
import { Icon } from './icons.tsx';
import { tell } from './notices.tsx';
import { messageOf } from './project.ts';
import { downloadProject, projects } from './projects.ts';
import { count } from './words.ts';

type Listed = Awaited<ReturnType<typeof projects.list>>[number];

/** The projects in this browser. It follows what other tabs do. */
export function ProjectList(): ReactNode {
  const [listed, setListed] = useState<readonly Listed[]>([]);
  const [asking, setAsking] = useState<{ about: Listed; to: 'rename' | 'delete' }>();
  useEffect(() => {
    const read = (): unknown => projects.list().then(setListed);
    read();
    return projects.subscribe(read);
  }, []);
  if (listed.length === 0) return null;

  const attempt = (work: () => Promise<unknown>): void => {
    setAsking(undefined);
    work().catch((error) => tell(messageOf(error)));
  };
  const rename = async (id: string, title: string): Promise<void> => {
    await projects.open(id);
    projects.edit(id, { what: 'renaming the project' }, (project) => withNotes(project, { title }));
  };
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  const row = (about: Listed): ReactNode => {
    const { id, title, examples, updated, stored } = about;
    const actions = [
      ['Rename', 'pencil', () => setAsking({ about, to: 'rename' })],
      ['Duplicate', 'copy', () => attempt(() => projects.duplicate(id))],
      ['Download', 'download', () => attempt(async () => downloadProject(await projects.open(id)))],
      ['Delete', 'bin', () => setAsking({ about, to: 'delete' })],
    ] as const;
    return (
      <li key={id} className="row">
        <a className="grow" href={`#/${id}/teach`}>
          <strong>{title}</strong>
          {stored ? (
            <span className="soft">
              {count(examples, 'example')} · {when.format(updated)}
            </span>
          ) : (
            <span className="badge wrong">Not stored: download it before you close this tab</span>
          )}
        </a>
        {actions.map(([name, icon, act]) => (
          <button type="button" key={name} className="quiet" aria-label={`${name} ${title}`} title={name} onClick={act}>
            <Icon name={icon} />
          </button>
        ))}
      </li>
    );
  };

  return (
    <section className="stack" aria-labelledby="projects">
      <h2 id="projects">Your projects</h2>
      <ul className="card projects">{listed.map(row)}</ul>
      {asking?.to === 'rename' && (
        <TitleDialog
          heading="Rename the project"
          action="Rename"
          title={asking.about.title}
          onCancel={() => setAsking(undefined)}
          onDone={(title) => attempt(() => rename(asking.about.id, title))}
        />
      )}
      {asking?.to === 'delete' && (
        <Dialog title={`Delete “${asking.about.title}”?`} onCancel={() => setAsking(undefined)}>
          <p>It will be removed from this browser. This cannot be undone.</p>
          <div className="row">
            <button type="button" onClick={() => setAsking(undefined)}>
              Keep it
            </button>
            <button type="button" className="no" onClick={() => attempt(() => projects.delete(asking.about.id))}>
              Delete it
            </button>
          </div>
        </Dialog>
      )}
    </section>
  );
}

interface TitleDialogProps {
  readonly heading: string;
  readonly action: string;
  readonly title: string;
  readonly onDone: (title: string) => void;
  readonly onCancel: () => void;
}

export function TitleDialog({ heading, action, title, onDone, onCancel }: TitleDialogProps): ReactNode {
  return (
    <Dialog title={heading} onCancel={onCancel}>
      <form className="stack" action={(form) => onDone(String(form.get('title')).trim() || title)}>
        <label className="field">
          Title, which your class will see
          <input
            name="title"
            defaultValue={title}
            maxLength={100}
            autoComplete="off"
            onFocus={({ target }) => target.select()}
          />
        </label>
        <div className="row">
          <button type="submit" className="primary">
            {action}
          </button>
          <button type="button" className="quiet" onClick={onCancel}>
            Cancel
          </button>
        </div>
      </form>
    </Dialog>
  );
}
