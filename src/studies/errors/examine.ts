// Tutors weak students, and notes the wrong steps that they would try where people went wrong.
import { createRandom } from '../../base/random.ts';
import { createStudent } from '../../catalog/students.ts';
import type { ParseNode } from '../../grammar/notation.ts';
import type { Proposal, RuleDescription } from '../../skills/learner.ts';
import type { Student } from '../../student/student.ts';
import { tutorProblem } from '../../tutoring/loop.ts';
import type { Training } from '../logs/log-tutor.ts';
import { plainSpelling } from './chance.ts';
import type { WeakStudent } from './cohort.ts';
import type { WrongInput } from './wrong-inputs.ts';

/** A simulated student that makes an error, and how it comes to. */
export interface StudentTrace {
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

export interface Tried {
  /** How often the student tries this input when it is asked. A second choice counts half, a third a third. */
  rate: number;
  trace: StudentTrace;
}

/** For each probe, the inputs that were tried, in plain spelling. */
export type Attempts = Map<WrongInput, Map<string, Tried>>;

/** Students are asked after this many problems. */
const CHECKPOINTS = [1, 2, 3, 5, 8, 12];

/**
 * Asks one kind of student about each probe's state as it learns. Only steps that it would really try count. Where the
 * tutor does not show the question, as one made from a log may not, a step that reads nothing is no answer to it.
 */
export function examine(
  weakStudent: WeakStudent,
  training: Training,
  probes: readonly WrongInput[],
  seed: number,
  showsQuestions: boolean,
): Attempts {
  const attempts: Attempts = new Map(probes.map((probe) => [probe, new Map()]));
  for (let order = 0; order < weakStudent.orders; order++) {
    const student = createStudent({ ...weakStudent.options, seed });
    const problems = order === 0 ? training.problems : createRandom(seed, 'order', order).shuffled(training.problems);
    for (const [i, problem] of problems.slice(0, CHECKPOINTS.at(-1)).entries()) {
      tutorProblem(student, training.tutor, problem);
      if (!CHECKPOINTS.includes(i + 1)) continue;
      for (const [probe, tried] of attempts) {
        const proposals = student
          .propose(probe.state!)
          .filter(
            ({ action, parts }) =>
              (probe.field ?? action.selection) === action.selection && (showsQuestions || parts.length > 0),
          );
        for (const [rank, proposal] of proposals.entries()) {
          const input = plainSpelling(proposal.action.input);
          const trace = (): StudentTrace =>
            traceOf(weakStudent, student, problems.slice(0, i + 1), probe, proposal, rank === 0);
          const known = tried.get(input) ?? { rate: 0, trace: trace() };
          if (rank === 0 && !known.trace.firstChoice) known.trace = trace();
          known.rate += 1 / (rank + 1) / weakStudent.orders / CHECKPOINTS.length;
          tried.set(input, known);
        }
      }
    }
  }
  return attempts;
}

function traceOf(
  { description }: WeakStudent,
  student: Student,
  practice: readonly string[],
  { on, state }: WrongInput,
  proposal: Proposal,
  firstChoice: boolean,
): StudentTrace {
  const { where, when, how } = student.rules().find(({ id }) => id === proposal.rule)!;
  const read = state!.filter(({ id }) => proposal.parts.some(({ field }) => field === id));
  return {
    student: description,
    practice,
    example: { input: proposal.action.input, on },
    firstChoice,
    parses: read.map(({ value }) => bracketed(student.notation().parse(value))),
    rule: { where, when, how },
    reason: proposal.reason(),
  };
}

function bracketed({ symbol, text, children }: ParseNode): string {
  return children.length === 0 ? text : `${symbol}[${children.map(bracketed).join(' ')}]`;
}
