import { InputError } from '../../base/errors.ts';
import { type Project, titleOf, withNotes } from '../teaching/project.ts';
import {
  deleteProject,
  ifRefused,
  listProjects,
  readProject,
  readSummary,
  type Summary,
  summaryOf,
  writeProject,
} from './database.ts';
import { type Description, edited, type History, historyOf } from './history.ts';

export interface OpenProject {
  readonly history: History;
  /** `refused`: the browser's storage is full or denied. `deleted`: another tab has deleted it. */
  readonly status: 'saved' | 'saving' | 'refused' | 'deleted';
  /** The stored revision that this tab last read or wrote. */
  readonly revision: number;
}

export interface Surroundings {
  /** Reads a project that was stored as the text of its file. */
  parse(text: string): Promise<Project>;
  /** Tells the other tabs that a project has changed in storage. They then call `refresh`. */
  announce(id: string): void;
  /** Two tabs changed a project at once, so this tab's version has become a copy. */
  onCopied(id: string, copy: string): void;
}

const OTHER_TAB: Description = { what: 'the changes made in another tab', run: 'other tab' };

/**
 * The projects that one tab has opened, each with its undo history, for as long as the tab lives.
 *
 * An edit applies at once to the version on show, and storage follows. Storage is read and written one job at a time,
 * and a write goes through only if no other tab has written since this one looked.
 */
export class OpenProjects {
  readonly #surroundings: Surroundings;
  readonly #open = new Map<string, OpenProject>();
  readonly #listeners = new Set<() => void>();
  #jobs: Promise<unknown> = Promise.resolve();

  constructor(surroundings: Surroundings) {
    this.#surroundings = surroundings;
  }

  get(id: string): OpenProject | undefined {
    return this.#open.get(id);
  }

  /** The listener is called after every change, here or in storage. */
  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** Whether closing the tab would lose work. */
  get unsaved(): boolean {
    return [...this.#open.values()].some(({ status }) => status === 'saving' || status === 'refused');
  }

  /** Every project, the latest first, with any that only this tab holds. */
  list(): Promise<(Summary & { readonly stored: boolean })[]> {
    return this.#inTurn(async () => {
      const stored = await listProjects().catch(ifRefused([]));
      const held = [...this.#open].filter(([, { status }]) => status === 'refused');
      return [
        ...held.map(([id, { revision, history }]) => ({ ...summaryOf(id, revision, history.project), stored: false })),
        ...stored
          .filter(({ id }) => this.get(id)?.status !== 'refused')
          .sort((a, b) => b.updated - a.updated)
          .map((summary) => ({ ...summary, stored: true })),
      ];
    });
  }

  create(project: Project): string {
    const id = newId();
    this.#store(id, { history: historyOf(project), revision: 0 });
    return id;
  }

  open(id: string): Promise<Project> {
    return this.#inTurn(async () => {
      await this.#takeUp(id);
      if (!this.get(id)) throw new InputError('that project is not in this browser. It may have been deleted');
      return this.get(id)!.history.project;
    });
  }

  /** Takes up what another tab has done. */
  refresh(id: string): Promise<void> {
    return this.#inTurn(async () => (this.get(id) ? this.#takeUp(id) : this.#notify()));
  }

  /** An edit that throws changes nothing. */
  edit(id: string, description: Description, edit: (project: Project) => Project): void {
    this.move(id, (history) => {
      const next = edit(history.project);
      return next === history.project ? history : edited(history, next, description);
    });
  }

  /** Goes to another version, such as by `undone` or `redone`. */
  move(id: string, change: (history: History) => History): void {
    const open = this.get(id);
    if (!open) throw new InputError('that project is no longer open');
    const history = change(open.history);
    if (history === open.history) return;
    if (open.status === 'deleted') this.#set(id, { ...open, history });
    else this.#store(id, { ...open, history });
  }

  async duplicate(id: string): Promise<string> {
    return this.create(copyOf(await this.open(id)));
  }

  /** Stores a project again that another tab has deleted. */
  restore(id: string): void {
    this.#store(id, { ...this.get(id)!, revision: 0 });
  }

  delete(id: string): Promise<void> {
    return this.#inTurn(async () => {
      await deleteProject(id).catch(ifRefused(undefined));
      this.#set(id, undefined);
      this.#surroundings.announce(id);
      // There may be room now.
      for (const [other, open] of this.#open) if (open.status === 'refused') this.#store(other, open);
    });
  }

  /** Resolves when storage has been dealt with. */
  async settled(): Promise<void> {
    for (let jobs: unknown; jobs !== this.#jobs; await jobs) jobs = this.#jobs;
  }

  #store(id: string, open: Omit<OpenProject, 'status'>): void {
    this.#set(id, { ...open, status: 'saving' });
    this.#inTurn(() => this.#write(id));
  }

  /** Writes the latest version, so that a burst of edits costs few writes. */
  async #write(id: string): Promise<void> {
    if (this.get(id)?.status !== 'saving') return;
    const { history, revision } = this.get(id)!;
    const outcome = await writeProject(id, revision, history.project).catch(ifRefused('refused' as const));
    const now = this.get(id)!;
    if (outcome === 'written') {
      this.#set(id, { ...now, revision: revision + 1, status: now.history === history ? 'saved' : 'saving' });
      this.#surroundings.announce(id);
    } else if (outcome === 'changed') {
      const copy = newId();
      const renamed = edited(now.history, copyOf(now.history.project), { what: 'naming the copy' });
      this.#store(copy, { history: renamed, revision: 0 });
      this.#surroundings.onCopied(id, copy);
      this.#set(id, undefined);
    } else this.#set(id, { ...now, status: outcome });
  }

  async #takeUp(id: string): Promise<void> {
    const known = this.get(id);
    // Work that is not stored yet is never replaced. Its write will find out about any other tab's.
    if (known?.status === 'saving' || known?.status === 'refused') return;
    if (known?.status === 'saved' && (await readSummary(id))?.revision === known.revision) return;
    const stored = await readProject(id);
    const project =
      typeof stored?.project === 'string' ? await this.#surroundings.parse(stored.project) : stored?.project;
    if (this.get(id) !== known) return;
    if (project) {
      const history = known ? edited(known.history, project, OTHER_TAB) : historyOf(project);
      this.#set(id, { history, revision: stored!.revision, status: 'saved' });
    } else if (known) this.#set(id, { ...known, status: 'deleted' });
  }

  #inTurn<T>(job: () => Promise<T>): Promise<T> {
    const result = this.#jobs.then(job);
    this.#jobs = result.catch(() => undefined);
    return result;
  }

  #set(id: string, open: OpenProject | undefined): void {
    if (open) this.#open.set(id, open);
    else this.#open.delete(id);
    this.#notify();
  }

  #notify(): void {
    for (const listener of this.#listeners) listener();
  }
}

function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(36);
}

function copyOf(project: Project): Project {
  return withNotes(project, { title: `${titleOf(project)} (copy)` });
}
