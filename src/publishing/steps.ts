// Where a tutor's steps come from: a known solution if there is one, and otherwise the student.
import { appendTo } from '../base/counting.ts';
import { remembered } from '../base/memo.ts';
import { type Action, type State, sameAction } from '../perception/state.ts';
import type { Example, Proposal } from '../skills/learner.ts';
import type { Pupil, Student } from '../student/student.ts';
import { wholeFields } from '../tutoring/errors/operands.ts';
import type { Proposer } from '../tutoring/rollout.ts';
import type { Demonstration } from '../tutoring/tutor.ts';
import type { Authoring } from './authoring.ts';
import { inDeclaredOrder } from './order.ts';
import { stateKey } from './position.ts';

/** A step goes to a class unread only at this certainty or above, and with no doubt stated. */
const SURE = 0.9;

export interface TutorStep extends Proposal {
  /** The step as the known solution, or the teacher, gave it. A step without one is a prediction. */
  readonly known?: Demonstration;
  /** The student has a rule for the step, and is sure of it. */
  readonly explained: boolean;
}

export function isSure({ doubt, certainty }: Proposal): boolean {
  return doubt === undefined && certainty >= SURE;
}

/** Every step that the source tutor takes. The student only lends its reasons. */
export function knownSteps(student: Student): Proposer<TutorStep> {
  return {
    propose(state, step) {
      const candidates = student.candidates(state);
      return (step?.demonstrations() ?? []).map((known) => withReason(known, state, candidates));
    },
  };
}

/** The student's steps. Where the teacher has said what is right in a box, in this very state, that stands. */
export function predictedSteps({ student, subject, notebook }: Authoring): Proposer<TutorStep> {
  const lessons = student.examples.slice(notebook.sittings[0]?.from ?? Infinity);
  const own: Pick<Pupil, 'propose'> = subject.worksheet
    ? inDeclaredOrder(student, subject.worksheet, lessons)
    : student;
  const taught = rightStepsOf(student);
  return {
    propose(state) {
      const proposals = own.propose(state);
      const shown = taught.get(stateKey(state)) ?? [];
      const isSettled = ({ action }: Proposal): boolean =>
        shown.some((each) => each.action.selection === action.selection);
      // A further step that the student only suspects must not hold back a problem that the teacher has worked.
      const others = proposals.filter((each) => (subject.solved ? !isSettled(each) : !shown.some(same(each.action))));
      return [
        ...shown.map((known) => withReason(known, state, proposals)),
        ...others.filter((each) => shown.length === 0 || isSure(each)).map((each) => asStep(each)),
      ];
    },
  };
}

function same(action: Action): (other: { action: Action }) => boolean {
  return (other) => sameAction(other.action, action);
}

/** A learner may work a proposal's parts out only when they are read, so it is not spread. */
function asStep(proposal: Proposal, known?: Demonstration): TutorStep {
  const { action, certainty, rule, skill, parts, doubt } = proposal;
  return {
    action: known?.action ?? action,
    certainty,
    rule,
    skill,
    parts,
    doubt,
    reason: () => proposal.reason(),
    hint: () => proposal.hint?.(),
    mistakes: () => proposal.mistakes?.() ?? [],
    known,
    explained: isSure(proposal),
  };
}

function withReason(known: Demonstration, state: State, proposals: readonly Proposal[]): TutorStep {
  const { action, foci = [], skill = action.selection } = known;
  const proposal = proposals.find(same(action));
  if (proposal) return asStep(proposal, known);
  const parts = foci.flatMap((id) => wholeFields(state, [id]));
  return { action, certainty: 1, rule: '', skill, parts, reason: () => '', known, explained: false };
}

/** Worked out again whenever the student has learned more. */
export function perTeaching<T>(compute: (student: Student) => T): (student: Student) => T {
  const slot = remembered((_: Student): { taught?: number; value?: T } => ({}));
  return (student) => {
    const kept = slot(student);
    if (kept.taught !== student.examples.length)
      Object.assign(kept, { taught: student.examples.length, value: compute(student) });
    return kept.value!;
  };
}

/** By state, the steps whose last verdict there was "right". */
const rightStepsOf = perTeaching(({ examples }) => {
  const verdicts = new Map<string, Example[]>();
  for (const example of examples) appendTo(verdicts, stateKey(example.state), example);
  const lastRight = (all: Example[]): Demonstration[] =>
    all.filter((each) => each.correct && all.findLast(same(each.action)) === each);
  return new Map([...verdicts].map(([key, all]) => [key, lastRight(all)]));
});
