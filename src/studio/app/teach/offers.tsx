import { type ReactNode, useEffect, useState } from 'react';
import { type Action, DONE, isDone, type State, sameAction, write } from '../../../perception/state.ts';
import { howIn } from '../../../publishing/arrangement.ts';
import type { Offer } from '../../teaching/offers.ts';
import { useProject, worker } from '../connection.ts';
import { count, Icon, isTyping, percent } from '../parts.tsx';

/** The keys can act on it. */
export function isOpen({ status }: Offer): boolean {
  return status === 'proposed' || status === 'right';
}

interface OffersProps {
  readonly offers: readonly Offer[];
  readonly current?: Offer;
  readonly onLook: (offer: Offer) => void;
}

/** The student's next steps, to be graded by mouse or keyboard. */
export function Offers({ offers, current, onLook }: OffersProps): ReactNode {
  const { view, edit, say, nameOf } = useProject();
  const proposed = offers.filter(({ status }) => status === 'proposed').map(({ action }) => action);
  const accept = ({ action, status }: Offer): unknown =>
    status === 'right' ? edit('goTo', [...view.notebook.steps, action]) : edit('grade', [action], true);

  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
      const gradable = offers.filter(({ status }) => status !== 'wrong');
      const target = current ?? offers.find(isOpen);
      const near = (by: number): Offer | undefined => gradable[gradable.indexOf(current!) + by];
      const key = event.key.toLowerCase();
      const moved = key === 'arrowdown' ? near(1) : key === 'arrowup' ? near(-1) : undefined;
      if (moved && document.activeElement?.closest('.student')) onLook(moved);
      else if (key === 'y' && event.shiftKey && proposed.length > 0) edit('grade', proposed, true);
      else if (key === 'y' && target) accept(target);
      else if (key === 'n' && target) edit('grade', [target.action], false);
      else return;
      event.preventDefault();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });

  const row = (offer: Offer): ReactNode => {
    const { action, status, certainty, reason } = offer;
    const step = isDone(action) ? 'Done' : `${action.input} in ${nameOf(action.selection)}`;
    return (
      <li
        key={`${action.selection} ${action.input}`}
        className={`offer ${status}`}
        aria-current={offer === current}
        onMouseMove={() => status !== 'wrong' && offer !== current && onLook(offer)}
        onFocus={() => onLook(offer)}
      >
        <div className="grow">
          <p className="step">
            <strong>{isDone(action) ? 'Done' : action.input}</strong>
            {!isDone(action) && <span className="soft"> in {nameOf(action.selection)}</span>}
          </p>
          {certainty !== undefined && status !== 'right' && (
            <p className="certainty soft">
              <progress value={certainty} aria-hidden /> {percent(certainty)} sure
            </p>
          )}
        </div>
        {status === 'wrong' && <span className="soft">Marked wrong</span>}
        {status === 'right' && (
          <button type="button" className="yes" aria-label={`Go on with ${step}`} onClick={() => accept(offer)}>
            Go on <Icon name="next" />
          </button>
        )}
        {(status === 'proposed' || status === 'doubtful') && (
          <>
            <button type="button" className="yes" aria-label={`Yes: ${step}`} onClick={() => accept(offer)}>
              <Icon name="yes" /> Yes
            </button>
            <button
              type="button"
              className="no"
              aria-label={`No: ${step}`}
              onClick={() => edit('grade', [action], false)}
            >
              <Icon name="no" /> No
            </button>
          </>
        )}
        {reason && (status === 'proposed' || status === 'doubtful') && (
          <details className="reason soft">
            <summary>{say(howIn(reason))}</summary>
            {say(reason)}
          </details>
        )}
      </li>
    );
  };

  const doubtful = offers.filter(({ status }) => status === 'doubtful');
  const firm = offers.filter((offer) => !doubtful.includes(offer));
  return (
    <>
      {firm.length > 0 && (
        <ul className="offers" aria-label="Proposed steps">
          {firm.map(row)}
        </ul>
      )}
      {proposed.length > 0 && (
        <div className="row">
          <p className="keys soft grow">
            <kbd>Y</kbd> yes <kbd>N</kbd> no{' '}
            {proposed.length > 1 && (
              <>
                <kbd>↑</kbd>
                <kbd>↓</kbd> move
              </>
            )}
          </p>
          {proposed.length > 1 && (
            <button type="button" className="yes" title="Shift+Y" onClick={() => edit('grade', proposed, true)}>
              {proposed.length === 2 ? 'Yes to both' : `Yes to all ${proposed.length}`}
            </button>
          )}
        </div>
      )}
      {doubtful.length > 0 && (
        <details open={firm.length === 0 || doubtful.includes(current!)}>
          <summary>Less likely: {count(doubtful.length, 'step')}</summary>
          <ul className="offers" aria-label="Guesses">
            {doubtful.map(row)}
          </ul>
        </details>
      )}
    </>
  );
}

export function WhyNot({ state }: { state: State }): ReactNode {
  const { view, say, nameOf } = useProject();
  const [answer, setAnswer] = useState<{ version: number; causes: readonly string[] }>();
  const ask = async (form: FormData): Promise<void> => {
    const field = state.find(({ id }) => id === form.get('field'))!;
    const action: Action =
      field.type === 'Button' ? { ...DONE, selection: field.id } : write(field.id, String(form.get('input')).trim());
    const offered = view.sheet!.offers.some((offer) => offer.status === 'proposed' && sameAction(offer.action, action));
    setAnswer({
      version: view.version,
      causes: offered ? ['It does propose that step.'] : [...new Set(await worker.whyNot(action))],
    });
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
      <div role="status">
        {answer?.version === view.version && (
          <ul className="bullets">
            {answer.causes.map((cause) => (
              <li key={cause}>{say(cause)}</li>
            ))}
          </ul>
        )}
      </div>
    </details>
  );
}
