import type { Curriculum, Notation } from '../grammar/notation.ts';
import type { Action, Part, State } from '../perception/state.ts';
import type { Operator } from './operator.ts';

/** A demonstration, or feedback on an attempt. */
export interface Example {
  readonly state: State;
  readonly action: Action;
  readonly correct: boolean;
  /** The teacher showed the step; the student did not attempt it. */
  readonly demonstrated?: boolean;
  /** The focus of attention: ids of the fields that the step depends on. */
  readonly foci?: readonly string[];
  /** The parts inside fields that the step is made from, where the teacher pointed them out. */
  readonly parts?: readonly Part[];
  /** The teacher's name for the skill. */
  readonly skill?: string;
  /** The id of the explanation that the teacher chose. */
  readonly explanation?: string;
  /** How the input is worked out, in the text form of programs. One that cannot be read, or gives another input, is ignored. */
  readonly formula?: string;
  /** The teacher has looked again, and the step is right even if it breaks a rule. */
  readonly confirmed?: boolean;
}

/** A table for rules to look things up in. Each row has a cell for each column. */
export interface Facts {
  readonly name: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

/** An input that a rule would give if one thing in it were done wrongly. */
export interface Mistake {
  readonly input: string;
  /** What was done, to follow "It looks as if you", such as `added 3 and 5 instead of multiplying them`. */
  readonly cause: string;
}

export interface Proposal {
  readonly action: Action;
  /** The chance that the step is right, from 0 to 1. */
  readonly certainty: number;
  /** The id of the rule that fired. */
  readonly rule: string;
  /** The teacher's name for the skill, or a readable one made from the rule. */
  readonly skill: string;
  /** What the rule read, in the order in which it uses it. */
  readonly parts: readonly Part[];
  /** Why, in a sentence. */
  reason(): string;
  /** What the rule does, as its description has it. Quicker than describing every rule. */
  how?(): string;
  /** Why the step should be checked by a person, if it should. */
  readonly doubt?: string;
  /** How to take the step, in sentences for a pupil that do not give the answer. None if it cannot be put simply. */
  hint?(): string | undefined;
  /** Likely wrong inputs for this step, likeliest first. */
  mistakes?(): Mistake[];
}

/** One way to get a demonstrated input from the state. */
export interface Explanation {
  readonly id: string;
  readonly text: string;
  readonly parts: readonly Part[];
}

/** A production rule in readable form (2012 paper, Figure 2). */
export interface RuleDescription {
  readonly id: string;
  readonly skill: string;
  readonly where: readonly string[];
  readonly when: readonly string[];
  readonly how: string;
  /** The how-part in the text form of programs, where the learner has one. */
  readonly formula?: string;
  /** Positions in the student's examples. */
  readonly examples: readonly number[];
  readonly counterexamples: readonly number[];
  /** Conditions that have held so far, but that no example has shown to matter or not. */
  readonly untested: readonly string[];
}

/** An example that is kept, but that the rules do not account for. */
export interface Anomaly {
  readonly example: number;
  /** An `exception` breaks a rule that is otherwise simple, and may be a slip. */
  readonly kind: 'unexplained' | 'contradiction' | 'exception';
  readonly message: string;
  /** For an exception: what the rule gives. */
  readonly expected?: string;
  /** For an exception: it breaks the author's formula, and not a learned rule. */
  readonly misfit?: boolean;
}

/**
 * A way to learn rules. Only `learn` may change what the other methods return, so that a student is a function
 * of its settings and its examples, and can be saved as those.
 */
export interface Learner {
  /** Examples arrive in order; their positions count from 0. */
  learn(example: Example): void;
  /** Every step that some rule suggests, however doubtful, best first and each action once. */
  candidates(state: State): Proposal[];
  rules(): RuleDescription[];
  /** The ways to explain a correct example, the one in use first. */
  explanations(example: number): Explanation[];
  /** Why `action` is not proposed in `state`, a sentence for each cause. */
  whyNot(state: State, action: Action): string[];
  /** Positions of the correct examples that no operators explain. */
  unexplained(): number[];
  /** The correct examples that break a rule which is otherwise simple, each with what that rule gives. */
  exceptions?(): { readonly example: number; readonly expected: string }[];
  /** What the formula of the example at a position gives, if that is not its input. */
  misfit?(example: number): string | undefined;
  /** The notation as it is now known. */
  notation(): Notation;
  /** Its rules and notation as JSON, for `Preset.restoreLearner`. */
  save?(): unknown;
}

/** What a student knows before its first problem. */
export interface PriorKnowledge {
  readonly seed: number;
  /** Empty when the student must learn the notation from the problems. */
  readonly curriculum: Curriculum;
  readonly operators: readonly Operator[];
  readonly facts?: readonly Facts[];
  /** The names of the operators and abilities that it lacks. */
  readonly without?: readonly string[];
}

/** A kind of student: its operators and its way of learning. */
export interface Preset {
  readonly name: string;
  readonly operators: readonly Operator[];
  /** The names of operators that are built into its learner, and of whatever else a student can be made without. */
  readonly builtInOperators?: readonly string[];
  readonly abilities?: readonly string[];
  /** Below this certainty the student asks instead of trying. */
  readonly threshold: number;
  createLearner(prior: PriorKnowledge): Learner;
  /** A learner that has learned from `examples`, made from what it saved and without learning from them again. */
  restoreLearner?(prior: PriorKnowledge, saved: unknown, examples: readonly Example[]): Learner;
  /** Throws an `InputError` that says what is wrong, unless its learner can read the formula. `fields` are the ids that there are. */
  checkFormula?(formula: string, fields: readonly string[], operators: readonly Operator[]): void;
}
