import { type ReactNode, Suspense, useEffect } from 'react';
import { isDone } from '../../perception/state.ts';
import { fieldName, inWords } from '../../publishing/names.ts';
import { redone, undone } from '../store/history.ts';
import type { OpenProject } from '../store/open-projects.ts';
import { subjectIn, titleOf, withNotes } from '../teaching/project.ts';
import { Editable } from './controls.tsx';
import { Guard } from './guard.tsx';
import { Brand, Icon } from './icons.tsx';
import { tell } from './notices.tsx';
import { PAGES } from './pages.ts';
import { type Editor, EditorContext, messageOf, useProject } from './project.ts';
import { downloadProject, projects } from './projects.ts';

/** The boxes that have been typed in. In those, Ctrl+Z belongs to the text, even once it is empty. */
const typedIn = new WeakSet<EventTarget>();
addEventListener('input', ({ target }) => {
  if ((target as Element).matches('input:not([type=checkbox], [type=file]), textarea')) typedIn.add(target!);
});

/** A project: its bar, and one of its pages. */
export function Workspace({ id, open, page }: { id: string; open?: OpenProject; page: string }): ReactNode {
  useEffect(() => {
    projects.open(id).catch((error) => {
      tell(messageOf(error));
      location.replace('#/');
    });
  }, [id]);
  if (!open) return <p className="opening soft">Opening…</p>;

  const { project } = open.history;
  const subject = subjectIn(project);
  const pages = PAGES.filter(({ worksheetsOnly }) => !worksheetsOnly || subject.worksheet);
  const { Page, path } = pages.find((each) => each.path === page) ?? pages[0]!;
  const nameOf = (field: string): string => fieldName(subject.domain.name, field);
  const editor: Editor = {
    id,
    project,
    subject,
    latest: () => projects.get(id)?.history.project ?? project,
    edit(what, change, { run, onFault = tell } = {}) {
      tell();
      try {
        projects.edit(id, { what, page: path, run }, change);
        return true;
      } catch (error) {
        onFault(messageOf(error));
        return false;
      }
    },
    say: (text) => inWords(subject.domain.name, text),
    nameOf,
    stepOf: (action) => (isDone(action) ? 'Done' : `${action.input} in ${nameOf(action.selection)}`),
  };
  return (
    <EditorContext value={editor}>
      <Bar open={open} pages={pages} path={path} />
      <main>
        <Warnings status={open.status} path={path} />
        <Guard key={path} version={project}>
          <Suspense fallback={<div aria-busy />}>
            <Page />
          </Suspense>
        </Guard>
      </main>
    </EditorContext>
  );
}

function Bar({ open, pages, path }: { open: OpenProject; pages: typeof PAGES; path: string }): ReactNode {
  const { id, project, edit } = useProject();
  const title = titleOf(project);
  const { past, future } = open.history;

  // Nothing is undone unseen: the page on which it was done comes up, with a word of what it was.
  const undoOrRedo = (way: 'Undo' | 'Redo'): void => {
    const description = (way === 'Undo' ? past : future).at(-1)?.description;
    if (!description) return;
    projects.move(id, way === 'Undo' ? undone : redone);
    if (description.page) location.hash = `#/${id}/${description.page}`;
    tell(`${way === 'Undo' ? 'Undid' : 'Redid'} ${description.what}.`);
  };

  useEffect(() => {
    document.title = `${title} · ${pages.find((each) => each.path === path)!.name} · Tutee`;
    const onKey = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
      if (typedIn.has(event.target!) || document.querySelector('dialog[open]')) return;
      event.preventDefault();
      undoOrRedo(key === 'y' || event.shiftKey ? 'Redo' : 'Undo');
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });

  const arrow = (way: 'Undo' | 'Redo', keys: string, what?: string): ReactNode => (
    <button
      type="button"
      className="quiet"
      data-repeats
      aria-label={way}
      title={`${way} ${what ?? ''} (${keys})`}
      disabled={what === undefined}
      onClick={() => undoOrRedo(way)}
    >
      <Icon name={way === 'Undo' ? 'undo' : 'redo'} />
    </button>
  );

  return (
    <header className="bar">
      <div className="row identity">
        <Brand />
        <Editable
          live
          className="title"
          aria-label="Title"
          maxLength={100}
          value={title}
          onChange={(text) => edit('renaming the project', (now) => withNotes(now, { title: text }), { run: 'title' })}
        />
      </div>
      <nav aria-label="Project">
        {pages.map((each) => (
          <a key={each.path} href={`#/${id}/${each.path}`} aria-current={each.path === path ? 'page' : undefined}>
            {each.name}
          </a>
        ))}
      </nav>
      <div className="row tools">
        {(open.status === 'saved' || open.status === 'saving') && (
          <span className={`soft ${open.status} saved`}>
            <Icon name="yes" /> {open.status === 'saved' ? 'Saved' : 'Saving'}
          </span>
        )}
        {arrow('Undo', 'Ctrl+Z', past.at(-1)?.description.what)}
        {arrow('Redo', 'Ctrl+Shift+Z', future.at(-1)?.description.what)}
        <button type="button" onClick={() => downloadProject(project)}>
          <Icon name="download" /> Project file
        </button>
      </div>
    </header>
  );
}

/** Work that is not stored, or that is stored but not yet in use. */
function Warnings({ status, path }: { status: OpenProject['status']; path: string }): ReactNode {
  const { id, project } = useProject();
  const waiting = (['layout', 'table'] as const).find((draft) => project.drafts[draft] && draft !== path);
  return (
    <>
      {status === 'refused' && (
        <p className="notice wrong" role="alert">
          This browser would not store your last change. Download the project file before you close the page.
        </p>
      )}
      {status === 'deleted' && (
        <div className="notice wrong row" role="alert">
          <p className="grow">This project was deleted in another tab, so nothing here is stored.</p>
          <button type="button" onClick={() => projects.restore(id)}>
            Restore it
          </button>
        </div>
      )}
      {waiting && (
        <p className="notice">
          Your changes to the {waiting} are kept, but are not in use yet.{' '}
          <a href={`#/${id}/${waiting}`}>Finish or discard them</a>
        </p>
      )}
    </>
  );
}
