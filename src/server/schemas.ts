import { z } from 'zod';
import { LIMITS } from '../base/limits.ts';
import { curriculumSchema } from '../grammar/curriculum.ts';

/** Python clients send `null` for whatever they lack, so it counts as absent. */
function optional<T extends z.ZodType>(schema: T, description: string): z.ZodOptional<z.ZodNullable<T>> {
  return schema.nullish().describe(description);
}

/** The length is checked first, since zod would note a fault for each of millions of items. */
function list<T extends z.ZodType>(item: T): z.ZodType<z.infer<T>[]> {
  const most = LIMITS.fieldsPerState;
  return z.preprocess((value, context) => {
    if (Array.isArray(value) && value.length > most) context.addIssue(`the list is over the limit of ${most} items`);
    return value;
  }, z.array(item).max(most));
}

const text = z.string().max(LIMITS.fieldLength, `the text is over the limit of ${LIMITS.fieldLength} characters`);
const scalar = z.union([text, z.number(), z.boolean()], 'expected text or a number');
const id = z.union([text, z.number()], 'expected the id of a field');
const flag = z.union([z.boolean(), z.literal([0, 1]), z.stringbool()], 'expected true or false');
const pixels = z.union([z.number(), z.string().regex(/^-?\d{1,9}(\.\d+)?(px)?$/)], 'expected a number');

export const elementSchema = z.object(
  {
    id: optional(id, 'Used only in a state that is a list. Otherwise the key is the id.'),
    type: optional(text, '`TextField` (the default), `Button`, `Label`, or the tutor’s own name for one.'),
    value: optional(scalar, 'Empty by default.'),
    locked: optional(flag, 'A locked field takes no input. By default labels and filled fields are locked.'),
    contentEditable: optional(flag, 'What older clients send: the opposite of `locked`.'),
    x: optional(pixels, 'With `y`, `width` and `height`, gives rows, columns and neighbours.'),
    y: pixels.nullish(),
    width: pixels.nullish(),
    height: pixels.nullish(),
    options: optional(list(scalar), 'The choices of a drop-down list.'),
  },
  'expected an element, such as {"type": "TextField", "value": "3"}',
);

const state = z.custom<object>(
  (value) => typeof value === 'object' && value !== null,
  'expected a state: ids to elements',
);
const stateOrId = z.union([state, id], 'expected a state, or the id of one in "states"');

const agent = z.object({ agent_uid: z.string('expected the id that /create/ returned') });

const curriculum = z.unknown();
const agentArgs = z.object({
  learner: optional(z.string(), 'A preset’s name. Default `default`.'),
  seed: optional(z.int().min(0), 'Default: the server’s `--seed`.'),
  curriculum: optional(curriculum, 'A shipped curriculum’s name, or lessons.'),
});

const feedback = z.object({
  state,
  selection: id,
  action_type: text.min(1, 'the action type is empty'),
  input: scalar.nullish(),
  inputs: optional(z.object({ value: scalar.nullish() }), 'What older clients send for `input`.'),
  reward: z
    .number('expected 1 or -1')
    .refine((reward) => reward !== 0, 'expected 1 or -1')
    .describe('1 for a correct step, -1 for a wrong one.'),
  is_demo: optional(flag, 'By default, true for a correct step that the student would not have taken.'),
  is_start: optional(flag, 'Accepted, and not needed.'),
  arg_foci: optional(list(id), 'The ids of the fields that the step depends on.'),
  skill_label: optional(text, 'The tutor’s name for the skill.'),
  how_help: optional(text, 'The formula of a demonstration. One that the student cannot read is ignored.'),
});
export type WireFeedback = Omit<z.infer<typeof feedback>, 'state'>;

export const trainingItem = feedback.extend({ state: stateOrId });
const item = z.unknown();

/** Parts that are checked where they are read, each with the schema that describes it. */
export const CHECKED_LATER = new Map<unknown, z.ZodType>([
  // zod drops an id such as `__proto__`.
  [state, z.record(z.string(), elementSchema)],
  // A union would hide the place of a fault in the lessons.
  [curriculum, z.union([z.string(), curriculumSchema])],
  // Checking stops at the first faulty item.
  [item, trainingItem],
]);

export const requests = {
  create: z.object({ agent_args: agentArgs.nullish(), args: optional(agentArgs, 'Another name for `agent_args`.') }),
  agent,
  act: agent.extend({ state }),
  train: agent.extend(feedback.shape),
  trainAll: agent.extend({
    training_set: z.array(item),
    states: optional(
      z.custom<object>((value) => typeof value === 'object'),
      'Ids to states.',
    ),
  }),
  saved: z.looseObject({ format: z.literal('tutee-student'), version: z.int() }),
};

const action = z.object({
  selection: z.string(),
  action_type: z.string(),
  input: scalar.nullable(),
  skill_label: z.string(),
  args: z.array(z.string()).describe('The ids of the fields that it read.'),
  when_pred: z.number().describe('Its certainty, from 0 to 1.'),
});
export type WireAction = z.infer<typeof action>;

export const replies = {
  agent,
  action: action.nullable(),
  actions: z.array(action),
  done: z.literal(true),
  saved: requests.saved,
  errors: z.object({ errors: z.array(z.string()) }),
};
