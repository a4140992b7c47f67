// A pupil's log, and all that is worked out from it: the work in hand, what is solved, and what is mastered.
import { remembered } from '../../base/memo.ts';
import { type LoggedTransaction, writeTransactions } from '../../formats/datashop/write.ts';
import { type Action, isDone } from '../../perception/state.ts';
import { chooseInTurn, chooseProblem, isMastered, type Knowledge, traceKnowledge } from '../../tutoring/mastery.ts';
import type { ExportedTutor } from '../exported-tutor.ts';
import { afterStep, startWork, type Work } from './work.ts';

/** A judged attempt, or a hint. "Not yet" is neither. It names its problem, so it outlives a change to the list. */
export interface Entry
  extends Pick<
    LoggedTransaction,
    'time' | 'problem' | 'problemView' | 'problemStart' | 'outcome' | 'feedback' | 'helpLevel'
  > {
  readonly action: Action;
  readonly skill: string;
  readonly topic: string;
}

/** All that is kept of a pupil's practice. */
export interface Practice {
  readonly log: readonly Entry[];
  /** The problem in hand, and which time the pupil is doing it. */
  readonly at?: Pick<Entry, 'problem' | 'problemView'>;
  /** What came before the log, where there was no room to keep it. */
  readonly earlier?: { readonly solved: readonly string[]; readonly knowledge: readonly [string, number][] };
}

export interface Progress {
  readonly solved: ReadonlySet<string>;
  readonly knowledge: Knowledge;
  /** The share of the topics that is mastered, or of a fixed list that is solved. */
  readonly share: number;
}

/** The skill models of a pupil's log: the student's rules, and the topics whose mastery is traced. */
export const MODELS = { skills: 'Default', topics: 'Mastery' } as const;

const topicsByProblem = remembered((tutor: ExportedTutor) =>
  tutor.problems.map(({ graph }) => [...new Set(graph.edges.flatMap(({ topic }) => topic ?? []))]),
);

/** A topic must be one that some problem cannot be solved without, or a pupil might never meet it. */
export const topicsOf = remembered((tutor: ExportedTutor): string[] => [
  ...new Set(
    tutor.problems.flatMap(({ graph }) => {
      const always: Set<string>[] = [];
      const alwaysFrom = (node: number): Set<string> => {
        if (always[node]) return always[node];
        const [first = [], ...others] = graph.edges
          .filter(({ from }) => from === node)
          .map(({ topic, to }) => [...(topic ? [topic] : []), ...alwaysFrom(to)]);
        always[node] = new Set(first.filter((topic) => others.every((other) => other.includes(topic))));
        return always[node];
      };
      return [...alwaysFrom(0)];
    }),
  ),
]);

export function progressOf(tutor: ExportedTutor, { log, earlier }: Practice): Progress {
  const finished = log.filter(({ outcome, action }) => outcome === 'correct' && isDone(action));
  const names = new Set([...(earlier?.solved ?? []), ...finished.map(({ problem }) => problem)]);
  const solved = new Set(tutor.problems.flatMap(({ name }) => (names.has(name) ? name : [])));
  const attempted = new Set<string>();
  const firsts = log.filter(({ problem, problemView, action }) => {
    const step = JSON.stringify([problem, problemView, action.selection]);
    return !attempted.has(step) && attempted.add(step);
  });
  const knowledge = traceKnowledge(
    firsts.flatMap(({ topic, outcome }) => (topic ? { skill: topic, correct: outcome === 'correct' } : [])),
    new Map(earlier?.knowledge),
  );
  const topics = topicsOf(tutor);
  const share =
    tutor.fixedList || topics.length === 0
      ? solved.size / tutor.problems.length
      : topics.filter((topic) => isMastered(knowledge, topic)).length / topics.length;
  return { solved, knowledge, share };
}

/** The problem to set next, or none when the pupil is done. A solved one comes again only if no other would help. */
export function nextProblem(tutor: ExportedTutor, practice: Practice): Practice['at'] {
  const { solved, knowledge, share } = progressOf(tutor, practice);
  if (share === 1) return undefined;
  const names = tutor.problems.map(({ name }) => name);
  const last = names.indexOf(practice.at?.problem ?? '');
  const wanted = new Set(topicsOf(tutor));
  const choose = (positions: readonly number[]): number | undefined => {
    const topics = positions.map((i) => topicsByProblem(tutor)[i]!.filter((topic) => wanted.has(topic)));
    return positions[chooseProblem(topics, knowledge) ?? -1];
  };
  const isSolved = (i: number): boolean => solved.has(names[i]!);
  const firstUnsolved = (positions: readonly number[]): number | undefined => positions.find((i) => !isSolved(i));
  const position =
    (tutor.fixedList ? undefined : chooseInTurn(names.length, last, isSolved, choose)) ??
    chooseInTurn(names.length, last, isSolved, firstUnsolved);
  return position === undefined ? undefined : visit(practice, names[position]!, true);
}

/** A problem where it was left, or with `again` a solved one afresh. */
export function visit({ log }: Practice, problem: string, again: boolean): Practice['at'] {
  const last = log.findLast((entry) => entry.problem === problem);
  const isOver = last?.outcome === 'correct' && isDone(last.action);
  return { problem, problemView: (last?.problemView ?? 1) + Number(again && isOver) };
}

export function entriesAt({ log }: Practice, at: NonNullable<Practice['at']>): Entry[] {
  return log.filter(({ problem, problemView }) => problem === at.problem && problemView === at.problemView);
}

/** How far a problem has got. */
export function resume(
  tutor: ExportedTutor,
  problem: string,
  entries: readonly Pick<Entry, 'outcome' | 'action'>[],
): Work {
  const listed = tutor.problems.find(({ name }) => name === problem)!;
  return entries.reduce(
    (work, { outcome, action }) => (outcome === 'correct' ? afterStep(work, action) : work),
    startWork(tutor, listed),
  );
}

/** `session` tells apart pupils who give one name. */
export function dataShopLog(tutor: ExportedTutor, student: string, session: string, log: readonly Entry[]): string {
  const rows = log.map(
    ({ action, skill, topic, ...entry }): LoggedTransaction => ({
      ...entry,
      student,
      session,
      levels: [tutor.title],
      step: `${action.selection} ${action.actionType}`,
      selection: action.selection,
      action: action.actionType,
      input: action.input,
      totalHints: entry.helpLevel && 3,
      skills: [skill, topic],
    }),
  );
  return writeTransactions({ levels: ['Unit'], models: Object.values(MODELS), customFields: [] }, rows);
}
