import type { Example } from '../../skills/learner.ts';
import type { Project } from '../teaching/project.ts';
import { Session } from '../teaching/session.ts';

/** The parts of a project that have changed. Of the examples, the first `kept` stay and `added` follow them. */
export interface Update extends Partial<Omit<Project, 'examples'>> {
  readonly kept: number;
  readonly added: readonly Example[];
}

/** Long work lets waiting messages in this often. */
const TURN_MS = 8;
/** Spare students are taught only after this much quiet. */
const IDLE_MS = 200;

/** The worker's copy of the open project. All long work on it goes in short turns, and ends when it changes. */
export class Follower {
  #session: Session | undefined;
  #version = 0;
  #turnBegan = 0;
  #idle: ReturnType<typeof setTimeout> | undefined;

  follow({ kept, added, ...changed }: Update): void {
    const before = this.#session?.project;
    const examples = [...(before?.examples.slice(0, kept) ?? []), ...added];
    const project = { ...before, drafts: {}, ...changed, examples } as Project;
    this.#session ??= new Session(project);
    this.#session.project = project;
    this.#version++;
  }

  /** Keeps a session's student, so that a project just read need not be learned again when the page opens it. */
  adopt(session: Session): Project {
    const { project } = session;
    session.project = this.#session?.project ?? project;
    this.#session = session;
    this.#version++;
    return project;
  }

  /** A session on any project, which reuses the student where it can. */
  sessionFor(project: Project): Session {
    return new Session(project, this.#session?.students);
  }

  /** The session, once its student has learned every example. */
  async caughtUp(): Promise<Session | undefined> {
    const version = this.#version;
    const session = this.#session!;
    const { students, project } = session;
    while (students.for(project, 1).examples.length < project.examples.length) {
      if (!(await this.#goesOn(version))) return undefined;
    }
    clearTimeout(this.#idle);
    this.#idle = setTimeout(async () => {
      while ((await this.#goesOn(version)) && students.prepare(project));
    }, IDLE_MS);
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

  async #goesOn(version: number): Promise<boolean> {
    if (performance.now() - this.#turnBegan >= TURN_MS) {
      await new Promise((resolve) => setTimeout(resolve));
      this.#turnBegan = performance.now();
    }
    return version === this.#version;
  }
}
