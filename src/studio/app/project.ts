// The tab's projects, and the open one as the pages see it.
import { createContext, useContext } from 'react';
import type { Action } from '../../perception/state.ts';
import type { Subject } from '../../publishing/subject.ts';
import type { Description } from '../store/history.ts';
import type { Project } from '../teaching/project.ts';

export interface EditOptions extends Pick<Description, 'run'> {
  /** Takes the fault, which otherwise goes to the foot of the page. */
  readonly onFault?: (message: string) => void;
}

export interface Editor {
  readonly id: string;
  /** The version on show. */
  readonly project: Project;
  readonly subject: Subject;
  /** The very latest version, for work that has awaited something. */
  latest(): Project;
  /** Applies an edit, which `what` describes as in `showing 20 in cost`. False if it was refused. */
  edit(what: string, change: (project: Project) => Project, options?: EditOptions): boolean;
  /** One of the student's sentences, with the fields called by their names. */
  say(text: string): string;
  nameOf(field: string): string;
  /** Such as `20 in cost`. */
  stepOf(action: Action): string;
}

export const EditorContext = createContext<Editor | undefined>(undefined);

export function useProject(): Editor {
  return useContext(EditorContext)!;
}

/** A fault as a sentence. */
export function messageOf(error: unknown): string {
  const { name, message } = error as Error;
  const text = name === 'InputError' ? message : `Something went wrong, and nothing was changed: ${message}`;
  // A file's name keeps its letter case.
  return text.replace(/^\p{Ll}(?![^:]*\.\w+:)/u, (first) => first.toUpperCase()).replace(/[^.?]$/, '$&.');
}
