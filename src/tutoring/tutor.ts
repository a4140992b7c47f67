import type { Random } from '../base/random.ts';
import type { Curriculum } from '../grammar/notation.ts';
import type { Action, State } from '../perception/state.ts';
import type { Example } from '../skills/learner.ts';

/** What the author says of a correct step. The student is told it whether it was shown the step or found it. */
export type StepNotes = Pick<Example, 'formula' | 'confirmed'>;

/** A correct step, as the tutor would show it. */
export interface Demonstration {
  readonly action: Action;
  readonly foci?: readonly string[];
  readonly skill?: string;
  readonly hints?: readonly string[];
  readonly notes?: StepNotes;
}

export type Feedback =
  | { readonly correct: true; readonly next: Step; readonly notes?: StepNotes }
  | { readonly correct: false; readonly message?: string };

/** A point in the solution of a problem. It never changes: a correct attempt returns the next one. */
export interface Step {
  readonly state: State;
  /** Every correct step from here, the one to demonstrate first. Empty when the problem is solved. */
  demonstrations(): readonly Demonstration[];
  attempt(action: Action): Feedback;
}

export interface Tutor {
  /** Throws an `InputError` for a problem that it cannot pose. */
  start(problem: string): Step;
}

/** A tutor with what it takes to run a course. */
export interface Domain extends Tutor {
  readonly name: string;
  /** The lessons on its notation that a student takes first, if any. */
  readonly curriculum?: Curriculum;
  /** `count` problems in teaching order. */
  generate(count: number, random: Random): string[];
  /** The problem's type, for blocked and interleaved sequences. */
  typeOf?(problem: string): string;
  /** For logs: the skill that acting on a field exercises at a step, where demonstrations name none. */
  skillOf?(problem: string, step: Step, selection: string): string;
}
