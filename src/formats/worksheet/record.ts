import { z } from 'zod';
import { validate } from '../../base/validate.ts';
import { checkWorksheet } from '../../domains/worksheet/check.ts';
import type { Worksheet } from '../../domains/worksheet/worksheet.ts';
import { factsSchema } from '../../student/saved.ts';
import type { DomainRecord } from '../../student/student.ts';

export const placeSchema = z.number().int().min(1).max(9999);

const texts = z.array(z.string()).optional();
const fieldSchema = z.object({
  name: z.string(),
  kind: z.enum(['given', 'input', 'label']),
  text: z.string().optional(),
  row: placeSchema.optional(),
  column: placeSchema.optional(),
  choices: texts,
  hint: z.string().optional(),
  formula: z.string().optional(),
});
const stepSchema = z.object({
  field: z.string(),
  value: z.string().min(1),
  skill: z.string().optional(),
  from: texts,
  confirmed: z.boolean().optional(),
});
const recordSchema = z.object({
  worksheet: z.object({
    title: z.string().optional(),
    instructions: z.string().optional(),
    fields: z.array(fieldSchema),
    problems: z.array(
      z.object({
        type: z.string().optional(),
        given: z.record(z.string(), z.string()),
        steps: z.array(z.array(stepSchema).min(1)),
      }),
    ),
    facts: factsSchema.optional(),
  }),
});

/** The whole worksheet, so that a saved student needs no other file. */
export function worksheetRecord(worksheet: Worksheet): DomainRecord {
  return { name: 'worksheet', worksheet };
}

export function worksheetIn(record: DomainRecord): Worksheet {
  return checkWorksheet(validate(recordSchema, record).worksheet);
}
