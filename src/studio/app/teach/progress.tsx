import { type ReactNode, useEffect, useState } from 'react';
import { type CurvePoint, learningCurve } from '../../teaching/curve.ts';
import { RECENT, type Trial } from '../../teaching/outlook.ts';
import { sheetOf } from '../../teaching/project.ts';
import { pose } from '../../teaching/steps.ts';
import { count, Icon, percent } from '../parts.tsx';
import { Problem } from '../problem.tsx';
import { type Editor, useProject } from '../project.ts';
import { tutor } from '../tutoring.ts';
import type { FullOutlook } from '../worker.ts';

interface OutlookProps {
  readonly outlook?: FullOutlook;
  readonly stale: boolean;
}

/** How many problems the built-in tutor teaches at one go, and the pause that lets the eye follow it. */
const RUN = 10;
const PAUSE_MS = 250;
/** The least readiness for each stage. */
const STAGES = [
  [0.95, 'Looks ready'],
  [0.7, 'Nearly there'],
  [0.2, 'Getting there'],
  [0, 'Just beginning'],
] as const;

function whySuggested({ trouble, steps }: Trial, { nameOf, say }: Editor): string | undefined {
  if (!trouble) return undefined;
  const { kind, field, detail } = trouble;
  if (kind === 'stuck') return steps === 0 ? 'I can’t begin this one' : `I get stuck after ${count(steps, 'step')}`;
  if (kind === 'new form') return `I would write ${detail} in ${nameOf(field!)}, and have seen no answer like that`;
  return `I am not sure of ${nameOf(field!)}${detail ? `. ${say(detail)}` : ''}`;
}

function start({ edit }: Editor, problem: string): void {
  edit(`starting ${problem}`, (now) => pose(now, problem));
}

export function Suggestions({ outlook, stale }: OutlookProps): ReactNode {
  const editor = useProject();
  const { id, project } = editor;
  if (!outlook?.suggestions.length) return null;
  const { suggestions, beyond } = outlook;
  const taught = project.examples.length > 0;
  const item = (problem: string, why?: string): ReactNode => (
    <li key={problem}>
      <button
        type="button"
        aria-label={[problem, taught && why].filter(Boolean).join(': ')}
        disabled={stale}
        onClick={() => start(editor, problem)}
      >
        <span className="grow">
          <strong>
            <Problem text={problem} />
          </strong>
          {taught && why && <small>{why}</small>}
        </span>
        <Icon name="next" />
      </button>
    </li>
  );
  const heading = suggestions[0]!.trouble
    ? 'I would learn the most from these'
    : 'I have no doubts left. Test me on these';
  return (
    <section className="stack" aria-labelledby="suggested" aria-busy={stale}>
      <h2 id="suggested" className="soft">
        {taught ? heading : 'Type your own, or start with one of these'}
      </h2>
      <ul className="suggestions">{suggestions.map((trial) => item(trial.problem, whySuggested(trial, editor)))}</ul>
      {taught && beyond && (
        <>
          <h2 className="soft">Or go on to a new kind</h2>
          <ul className="suggestions beyond">{item(beyond)}</ul>
        </>
      )}
      {project.notebook.problems.length === 0 && (
        <a className="soft" href={`#/${id}/export`}>
          Have me choose from your own list
        </a>
      )}
    </section>
  );
}

export function Progress({ outlook, stale }: OutlookProps): ReactNode {
  const editor = useProject();
  const { id, project } = editor;
  const {
    readiness = 0,
    tried = 0,
    sure = 0,
    unaided = 0,
    unlike = 0,
    untested = [],
    suggestions = [],
  } = outlook ?? {};
  const newForm = suggestions.some(({ trouble }) => trouble?.kind === 'new form');
  const [, stage] = STAGES.slice(newForm || unlike > 0 ? 1 : 0).find(([least]) => readiness >= least)!;
  const ready = stage === STAGES[0][1];
  const next = sheetOf(project)?.solved === false && suggestions[0]?.trouble && suggestions[0].problem;
  const pool = project.notebook.problems.length > 0 ? 'like those on your list' : 'like those taught';
  return (
    <section className="card progress" aria-labelledby="progress" aria-busy={stale}>
      <div className="stack">
        <div className="row">
          <h2 id="progress" className="grow">
            How far along
          </h2>
          <strong className={ready ? 'badge right' : 'badge'}>{stage}</strong>
        </div>
        <div className="row meter">
          <progress className="grow" value={readiness} aria-label="How finished the teaching looks" />
          <strong>{percent(readiness)}</strong>
        </div>
        <p className="soft">
          {tried > 0 && project.examples.length > 0
            ? `Tutee feels sure of ${sure} of ${count(tried, 'problem')} ${pool}. It needed no help on ${unaided} of the last ${RECENT}.`
            : 'As you teach, Tutee tries itself on new problems.'}{' '}
          {unlike > 0 && `It is unsure of ${count(unlike, 'other')}, unlike any that you have shown.`}
          {ready && <a href={`#/${id}/export`}>Export the tutor</a>}
        </p>
        {next && (
          <p className="row soft">
            Best to teach next:
            <button
              type="button"
              className="slim next"
              aria-label={`Teach ${next} next`}
              disabled={stale}
              onClick={() => start(editor, next)}
            >
              <span>
                <Problem text={next} />
              </span>{' '}
              <Icon name="next" />
            </button>
          </p>
        )}
      </div>
      <Untested untested={untested} />
    </section>
  );
}

function Untested({ untested }: Pick<FullOutlook, 'untested'>): ReactNode {
  const { id, say } = useProject();
  return (
    <div className="stack untested soft">
      <h3>Still untested</h3>
      {untested.length === 0 ? (
        <p>Hunches that no example has yet put to the test are listed here.</p>
      ) : (
        <>
          <ul className="bullets">
            {untested.slice(0, 2).map(({ skill, condition }) => (
              <li key={skill + condition}>
                Does “{say(skill)}” apply only when {say(condition)}?
              </li>
            ))}
          </ul>
          <a href={`#/${id}/rules`}>See {count(untested.length, 'rule')} with such doubts</a>
        </>
      )}
    </div>
  );
}

export function Curve(): ReactNode {
  const editor = useProject();
  const { solved, worksheet } = editor.subject;
  const [left, setLeft] = useState(0);
  useEffect(() => {
    if (left === 0) return;
    const timer = setTimeout(
      async () => {
        const taught = await tutor(editor, 'a problem that the tutor taught');
        setLeft((now) => (taught ? Math.max(now - 1, 0) : 0));
      },
      left === RUN ? 0 : PAUSE_MS,
    );
    return () => clearTimeout(timer);
  }, [left]);
  return (
    <section className="card stack" aria-labelledby="curve">
      <div className="row">
        <h2 id="curve" className="grow">
          Learning curve
        </h2>
        {!worksheet && (
          <button
            type="button"
            className="slim"
            title={`Teaches ${RUN} problems for you`}
            onClick={() => setLeft(left > 0 ? 0 : RUN)}
          >
            <Icon name={left > 0 ? 'pause' : 'play'} />
            {left > 0 ? 'Stop' : solved ? 'Teach from the file' : 'Let the built-in tutor teach'}
          </button>
        )}
      </div>
      <CurveChart points={learningCurve(editor.project)} />
    </section>
  );
}

function CurveChart({ points }: { points: readonly CurvePoint[] }): ReactNode {
  const [left, right, top, bottom] = [38, 392, 8, 88];
  const last = Math.max(10, points.length);
  const x = (i: number): number => left + 6 + (i / (last - 1)) * (right - left - 12);
  const y = (error: number): number => bottom - error * (bottom - top);
  const line = points.map(({ error }, i) => `${x(i)},${y(error)}`).join(' ');
  const latest = points.slice(-10).map(({ error }) => percent(error));
  return (
    <figure>
      <svg
        className="curve"
        viewBox="0 0 400 106"
        role="img"
        aria-label={`Error rate on the latest problems: ${latest.join(', ') || 'none yet'}`}
      >
        {[0, 0.5, 1].map((error) => (
          <g key={error}>
            <line x1={left} x2={right} y1={y(error)} y2={y(error)} />
            <text x={left - 6} y={y(error) + 4} textAnchor="end">
              {percent(error)}
            </text>
          </g>
        ))}
        {[1, Math.round(last / 2), last].map((n) => (
          <text key={n} x={x(n - 1)} y={bottom + 16} textAnchor="middle">
            {n}
          </text>
        ))}
        {points.length > 0 && <polygon points={`${x(0)},${bottom} ${line} ${x(points.length - 1)},${bottom}`} />}
        <polyline points={line} />
        {points.length <= 60 &&
          points.map(({ problem, error }, i) => (
            <circle key={x(i)} cx={x(i)} cy={y(error)} r={3}>
              <title>{`${problem ?? `Problem ${i + 1}`}: ${percent(error)}`}</title>
            </circle>
          ))}
      </svg>
      <figcaption className="soft">Error rate by problem: steps shown or corrected</figcaption>
    </figure>
  );
}
