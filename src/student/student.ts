import { at, InputError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import type { Curriculum, Notation } from '../grammar/notation.ts';
import { type Action, type State, sameAction } from '../perception/state.ts';
import type {
  Anomaly,
  Example,
  Explanation,
  Facts,
  Learner,
  Preset,
  Proposal,
  RuleDescription,
} from '../skills/learner.ts';
import type { Operator } from '../skills/operator.ts';

/** Any JSON that says what a student was taught on, so that a saved student can be given new problems. */
export interface DomainRecord {
  readonly name: string;
  readonly [detail: string]: unknown;
}

export interface StudentSettings {
  readonly preset: Preset;
  readonly seed: number;
  readonly curriculum: Curriculum;
  /** The user's own operators, added to the preset's. */
  readonly operators: readonly Operator[];
  /** Names of the preset's operators that this student lacks. */
  readonly withoutOperators: readonly string[];
  readonly facts?: readonly Facts[];
  readonly domain?: DomainRecord;
}

/** A student's examples, and what its learner saved after them. */
export interface Past {
  readonly examples: readonly Example[];
  readonly learned?: unknown;
}

/** The part of a student that the tutoring loop and the measures use. */
export type Pupil = Pick<Student, 'propose' | 'learn'>;

/** A simulated student. It is a function of its settings and of the examples that it has learned from. */
export class Student {
  readonly settings: StudentSettings;
  readonly #learner: Learner;
  readonly #examples: Example[] = [];
  /** For each state, the positions of the examples about it. */
  readonly #seen = new Map<string, number[]>();
  readonly #contradictions: Anomaly[] = [];
  #last: { state: State; key: string } | undefined;

  /** With a `past`, it has learned from those examples already. It learns from them again only if its preset must. */
  constructor(settings: StudentSettings, past: Past = { examples: [] }) {
    const { preset, seed, curriculum, operators, withoutOperators, facts } = settings;
    const names = [
      ...preset.operators.map(({ name }) => name),
      ...(preset.builtInOperators ?? []),
      ...(preset.abilities ?? []),
    ];
    const unknown = withoutOperators.find((name) => !names.includes(name));
    if (unknown !== undefined) {
      throw new InputError(`the ${preset.name} student has no operator "${unknown}". It has: ${names.join(', ')}`);
    }
    this.settings = settings;
    const kept = preset.operators.filter(({ name }) => !withoutOperators.includes(name));
    const prior = { seed, curriculum, operators: [...kept, ...operators], facts, without: withoutOperators };
    const { examples, learned } = past;
    const restored =
      learned === undefined ? undefined : at('learned', () => preset.restoreLearner?.(prior, learned, examples));
    this.#learner = restored ?? preset.createLearner(prior);
    for (const [i, example] of examples.entries()) {
      at(`examples[${i}]`, () => (restored ? this.#record(example) : this.learn(example)));
    }
  }

  get examples(): readonly Example[] {
    return this.#examples;
  }

  /** The steps that it believes correct, best first. None means that it asks for a demonstration. */
  propose(state: State): Proposal[] {
    return this.candidates(state).filter(({ certainty }) => certainty >= this.settings.preset.threshold);
  }

  /** Every step that it can think of, however doubtful, best first. A rejected step is never among them. */
  candidates(state: State): Proposal[] {
    const earlier = this.#seen.get(this.#keyOf(state));
    const candidates = this.#learner.candidates(state);
    return earlier
      ? candidates.filter(({ action }) => this.#lastVerdict(earlier, action)?.correct !== false)
      : candidates;
  }

  learn(example: Example): void {
    this.#record(example, () => this.#learner.learn(example));
  }

  /** Its rules and notation as JSON, if its learner can save them. */
  learned(): unknown {
    return this.#learner.save?.();
  }

  /** Checks an example, and keeps it once `learn` has run. */
  #record(example: Example, learn?: () => void): void {
    const { state, action } = example;
    const key = this.#keyOf(state);
    if (!state.some(({ id }) => id === action.selection)) {
      throw new InputError(`the step acts on "${action.selection}", which is not a field of the state`);
    }
    checkLength(action.input, 'the input');
    const earlier = this.#seen.get(key) ?? [];
    const position = this.#examples.length;
    if (this.#lastVerdict(earlier, action)?.correct === !example.correct) {
      const [was, is] = example.correct ? ['wrong', 'right'] : ['right', 'wrong'];
      const message = `"${action.input}" in ${action.selection} was ${was} in this state before, and is now ${is}`;
      this.#contradictions.push({ example: position, kind: 'contradiction', message });
    }
    learn?.();
    this.#examples.push(example);
    earlier.push(position);
    this.#seen.set(key, earlier);
  }

  /** A new student with the same settings, changed as given, that has learned from `examples` instead. */
  retaught(examples: readonly Example[], changes: Partial<StudentSettings> = {}): Student {
    const student = new Student({ ...this.settings, ...changes });
    for (const example of examples) student.learn(example);
    return student;
  }

  rules(): RuleDescription[] {
    return this.#learner.rules();
  }

  /** The ways to explain the example at a position, the one in use first. */
  explanations(example: number): Explanation[] {
    return this.#examples[example]?.correct ? this.#learner.explanations(example) : [];
  }

  whyNot(state: State, action: Action): string[] {
    const verdict = this.#lastVerdict(this.#seen.get(this.#keyOf(state)) ?? [], action);
    return verdict?.correct === false
      ? ['It was marked wrong in this very state.']
      : this.#learner.whyNot(state, action);
  }

  /** The examples that break a rule, that contradict an earlier one, or that it cannot explain. */
  anomalies(): Anomaly[] {
    const misfits = this.#misfits();
    const broken = (this.#learner.exceptions?.() ?? []).filter(
      (each) => !misfits.some(({ example }) => example === each.example),
    );
    const exceptions = broken.map(({ example, expected }): Anomaly => {
      const { input, selection } = this.#examples[example]!.action;
      const message = `"${input}" is written in ${selection}, but the rule gives "${expected}"`;
      return { example, kind: 'exception', message, expected };
    });
    // A slip makes the right attempt at its step count as wrong, which is no second fault.
    const stepOf = ({ example }: Anomaly): string => {
      const { state, action } = this.#examples[example]!;
      return `${action.selection}\0${this.#keyOf(state)}`;
    };
    const slipped = new Set([...misfits, ...exceptions].map(stepOf));
    const unexplained = this.#learner.unexplained().map((example): Anomaly => {
      const { input, selection } = this.#examples[example]!.action;
      return { example, kind: 'unexplained', message: `nothing in the state explains "${input}" in ${selection}` };
    });
    const others = [...this.#contradictions, ...unexplained].filter((each) => !slipped.has(stepOf(each)));
    return [...misfits, ...exceptions, ...others].sort((a, b) => a.example - b.example);
  }

  /** The unconfirmed examples whose own formula gives another input. */
  #misfits(): Anomaly[] {
    return this.#examples.flatMap(({ action, formula, confirmed }, example): Anomaly[] => {
      const expected = formula && !confirmed ? this.#learner.misfit?.(example) : undefined;
      if (expected === undefined) return [];
      const message = `"${action.input}" is written in ${action.selection}, but the formula gives "${expected}"`;
      return [{ example, kind: 'exception', message, expected, misfit: true }];
    });
  }

  notation(): Notation {
    return this.#learner.notation();
  }

  #lastVerdict(positions: readonly number[], action: Action): Example | undefined {
    const position = positions.findLast((each) => sameAction(this.#examples[each]!.action, action));
    return position === undefined ? undefined : this.#examples[position];
  }

  #keyOf(state: State): string {
    if (this.#last?.state === state) return this.#last.key;
    if (state.length > LIMITS.fieldsPerState) {
      throw new InputError(`the state has ${state.length} fields; the limit is ${LIMITS.fieldsPerState}`);
    }
    const filled: string[] = [];
    for (const { id, value } of state) {
      if (value.length > LIMITS.fieldLength) checkLength(value, `field "${id}"`);
      if (value !== '') filled.push(id, value);
    }
    this.#last = { state, key: filled.join('\0') };
    return this.#last.key;
  }
}

function checkLength(text: string, what: string): void {
  if (text.length > LIMITS.fieldLength) {
    throw new InputError(`${what} has ${text.length} characters; the limit is ${LIMITS.fieldLength}`);
  }
}
