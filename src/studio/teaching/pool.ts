// The problems on which the student tries itself.
import { createRandom } from '../../base/random.ts';
import { makeUpProblems } from '../../publishing/subject.ts';
import { sheetOf, spansOf } from './project.ts';
import type { Session } from './session.ts';

const POOL = 60;
/** Enough of a built-in domain's problems to hold a pool of any one kind. */
const DRAWN = 300;

export interface Pool {
  readonly problems: readonly string[];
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
  if (listed.length > 0) return { problems: sample(listed) };

  const known = [...own, ...taught];
  const drawn = makeUpProblems(subject, known, () => student.notation(), subject.solved ? POOL : DRAWN, random);
  if (subject.solved || known.length === 0) return { problems: sample(drawn) };
  const kinds = new Set(known.map(kindOf));
  const like = drawn.filter((problem) => kinds.has(kindOf(problem)));
  return {
    problems: sample(like.length > 0 ? like : drawn),
    beyond: drawn.find((problem) => !kinds.has(kindOf(problem))),
  };
}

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

/**
 * A problem's numbers, lone letters and signs, in any order. Plus and minus are left out, and so are words, so that
 * `3x+4=10` and `11=5-2x` are of one kind and `3(x+4)=10` is of another.
 */
function kindOf(problem: string): string {
  const tokens = problem.match(/\d+(?:\.\d+)?|\p{L}+|[^\s+\-−.,]/gu) ?? [];
  const classes = tokens.flatMap((token) =>
    /^\d/.test(token) ? '#' : /^\p{L}$/u.test(token) ? 'x' : token[1] ? [] : token,
  );
  return classes.sort().join('');
}
