// The page's side of the student, which lives in a worker.
import { wrap } from 'comlink';
import { useEffect, useState } from 'react';
import type { Project } from '../teaching/project.ts';
import { messageOf, useProject } from './project.ts';
import type { Update } from './project-copy.ts';
import type { Api } from './worker.ts';

const name = new URLSearchParams(location.search).get('seed') ?? '';
// The build writes the worker beside the page, from the same chunks, so that no code is fetched twice.
export const worker = wrap<Api>(new Worker('worker.js', { type: 'module', name }));

const PARTS = ['settings', 'domain', 'notebook'] as const;
let sent: Project | undefined;

/** The worker, once it has been told how `project` differs from the one that it has. Drafts are not its concern. */
export function studentOn(id: string, project: Project): typeof worker {
  const changed = PARTS.filter((part) => project[part] !== sent?.[part]);
  if (changed.length === 0 && project.examples === sent?.examples) return worker;
  let kept = 0;
  while (kept < project.examples.length && project.examples[kept] === sent?.examples[kept]) kept++;
  const parts = Object.fromEntries(changed.map((part) => [part, project[part]]));
  worker.follow({ ...parts, id, kept, added: project.examples.slice(kept) } satisfies Update);
  sent = project;
  return worker;
}

export interface Answer<T> {
  /** The last answer stands until the next one comes. */
  readonly answer?: T;
  /** The version that it is about. */
  readonly about?: Project;
  readonly stale: boolean;
  readonly fault?: string;
}

/** Asks the student about the open project, again whenever that or `key` changes. */
export function useAnswer<T>(ask: (student: typeof worker) => Promise<T | undefined>, key?: unknown): Answer<T> {
  const { id, project } = useProject();
  const inputs = [project.settings, project.domain, project.notebook, project.examples, key];
  const [last, setLast] = useState<{ inputs: unknown[]; about: Project; answer?: T; fault?: string }>();
  useEffect(() => {
    let wanted = true;
    const get = async (): Promise<void> => {
      const answer = await ask(studentOn(id, project));
      // There is no answer when the worker was given other work meanwhile.
      if (wanted && answer === undefined) await get();
      else if (wanted) setLast({ inputs, about: project, answer });
    };
    get().catch((error) => wanted && setLast({ inputs, about: project, fault: messageOf(error) }));
    return () => {
      wanted = false;
    };
  }, inputs);
  return { ...last, stale: !last?.inputs.every((input, i) => input === inputs[i]) };
}
