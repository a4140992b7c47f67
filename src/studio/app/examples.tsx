import './examples.css';
import { type ReactNode, useState } from 'react';
import { isDone } from '../../perception/state.ts';
import { Sheet } from '../../publishing/player/sheet.tsx';
import type { Explained } from '../teaching/view.ts';
import { useAnswer, useProject, worker } from './connection.ts';
import { count, Icon } from './parts.tsx';

const PAGE = 30;

export function Examples(): ReactNode {
  const { view } = useProject();
  const [troubled, setTroubled] = useState(false);
  const puzzling = [...new Set(view.anomalies.map(({ example }) => example))];
  const positions = troubled && puzzling.length > 0 ? puzzling : Array.from({ length: view.examples }, (_, i) => i);
  return (
    <div className="page stack">
      <div className="row lead">
        <div className="grow">
          <h1>Everything you have taught</h1>
          <p className="soft">
            {count(view.examples, 'example')}, the latest first. Regrade or remove one, and Tutee learns again as if it
            had always been so.
          </p>
        </div>
        {puzzling.length > 0 && (
          <label className="check">
            <input type="checkbox" checked={troubled} onChange={() => setTroubled(!troubled)} /> Only the{' '}
            {puzzling.length} that puzzle it
          </label>
        )}
      </div>
      {view.examples > 0 ? (
        <div className="card">
          <ExampleList positions={positions.toReversed()} />
        </div>
      ) : (
        <p className="card nothing soft">Every step that you show or grade is listed here.</p>
      )}
    </div>
  );
}

export function ExampleList({ positions }: { positions: readonly number[] }): ReactNode {
  const { view } = useProject();
  const [length, setLength] = useState(PAGE);
  const wanted = positions.slice(0, length);
  const { answer: examples, stale } = useAnswer(() => worker.examples(wanted), `${view.version} ${wanted}`);
  // Examples from the command line belong to no sitting, so their state stands for the problem.
  const problemOf = ({ position, example }: Explained): string =>
    view.notebook.sittings.findLast(({ from }) => from <= position)?.problem ??
    example.state.flatMap(({ value }) => value || []).join(' ');
  return (
    <div className="stack" aria-busy={stale}>
      <ul className="examples">
        {examples?.map((each, i) => (
          <Row
            key={each.position}
            {...each}
            problem={problemOf(each)}
            repeated={i > 0 && problemOf(examples[i - 1]!) === problemOf(each)}
            stale={stale}
          />
        ))}
      </ul>
      {positions.length > length && (
        <button type="button" onClick={() => setLength(length + PAGE)}>
          Show earlier examples
        </button>
      )}
    </div>
  );
}

interface RowProps extends Explained {
  readonly problem: string;
  /** The row above is from the same problem. */
  readonly repeated: boolean;
  readonly stale: boolean;
}

function Row({ position, example, explanations, problem, repeated, stale }: RowProps): ReactNode {
  const { view, edit, say, nameOf } = useProject();
  const [open, setOpen] = useState(false);
  const { state, action, demonstrated } = example;
  // An early example takes a while to learn again, so its switch moves first.
  const [regraded, setRegraded] = useState<typeof example>();
  const correct = example.correct !== (regraded === example);
  const step = isDone(action) ? 'Done' : `${action.input} in ${nameOf(action.selection)}`;
  const anomaly = view.anomalies.find((each) => each.example === position);
  // Until the list has caught up with a removal, its positions are out of date.
  const regrade = async (): Promise<void> => {
    if (stale || regraded === example) return;
    setRegraded(example);
    if (!(await edit('amend', position, { correct: !correct }))) setRegraded(undefined);
  };
  return (
    <li className={repeated ? 'repeated' : undefined}>
      <div className="row">
        <button type="button" className="quiet example grow" aria-expanded={open} onClick={() => setOpen(!open)}>
          <span className="problem">{problem}</span>
          <span className="step">
            <strong>{isDone(action) ? 'Done' : action.input}</strong>{' '}
            {!isDone(action) && `in ${nameOf(action.selection)}`}
          </span>
          <span>{demonstrated ? 'shown' : 'its own try'}</span>
        </button>
        <span className="switch">
          <button
            type="button"
            className="yes slim"
            aria-pressed={correct}
            aria-label={`Right: ${step}`}
            onClick={() => correct || regrade()}
          >
            Right
          </button>
          <button
            type="button"
            className="no slim"
            aria-pressed={!correct}
            aria-label={`Wrong: ${step}`}
            onClick={() => correct && regrade()}
          >
            Wrong
          </button>
        </span>
        <button
          type="button"
          className="quiet"
          aria-label={`Remove: ${step}`}
          title="Remove"
          onClick={() => stale || edit('remove', position)}
        >
          <Icon name="bin" />
        </button>
      </div>
      {anomaly && <p className="notice">Kept, but {say(anomaly.message)}.</p>}
      {open && (
        <div className="stack detail">
          <Sheet
            domain={view.domain}
            state={state}
            start={state}
            lit={explanations[0]?.parts}
            cues={new Map([[action.selection, { tone: correct ? 'accepted' : 'proposed', text: action.input }]])}
          />
          {explanations.length > 0 && !isDone(action) && (
            <label className="field">
              Explanation
              <select
                value={explanations[0]!.id}
                onChange={({ target }) => stale || edit('amend', position, { explanation: target.value })}
              >
                {explanations.map(({ id, text }) => (
                  <option key={id} value={id}>
                    {say(text)}
                  </option>
                ))}
              </select>
            </label>
          )}
        </div>
      )}
    </li>
  );
}
