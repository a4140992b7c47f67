import { type ReactNode, useEffect } from 'react';
import { download, fileStem } from '../../publishing/player/download.ts';
import { useProject, worker } from './connection.ts';
import { Examples } from './examples.tsx';
import { Export } from './export.tsx';
import { EditGrid } from './grid.tsx';
import { Notation } from './notation.tsx';
import { Brand, Editable, Icon, isTyping } from './parts.tsx';
import { Rules } from './rules.tsx';
import { Teach } from './teach/teach.tsx';

const TABS = [
  { path: 'teach', name: 'Teach', Page: Teach },
  { path: 'rules', name: 'Rules', Page: Rules },
  { path: 'examples', name: 'Examples', Page: Examples },
  { path: 'notation', name: 'Notation', Page: Notation },
  { path: 'layout', name: 'Layout', Page: EditGrid },
  { path: 'export', name: 'Export', Page: Export },
];

/** An open project: its bar, and one of its pages. */
export function Workspace({ tab }: { tab: string }): ReactNode {
  const { view, edit } = useProject();
  const tabs = TABS.filter(({ path }) => path !== 'layout' || view.fields);
  const { Page, name } = tabs.find(({ path }) => path === tab) ?? tabs[0]!;
  const saveFile = async (): Promise<void> => download(`${fileStem(view.title)}.json`, await worker.projectFile());

  useEffect(() => {
    document.title = `${view.title} · ${name} · Tutee`;
    const onKey = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      // In a field that holds text, these keys are the field's own.
      if (!(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
      if (isTyping(event) && (event.target as HTMLInputElement).value) return;
      event.preventDefault();
      edit(key === 'y' || event.shiftKey ? 'redo' : 'undo');
    };
    const warn = (event: Event): unknown => view.saved || event.preventDefault();
    addEventListener('keydown', onKey);
    addEventListener('beforeunload', warn);
    return () => {
      removeEventListener('keydown', onKey);
      removeEventListener('beforeunload', warn);
    };
  });

  return (
    <>
      <header className="bar">
        <div className="row identity">
          <Brand />
          <Editable
            className="title"
            aria-label="Title"
            maxLength={100}
            value={view.title}
            onChange={(title) => edit('note', { title })}
          />
        </div>
        <nav aria-label="Project">
          {tabs.map((each) => (
            <a
              key={each.path}
              href={`#/${view.id}/${each.path}`}
              aria-current={each.name === name ? 'page' : undefined}
            >
              {each.name}
            </a>
          ))}
        </nav>
        <div className="row tools">
          {view.saved && (
            <span className="soft saved">
              <Icon name="yes" /> Saved
            </span>
          )}
          <button
            type="button"
            className="quiet"
            aria-label="Undo"
            title="Undo (Ctrl+Z)"
            disabled={!view.canUndo}
            onClick={() => edit('undo')}
          >
            <Icon name="undo" />
          </button>
          <button
            type="button"
            className="quiet"
            aria-label="Redo"
            title="Redo (Ctrl+Shift+Z)"
            disabled={!view.canRedo}
            onClick={() => edit('redo')}
          >
            <Icon name="redo" />
          </button>
          <button type="button" onClick={saveFile}>
            <Icon name="download" /> Project file
          </button>
        </div>
      </header>
      <main>
        {!view.saved && (
          <p className="notice wrong" role="alert">
            This browser would not store your last change. Download the project file before you close the page.
          </p>
        )}
        <Page />
      </main>
    </>
  );
}
