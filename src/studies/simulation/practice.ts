// One practice problem under each kind of feedback, as a log would record it.

import { distinct } from '../../base/counting.ts';
import { escaped } from '../../grammar/induction/leaves.ts';
import { type Action, type State, sameAction } from '../../perception/state.ts';
import type { Proposal } from '../../skills/learner.ts';
import type { Pupil, Student } from '../../student/student.ts';
import { type Transaction, tutorProblem } from '../../tutoring/loop.ts';
import type { Step } from '../../tutoring/tutor.ts';
import type { Condition } from './experiment.ts';
import { SLIP } from './fallible.ts';
import type { ExperimentTutor } from './tutors.ts';

/** What was behind a wrong attempt. */
export interface Cause {
  /** What the rule does, in words, which is alike from one student to the next. */
  readonly rule: string;
  /** The fields that it read. */
  readonly from?: readonly string[];
  readonly reason: string;
}

interface Attempt extends Transaction {
  readonly cause?: Cause;
}

export interface PractisedStep {
  /** The step that was taken in the end. All the attempts before it count towards it. */
  readonly action: Action;
  readonly skill: string;
  readonly attempts: readonly Attempt[];
}

/** `pupil` is `student` with its slips and forgetting. */
export function practise(
  pupil: Pupil,
  student: Student,
  domain: ExperimentTutor,
  problem: string,
  feedback: Condition['feedback'],
): PractisedStep[] {
  const causes = new Map<Proposal | undefined, Cause>();
  const tutored = tutorProblem(
    withCauses(feedback === 'full' ? pupil : untold(pupil), student, causes),
    domain,
    problem,
  );
  if (feedback === 'examples') tutorProblem(pupil, domain, problem, { grade: 'none' });
  return tutored.map(({ step, transactions }) => {
    const { action } = transactions.at(-1)!;
    const attempts = transactions.map((each) =>
      each.outcome === 'incorrect' ? { ...each, cause: causes.get(each.proposal) } : each,
    );
    const skill = skillOf(domain, problem, step, action);
    return { action, skill, attempts: feedback === 'full' ? withCopy(attempts) : [unaided(attempts[0]!)] };
  });
}

export function skillOf(domain: ExperimentTutor, problem: string, step: Step, action: Action): string {
  const onField = step.demonstrations().filter((each) => each.action.selection === action.selection);
  const shown = onField.find((each) => sameAction(each.action, action)) ?? onField[0];
  return shown?.skill ?? domain.skillOf?.(problem, step, action.selection) ?? action.selection;
}

/** Tries each step once, and hears nothing back. */
function untold(pupil: Pupil): Pupil {
  let rejected: State | undefined;
  return {
    propose: (state) => (state === rejected ? [] : pupil.propose(state)),
    learn({ state, correct }) {
      rejected = correct ? undefined : state;
    },
  };
}

/** Notes the rule behind each wrong attempt before the feedback changes it. */
function withCauses(pupil: Pupil, student: Student, causes: Map<Proposal | undefined, Cause>): Pupil {
  let tried: Proposal | undefined;
  return {
    propose(state) {
      const proposals = pupil.propose(state);
      tried = proposals[0];
      return proposals;
    },
    learn(example) {
      if (!example.correct && tried) {
        const { rule, skill } = tried;
        const how = rule === SLIP ? SLIP : (tried.how?.() ?? student.rules().find(({ id }) => id === rule)?.how);
        const from = distinct(tried.parts.map(({ field }) => field));
        causes.set(tried, { rule: asFired(how ?? skill, example.state, from), from, reason: tried.reason() });
      }
      pupil.learn(example);
    },
  };
}

/** A rule that works in many places may be described by the fields of one. This puts in those that it `read` here. */
export function asFired(how: string, state: State, read: readonly string[]): string {
  if (read.length === 0) return how;
  const ids = state
    .map(({ id }) => id)
    .filter((id) => how.includes(id))
    .sort((a, b) => b.length - a.length);
  // The paper's students write their variables as ?a, and a quoted word is a constant.
  const names = new RegExp(`(?<![\\p{L}\\p{N}_?"])(?:${ids.map(escaped).join('|')})(?![\\p{L}\\p{N}_])`, 'gu');
  const named = ids.length > 0 ? distinct(how.match(names) ?? []) : [];
  if (named.every((id) => read.includes(id))) return how;
  return named.length === read.length
    ? how.replace(names, (id) => read[named.indexOf(id)]!)
    : `work from ${read.join(', ')}`;
}

/** After a demonstration the student enters the step, as people do after the last hint. */
function withCopy(attempts: readonly Attempt[]): readonly Attempt[] {
  const { action, outcome } = attempts.at(-1)!;
  return outcome === 'hint' ? [...attempts, { action, outcome: 'correct' }] : attempts;
}

/** With no hints to be had, a student without an idea leaves the field blank. */
function unaided(attempt: Attempt): Attempt {
  return attempt.outcome === 'hint' ? { action: { ...attempt.action, input: '' }, outcome: 'incorrect' } : attempt;
}
