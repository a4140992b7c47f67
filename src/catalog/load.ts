import { InputError } from '../base/errors.ts';
import type { Preset } from '../skills/learner.ts';
import type { Operator } from '../skills/operator.ts';
import { parseSavedStudent, type SavedStudent } from '../student/saved.ts';
import { Student } from '../student/student.ts';
import { settingsFor } from './students.ts';

/** The code that a saved student names but cannot hold. */
export interface LoadOptions {
  /** Your own operators, if it was taught with any. */
  readonly operators?: readonly Operator[];
  /** Your own preset, if it was made from one. */
  readonly preset?: Preset;
}

/** A saved student, which behaves and goes on learning as the original would. */
export function loadStudent(text: string, options: LoadOptions = {}): Student {
  return replayStudent(parseSavedStudent(text), options);
}

/** The second half of `loadStudent`, for callers that also want the file's `project`. */
export function replayStudent(saved: SavedStudent, options: LoadOptions = {}): Student {
  const operators = saved.operators.map((name) => {
    const operator = options.operators?.find((each) => each.name === name);
    if (operator) return operator;
    throw new InputError(`the student has the custom operator "${name}". Pass it to loadStudent in "operators"`);
  });
  const settings = settingsFor({ ...saved, operators, preset: options.preset ?? saved.preset });
  // Another kind of student cannot read this one's rules.
  const learned = settings.preset.name === saved.preset ? saved.learned : undefined;
  return new Student(settings, { examples: saved.examples, learned });
}
