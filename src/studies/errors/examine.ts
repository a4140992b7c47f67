// Tutors a student, and watches for people's wrong inputs among the steps that it thinks of.
import { createRandom } from '../../base/random.ts';
import { createStudent } from '../../catalog/students.ts';
import type { ParseNode } from '../../grammar/notation.ts';
import type { Proposal, RuleDescription } from '../../skills/learner.ts';
import type { Student } from '../../student/student.ts';
import { tutorProblem } from '../../tutoring/loop.ts';
import type { Training } from '../logs/log-tutor.ts';
import type { Cause, Weakling } from './cohort.ts';
import { type ErrorForm, spelling, type WrongInput } from './wrong-inputs.ts';

/** A simulated student that makes an error, and how it comes to. */
export interface Diagnosis {
  readonly cause: Cause;
  readonly student: string;
  /** The problems that it had been tutored on. */
  readonly practice: readonly string[];
  readonly example: { readonly input: string; readonly on: string };
  /** The error was the step that it was surest of. */
  readonly firstChoice: boolean;
  /** How it parses the fields that the rule read. */
  readonly parses: readonly string[];
  readonly rule: Pick<RuleDescription, 'where' | 'when' | 'how'>;
  readonly reason: string;
}

/** Students are asked after this many problems. */
const CHECKPOINTS = [1, 2, 3, 5, 8, 12];
/** A student is asked about a form's other cases only if it makes one of the commonest. */
const PROBES = 2;

/** A person's wrong input among a student's candidates. */
interface Attempt {
  readonly wrong: WrongInput;
  readonly proposal: Proposal;
  /** 0 for its first choice. */
  readonly rank: number;
}

export interface Match {
  /** For each order of problems and checkpoint at which the student makes the error. */
  readonly ranks: Map<string, number>;
  readonly cases: Set<WrongInput>;
  /** Grows with each time that the student makes the error, and the more the higher it ranks it. */
  weight: number;
  diagnosis: Diagnosis;
}

/**
 * Tutors one kind of student, and notes each error that it would make along the way. A weakness is blamed only where
 * the `unimpaired` student, after the same problems, does not make the error as readily.
 */
export function examine(
  weakling: Weakling,
  training: Training,
  forms: readonly ErrorForm[],
  seed: number,
  unimpaired?: ReadonlyMap<ErrorForm, Match>,
): Map<ErrorForm, Match> {
  const matches = new Map<ErrorForm, Match>();
  for (let order = 0; order < weakling.orders; order++) {
    const student = createStudent({ ...weakling.options, seed });
    const problems = order === 0 ? training.problems : createRandom(seed, 'order', order).shuffled(training.problems);
    for (const [i, problem] of problems.slice(0, CHECKPOINTS.at(-1)).entries()) {
      tutorProblem(student, training.tutor, problem);
      if (!CHECKPOINTS.includes(i + 1)) continue;
      const occasion = `${order} ${i}`;
      for (const form of forms) {
        const cases = form.cases.filter(({ state }) => state);
        const made = cases.slice(0, PROBES).flatMap((wrong) => attempt(student, wrong) ?? [])[0];
        if (!made || made.rank >= (unimpaired?.get(form)?.ranks.get(occasion) ?? Number.POSITIVE_INFINITY)) continue;
        const diagnosis = (): Diagnosis => diagnose(weakling, student, problems.slice(0, i + 1), made);
        const match = matches.get(form) ?? { cases: new Set(), ranks: new Map(), weight: 0, diagnosis: diagnosis() };
        if (made.rank === 0 && !match.diagnosis.firstChoice) match.diagnosis = diagnosis();
        match.ranks.set(occasion, made.rank);
        match.weight += 1 / (made.rank + 1) / weakling.orders;
        const known = unimpaired?.get(form)?.cases;
        for (const wrong of cases) {
          if (!match.cases.has(wrong) && !known?.has(wrong) && attempt(student, wrong)) match.cases.add(wrong);
        }
        matches.set(form, match);
      }
    }
  }
  return matches;
}

function attempt(student: Student, wrong: WrongInput): Attempt | undefined {
  const candidates = student.candidates(wrong.state!);
  const rank = candidates.findIndex(
    ({ action }) =>
      (wrong.field ?? action.selection) === action.selection && spelling(action.input) === spelling(wrong.input),
  );
  return rank < 0 ? undefined : { wrong, proposal: candidates[rank]!, rank };
}

function diagnose(
  { cause, description }: Weakling,
  student: Student,
  practice: readonly string[],
  { wrong: { input, on, state }, proposal, rank }: Attempt,
): Diagnosis {
  const { where, when, how } = student.rules().find(({ id }) => id === proposal.rule)!;
  const read = state!.filter(({ id }) => proposal.parts.some(({ field }) => field === id));
  return {
    cause,
    student: description,
    practice,
    example: { input, on },
    firstChoice: rank === 0,
    parses: read.map(({ value }) => bracketed(student.notation().parse(value))),
    rule: { where, when, how },
    reason: proposal.reason(),
  };
}

function bracketed({ symbol, text, children }: ParseNode): string {
  return children.length === 0 ? text : `${symbol}[${children.map(bracketed).join(' ')}]`;
}
