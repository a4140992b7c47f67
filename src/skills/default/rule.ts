import type { Program } from './language/program.ts';
import type { Priced } from './search/bank.ts';
import type { Conjunction } from './search/conditions.ts';
import type { Choice } from './where.ts';

/**
 * What may be assumed: that a field is filled first, where order has proved fixed, free or immaterial; that the teacher's
 * foci are filled; and the form, marks, words and equal values of the fields.
 */
export const ASSUMPTIONS = ['order', 'free order', 'any order', 'focus', 'form', 'mark', 'word', 'equal'] as const;

/** Something that has held in all of a rule's examples, and that nothing has yet shown to matter or not. */
export interface Assumption {
  readonly test: Program;
  readonly kind: (typeof ASSUMPTIONS)[number];
}

/** From this credibility a rule is shown and tried, and from this its steps count as explained. */
export const [WORTH_LISTING, CREDIBLE] = [0.05, 0.4];

/** A production rule. It is all that is needed to propose a step, and holds nothing that cannot be saved. */
export interface Rule {
  readonly id: string;

  // Where.
  /** The fields that it has written in, each with its type of action. */
  places: { readonly id: string; readonly actionType: string }[];
  /** The kinds of field that it may write in, as ids without their numbers. */
  stems: readonly string[];
  /** The chance that it applies in such a field where it has not been used. */
  transfer: number;
  readonly choice?: Choice | undefined;

  // When.
  /** Any one clause is enough. A clause is its best conjunction, and then its rivals. */
  clauses: readonly (readonly Conjunction[])[];
  /** It fires only where these other rules do not. */
  yieldsTo: readonly string[];
  assumptions: readonly Assumption[];
  /** Fields that not every problem fills, but that have always come first when it does. */
  awaits: readonly Program[];
  /** Several inputs may be right in its field at once. */
  isOpenEnded: boolean;

  // How.
  readonly program: Program;
  /** Other programs that explain all its examples, each with the bits that it costs more. */
  rivals: readonly Priced[];
  /** The kinds of number that it has written. */
  numerals: readonly string[];

  /** The chance that it is more than a coincidence or a slip, and the share of its steps that were right. */
  credibility: number;
  accuracy: number;
  /** How many problems its examples come from. */
  problems: number;
  /** Positions in the student's examples. */
  examples: number[];
  counterexamples: readonly number[];
}

/** A rule with no examples yet. */
export function blankRule(id: string, program: Program, choice: Choice | undefined): Rule {
  const where = { places: [], stems: [], transfer: 0, choice };
  const when = { clauses: [[{ tests: [], cost: 0 }]], yieldsTo: [], assumptions: [], awaits: [], isOpenEnded: false };
  const record = { credibility: 0, accuracy: 1, problems: 0, examples: [], counterexamples: [] };
  return { id, ...where, ...when, program, rivals: [], numerals: [], ...record };
}
