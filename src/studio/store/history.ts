import type { Project } from '../teaching/project.ts';

/** How an edit is told to the teacher when it is undone. */
export interface Description {
  /** To follow "Undid", such as `showing 20 in cost`. */
  readonly what: string;
  /** The page on which it can be seen. */
  readonly page?: string;
  /** Edits in a row with the same `run`, such as the keys typed in one box, are undone as one. */
  readonly run?: string;
}

interface Entry {
  readonly project: Project;
  readonly description: Description;
}

/** The present version of a project, with those that undo and redo lead to. */
export interface History {
  readonly project: Project;
  readonly past: readonly Entry[];
  readonly future: readonly Entry[];
}

export function historyOf(project: Project): History {
  return { project, past: [], future: [] };
}

export function edited({ project, past, future }: History, next: Project, description: Description): History {
  const continues = description.run !== undefined && description.run === past.at(-1)?.description.run;
  return {
    project: next,
    past: continues && future.length === 0 ? past : [...past, { project, description }],
    future: [],
  };
}

export function undone(history: History): History {
  const { project, past, future } = history;
  const last = past.at(-1);
  return last ? { project: last.project, past: past.slice(0, -1), future: [...future, { ...last, project }] } : history;
}

export function redone(history: History): History {
  const { project, past, future } = history;
  const next = future.at(-1);
  return next ? { project: next.project, past: [...past, { ...next, project }], future: future.slice(0, -1) } : history;
}
