import { download, fileStem } from '../../publishing/player/download.ts';
import { OpenProjects } from '../store/open-projects.ts';
import { type Project, titleOf } from '../teaching/project.ts';
import { tell } from './notices.tsx';
import { worker } from './student.ts';

const tabs = new BroadcastChannel('tutee-studio');

export const projects = new OpenProjects({
  parse: (text) => worker.parse(text),
  announce: (id) => tabs.postMessage(id),
  onCopied(id, copy) {
    location.replace(location.hash.replace(id, copy) || '#/');
    tell('Another tab changed this project at the same time, so your work here goes on in a copy. Both are kept.');
  },
});

tabs.addEventListener('message', ({ data }) => projects.refresh(data));
addEventListener('beforeunload', (event) => projects.unsaved && event.preventDefault());

export async function downloadProject(project: Project): Promise<void> {
  download(`${fileStem(titleOf(project))}.json`, await worker.fileOf(project));
}
