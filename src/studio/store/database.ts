// Projects in the browser's IndexedDB.
import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { InputError } from '../../base/errors.ts';
import { type Project, titleOf } from '../teaching/project.ts';

const VERSION = 2;

/** What the home page lists of a project. */
export interface Summary {
  readonly id: string;
  readonly title: string;
  readonly examples: number;
  readonly updated: number;
  /** Counts the saves, so that a tab can tell when another has been here. */
  readonly revision: number;
}

// The names of the stores are those of version 1, which let its projects be read where they lie.
const SUMMARIES = 'spines';
const PROJECTS = 'files';

interface Schema extends DBSchema {
  [SUMMARIES]: { key: string; value: Summary };
  /** Version 1 stored a project as the text of its file. Now only a project's student is text, under `studentKey`. */
  [PROJECTS]: { key: string; value: string | { version: number; project: Project } };
}

let connection: Promise<IDBPDatabase<Schema>> | undefined;

function database(): Promise<IDBPDatabase<Schema>> {
  connection ??= openDB<Schema>('tutee-studio', 1, {
    upgrade(created) {
      created.createObjectStore(SUMMARIES, { keyPath: 'id' });
      created.createObjectStore(PROJECTS);
    },
  });
  return connection;
}

export async function listProjects(): Promise<Summary[]> {
  return (await database()).getAll(SUMMARIES);
}

export async function readSummary(id: string): Promise<Summary | undefined> {
  return (await database()).get(SUMMARIES, id);
}

export async function readProject(id: string): Promise<{ revision: number; project: Project | string } | undefined> {
  const transaction = (await database()).transaction([SUMMARIES, PROJECTS]);
  const [summary, stored] = await Promise.all([
    transaction.objectStore(SUMMARIES).get(id),
    transaction.objectStore(PROJECTS).get(id),
  ]);
  if (!summary || stored === undefined) return undefined;
  if (typeof stored !== 'string' && stored.version > VERSION) {
    throw new InputError('this project was saved by a newer version of Tutee. Upgrade to open it');
  }
  return { revision: summary.revision, project: typeof stored === 'string' ? stored : stored.project };
}

/** Saves the revision after `revision`, which is 0 for a new project. It writes nothing over another tab's work. */
export async function writeProject(
  id: string,
  revision: number,
  project: Project,
): Promise<'written' | 'changed' | 'deleted'> {
  const transaction = (await database()).transaction([SUMMARIES, PROJECTS], 'readwrite');
  const summaries = transaction.objectStore(SUMMARIES);
  const stored = await summaries.get(id);
  if ((stored?.revision ?? 0) !== revision) return stored ? 'changed' : 'deleted';
  await Promise.all([
    summaries.put(summaryOf(id, revision + 1, project)),
    transaction.objectStore(PROJECTS).put({ version: VERSION, project }, id),
    transaction.done,
  ]);
  return 'written';
}

/** A project's saved student, which spares learning it again. It may be behind the project, or missing. */
export async function readStudent(id: string): Promise<string | undefined> {
  return (await database()).get(PROJECTS, studentKey(id)) as Promise<string | undefined>;
}

export async function writeStudent(id: string, text: string): Promise<void> {
  const transaction = (await database()).transaction([SUMMARIES, PROJECTS], 'readwrite');
  if (!(await transaction.objectStore(SUMMARIES).get(id))) return;
  await Promise.all([transaction.objectStore(PROJECTS).put(text, studentKey(id)), transaction.done]);
}

function studentKey(id: string): string {
  return `${id} student`;
}

/** Storage that is full or denied throws a `DOMException`. */
export function ifRefused<T>(result: T): (error: unknown) => T {
  return (error) => {
    if (error instanceof DOMException) return result;
    throw error;
  };
}

export function summaryOf(id: string, revision: number, project: Project): Summary {
  return { id, revision, title: titleOf(project), examples: project.examples.length, updated: Date.now() };
}

export async function deleteProject(id: string): Promise<void> {
  const transaction = (await database()).transaction([SUMMARIES, PROJECTS], 'readwrite');
  await Promise.all([
    transaction.objectStore(SUMMARIES).delete(id),
    transaction.objectStore(PROJECTS).delete(id),
    transaction.objectStore(PROJECTS).delete(studentKey(id)),
    transaction.done,
  ]);
}
