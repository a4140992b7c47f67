// The student lives here, off the page's thread.
import { expose } from 'comlink';
import { createRandom } from '../../base/random.ts';
import type { WorksheetField } from '../../domains/worksheet/worksheet.ts';
import { parseProblemList } from '../../formats/problems.ts';
import { parseWorksheetProblems } from '../../formats/worksheet/read.ts';
import { worksheetRecord } from '../../formats/worksheet/record.ts';
import type { ParseNode } from '../../grammar/notation.ts';
import type { Action } from '../../perception/state.ts';
import type { Course } from '../../publishing/course.ts';
import { courseOf, problemsToExport, type Rolled, rollProblem } from '../../publishing/publish.ts';
import { makeUpProblems } from '../../publishing/subject.ts';
import { zip } from '../../publishing/zip.ts';
import type { RuleDescription } from '../../skills/learner.ts';
import type { DomainRecord } from '../../student/student.ts';
import { rollOut } from '../../tutoring/rollout.ts';
import { type Branch, branchesOf } from '../teaching/branches.ts';
import { learningCurve } from '../teaching/curve.ts';
import { forgetFeature, type Mark, marksIn, nameFeature } from '../teaching/features.ts';
import { nextForTutor, type Outlook, outlookOf, problemPool, tryProblem } from '../teaching/outlook.ts';
import type { Session } from '../teaching/session.ts';
import { readUpload, sessionFrom, startSession } from '../teaching/starting.ts';
import { twoParses } from '../teaching/two-parses.ts';
import { type Explained, explained } from '../teaching/view.ts';
import { Desk, type Shown } from './desk.ts';

/** How much of a solution graph is worth drawing. */
const DRAWN = { states: 200, solutions: 12 };

type Method = 'pose' | 'demonstrate' | 'grade' | 'goTo' | 'amend' | 'remove' | 'note' | 'reword' | 'undo' | 'redo';

/** A teacher's action: the name of one of the session's methods, and its arguments. */
export type Edit = { [M in Method]: [M, ...Parameters<Session[M]>] }[Method];

const desk = new Desk();

/** The seed of new students, which the page passes as the worker's name. */
const seed = /^\d{1,15}$/.test(self.name) ? Number(self.name) : undefined;

function readProblems(text: string): string[] {
  const { domain, worksheet } = desk.session.subject;
  if (!text.trim()) return [];
  return [
    ...new Set(
      worksheet ? parseWorksheetProblems(worksheet, text) : parseProblemList(text, (problem) => domain.start(problem)),
    ),
  ];
}

const api = {
  start: (domain: DomainRecord): Promise<Shown> => desk.adopt(startSession(domain, seed)),
  upload: async (files: File[]): Promise<Shown> => desk.adopt(await sessionFrom(files, seed)),
  open: (id: string): Promise<Shown> => desk.open(id),
  edit: (...[method, ...values]: Edit): Promise<Shown> =>
    desk.change((session) => Reflect.apply(session[method], session, values)),
  handOver: (): Promise<Shown> => desk.change((session) => session.handOver(nextForTutor(session))),
  nameFeature: (mark: Mark): Promise<Shown> => desk.change((session) => nameFeature(session, mark)),
  forgetFeature: (mark: Mark): Promise<Shown> => desk.change((session) => forgetFeature(session, mark)),
  layOut: (fields: WorksheetField[]): Promise<Shown> =>
    desk.change((session) => session.setDomain(worksheetRecord({ ...session.subject.worksheet!, fields }))),

  async listProblems(source: string | File): Promise<Shown> {
    const problems = typeof source === 'string' ? readProblems(source) : await readUpload(source, readProblems);
    return desk.change((session) => session.note({ problems }));
  },

  addProblems: (count: number): Promise<Shown> =>
    desk.change((session) => {
      const { student, subject, notebook } = session;
      const listed = problemsToExport(session, student.settings.seed);
      const known = [...listed, ...notebook.sittings.map(({ problem }) => problem)];
      const random = createRandom(student.settings.seed, 'more', listed.length);
      session.note({
        problems: [...listed, ...makeUpProblems(subject, known, () => student.notation(), count, random)],
      });
    }),

  async outlook(): Promise<(Outlook & { untested: { skill: string; condition: string }[] }) | undefined> {
    const { session } = desk;
    const { student, subject, notebook } = session;
    const pool = problemPool(student, subject, notebook);
    const trials = await desk.each(pool, (problem) => tryProblem(student, problem, subject.domain.start(problem)));
    if (!trials) return undefined;
    const rules = student.rules().toSorted((a, b) => a.examples.length - b.examples.length);
    const untested = rules.flatMap(({ skill, untested }) =>
      untested.slice(0, 1).map((condition) => ({ skill, condition })),
    );
    return { ...outlookOf(trials, learningCurve(session)), untested };
  },

  paths(): { branches: Branch[]; solutions: number; shown: number; truncated: boolean; failure?: string } | undefined {
    const { student, subject, problem } = desk.session;
    if (problem === undefined) return undefined;
    const graph = rollOut(student, subject.domain.start(problem), DRAWN.states);
    return {
      ...branchesOf(graph, DRAWN.solutions),
      shown: DRAWN.solutions,
      truncated: graph.truncated,
      failure: graph.failure,
    };
  },

  whyNot(action: Action): string[] {
    const { student, position } = desk.session;
    return position ? student.whyNot(position.state, action) : [];
  },

  rules: (): RuleDescription[] =>
    desk.session.student.rules().map(({ id, skill, where, when, how, examples, counterexamples, untested }) => ({
      id,
      skill,
      where,
      when,
      how,
      examples,
      counterexamples,
      untested,
    })),

  examples: (positions: number[]): Explained[] =>
    positions
      .filter((position) => position < desk.session.student.examples.length)
      .map((position) => explained(desk.session, position)),

  notation(text: string): { tree: ParseNode; grammar: string; marks: Mark[] } {
    const { student } = desk.session;
    const notation = student.notation();
    return { tree: notation.parse(text), grammar: String(notation), marks: marksIn(student.settings.curriculum) };
  },

  twoParses,

  async course(): Promise<{ course: Course; listed: string[]; leftOut: Rolled[] } | undefined> {
    const { session } = desk;
    const listed = problemsToExport(session, session.student.settings.seed);
    const rolled = await desk.each(listed, (problem) => rollProblem(session, problem, 'html'));
    return (
      rolled && { course: courseOf(session, rolled), listed, leftOut: rolled.filter(({ graph }) => graph.failure) }
    );
  },

  async graphs(): Promise<Blob> {
    const { graphFiles } = await import('../../formats/graphs/write.ts');
    const { session } = desk;
    const rolled = problemsToExport(session, session.student.settings.seed).map((problem) =>
      rollProblem(session, problem, 'brd'),
    );
    return zip(graphFiles(courseOf(session, rolled).problems));
  },

  projectFile: (): string => desk.session.save(),
};

export type Api = typeof api;

expose(api);
