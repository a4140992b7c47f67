import { z } from 'zod';
import { at } from '../../base/errors.ts';
import { validate } from '../../base/validate.ts';

/** `was` is the name or wording that a thing had before the draft, so that the teaching can follow a change. */
const was = z.string().optional();
const rows = z.array(z.array(z.string()));

const boxSchema = z.object({
  row: z.int().min(1),
  column: z.int().min(1),
  kind: z.enum(['given', 'input', 'choice', 'label']),
  /** A box's name, or a label's text. */
  text: z.string(),
  was,
  choices: z.array(z.object({ text: z.string(), was })),
});

const tableSchema = z.object({
  columns: z.array(z.object({ name: z.string(), given: z.boolean(), was })),
  rows,
  /** The table that the draft began as. Only what differs from it is taught or untaught. */
  base: z.object({ columns: z.array(z.string()), rows }),
});

const draftsSchema = z.object({
  layout: z.array(boxSchema).optional(),
  table: tableSchema.optional(),
  /** The problem list as typed. */
  problems: z.string().optional(),
  /** That text cannot be read, so the list is an earlier one. */
  unread: z.literal(true).optional(),
  facts: z.array(z.object({ name: z.string(), columns: z.array(z.string()), rows })).optional(),
});

/** What the teacher has typed but not yet put to use. It is stored and undone like the rest of a project. */
export type Drafts = Readonly<z.infer<typeof draftsSchema>>;
export type BoxDraft = Readonly<z.infer<typeof boxSchema>>;
export type TableDraft = Readonly<z.infer<typeof tableSchema>>;

export function draftsIn(saved: unknown = {}): Drafts {
  return at('project.drafts', () => validate(draftsSchema, saved));
}
