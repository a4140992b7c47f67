// The experiment file. docs/reference/experiment.schema.json is made from this schema.
import { z } from 'zod';
import { InputError } from '../../base/errors.ts';
import { validate, yamlText } from '../../base/validate.ts';
import { LONGEST } from '../../formats/datashop/write.ts';
import { yamlBoolean, yamlNumber } from '../../formats/yaml.ts';
import { MOST } from './limits.ts';

const FORMAT = 1;

const whole = (least: number, most: number): z.ZodType<number> => yamlNumber(z.int().min(least).max(most));
const upTo = (most: number): z.ZodType<number> => yamlNumber(z.number().min(0).max(most));

function oneOf<const T extends readonly string[]>(...choices: T): z.ZodType<T[number]> {
  return z.preprocess((value) => (typeof value === 'string' ? value.toLowerCase() : value), z.enum(choices));
}

/** A key with nothing after it, as when its lines are commented out, counts as absent. */
function withoutBlanks(value: unknown): unknown {
  if (typeof value !== 'object' || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value ?? {}).filter(([, each]) => each !== null));
}

const listed = z.union([z.array(yamlText).min(1).max(MOST.problems), z.string()]);
const problems = z
  .union(
    [whole(0, MOST.problems), listed, z.record(z.string(), listed)],
    `expected how many problems (up to ${MOST.problems}), a list of them, a file's name, or a list or file for each type`,
  )
  .meta({ id: 'problems', description: 'A count to generate, a list, a file, or a list or file for each type.' });

const variation = z.strictObject({
  earlierPractice: upTo(MOST.earlierPractice).optional().describe('The mean number of problems solved beforehand.'),
  missedLessons: upTo(1).optional().describe('The chance of leaving the grammar curriculum before each lesson.'),
  missingOperators: upTo(1).optional().describe("The chance of lacking each of the preset's operators."),
  slips: upTo(MOST.lapses).optional().describe('The mean chance of mistyping an input.'),
  forgetting: upTo(MOST.lapses).optional().describe('The mean chance, per problem, of losing a rule used once.'),
});

const observed = z.strictObject({
  by: oneOf('opportunity', 'problem'),
  error: z
    .record(
      z.string().regex(/^[1-9]\d{0,4}$/),
      upTo(1),
      'expected error rates by position, such as { 1: 0.34, 2: 0.21 }',
    )
    .refine((points) => Object.keys(points).length > 0, 'there are no points'),
});

const mastery = z.strictObject({
  streak: whole(1, 100)
    .optional()
    .describe('Right first attempts in a row that master a skill, in place of knowledge tracing.'),
  mostProblems: whole(1, MOST.problems).optional(),
});

const condition = z.strictObject({
  problems: problems.optional(),
  order: oneOf('fixed', 'blocked', 'shuffled').default('fixed'),
  blocks: z.array(yamlText).optional().describe('The problem types in order, for a blocked condition.'),
  mastery: z
    .union([mastery, yamlBoolean], 'expected true, or streak and mostProblems')
    .optional()
    .describe('Set problems until each skill is mastered.'),
  feedback: oneOf('full', 'examples', 'none').default('full'),
  observed: observed.optional().describe("People's first-attempt error rates, to compare with or to fit to."),
});

export const experimentSchema = z
  .strictObject({
    $schema: z.string().optional(),
    version: whole(FORMAT, FORMAT).optional(),
    name: yamlText.default('Simulated classroom'),
    tutor: z.string('name a built-in domain, a worksheet, a folder of graphs or a module'),
    preset: z.string().default('default'),
    curriculum: z.string().optional().describe("A shipped curriculum or a file. By default, the tutor's own."),
    students: whole(1, MOST.students).default(100).describe('In each condition.'),
    seed: whole(0, Number.MAX_SAFE_INTEGER).default(1),
    variation: variation.default({}).describe('How students differ. Whatever is not named is off.'),
    problems: problems.optional(),
    pretest: problems.optional(),
    posttest: problems.optional(),
    conditions: z
      .record(z.string().min(1).max(LONGEST.condition), z.preprocess(withoutBlanks, condition))
      .refine(
        (named) => Object.keys(named).length >= 1 && Object.keys(named).length <= MOST.conditions,
        `name from 1 to ${MOST.conditions} conditions`,
      )
      .default({ practice: { order: 'fixed', feedback: 'full' } }),
  })
  .meta({ title: 'Tutee experiment' });

export type Experiment = z.output<typeof experimentSchema>;
export type Condition = z.output<typeof condition>;
export type Problems = z.output<typeof problems>;
export type Variation = z.output<typeof variation>;
export type ObservedCurve = z.output<typeof observed>;

/** Checks the content of an experiment file, and fills in the defaults. */
export function parseExperiment(value: unknown): Experiment {
  const version = (value as { version?: unknown } | null | undefined)?.version;
  if (typeof version === 'number' && version > FORMAT) {
    throw new InputError(`the experiment has version ${version}, which needs a newer Tutee`);
  }
  return validate(experimentSchema, withoutBlanks(value));
}
