// The problems on which the student tries itself.
import { memoized, remembered } from '../../base/memo.ts';
import { createRandom } from '../../base/random.ts';
import { makeUpProblems, type Subject } from '../../publishing/subject.ts';
import { workedSolution } from '../../tutoring/loop.ts';
import { formOf, formsShown } from './forms.ts';
import { sheetOf, spansOf } from './project.ts';
import type { Session } from './session.ts';

const POOL = 60;
/** Enough of a built-in domain's problems to hold a pool of any one kind. */
const DRAWN = 1200;
/** A pool smaller than this says too little, and is widened. */
const LEAST = 10;

export interface Pool {
  readonly problems: readonly string[];
  /** They are the teacher's own, or the domain's, or taught ones with other numbers. */
  readonly source?: 'list' | 'generator' | 'variation';
  /** Those of the problems that are of a kind taught, but arranged in a way that has not been. */
  readonly rearranged?: readonly string[];
  /** A problem of a kind that has not been taught, where the domain has one. */
  readonly beyond?: string;
}

/** The untaught problems of the teacher's list, or else new ones like those taught. */
export function poolFor(session: Session): Pool {
  const { project, student, subject, notebook } = session;
  const random = createRandom(project.settings.seed, 'pool', notebook.sittings.length);
  const taught = taughtProblems(session);
  const sample = (problems: readonly string[]): string[] => {
    const chosen = new Set(random.shuffled(problems).slice(0, POOL));
    return problems.filter((problem) => chosen.has(problem));
  };
  const own = notebook.problems.length > 0 ? notebook.problems : (subject.solved ?? []);
  const listed = own.filter((problem) => !taught.includes(problem));
  if (listed.length > 0) return { problems: sample(listed), source: 'list' };

  const known = [...own, ...taught];
  if (subject.solved)
    return { problems: makeUpProblems(subject, known, () => student.notation(), POOL, random), source: 'variation' };

  const drawn = drawnFrom(subject)(`${project.settings.seed}`).filter((problem) => !known.includes(problem));
  if (known.length === 0) return { problems: drawn.filter((_, i) => i % (DRAWN / POOL) === 0) };
  const kinds = new Set(known.map(kindOf));
  const ofKind = drawn.filter((problem) => kinds.has(kindOf(problem)));
  const shapes = new Set(known.map(shapeOf));
  const tried = random.shuffled(ofKind).slice(0, DRAWN / 4);
  // Whole answers are one topic and fractions another. A change of sign is not.
  const shown = formsShown(project.examples);
  const isNew = (form: string): boolean => !shown.has(form) && /[./]$/.test(form);
  const like = tried.filter((problem) => !answerForms(subject)(problem).some(isNew));
  const problems = [like, ofKind].find(({ length }) => length >= LEAST) ?? drawn;
  const others = problems === like ? tried.filter((problem) => !like.includes(problem)) : [];
  const chosen = sample(problems);
  const rearranged = chosen.filter((problem) => !shapes.has(shapeOf(problem)));
  return {
    problems: chosen,
    source: 'generator',
    rearranged: chosen.length - rearranged.length >= LEAST / 2 ? rearranged : [],
    beyond: others[0] ?? drawn.find((problem) => !kinds.has(kindOf(problem))),
  };
}

const drawnFrom = remembered(({ domain }: Subject) =>
  memoized((seed) => [...new Set(domain.generate(DRAWN, createRandom(Number(seed), 'pool')))]),
);

const answerForms = remembered(({ domain }: Subject) =>
  memoized((problem) => workedSolution(domain, problem).flatMap((step) => formOf(step.demonstrations()[0]!.action))),
);

/** What the domain's own tutor teaches when it takes over: an untaught problem that it can solve, the easiest first. */
export function nextForTutor(session: Session): string {
  const { subject, notebook, project } = session;
  const { seed } = project.settings;
  const canTeach = (each: string): boolean => subject.domain.start(each).demonstrations().length > 0;
  const sheet = sheetOf(project);
  if (sheet && !sheet.solved && canTeach(sheet.problem)) return sheet.problem;
  const taught = taughtProblems(session);
  const course = subject.solved ?? subject.domain.generate(POOL, createRandom(seed, 'course'));
  const next = [...notebook.problems, ...course].find((each) => !taught.includes(each) && canTeach(each));
  return next ?? subject.domain.generate(taught.length + 1, createRandom(seed, 'more', taught.length)).at(-1)!;
}

function taughtProblems({ project }: Session): string[] {
  return spansOf(project).flatMap(({ problem }) => problem ?? []);
}

/** A problem's numbers, lone letters and signs. Plus and minus are left out, and so are words. */
function shapeOf(problem: string): string {
  const tokens = problem.match(/\d+(?:\.\d+)?|\p{L}+|[^\s+\-−.,]/gu) ?? [];
  return tokens
    .map((token) => (/^\d/.test(token) ? '#' : token.replace(/^\p{L}{2,}$/u, '').replace(/\p{L}/u, 'x')))
    .join('');
}

/** Its shape in any order, so that `3x+4=10` and `11=5-2x` are of one kind, and `3(x+4)=10` is of another. */
function kindOf(problem: string): string {
  return [...shapeOf(problem)].sort().join('');
}
