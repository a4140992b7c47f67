import { sameEntry } from '../../domains/algebra/entries.ts';
import { type LoggedTransaction, writeTransactions } from '../../formats/datashop/write.ts';
import type { Action } from '../../perception/state.ts';
import { followGraph, type SolutionEdge, type SolutionStep } from '../../tutoring/solution-graph.ts';
import type { Course } from '../course.ts';

/** An attempt or a hint. The work so far is rebuilt from these, so the log is the only thing stored. */
export interface Entry extends Pick<LoggedTransaction, 'time' | 'problemStart' | 'outcome' | 'feedback' | 'helpLevel'> {
  readonly problem: number;
  readonly action: Action;
  readonly skill: string;
}

/** Text without the differences that a keyboard makes and a reader does not see. */
function plain(text: string): string {
  // Only full-width forms are folded: NFKC throughout would turn `x²` into `x2`.
  const narrow = text.replace(/[！-～]/g, (wide) => wide.normalize('NFKC'));
  return narrow.normalize().trim().replace(/\s+/g, ' ').replace(/[−–]/g, '-').replace(/[‘’]/g, "'");
}

/** The edge that an attempt takes, if it is right. */
export function edgeFor(course: Course, step: SolutionStep, { selection, input }: Action): SolutionEdge | undefined {
  const edges = step.edges.filter(({ action }) => action.selection === selection);
  return (
    edges.find(({ action }) => plain(action.input) === plain(input)) ??
    edges.find(({ action, skill }) => course.lenient.includes(skill) && sameEntry(action.input, plain(input)))
  );
}

/** How far a problem has got. */
export function resume(course: Course, problem: number, log: readonly Entry[]): SolutionStep {
  let step = followGraph(course.problems[problem]!.graph);
  for (const entry of log) {
    const edge = entry.problem === problem && entry.outcome === 'correct' && edgeFor(course, step, entry.action);
    const feedback = edge ? step.attempt(edge.action) : undefined;
    if (feedback?.correct) step = feedback.next as SolutionStep;
  }
  return step;
}

export function dataShopLog(course: Course, student: string, log: readonly Entry[]): string {
  const rows = log.map(
    ({ problem, action, skill, ...entry }): LoggedTransaction => ({
      ...entry,
      student,
      session: student,
      levels: [course.title],
      problem: course.problems[problem]!.name,
      problemView: 1,
      step: `${action.selection} ${action.actionType}`,
      selection: action.selection,
      action: action.actionType,
      input: action.input,
      totalHints: entry.helpLevel && 3,
      skills: [skill],
    }),
  );
  return writeTransactions({ levels: ['Unit'], models: ['Default'], customFields: [] }, rows);
}
