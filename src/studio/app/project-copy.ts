import { loadStudent } from '../../catalog/load.ts';
import type { Example } from '../../skills/learner.ts';
import { saveStudent } from '../../student/saved.ts';
import { ifRefused, readStudent, writeStudent } from '../store/database.ts';
import type { Project } from '../teaching/project.ts';
import { Session } from '../teaching/session.ts';
import { Students } from '../teaching/students.ts';

/** The parts of a project that have changed. Of the examples, the first `kept` stay and `added` follow them. */
export interface Update extends Partial<Omit<Project, 'examples'>> {
  readonly id: string;
  readonly kept: number;
  readonly added: readonly Example[];
}

/** Long work lets waiting messages in this often. */
const TURN_MS = 8;
/** How much quiet there must be before spare students are taught, and then before the student is stored. */
const IDLE_MS = { spares: 100, storing: 1000 };

/** The worker's copy of the open project. All long work on it goes in short turns, and ends when it changes. */
export class ProjectCopy {
  readonly students = new Students();
  #id = '';
  #session: Session | undefined;
  #recalling: Promise<void> | undefined;
  #version = 0;
  #turnBegan = 0;
  #idle: ReturnType<typeof setTimeout> | undefined;

  follow({ id, kept, added, ...changed }: Update): void {
    const before = this.#session?.project;
    const examples = [...(before?.examples.slice(0, kept) ?? []), ...added];
    this.#session = new Session({ ...before, drafts: {}, ...changed, examples } as Project, this.students);
    this.#version++;
    if (id !== this.#id) this.#recalling = this.#recall(id);
    this.#id = id;
  }

  /** Keeps a session's student, so that a project just read need not be learned again when the page opens it. */
  adopt({ project, student }: Session): Project {
    this.students.offer(student);
    return project;
  }

  /** The session, once its student has learned every example. */
  async caughtUp(): Promise<Session | undefined> {
    const version = this.#version;
    const session = this.#session!;
    const { students, project } = session;
    await this.#recalling;
    if (version !== this.#version) return undefined;
    while (students.for(project, 1).examples.length < project.examples.length) {
      if (!(await this.#goesOn(version))) return undefined;
    }
    clearTimeout(this.#idle);
    this.#idle = setTimeout(async () => {
      this.#idle = setTimeout(() => version === this.#version && this.#store(session), IDLE_MS.storing);
      while ((await this.#goesOn(version)) && students.prepare(project));
    }, IDLE_MS.spares);
    return session;
  }

  async each<T, R>(items: readonly T[], work: (item: T) => R): Promise<R[] | undefined> {
    const version = this.#version;
    const results: R[] = [];
    for (const item of items) {
      if (!(await this.#goesOn(version))) return undefined;
      results.push(work(item));
    }
    return results;
  }

  #store({ student }: Session): Promise<void> {
    return writeStudent(this.#id, saveStudent(student)).catch(ifRefused(undefined));
  }

  async #recall(id: string): Promise<void> {
    try {
      const text = await readStudent(id);
      if (text && id === this.#id) this.students.offer(loadStudent(text));
    } catch {
      // The examples are the project, and the student is learned from them instead.
    }
  }

  async #goesOn(version: number): Promise<boolean> {
    if (performance.now() - this.#turnBegan >= TURN_MS) {
      await new Promise((resolve) => setTimeout(resolve));
      this.#turnBegan = performance.now();
    }
    return version === this.#version;
  }
}
