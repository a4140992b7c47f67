import { z } from 'zod';
import { at, InputError } from '../../base/errors.ts';
import { validate } from '../../base/validate.ts';
import { marksOf, textOf } from '../../grammar/marks.ts';
import type { Curriculum } from '../../grammar/notation.ts';
import type { SavedStudent } from '../../student/saved.ts';

const VERSION = 2;
/** The lesson that holds the strings in which a teacher has named parts. It comes after any others. */
export const NAMED_PARTS_LESSON = 'entry';

const namedPartSchema = z.object({ name: z.string(), text: z.string(), start: z.int().min(0), end: z.int().min(0) });

const notebookSchema = z.object({
  version: z.literal(VERSION),
  title: z.string().optional(),
  /** What the class is told above each problem. */
  instructions: z.string().optional(),
  /** The teacher's problem list. */
  problems: z.array(z.string()).default([]),
  /** The answers that the list gave for its problems, by problem and then by box. */
  answers: z.record(z.string(), z.record(z.string(), z.string())).optional(),
  /** Each problem that was posed, and the position of its first example. The last is on the sheet. */
  sittings: z.array(z.object({ problem: z.string(), from: z.int().min(0) })).default([]),
  /** The steps taken on the sheet. */
  steps: z.array(z.object({ selection: z.string(), actionType: z.string(), input: z.string() })).default([]),
  /** The parts of the notation that the teacher has named. */
  parts: z.array(namedPartSchema).default([]),
  /** The exported tutor accepts other spellings of a right answer. Unset, it does as the domain's tutor does. */
  spellings: z.boolean().optional(),
  /** The skills whose answers must be spelled exactly even so. */
  exact: z.array(z.string()).default([]),
  /** The exported tutor leaves out steps that the domain's own tutor marks wrong. */
  checked: z.boolean().default(true),
  /** A pupil must write every step, in its turn. */
  everyStep: z.boolean().optional(),
  /** A pupil does all the problems in order, and mastery does not choose them. */
  fixedList: z.boolean().optional(),
  /** The teacher's own feedback on a kind of common error, in one skill or all. Empty text removes it. */
  feedback: z.array(z.object({ kind: z.string(), skill: z.string().optional(), text: z.string() })).optional(),
  /** The teacher's own wording of hints. The levels are where, how and the answer. */
  hints: z.array(z.object({ skill: z.string(), level: z.int().min(0).max(2), text: z.string() })).default([]),
});

/** What the studio keeps beside a student, as the `project` of its saved file. */
export type Notebook = Readonly<z.infer<typeof notebookSchema>>;

export type NamedPart = Readonly<z.infer<typeof namedPartSchema>>;

export function notebookOf({ project = {}, curriculum }: Pick<SavedStudent, 'project' | 'curriculum'>): Notebook {
  const { version = 1 } = project;
  if (typeof version === 'number' && version > VERSION) {
    throw new InputError('this project was saved by a newer version of Tutee. Upgrade to open it');
  }
  const current = version === 1 ? { ...project, version: VERSION, parts: partsIn(curriculum) } : project;
  return at('project', () => validate(notebookSchema, current));
}

/** Version 1 kept named parts in the curriculum alone, where a part is its text and has no place. */
function partsIn(curriculum: Curriculum): NamedPart[] {
  const examples = curriculum.find(({ name }) => name === NAMED_PARTS_LESSON)?.examples ?? [];
  return examples.flatMap((example) =>
    marksOf(example).map(([name, part]) => {
      const text = textOf(example);
      return { name, text, start: text.indexOf(part), end: text.indexOf(part) + part.length };
    }),
  );
}
