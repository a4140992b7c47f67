import { z } from 'zod';
import { at, InputError } from '../../base/errors.ts';
import { validate, yamlText } from '../../base/validate.ts';
import { checkWorksheet } from '../../domains/worksheet/check.ts';
import type { WorkedProblem, Worksheet } from '../../domains/worksheet/worksheet.ts';
import { parseYaml, yamlBoolean, yamlNumber } from '../yaml.ts';
import { type Column, fieldsOf, problemInColumnOrder, withType } from './columns.ts';
import { checkFacts } from './facts.ts';
import { readAnswer } from './notes.ts';
import { placeSchema } from './record.ts';

const isScalar = (value: unknown): boolean => typeof value !== 'object' || value === null;
/** Lets a scalar stand for an object with only that key. */
const shortFor =
  (key: string): ((value: unknown) => unknown) =>
  (value: unknown): unknown =>
    isScalar(value) ? { [key]: value } : value;

const cell = z.preprocess((value) => value ?? '', yamlText).transform((text) => text.trim());
const names = z.preprocess((value) => (isScalar(value) ? [value] : value), z.array(yamlText));
const stepDetails = { skill: yamlText.optional(), from: names.optional() };

const fieldSchema = z.preprocess(
  shortFor('name'),
  z.strictObject({
    name: yamlText.optional(),
    given: yamlBoolean.optional(),
    type: yamlBoolean.optional(),
    label: yamlText.optional(),
    row: yamlNumber(placeSchema).optional(),
    column: yamlNumber(placeSchema).optional(),
    choices: names.optional(),
    hint: yamlText.optional(),
    formula: yamlText.optional(),
    group: yamlText.optional(),
    ...stepDetails,
  }),
);

const groupSchema = z.record(
  z.string(),
  z.preprocess(shortFor('value'), z.strictObject({ value: cell, ...stepDetails })),
);
const problemSchema = z.object({ steps: z.array(groupSchema).optional() }).catchall(cell);
const factsSchema = z.strictObject({ name: yamlText, columns: z.array(cell), rows: z.array(z.array(cell)) });
const fileSchema = z.strictObject({
  title: yamlText.nullish(),
  instructions: yamlText.optional(),
  fields: z.array(fieldSchema, 'expected a list of fields'),
  problems: z.array(z.unknown(), 'expected a list of problems').default([]),
  facts: z.array(factsSchema, 'expected a list of tables').optional(),
});

export function parseYamlWorksheet(text: string): Worksheet {
  const file = validate(fileSchema, parseYaml(text));
  const columns = file.fields.map(({ name, given, label, ...rest }, i): Column => {
    if (label !== undefined) return { name: name ?? `label${i + 1}`, kind: 'label', text: label, ...rest };
    if (name === undefined) throw new InputError(`field ${i + 1} needs a name`);
    if (name === 'steps') throw new InputError('a field cannot be called "steps"');
    return { name, kind: given ? 'given' : 'input', ...rest };
  });
  const problems = file.problems.map((problem, i) => at(`problem ${i + 1}`, () => readProblem(columns, problem)));
  return checkWorksheet({
    title: file.title ?? undefined,
    instructions: file.instructions,
    fields: fieldsOf(columns),
    problems,
    facts: file.facts && checkFacts(file.facts),
  });
}

function readProblem(columns: readonly Column[], problem: unknown): WorkedProblem {
  const { steps, ...rest } = validate(problemSchema, problem);
  const values = new Map(Object.entries<string>(rest));
  if (!steps) return withType(columns, values, problemInColumnOrder);
  const groups = steps.map((group) =>
    Object.entries(group).flatMap(([field, { value, skill, from }]) => {
      const column = columns.find(({ name }) => name === field);
      return value ? [{ field, ...readAnswer(value), skill: skill ?? column?.skill, from: from ?? column?.from }] : [];
    }),
  );
  return withType(columns, values, (_, shown) => ({
    given: Object.fromEntries([...shown].filter(([, value]) => value)),
    steps: groups.filter((group) => group.length > 0),
  }));
}
