import { createRandom } from '../src/base/random.ts';
import { sameAction } from '../src/perception/state.ts';
import { learningCurve } from '../src/studio/teaching/curve.ts';
import { type Outlook, outlookOf, problemPool, tryProblem } from '../src/studio/teaching/outlook.ts';
import type { Session } from '../src/studio/teaching/session.ts';
import { startSession } from '../src/studio/teaching/starting.ts';
import { viewOf } from '../src/studio/teaching/view.ts';
import { testStudent } from '../src/tutoring/measures.ts';
import type { Demonstration } from '../src/tutoring/tutor.ts';

const TEST_PROBLEMS = 150;

/**
 * Teaches one problem with the studio's own controls. In each state it grades every step on show and demonstrates each
 * right step that is missing. Where the wrong fields light up, it points out the right ones. It names no skills.
 */
export function teachProblem(session: Session, problem: string): void {
  session.pose(problem);
  while (!session.solved) {
    const step = session.position!.step!;
    const { steps } = session.notebook;
    for (;;) {
      const { offers } = viewOf(session).sheet!;
      const open = offers.find(({ status }) => status === 'proposed' || status === 'doubtful');
      const missing = step
        .demonstrations()
        .find(({ action }) => !offers.some((offer) => sameAction(offer.action, action)));
      if (open) session.grade([open.action], step.attempt(open.action).correct);
      else if (missing) demonstrate(session, missing);
      else break;
      session.goTo(steps);
    }
    session.goTo([...steps, step.demonstrations()[0]!.action]);
  }
}

function demonstrate(session: Session, { action, foci = [] }: Demonstration): void {
  session.demonstrate(action);
  const { lesson } = viewOf(session);
  const lit = new Set(lesson?.explanations[0]?.parts.map(({ field }) => field));
  if (!lesson || foci.length === 0 || (lit.size === foci.length && foci.every((id) => lit.has(id)))) return;
  const fields = lesson.example.state.filter(({ id }) => foci.includes(id));
  session.amend(lesson.position, {
    parts: fields.map(({ id, value }) => ({ field: id, start: 0, end: value.length })),
  });
}

export function outlookFor(session: Session): Outlook {
  const { student, subject, notebook } = session;
  const pool = problemPool(student, subject, notebook);
  return outlookOf(
    pool.map((problem) => tryProblem(student, problem, subject.domain.start(problem))),
    learningCurve(session),
  );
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
  let outlook = outlookFor(session);
  return domain.generate(problems, createRandom(seed, 'random')).map((random) => {
    teachProblem(session, choice === 'random' ? random : outlook.suggestions[0]!.problem);
    outlook = outlookFor(session);
    return { completeness: testStudent(session.student, domain, test).completeness, estimate: outlook.sureness };
  });
}
