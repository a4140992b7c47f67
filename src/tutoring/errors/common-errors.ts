// The wrong inputs that pupils are likely to give for a step, and what each suggests. Nothing is authored. They come
// from single changes to the rule (`Proposal.mistakes`), from single changes to the step, and from weaker students.
import { checkAnswer, type Setting } from '../../answers/check.ts';
import { type Action, isDone, type State } from '../../perception/state.ts';
import type { Mistake, Proposal } from '../../skills/learner.ts';
import type { Pupil, Student } from '../../student/student.ts';
import { singleChanges } from './changes.ts';

export interface CommonError extends Mistake {
  /** The same for like errors in other problems, such as `dropped sign`. Authors reword errors by skill and kind. */
  readonly kind: string;
}

/** A right step, with what it read. A `Proposal` is one. */
export interface RightStep extends Pick<Proposal, 'action' | 'parts' | 'mistakes'> {
  /** Errors that were found earlier, while there were students to ask. */
  readonly errors?: readonly CommonError[];
}

export interface ErrorOptions {
  /** What a field is called in front of people. Default: its id. */
  readonly nameOf?: (field: string) => string;
  readonly setting?: Setting;
}

const UNDER_PRACTISED = 'under-practised';
/** Students that have done only so many problems still overgeneralise. */
const LITTLE_PRACTICE = [1, 3];

/** Likeliest first, and each input once. None is right, or right but for its form. */
export function commonErrors(
  state: State,
  step: RightStep,
  { nameOf = (id) => id, setting }: ErrorOptions = {},
): CommonError[] {
  if (isDone(step.action)) return [];
  const known = step.errors ?? ruleErrors(step);
  const isVague = ({ kind }: CommonError): boolean => kind === UNDER_PRACTISED;
  const all = [
    ...known.filter((each) => !isVague(each)),
    ...singleChanges(state, step, nameOf),
    ...known.filter(isVague),
  ];
  return all.filter(
    ({ input }, i) =>
      all.findIndex((other) => other.input === input) === i &&
      checkAnswer(step.action.input, input, setting).verdict === 'wrong',
  );
}

/** The error that a wrong input is, however it is spelled. */
export function diagnose<E extends Mistake>(errors: readonly E[], typed: string): E | undefined {
  return errors.find(({ input }) => checkAnswer(input, typed, { anyNumbers: true }).verdict === 'right');
}

export function feedbackFor({ cause }: Mistake): string {
  return `It looks as if you ${cause}.`;
}

/** What the step's own rule would give with one thing done wrongly. */
export function ruleErrors(step: Pick<Proposal, 'mistakes'>): CommonError[] {
  return (step.mistakes?.() ?? []).map(({ input, cause }) => ({
    input,
    cause,
    kind: cause.replace(/"[^"]*"|“[^”]*”|[-−]?\d[\d.,/]*(?<![.,])\p{Ll}?\b/gu, '…'),
  }));
}

/** The student as it was after its first few problems. */
export function weakerStudents(student: Student): Student[] {
  const ends = student.examples.flatMap(({ action, correct }, i) => (correct && isDone(action) ? i + 1 : []));
  return LITTLE_PRACTICE.flatMap((count) =>
    count < ends.length ? student.retaught(student.examples.slice(0, ends[count - 1])) : [],
  );
}

/** What weaker students write in place of a right step. */
export function weakerErrors(weaker: readonly Pick<Pupil, 'propose'>[], state: State, right: Action): CommonError[] {
  return weaker
    .flatMap((student) => student.propose(state))
    .filter(({ action }) => action.selection === right.selection && action.input !== right.input)
    .map(({ action }) => ({
      input: action.input,
      kind: UNDER_PRACTISED,
      cause: 'used a method that works for some problems, but not for this one',
    }));
}
