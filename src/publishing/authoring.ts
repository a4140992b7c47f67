import type { Student } from '../student/student.ts';
import type { ErrorWording } from './exported-tutor.ts';
import type { Subject } from './subject.ts';

/** The author's choices for the tutor. The studio's notebook holds them. */
export interface Choices {
  readonly instructions?: string;
  readonly problems: readonly string[];
  /** Each problem that was posed, and the position of its first example. */
  readonly sittings: readonly { readonly problem: string; readonly from: number }[];
  readonly spellings?: boolean;
  readonly exact: readonly string[];
  readonly checked: boolean;
  readonly everyStep?: boolean;
  readonly fixedList?: boolean;
  readonly feedback?: readonly ErrorWording[];
  readonly hints: readonly { readonly skill: string; readonly level: number; readonly text: string }[];
}

/** All that a tutor is made from. The studio's session is one. */
export interface Authoring {
  readonly student: Student;
  readonly subject: Subject;
  readonly notebook: Choices;
  readonly title: string;
}
