import { z } from 'zod';
import { distinct } from '../base/counting.ts';
import { at, InputError } from '../base/errors.ts';
import { validate } from '../base/validate.ts';
import { DONE, type State, sameAction } from '../perception/state.ts';
import type { Example, Proposal } from '../skills/learner.ts';
import { type Project, saveStudent } from '../student/saved.ts';
import type { Student } from '../student/student.ts';
import type { WireAction, WireFeedback } from './schemas.ts';
import { readState } from './states.ts';

/** A student's inputs are text, but tutors compare JSON. This is the type that each action type was taught with. */
const inputTypesSchema = z.array(z.tuple([z.string(), z.enum(['string', 'number', 'boolean', 'null'])]));
type InputType = z.infer<typeof inputTypesSchema>[number][1];

export interface PendingExample extends Pick<Example, 'state' | 'action' | 'correct'> {
  learn(): void;
}

/** A student as the wire sees it. */
export class Agent {
  readonly #student: Student;
  readonly #project: Project | undefined;
  readonly #inputTypes: Map<string, InputType>;
  #state: State;

  /** `project` is what a saved file keeps beside the student. */
  constructor(student: Student, project?: Project) {
    this.#student = student;
    this.#project = project;
    this.#inputTypes = new Map(at('project.inputTypes', () => validate(inputTypesSchema, project?.inputTypes ?? [])));
    this.#state = student.examples.at(-1)?.state ?? [];
  }

  /** The actions that it believes correct, best first. */
  act(wire: object): WireAction[] {
    return this.#student.propose(this.#read(wire)).map((proposal) => this.#wireAction(proposal));
  }

  /** Checks one piece of feedback, and learns nothing yet. */
  prepare(wire: object, feedback: WireFeedback): PendingExample {
    const state = this.#read(wire);
    const input = feedback.input ?? feedback.inputs?.value ?? null;
    const action = {
      selection: String(feedback.selection),
      actionType: feedback.action_type,
      input: String(input ?? ''),
    };
    const foci = feedback.arg_foci?.map(String);
    const fields = new Map(state.map((field) => [field.id, field]));
    const stranger = [action.selection, ...(foci ?? [])].find((id) => !fields.has(id));
    if (stranger !== undefined) {
      const key = stranger === action.selection ? 'selection' : 'arg_foci';
      throw new InputError(`${key}: "${stranger}" is not a field of the state`);
    }
    if (feedback.input === undefined && input === null && fields.get(action.selection)!.type !== 'Button') {
      throw new InputError('input: expected text or a number');
    }
    const correct = feedback.reward > 0;
    const learn = (): void => {
      const isOwn = (): boolean => this.#student.propose(state).some((each) => sameAction(each.action, action));
      const example: Example = {
        state,
        action,
        correct,
        demonstrated: correct && Boolean(feedback.is_demo ?? !isOwn()),
        ...(foci && { foci }),
        ...(feedback.skill_label && { skill: feedback.skill_label }),
        ...(correct && feedback.how_help && { formula: feedback.how_help }),
      };
      this.#student.learn(example);
      if (example.demonstrated || (correct && !this.#inputTypes.has(action.actionType))) {
        this.#inputTypes.set(action.actionType, input === null ? 'null' : (typeof input as InputType));
      }
    };
    return { state, action, correct, learn };
  }

  save(): string {
    const inputTypes = [...this.#inputTypes];
    return saveStudent(this.#student, inputTypes.length > 0 ? { ...this.#project, inputTypes } : this.#project);
  }

  #read(wire: object): State {
    this.#state = at('state', () => readState(wire, this.#state));
    return this.#state;
  }

  #wireAction({ action, skill, parts, certainty }: Proposal): WireAction {
    const { selection, actionType, input } = action;
    const type = this.#inputTypes.get(actionType) ?? (actionType === DONE.actionType ? 'number' : 'string');
    return {
      selection,
      action_type: actionType,
      input: asType(input, type),
      skill_label: skill,
      args: distinct(parts.map(({ field }) => field)),
      when_pred: certainty,
    };
  }
}

/**
 * A trainer that checks foci marks a right step wrong if they differ from its own, and demonstrates the same step in the
 * same set. The verdict is then on the foci, which the demonstration corrects, and not on the step.
 */
export function withoutOverruled(pending: readonly PendingExample[]): PendingExample[] {
  const keyOf = ({ state, action }: PendingExample): string =>
    JSON.stringify([action.selection, action.input, state.map(({ id, value }) => [id, value])]);
  const right = new Set(pending.filter(({ correct }) => correct).map(keyOf));
  return pending.filter((each) => each.correct || !right.has(keyOf(each)));
}

/** The input as a value of the type, if that is written the same. */
function asType(input: string, type: InputType): WireAction['input'] {
  if (type === 'null' && input === '') return null;
  if (type === 'boolean' && (input === 'true' || input === 'false')) return input === 'true';
  const number = Number(input);
  return type === 'number' && Number.isFinite(number) && String(number) === input ? number : input;
}
