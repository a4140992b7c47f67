import { type ReactNode, useEffect, useState } from 'react';
import { type CurvePoint, learningCurve } from '../../teaching/curve.ts';
import { Icon } from '../icons.tsx';
import { useProject } from '../project.ts';
import { tutor } from '../tutoring.ts';
import { percent } from '../words.ts';

/** How many problems the built-in tutor teaches at one go, and the pause that lets the eye follow it. */
const RUN = 10;

const PAUSE_MS = 250;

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
