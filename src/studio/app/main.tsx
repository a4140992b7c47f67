import './no-eval.ts';
import '../../publishing/player/theme.css';
import './studio.css';
import { type ReactNode, useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import { isTyping } from './controls.tsx';
import { Home } from './home.tsx';
import { Notice } from './notices.tsx';
import { projects } from './projects.ts';
import { Workspace } from './workspace.tsx';

function onHashChange(notify: () => void): () => void {
  addEventListener('hashchange', notify);
  return () => removeEventListener('hashchange', notify);
}

/** The address is `#/`, or `#/PROJECT/PAGE`. */
function Studio(): ReactNode {
  const [, id = '', page = 'teach'] = useSyncExternalStore(onHashChange, () => location.hash).split('/');
  const open = useSyncExternalStore(projects.subscribe, () => projects.get(id));
  return (
    <div className="studio" data-busy={open?.status === 'saving'}>
      {id === '' ? <Home /> : <Workspace key={id} id={id} open={open} page={page} />}
      <Notice />
    </div>
  );
}

/**
 * One gesture is one action. The first half of a double click changes what lies under the second, and so does each
 * repeat of a held key. A control that is safe to repeat says so with `data-repeats`.
 */
function dropRepeats(event: MouseEvent | KeyboardEvent): void {
  const target = event.target as Element;
  const repeated =
    event instanceof KeyboardEvent
      ? event.repeat &&
        (isTyping(event) ? event.key === 'Enter' && !target.matches('textarea') : /^(.|Enter)$/.test(event.key))
      : event.detail > 1 && target.closest('button, a');
  const scrolls = event instanceof KeyboardEvent && event.key === ' ' && !target.closest('button');
  if (!repeated || scrolls || target.closest('[data-repeats]')) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener('click', dropRepeats, true);
addEventListener('keydown', dropRepeats, true);
createRoot(document.getElementById('root')!).render(<Studio />);
