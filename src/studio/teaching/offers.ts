import { type Action, type Part, type State, sameAction } from '../../perception/state.ts';
import { stateKey } from '../../publishing/position.ts';
import type { Example } from '../../skills/learner.ts';
import type { Student } from '../../student/student.ts';

/** A next step on show: one that the student thinks of, or one that the teacher has already judged here. */
export interface Offer {
  readonly action: Action;
  /** `proposed` awaits a grade. `unlikely` is below the student's threshold, and need not be graded. */
  readonly status: 'proposed' | 'unlikely' | 'right' | 'wrong';
  readonly certainty?: number;
  readonly reason?: string;
  readonly doubt?: string;
  readonly parts: readonly Part[];
}

const MOST_UNLIKELY = 3;
const LEAST_CERTAINTY = 0.1;

/** The steps that the student thinks of, as plain data. */
export function candidatesAt(student: Student, state: State): Offer[] {
  const { threshold } = student.settings.preset;
  return student
    .candidates(state)
    .filter(({ certainty }) => certainty >= Math.min(threshold, LEAST_CERTAINTY))
    .map((proposal) => {
      const { action, certainty, parts, doubt } = proposal;
      const status = certainty >= threshold ? 'proposed' : 'unlikely';
      return { action, status, certainty, reason: proposal.reason(), doubt, parts };
    });
}

/**
 * The student's candidates with the teacher's verdicts. They are in the order of the fields, so that a grade does not
 * shuffle the list, and the unlikely ones come last.
 */
export function offersAt(examples: readonly Example[], state: State, candidates: readonly Offer[]): Offer[] {
  const key = stateKey(state);
  const judged = examples.filter((example) => stateKey(example.state) === key);
  const verdicts = judged
    .filter((example) => example === judged.findLast(({ action }) => sameAction(action, example.action)))
    .map(({ action, correct }): Offer => {
      const parts = candidates.find((candidate) => sameAction(candidate.action, action))?.parts ?? [];
      return { action, status: correct ? 'right' : 'wrong', parts };
    });
  const open = candidates.filter((candidate) => !judged.some(({ action }) => sameAction(action, candidate.action)));
  const place = ({ action }: Offer): number => state.findIndex(({ id }) => id === action.selection);
  return [
    ...[...verdicts, ...open.filter(({ status }) => status === 'proposed')].sort((a, b) => place(a) - place(b)),
    ...open.filter(({ status }) => status === 'unlikely').slice(0, MOST_UNLIKELY),
  ];
}

/** The part of a reason that says how, without the rule's conditions and doubts. */
export function howIn(reason: string): string {
  // Quoted text is passed over, since a field may hold sentences of its own.
  return reason.replace(/^((?:"[^"]*"|[^"])*?)(?:, because |\. ).*/s, '$1.');
}
