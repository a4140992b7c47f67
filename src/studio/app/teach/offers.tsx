import { type ReactNode, useEffect } from 'react';
import type { Action, State } from '../../../perception/state.ts';
import { howIn, type Offer } from '../../teaching/offers.ts';
import { grade, takeSteps } from '../../teaching/steps.ts';
import { isTyping } from '../controls.tsx';
import { Icon } from '../icons.tsx';
import { Step } from '../problem.tsx';
import { useProject } from '../project.ts';
import { count, percent } from '../words.ts';

/** The keys can act on it. */
export function isOpen({ status }: Offer): boolean {
  return status === 'proposed' || status === 'right';
}

interface OffersProps {
  /** The state that the offers are about. */
  readonly state: State;
  readonly offers: readonly Offer[];
  readonly current?: Offer;
  readonly onLook: (offer: Offer) => void;
}

/** The student's next steps, to be graded by mouse or keyboard. */
export function Offers({ state, offers, current, onLook }: OffersProps): ReactNode {
  const { edit, say, stepOf } = useProject();
  const proposed = offers.filter(({ status }) => status === 'proposed').map(({ action }) => action);
  const give = (actions: readonly Action[], correct: boolean): unknown =>
    edit(`saying ${correct ? 'yes' : 'no'} to ${actions.map(stepOf).join(' and ')}`, (now) =>
      grade(now, { state, offers }, actions, correct),
    );
  const accept = ({ action, status }: Offer): unknown =>
    status === 'right'
      ? edit(`going on with ${stepOf(action)}`, (now) => takeSteps(now, [action]))
      : give([action], true);

  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]'))
        return;
      const gradable = offers.filter(({ status }) => status !== 'wrong');
      const target = current ?? offers.find(isOpen);
      const near = (by: number): Offer | undefined => gradable[gradable.indexOf(current!) + by];
      const key = event.key.toLowerCase();
      const moved = key === 'arrowdown' ? near(1) : key === 'arrowup' ? near(-1) : undefined;
      if (moved && document.activeElement?.closest('.student')) onLook(moved);
      else if (key === 'y' && event.shiftKey && proposed.length > 0) give(proposed, true);
      else if (key === 'y' && target) accept(target);
      else if (key === 'n' && target && target.status !== 'right') give([target.action], false);
      else return;
      event.preventDefault();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });

  const row = (offer: Offer): ReactNode => {
    const { action, status, certainty, reason, doubt } = offer;
    const step = stepOf(action);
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
            <Step action={action} />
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
        {(status === 'proposed' || status === 'unlikely') && (
          <>
            <button type="button" className="yes" aria-label={`Yes: ${step}`} onClick={() => accept(offer)}>
              <Icon name="yes" /> Yes
            </button>
            <button type="button" className="no" aria-label={`No: ${step}`} onClick={() => give([action], false)}>
              <Icon name="no" /> No
            </button>
          </>
        )}
        {doubt && <p className="doubt">Please check. {say(doubt)}</p>}
        {reason && (status === 'proposed' || status === 'unlikely') && (
          <details className="reason soft">
            <summary>{say(howIn(reason))}</summary>
            {say(reason)}
          </details>
        )}
      </li>
    );
  };

  const unlikely = offers.filter(({ status }) => status === 'unlikely');
  const firm = offers.filter((offer) => !unlikely.includes(offer));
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
            <button type="button" className="yes" title="Shift+Y" onClick={() => give(proposed, true)}>
              {proposed.length === 2 ? 'Yes to both' : `Yes to all ${proposed.length}`}
            </button>
          )}
        </div>
      )}
      {unlikely.length > 0 && (
        <details open={firm.length === 0 || unlikely.includes(current!)}>
          <summary>Less likely: {count(unlikely.length, 'step')}</summary>
          <ul className="offers" aria-label="Guesses">
            {unlikely.map(row)}
          </ul>
        </details>
      )}
    </>
  );
}
