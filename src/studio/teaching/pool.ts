// The problems on which the student tries itself.

import { countOf } from '../../base/counting.ts';
import { memoized, remembered } from '../../base/memo.ts';
import { createRandom, type Random } from '../../base/random.ts';
import type { Subject } from '../../publishing/subject.ts';
import { workedSolution } from '../../tutoring/loop.ts';
import { formOf, formsShown } from './forms.ts';
import { sheetOf, spansOf } from './project.ts';
import type { Session } from './session.ts';
import { variationsOf } from './variations.ts';

const POOL = 60;
/** Enough of a built-in domain's problems to hold a pool of any one kind. */
const DRAWN = 1200;
/** So many are solved to see what their answers are like. */
const TRIED = 300;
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
  const own = notebook.problems.length > 0 ? notebook.problems : (subject.solved ?? []);
  const listed = own.filter((problem) => !taught.includes(problem));
  if (listed.length > 0) return { problems: sample(listed, POOL, random), source: 'list' };
  const known = [...own, ...taught];
  if (!subject.solved) return generatedPool(session, known, random);
  const problems = subject.worksheet ? variationsOf(subject, known, student.notation(), POOL, random) : [];
  return { problems, source: 'variation' };
}

/** A built-in domain's problems of the kinds taught. Where few are arranged as those were, variations make up the number. */
function generatedPool({ project, student, subject }: Session, known: readonly string[], random: Random): Pool {
  const drawn = drawnFrom(subject)(`${project.settings.seed}`).filter((problem) => !known.includes(problem));
  if (known.length === 0) return { problems: drawn.filter((_, i) => i % (DRAWN / POOL) === 0) };
  const [kinds, shapes] = [new Set(known.map(kindOf)), new Set(known.map(shapeOf))];
  // Whole answers are one topic and fractions another. A change of sign is not.
  const shown = formsShown(project.examples);
  const isFamiliar = (problem: string): boolean =>
    answerForms(subject)(problem).every((form) => shown.has(form) || !/[./]$/.test(form));
  const isArranged = (problem: string): boolean => shapes.has(shapeOf(problem));

  const ofKind = random.shuffled(drawn.filter((problem) => kinds.has(kindOf(problem)))).slice(0, TRIED);
  const like = ofKind.filter(isFamiliar);
  const candidates = [like, ofKind].find(({ length }) => length >= LEAST) ?? drawn;
  const chosen = sample(candidates, POOL, random);
  const missing = POOL / 2 - countOf(chosen, isArranged);
  const varied = missing > 0 ? variationsOf(subject, known, student.notation(), TRIED, random).filter(isFamiliar) : [];
  const problems = [...new Set([...varied.slice(0, missing), ...chosen])].slice(0, POOL);
  return {
    problems,
    source: 'generator',
    rearranged: countOf(problems, isArranged) >= LEAST / 2 ? problems.filter((problem) => !isArranged(problem)) : [],
    beyond:
      (candidates === like ? ofKind.find((problem) => !isFamiliar(problem)) : undefined) ??
      drawn.find((problem) => !kinds.has(kindOf(problem))),
  };
}

/** So many of the problems, in their order. */
function sample(problems: readonly string[], count: number, random: Random): string[] {
  const chosen = new Set(random.shuffled(problems).slice(0, count));
  return problems.filter((problem) => chosen.has(problem));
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

/** A problem's numbers, lone letters and signs. Words are left out, and so are plus and minus between two things. */
function shapeOf(problem: string): string {
  const tokens = problem.match(/\d+(?:\.\d+)?|\p{L}+|(?<=^ *|[=(] *)[-−]|[^\s+\-−.,]/gu) ?? [];
  return tokens
    .map((token) => (/^\d/.test(token) ? '#' : token.replace(/^\p{L}{2,}$/u, '').replace(/\p{L}/u, 'x')))
    .join('');
}

/** Its shape in any order and with any signs, so that `3x+4=10` and `-11=5-2x` are of one kind, and `3(x+4)=10` is of another. */
function kindOf(problem: string): string {
  return [...shapeOf(problem).replace(/[-−]/g, '')].sort().join('');
}
