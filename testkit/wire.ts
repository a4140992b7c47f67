import type { State } from '../src/perception/state.ts';
import type { Tutor } from '../src/tutoring/tutor.ts';

/** Posts a JSON body to a path of the API, and returns the reply. */
// biome-ignore lint/suspicious/noExplicitAny: replies are JSON of several shapes.
export type Post = (path: string, body: object) => Promise<any>;

export function wireState(state: State): object {
  return Object.fromEntries(state.map(({ box, ...field }) => [field.id, { ...field, ...box }]));
}

/** Tutors a student as an outside program does. Returns the number of mistakes on each problem. */
export async function tutorOverHttp(
  post: Post,
  agent_uid: string,
  tutor: Tutor,
  problems: readonly string[],
  extra: State = [],
): Promise<number[]> {
  const mistakes: number[] = [];
  for (const problem of problems) {
    let count = 0;
    for (let step = tutor.start(problem); step.demonstrations().length > 0; ) {
      const state = wireState([...step.state, ...extra]);
      const own = await post('act', { agent_uid, state });
      const shown = step.demonstrations()[0]!;
      const action = own
        ? { selection: own.selection, actionType: own.action_type, input: `${own.input}` }
        : shown.action;
      const feedback = step.attempt(action);
      const { selection, actionType, input } = action;
      const hints = own ? {} : { is_demo: true, arg_foci: shown.foci, skill_label: shown.skill };
      const reward = feedback.correct ? 1 : -1;
      await post('train', { agent_uid, state, selection, action_type: actionType, input, reward, ...hints });
      if (!own || !feedback.correct) count++;
      if (feedback.correct) step = feedback.next;
    }
    mistakes.push(count);
  }
  return mistakes;
}
