import { createRandom } from '../../base/random.ts';
import { isDone } from '../../perception/state.ts';
import { advance, makeUpProblems, positionAt, type Subject } from '../../publishing/subject.ts';
import type { Student } from '../../student/student.ts';
import type { Step } from '../../tutoring/tutor.ts';
import type { CurvePoint } from './curve.ts';
import type { Notebook } from './notebook.ts';
import type { Session } from './session.ts';

/** How the student fares on one problem, by its own lights. No tutor grades it. */
export interface Trial {
  readonly problem: string;
  readonly finishes: boolean;
  /** The number of steps at which it expects to be corrected. */
  readonly doubt: number;
  readonly steps: number;
  /** The steps at which every candidate is plainly in or plainly out. */
  readonly settled: number;
}

/** How close to finished the teaching looks, and what to teach next. */
export interface Outlook {
  /** The share of steps that are settled, with none in an unfinished problem, times its success on the latest problems. */
  readonly sureness: number;
  readonly tried: number;
  readonly finished: number;
  /** The problems that it is least sure of, the least first. */
  readonly suggestions: readonly Trial[];
}

const POOL = 60;
const MAX_STEPS = 200;
const SETTLED = 0.75;
/** A student that has seen little is sure and wrong, so its record on this many problems counts too. */
const RECENT = 3;

/** The problems to try the student on: the untaught ones of the teacher's list, or else new ones. */
export function problemPool(student: Student, subject: Subject, { problems, sittings }: Notebook): string[] {
  const random = createRandom(student.settings.seed, 'pool', sittings.length);
  const taught = sittings.map(({ problem }) => problem);
  const own = problems.length > 0 ? problems : (subject.solved ?? []);
  const listed = own.filter((problem) => !taught.includes(problem));
  if (listed.length === 0) return makeUpProblems(subject, [...own, ...taught], () => student.notation(), POOL, random);
  const sample = new Set(random.shuffled(listed).slice(0, POOL));
  return listed.filter((problem) => sample.has(problem));
}

/** Follows the student's best steps. At each, every candidate is a chance to propose too much or too little. */
export function tryProblem(student: Student, problem: string, start: Step): Trial {
  const { threshold } = student.settings.preset;
  let position = positionAt(start);
  let doubt = 0;
  let settled = 0;
  for (let steps = 1; ; steps++) {
    const candidates = student.candidates(position.state);
    const best = candidates[0];
    if (!best || best.certainty < threshold || steps > MAX_STEPS) {
      return { problem, finishes: false, doubt: doubt + 1, steps, settled };
    }
    const chances = candidates.map(({ certainty }) => Math.max(certainty, 1 - certainty));
    doubt += 1 - chances.reduce((all, chance) => all * chance);
    if (chances.every((chance) => chance >= SETTLED)) settled++;
    if (isDone(best.action)) return { problem, finishes: true, doubt, steps, settled };
    position = advance(position, best.action);
  }
}

export function outlookOf(trials: readonly Trial[], curve: readonly CurvePoint[]): Outlook {
  const finished = trials.filter(({ finishes }) => finishes);
  const sure = finished.reduce((sum, { settled, steps }) => sum + settled / steps, 0);
  const recent = curve.slice(-RECENT);
  const success = recent.reduce((sum, { error }) => sum + 1 - error, 0) / RECENT;
  // By the step, or long problems would always come first.
  const ranked = trials.toSorted(
    (a, b) => Number(a.finishes) - Number(b.finishes) || b.doubt / b.steps - a.doubt / a.steps,
  );
  return {
    sureness: trials.length && (sure / trials.length) * success,
    tried: trials.length,
    finished: finished.length,
    suggestions: ranked.slice(0, 3),
  };
}

/** What the domain's own tutor teaches when it takes over: an untaught problem that it can solve, the easiest first. */
export function nextForTutor({ student, subject, notebook, problem, solved }: Session): string {
  const canTeach = (each: string): boolean => subject.domain.start(each).demonstrations().length > 0;
  if (problem !== undefined && !solved && canTeach(problem)) return problem;
  const taught = notebook.sittings.map((sitting) => sitting.problem);
  const course = subject.solved ?? subject.domain.generate(POOL, createRandom(student.settings.seed, 'course'));
  const next = [...notebook.problems, ...course].find((each) => !taught.includes(each) && canTeach(each));
  return (
    next ??
    subject.domain.generate(taught.length + 1, createRandom(student.settings.seed, 'more', taught.length)).at(-1)!
  );
}
