import '../../publishing/player/theme.css';
import './studio.css';
import { type ReactNode, useCallback, useEffect, useRef, useState, useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import { fieldName, inWords } from '../../publishing/arrangement.ts';
import { messageOf, type Project, ProjectContext, worker } from './connection.ts';
import type { Shown } from './desk.ts';
import { NewGrid } from './grid.tsx';
import { Home } from './home.tsx';
import { Workspace } from './workspace.tsx';

/** These name something by its place on the screen, which the last of them may be about to change. */
const POSITIONAL = new Set(['grade', 'goTo', 'demonstrate', 'amend', 'remove']);

function onHashChange(notify: () => void): () => void {
  addEventListener('hashchange', notify);
  return () => removeEventListener('hashchange', notify);
}

/** The address is `#/`, `#/grid`, or `#/PROJECT/TAB`. */
function Studio(): ReactNode {
  const [, id = '', tab = 'teach'] = useSyncExternalStore(onHashChange, () => location.hash).split('/');
  const [view, setView] = useState<Shown>();
  const [notice, setNotice] = useState<string>();
  const [waiting, setWaiting] = useState(0);
  const placing = useRef(false);

  const show = useCallback<Project['show']>(async (change, onFault = setNotice) => {
    setWaiting((count) => count + 1);
    try {
      const next = await change;
      setView(next);
      if (next.copied) {
        location.replace(location.hash.replace(/^#\/\w+/, `#/${next.id}`));
        setNotice('Another tab has changed this project, so your work here goes on in a copy. Both are kept.');
      }
      return true;
    } catch (error) {
      onFault(messageOf(error));
      return false;
    } finally {
      setWaiting((count) => count - 1);
    }
  }, []);

  const inProject = id !== '' && id !== 'grid';
  useEffect(() => {
    if (!inProject) return;
    // Coming back from another tab takes up what was done there.
    const open = async (): Promise<void> => {
      if (!(await show(worker.open(id)))) location.replace('#/');
    };
    open();
    addEventListener('focus', open);
    return () => removeEventListener('focus', open);
  }, [id, inProject, show]);

  const enter = (opening: Promise<Shown>, onFault?: (message: string) => void): Promise<boolean> => {
    setNotice(undefined);
    return show(
      opening.then((opened) => {
        location.hash = `#/${opened.id}/teach`;
        return opened;
      }),
      onFault,
    );
  };

  const project: Project | undefined = view && {
    view,
    show,
    async edit(...edit) {
      const positional = POSITIONAL.has(edit[0]);
      if (positional && placing.current) return false;
      if (positional) placing.current = true;
      setNotice(undefined);
      const done = await show(worker.edit(...edit));
      if (positional) placing.current = false;
      return done;
    },
    say: (text) => inWords(view.domain, text),
    nameOf: (field) => fieldName(view.domain, field),
  };

  return (
    <div className="studio" data-busy={waiting > 0}>
      {id === '' && <Home enter={enter} />}
      {id === 'grid' && <NewGrid enter={enter} />}
      {inProject && view?.id !== id && <p className="opening soft">Opening…</p>}
      {inProject && view?.id === id && (
        <ProjectContext value={project}>
          <Workspace key={id} tab={tab} />
        </ProjectContext>
      )}
      {notice && (
        <div className="toast row" role="alert">
          <p className="grow">{notice}</p>
          <button type="button" onClick={() => setNotice(undefined)}>
            OK
          </button>
        </div>
      )}
    </div>
  );
}

createRoot(document.getElementById('root')!).render(<Studio />);
