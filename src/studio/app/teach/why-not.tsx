import { type ReactNode, useState } from 'react';
import { type Action, DONE, type State, write } from '../../../perception/state.ts';
import { useProject } from '../project.ts';
import { useAnswer } from '../student.ts';

export function WhyNot({ state }: { state: State }): ReactNode {
  const { nameOf } = useProject();
  const [asked, setAsked] = useState<{ state: State; action: Action }>();
  const ask = (form: FormData): void => {
    const field = state.find(({ id }) => id === form.get('field'))!;
    const action: Action =
      field.type === 'Button' ? { ...DONE, selection: field.id } : write(field.id, String(form.get('input')).trim());
    setAsked({ state, action });
  };
  return (
    <details className="why-not">
      <summary>Why not this step?</summary>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          ask(new FormData(event.currentTarget));
        }}
      >
        <input className="grow" name="input" size={4} aria-label="The step" placeholder="A step" autoComplete="off" />
        in
        <select className="grow" name="field" aria-label="Its box">
          {state
            .filter(({ locked, type }) => !locked && type !== 'Label')
            .map(({ id }) => (
              <option key={id} value={id}>
                {nameOf(id)}
              </option>
            ))}
        </select>
        <button type="submit">Ask</button>
      </form>
      <div role="status">{asked?.state === state && <Causes action={asked.action} />}</div>
    </details>
  );
}

function Causes({ action }: { action: Action }): ReactNode {
  const { say } = useProject();
  const { answer = [] } = useAnswer((student) => student.whyNot(action), action);
  return (
    <ul className="bullets">
      {answer.map((cause) => (
        <li key={cause}>{say(cause)}</li>
      ))}
    </ul>
  );
}
