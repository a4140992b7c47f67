/** What the learner has learned, as JSON. Programs are saved as their formulas. */
import { z } from 'zod';
import { at } from '../../base/errors.ts';
import { validate } from '../../base/validate.ts';
import type { Syntax } from '../../grammar/induction/syntax.ts';
import type { Language } from './language/language.ts';
import { converted, parseFormula } from './language/parse.ts';
import { printFormula } from './language/print.ts';
import { ASSUMPTIONS, type Rule } from './rule.ts';

/** All that it takes to propose steps and describe rules, apart from the examples. */
export interface Knowledge {
  readonly syntax: Syntax;
  readonly rules: readonly Rule[];
  /** The recent share of steps that needed a new program. */
  readonly novelty: number;
  readonly exceptions: readonly { readonly example: number; readonly expected: string }[];
}

const texts = z.array(z.string());

const syntaxSchema = z.object({
  decimalMark: z.string(),
  groupingMark: z.string(),
  signs: texts,
  prefixes: texts,
  enclosures: z.array(z.tuple([z.string().min(1), z.string().min(1)])),
  separators: z.array(texts),
  ratios: texts,
  countings: z.array(z.object({ term: z.string().regex(/№.*□|□.*№/s), list: z.string().regex(/□.*□/s) })),
  power: z.string().default(''),
  vowels: z.string(),
  usage: z.object({ groupsDigits: z.boolean(), writesRatios: z.boolean(), bareUnits: texts, habits: texts }),
});

/** Formulas are written by `JSON.stringify`, which meets each program as an object with a construct. */
export function saveKnowledge(knowledge: Knowledge): unknown {
  const replacer = (_: string, value: unknown): unknown =>
    value instanceof Object && 'construct' in value ? printFormula(value as Rule['program']) : value;
  return JSON.parse(JSON.stringify(knowledge, replacer));
}

export function readKnowledge(saved: unknown, language: Language, examples: number): Knowledge {
  const program = z.string().transform((text) => at(`the formula ${text}`, () => parseFormula(text, language)));
  const output = program.transform((each) => converted(each, 'text') ?? each);
  const position = z.number().int().min(0).lt(examples);
  const rule = z.object({
    id: z.string(),
    places: z.array(z.object({ id: z.string(), actionType: z.string() })).min(1),
    stems: texts,
    transfer: z.number(),
    choice: z.object({ among: z.array(program), counting: syntaxSchema.shape.countings.element }).optional(),
    clauses: z.array(z.array(z.object({ tests: z.array(program), cost: z.number() })).min(1)).min(1),
    yieldsTo: texts,
    assumptions: z.array(z.object({ kind: z.enum(ASSUMPTIONS), test: program })),
    awaits: z.array(program),
    isOpenEnded: z.boolean(),
    program: output,
    rivals: z.array(z.object({ program: output, cost: z.number() })),
    numerals: texts,
    credibility: z.number(),
    accuracy: z.number(),
    problems: z.number(),
    examples: z.array(position).min(1),
    counterexamples: z.array(position),
  });
  const exceptions = z.array(z.object({ example: position, expected: z.string() }));
  return validate(z.object({ syntax: syntaxSchema, rules: z.array(rule), novelty: z.number(), exceptions }), saved);
}
