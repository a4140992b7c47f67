import { createRandom } from '../src/base/random.ts';
import { isDone, type State, sameAction } from '../src/perception/state.ts';
import { type Assessment, assessmentOf, trialsOf } from '../src/studio/teaching/assessment.ts';
import { advise } from '../src/studio/teaching/corrections.ts';
import { learningCurve } from '../src/studio/teaching/curve.ts';
import { candidatesAt, type Offer, offersAt } from '../src/studio/teaching/offers.ts';
import { poolFor } from '../src/studio/teaching/pool.ts';
import { sheetOf } from '../src/studio/teaching/project.ts';
import type { Session } from '../src/studio/teaching/session.ts';
import { startSession } from '../src/studio/teaching/starting.ts';
import { goTo, grade } from '../src/studio/teaching/steps.ts';
import { testStudent } from '../src/tutoring/measures.ts';
import type { Demonstration } from '../src/tutoring/tutor.ts';

const TEST_PROBLEMS = 150;

/**
 * Teaches one problem with the studio's own controls. In each state it grades every step on show and demonstrates each
 * right step that is missing. Where the wrong fields light up, it points out the right ones. It names no skills.
 */
export function teachProblem(session: Session, problem: string): void {
  session.pose(problem);
  while (!sheetOf(session.project)!.solved) {
    const step = sheetOf(session.project)!.step!;
    const { steps } = session.notebook;
    for (;;) {
      const shown = offersFor(session);
      const open = shown.offers.find(({ status }) => status === 'proposed' || status === 'unlikely');
      const missing = step
        .demonstrations()
        .find(({ action }) => !shown.offers.some((offer) => sameAction(offer.action, action)));
      if (open) session.project = grade(session.project, shown, [open.action], step.attempt(open.action).correct);
      else if (missing) demonstrate(session, missing);
      else break;
      session.project = goTo(session.project, steps);
    }
    session.project = goTo(session.project, [...steps, step.demonstrations()[0]!.action]);
  }
}

/** What the Teach page has on show. */
export function offersFor({ project, student }: Session): { state: State; offers: Offer[] } {
  const { state } = sheetOf(project)!;
  return { state, offers: offersAt(project.examples, state, candidatesAt(student, state)) };
}

function demonstrate(session: Session, { action, foci = [] }: Demonstration): void {
  session.demonstrate(action);
  const { project, student } = session;
  const example = project.examples.at(-1)!;
  const lit = new Set(student.explanations(project.examples.length - 1)[0]?.parts.map(({ field }) => field));
  if (isDone(action) || foci.length === 0 || (lit.size === foci.length && foci.every((id) => lit.has(id)))) return;
  const fields = example.state.filter(({ id }) => foci.includes(id));
  const parts = fields.map(({ id, value }) => ({ field: id, start: 0, end: value.length }));
  session.project = advise(project, example, { parts });
}

export function assessmentFor(session: Session): Assessment & { beyond?: string } {
  const { problems, ...pool } = poolFor(session);
  const tryOut = trialsOf(session.student);
  const trials = problems.map((problem) => tryOut(problem, session.subject.domain.start(problem)));
  return { ...assessmentOf(trials, learningCurve(session.project), pool), beyond: pool.beyond };
}

/** Completeness on unseen problems after each one taught, and the studio's own estimate of it. */
export function teachCourse(
  name: string,
  seed: number,
  choice: 'suggested' | 'random',
  problems: number,
): { completeness: number; estimate: number }[] {
  const session = startSession({ name }, seed);
  const { domain } = session.subject;
  const test = domain.generate(TEST_PROBLEMS, createRandom(seed, 'test'));
  let assessment = assessmentFor(session);
  return domain.generate(problems, createRandom(seed, 'random')).map((random) => {
    // The whole domain is to be taught, so it takes up each new kind that is offered.
    teachProblem(session, choice === 'random' ? random : (assessment.beyond ?? assessment.suggestions[0]!.problem));
    assessment = assessmentFor(session);
    return { completeness: testStudent(session.student, domain, test).completeness, estimate: assessment.readiness };
  });
}
