import { type Action, type Part, type State, sameAction } from '../../perception/state.ts';
import { stateKey } from '../../publishing/subject.ts';
import type { Student } from '../../student/student.ts';

/** A next step on show: one that the student thinks of, or one that the teacher has already judged here. */
export interface Offer {
  readonly action: Action;
  /** `proposed` awaits a grade. `doubtful` is below the student's threshold, and need not be graded. */
  readonly status: 'proposed' | 'doubtful' | 'right' | 'wrong';
  readonly certainty?: number;
  readonly reason?: string;
  readonly parts: readonly Part[];
}

const MAX_DOUBTFUL = 3;
const LEAST_CERTAINTY = 0.1;

/** In the order of the fields, so that a grade does not shuffle the list. The doubtful ones come last. */
export function offersAt(student: Student, state: State): Offer[] {
  const key = stateKey(state);
  const judged = student.examples.filter((example) => stateKey(example.state) === key);
  const candidates = student.candidates(state);
  const offer = (action: Action, status: Offer['status']): Offer => {
    const proposal = candidates.find((each) => sameAction(each.action, action));
    return { action, status, certainty: proposal?.certainty, reason: proposal?.reason(), parts: proposal?.parts ?? [] };
  };
  const verdicts = judged
    .filter((example) => example === judged.findLast(({ action }) => sameAction(action, example.action)))
    .map(({ action, correct }) => offer(action, correct ? 'right' : 'wrong'));
  const open = candidates.filter((each) => !judged.some(({ action }) => sameAction(action, each.action)));
  const { threshold } = student.settings.preset;
  const proposed = open.filter(({ certainty }) => certainty >= threshold);
  const doubtful = open.filter(({ certainty }) => certainty < threshold && certainty >= LEAST_CERTAINTY);
  const place = ({ action }: Offer): number => state.findIndex(({ id }) => id === action.selection);
  return [
    ...[...verdicts, ...proposed.map(({ action }) => offer(action, 'proposed'))].sort((a, b) => place(a) - place(b)),
    ...doubtful.slice(0, MAX_DOUBTFUL).map(({ action }) => offer(action, 'doubtful')),
  ];
}
