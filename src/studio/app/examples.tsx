import './examples.css';
import { type ReactNode, useState } from 'react';
import { isDone } from '../../perception/state.ts';
import { Sheet } from '../../publishing/player/sheet.tsx';
import type { Example } from '../../skills/learner.ts';
import { advise, regrade, remove } from '../teaching/corrections.ts';
import { type Project, spanAt } from '../teaching/project.ts';
import { usePage } from './controls.tsx';
import { Formula } from './formula.tsx';
import { Icon } from './icons.tsx';
import { tell } from './notices.tsx';
import { Problem, Step } from './problem.tsx';
import { useProject } from './project.ts';
import { AnomalyNote, type ExampleAnomaly, useAnomalies } from './slips.tsx';
import { useAnswer } from './student.ts';
import { count } from './words.ts';

const PAGE = 30;

export function Examples(): ReactNode {
  const { examples } = useProject().project;
  const { anomalies, stale } = useAnomalies();
  const [troubled, setTroubled] = useState(false);
  const puzzling = new Set(anomalies.map(({ example }) => example));
  const positions = examples.flatMap((example, i) =>
    troubled && puzzling.size > 0 && !puzzling.has(example) ? [] : i,
  );
  return (
    <div className="page stack" aria-busy={stale}>
      <div className="row lead">
        <div className="grow">
          <h1>Everything you have taught</h1>
          <p className="soft">
            {count(examples.length, 'example')}, the latest first. Regrade or remove one, and Tutee learns again as if
            it had always been so.
          </p>
        </div>
        {puzzling.size > 0 && (
          <label className="check">
            <input type="checkbox" checked={troubled} onChange={() => setTroubled(!troubled)} /> Only the{' '}
            {puzzling.size} that anomaly it
          </label>
        )}
      </div>
      {examples.length > 0 ? (
        <div className="card">
          <ExampleList positions={positions.reverse()} anomalies={anomalies} />
        </div>
      ) : (
        <p className="card nothing soft">Every step that you show or grade is listed here.</p>
      )}
    </div>
  );
}

/** A problem as the teacher knows it. One from the command line has no name, so its state stands for it. */
export function problemAt(project: Project, position: number): string {
  return (
    spanAt(project, position).problem ?? project.examples[position]!.state.flatMap(({ value }) => value || []).join(' ')
  );
}

export function ExampleList({
  positions,
  anomalies = [],
}: {
  positions: readonly number[];
  anomalies?: readonly ExampleAnomaly[];
}): ReactNode {
  const { project } = useProject();
  const { shown, pager } = usePage(positions, PAGE, ['Later', 'Earlier']);
  const problems = shown.map((position) => problemAt(project, position));
  return (
    <div className="stack">
      <ul className="examples">
        {shown.map((position, i) => (
          <Row
            key={position}
            position={position}
            problem={problems[i]!}
            repeated={problems[i] === problems[i - 1]}
            anomaly={anomalies.find(({ example }) => example === project.examples[position])}
          />
        ))}
      </ul>
      {pager}
    </div>
  );
}

interface RowProps {
  readonly position: number;
  readonly problem: string;
  /** The row above is from the same problem. */
  readonly repeated: boolean;
  readonly anomaly?: ExampleAnomaly;
}

function Row({ position, problem, repeated, anomaly }: RowProps): ReactNode {
  const { project, latest, edit, stepOf } = useProject();
  const [open, setOpen] = useState(false);
  const example = project.examples[position]!;
  const { action, correct, demonstrated } = example;
  const step = stepOf(action);
  const correction = (what: string, own: number, change: (project: Project) => Project): void => {
    const others = edit(what, change) ? project.examples.length - latest().examples.length - own : 0;
    if (others > 0) tell(`That also removed ${count(others, 'example')} built on ${step}. Undo brings all back.`);
  };
  const grade = (name: 'Right' | 'Wrong', verdict: boolean): ReactNode => (
    <button
      type="button"
      className={verdict ? 'yes slim' : 'no slim'}
      aria-pressed={correct === verdict}
      aria-label={`${name}: ${step}`}
      onClick={() => correct === verdict || correction(`regrading ${step}`, 0, (now) => regrade(now, example, verdict))}
    >
      {name}
    </button>
  );
  return (
    <li className={repeated ? 'repeated' : undefined}>
      <div className="row">
        <button type="button" className="quiet example grow" aria-expanded={open} onClick={() => setOpen(!open)}>
          <span className="problem">
            <Problem text={problem} />
          </span>
          <span className="step">
            <Step action={action} />
          </span>
          <span>{demonstrated ? 'shown' : 'its own try'}</span>
        </button>
        <span className="switch">
          {grade('Right', true)}
          {grade('Wrong', false)}
        </span>
        <button
          type="button"
          className="quiet"
          aria-label={`Remove: ${step}`}
          title="Remove"
          onClick={() => correction(`removing ${step}`, 1, (now) => remove(now, example))}
        >
          <Icon name="bin" />
        </button>
      </div>
      {anomaly && <AnomalyNote anomaly={anomaly} />}
      {open && <Detail position={position} example={example} />}
    </li>
  );
}

function Detail({ position, example }: { position: number; example: Example }): ReactNode {
  const { subject, edit, say, stepOf } = useProject();
  const { answer, about, stale } = useAnswer((student) => student.explanations(position), position);
  const { state, action, correct } = example;
  const explanations = (about?.examples[position]?.action === action && answer) || [];
  const choose = (id: string): unknown =>
    edit(`choosing an explanation of ${stepOf(action)}`, (now) => {
      const { parts } = explanations.find((each) => each.id === id)!;
      return advise(now, example, { explanation: id, parts, formula: undefined });
    });
  return (
    <div className="stack detail" aria-busy={stale}>
      <Sheet
        domain={subject.domain.name}
        state={state}
        start={state}
        lit={explanations[0]?.parts}
        cues={new Map([[action.selection, { tone: correct ? 'accepted' : 'proposed', text: action.input }]])}
      />
      {explanations.length > 0 && !isDone(action) && (
        <label className="field">
          Explanation
          <select value={explanations[0]!.id} onChange={({ target }) => choose(target.value)}>
            {explanations.map(({ id, text }) => (
              <option key={id} value={id}>
                {say(text)}
              </option>
            ))}
          </select>
        </label>
      )}
      {correct && !isDone(action) && <Formula example={example} />}
    </div>
  );
}
