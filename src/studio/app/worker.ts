// The student lives here, off the page's thread. It holds a copy of the open project, and answers questions about it.
import './no-eval.ts';
import { expose } from 'comlink';
import type { ParseNode } from '../../grammar/notation.ts';
import { type Action, sameAction } from '../../perception/state.ts';
import type { Anomaly, Explanation, RuleDescription } from '../../skills/learner.ts';
import type { DomainRecord } from '../../student/student.ts';
import { rollOut } from '../../tutoring/rollout.ts';
import { type ColumnVerdict, columnVerdicts } from '../../tutoring/verdicts.ts';
import { type Assessment, assessmentOf, trialsOf } from '../teaching/assessment.ts';
import { type Branch, branchesOf } from '../teaching/branches.ts';
import { learningCurve } from '../teaching/curve.ts';
import { explanationsOf } from '../teaching/explanations.ts';
import { candidatesAt, type Offer } from '../teaching/offers.ts';
import { nextForTutor, poolFor } from '../teaching/pool.ts';
import { type Project, sheetOf, spanAt } from '../teaching/project.ts';
import type { Review } from '../teaching/review.ts';
import { Session } from '../teaching/session.ts';
import { sessionFrom, startSession } from '../teaching/starting.ts';
import type { Tutoring } from '../teaching/steps.ts';
import { twoParses } from '../teaching/two-parses.ts';
import { ProjectCopy } from './project-copy.ts';

/** How much of a solution graph is worth drawing. */
const DRAWN = { states: 200, solutions: 12 };

const copy = new ProjectCopy();

/** The seed of new students, which the page passes as the worker's name. */
const seed = /^\d{1,15}$/.test(self.name) ? Number(self.name) : undefined;

/** A question about the project as it now stands. If that changes before the answer is ready, there is none. */
function question<A extends unknown[], R>(
  answer: (session: Session, ...values: A) => R,
): (...values: A) => Promise<Awaited<R> | undefined> {
  return async (...values): Promise<Awaited<R> | undefined> => {
    const session = await copy.caughtUp();
    return session && (await answer(session, ...values));
  };
}

const api = {
  follow: copy.follow.bind(copy),
  start: (domain: DomainRecord): Project => startSession(domain, seed).project,
  upload: async (files: File[]): Promise<Project> => copy.adopt(await sessionFrom(files, seed)),
  parse: (text: string): Project => copy.adopt(Session.open(text)),
  fileOf: (project: Project): string => new Session(project, copy.students).save(),
  twoParses: twoParses,

  candidates: question(({ student, project }): Offer[] => {
    const sheet = sheetOf(project);
    return sheet && !sheet.solved ? candidatesAt(student, sheet.state) : [];
  }),

  anomalies: question(({ student }): Anomaly[] => student.anomalies()),

  verdicts: question(({ student, project }): ColumnVerdict[] =>
    columnVerdicts(student, undefined, (example) => spanAt(project, example).problem ?? `example ${example + 1}`),
  ),

  explanations: question(({ student }, position: number): Explanation[] => explanationsOf(student, position)),

  whyNot: question(({ student, project }, action: Action): string[] => {
    const { state } = sheetOf(project)!;
    const proposed = student.propose(state).some((proposal) => sameAction(proposal.action, action));
    return proposed ? ['It does propose that step.'] : [...new Set(student.whyNot(state, action))];
  }),

  rules: question(({ student }): RuleDescription[] =>
    // A learner may work these out only when they are read, and a copy between threads would miss them.
    student.rules().map(({ id, skill, where, when, how, formula, examples, counterexamples, untested }) => {
      return { id, skill, where, when, how, formula, examples, counterexamples, untested };
    }),
  ),

  notation: question(({ student }, text: string): { tree: ParseNode; grammar: string } => {
    const notation = student.notation();
    return { tree: notation.parse(text), grammar: String(notation) };
  }),

  /** By default, the tutor chooses one problem. */
  tutor: question((session, problems?: readonly string[]): Tutoring[] =>
    session.tutor(problems ?? [nextForTutor(session)]),
  ),

  assessment: question(async (session): Promise<FullAssessment | undefined> => {
    const { student, subject, project } = session;
    const { problems, ...pool } = poolFor(session);
    const tryOut = trialsOf(student);
    const trials = await copy.each(problems, (problem) => tryOut(problem, subject.domain.start(problem)));
    if (!trials) return undefined;
    const rules = student.rules().toSorted((a, b) => a.examples.length - b.examples.length);
    const untested = rules.flatMap(({ skill, untested }) =>
      untested.slice(0, 1).map((condition) => ({ skill, condition })),
    );
    return { ...assessmentOf(trials, learningCurve(project), pool), beyond: pool.beyond, untested };
  }),

  paths: question(({ student, subject, project }): Paths => {
    const graph = rollOut(student, subject.domain.start(sheetOf(project)!.problem), DRAWN.states);
    const { truncated, failure } = graph;
    return { ...branchesOf(graph, DRAWN.solutions), shown: DRAWN.solutions, truncated, failure };
  }),

  // Making a tutor is much code that teaching does not need, so it is fetched when first asked for.
  async moreProblems(count: number): Promise<string[] | undefined> {
    const { withMoreProblems } = await import('../teaching/review.ts');
    return question(withMoreProblems)(count);
  },

  async review(): Promise<Review | undefined> {
    const { reviewOf } = await import('../teaching/review.ts');
    return question(reviewOf)((problems, roll) => copy.each(problems, roll));
  },
};

export interface FullAssessment extends Assessment {
  readonly beyond?: string;
  readonly untested: readonly { readonly skill: string; readonly condition: string }[];
}

interface Paths {
  readonly branches: Branch[];
  readonly solutions: number;
  readonly shown: number;
  readonly truncated: boolean;
  readonly failure?: string;
}

export type Api = typeof api;

expose(api);
