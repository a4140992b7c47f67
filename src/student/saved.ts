import { z } from 'zod';
import { at, InputError } from '../base/errors.ts';
import { checkJsonSize } from '../base/json.ts';
import { validate } from '../base/validate.ts';
import { curriculumSchema } from '../grammar/curriculum.ts';
import type { Curriculum } from '../grammar/notation.ts';
import type { Example, Facts } from '../skills/learner.ts';
import { packStates, savedStateSchema, unpackStates } from './saved-states.ts';
import { textPacker, unpackTexts } from './saved-texts.ts';
import type { DomainRecord, Student } from './student.ts';
import { withStructure } from './version-1.ts';

const FORMAT = 'tutee-student';
const FORMAT_VERSION = 2;

/** Any JSON that an application keeps beside the student, such as a teacher's problems and hints. */
export type Project = Readonly<Record<string, unknown>>;

/** A saved file's content. Code cannot be saved, so the preset and the user's operators are only named. */
export interface SavedStudent {
  readonly preset: string;
  readonly seed: number;
  readonly curriculum: Curriculum;
  readonly operators: readonly string[];
  readonly withoutOperators: readonly string[];
  readonly facts?: readonly Facts[];
  readonly domain?: DomainRecord;
  readonly project?: Project;
  readonly examples: readonly Example[];
  /** What its learner saved. It holds only for these examples and settings, so leave it out if you change them. */
  readonly learned?: unknown;
}

const position = z.number().int().min(0);

const exampleSchema = z.object({
  state: position,
  action: z.tuple([z.string(), z.string(), z.string()]),
  correct: z.boolean(),
  demonstrated: z.boolean().optional(),
  foci: z.array(z.string()).optional(),
  parts: z.array(z.object({ field: z.string(), start: position, end: position })).optional(),
  skill: z.string().optional(),
  explanation: z.string().optional(),
  formula: z.string().optional(),
  confirmed: z.boolean().optional(),
});

export const factsSchema = z.array(
  z.object({ name: z.string(), columns: z.array(z.string()), rows: z.array(z.array(z.string())) }),
);

const fileSchema = z.object({
  format: z.literal(FORMAT),
  version: z.literal([1, FORMAT_VERSION]),
  preset: z.string(),
  seed: z.number(),
  operators: z.array(z.string()),
  withoutOperators: z.array(z.string()),
  curriculum: curriculumSchema,
  facts: factsSchema.optional(),
  domain: z.looseObject({ name: z.string() }).optional(),
  project: z.record(z.string(), z.unknown()).optional(),
  states: z.array(savedStateSchema),
  examples: z.array(exampleSchema),
  learned: z.unknown().optional(),
});

/** A student as JSON: its settings, its examples and what it has learned. One that could not be opened is refused. */
export function saveStudent(student: Student, project?: Project): string {
  return at('the student cannot be saved', () => {
    const text = savedText(student, project);
    checkJsonSize(text);
    return text;
  });
}

function savedText(student: Student, project?: Project): string {
  const { preset, seed, operators, withoutOperators, curriculum, facts, domain } = student.settings;
  const { packed, positions } = packStates(student.examples.map(({ state }) => state));
  const examples = student.examples.map((example, i) => {
    const { selection, actionType, input } = example.action;
    return exampleSchema.parse({ ...example, state: positions[i], action: [selection, actionType, input] });
  });
  const file = {
    format: FORMAT,
    version: FORMAT_VERSION,
    preset: preset.name,
    seed,
    operators: operators.map(({ name }) => name),
    withoutOperators,
    curriculum,
    facts,
    domain,
    project,
    states: packed,
    examples,
    learned: student.learned(),
  };
  // A line for each item keeps the file small and its diffs readable.
  const line = (key: string, value: unknown, write: (item: unknown) => string): string[] => {
    if (value === undefined) return [];
    const isList = Array.isArray(value) && value.length > 0;
    return [`"${key}": ${isList ? `[\n${value.map(write).join(',\n')}\n]` : write(value)}`];
  };
  const { replacer, texts } = textPacker();
  const lines = Object.entries(file).flatMap(([key, value]) =>
    line(key, value, (item) => JSON.stringify(item, replacer)),
  );
  lines.push(...line('texts', texts(), (item) => JSON.stringify(item)));
  return `{\n${lines.join(',\n')}\n}\n`;
}

/** Reads and validates a saved file without replaying it. */
export function parseSavedStudent(text: string): SavedStudent {
  const json = parseJson(text);
  const head = z.object({ format: z.literal(FORMAT), version: z.number() }).safeParse(json);
  if (!head.success) throw new InputError('this is not a saved student');
  if (head.data.version > FORMAT_VERSION) {
    throw new InputError(
      `this student was saved by a newer version of Tutee (format ${head.data.version}; this one reads ${FORMAT_VERSION}). Upgrade to open it`,
    );
  }
  const { texts = [] } = validate(z.object({ texts: z.array(z.string()).optional() }), json);
  const content = { ...(json as object), texts: undefined };
  if (texts.length > 0) unpackTexts(content, texts);
  const { format: _format, version, states: packed, examples, ...settings } = validate(fileSchema, content);
  // The other presets name their explanations as they did.
  const isWorded = version === 1 && settings.preset === 'default';
  const states = unpackStates(packed);
  return {
    ...settings,
    examples: examples.map(({ action: [selection, actionType, input], ...example }, i) => {
      const state = states[example.state];
      if (!state) throw new InputError(`examples[${i}]: there is no state ${example.state}`);
      const read = { ...example, state, action: { selection, actionType, input } };
      return isWorded ? withStructure(read) : read;
    }),
  };
}

function parseJson(text: string): unknown {
  checkJsonSize(text);
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch (error) {
    throw new InputError(`this is not a saved student, or it is damaged: ${(error as Error).message}`);
  }
}
