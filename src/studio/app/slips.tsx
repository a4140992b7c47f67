import type { ReactNode } from 'react';
import { Maths } from '../../publishing/player/maths.tsx';
import type { Anomaly, Example } from '../../skills/learner.ts';
import { spanAt } from '../teaching/project.ts';
import { confirmStep, correctStep } from '../teaching/row-edits.ts';
import { Step } from './problem.tsx';
import { useProject } from './project.ts';
import { useAnswer } from './student.ts';
import { editAndTeach } from './tutoring.ts';

/** An example that the rules do not account for. */
export interface ExampleAnomaly extends Omit<Anomaly, 'example'> {
  readonly example: Example;
  readonly problem?: string;
}

/** The student's anomalies, of those examples that still stand. */
export function useAnomalies(): { anomalies: ExampleAnomaly[]; stale: boolean } {
  const { project } = useProject();
  const { answer = [], about, stale } = useAnswer((student) => student.anomalies());
  const standing = new Set(project.examples);
  const anomalies = answer
    .map((anomaly) => ({
      ...anomaly,
      example: about!.examples[anomaly.example]!,
      problem: spanAt(about!, anomaly.example).problem,
    }))
    .filter(({ example }) => standing.has(example));
  return { anomalies, stale };
}

export function isSlip({ kind, example }: ExampleAnomaly): boolean {
  return kind === 'exception' && !example.confirmed;
}

/** What is odd about an example. A likely slip can be fixed or confirmed. */
export function AnomalyNote({ anomaly, place }: { anomaly: ExampleAnomaly; place?: string }): ReactNode {
  const editor = useProject();
  const { edit, say, stepOf } = editor;
  const { example, expected, message, misfit } = anomaly;
  if (!isSlip(anomaly)) return <p className="notice">Kept, but {say(message)}.</p>;
  const step = stepOf(example.action);
  return (
    <div className="notice row slip">
      <p className="grow">
        {place && <strong>{place}: </strong>}
        <Step action={example.action} /> may be a slip
        {expected === undefined ? (
          `: ${say(message)}.`
        ) : (
          <>
            . The {misfit ? 'formula' : 'rule'} gives <Maths text={expected} />.
          </>
        )}
      </p>
      {expected !== undefined && (
        <button
          type="button"
          className="slim"
          aria-label={`Change ${step} to ${expected}`}
          onClick={() => editAndTeach(editor, `correcting ${step}`, (now) => correctStep(now, example, expected))}
        >
          Change to <Maths text={expected} />
        </button>
      )}
      <button
        type="button"
        className="slim"
        aria-label={`Confirm ${step}`}
        onClick={() => edit(`confirming ${step}`, (now) => confirmStep(now, example))}
      >
        Mine is right
      </button>
    </div>
  );
}

/** Every likely slip, to be settled before it is exported. */
export function Slips({
  anomalies,
  placeOf,
}: {
  anomalies: readonly ExampleAnomaly[];
  placeOf?: (anomaly: ExampleAnomaly) => string;
}): ReactNode {
  const slips = anomalies.filter(isSlip);
  if (slips.length === 0) return null;
  return (
    <section className="card stack" aria-labelledby="slips">
      <div>
        <h2 id="slips">Possible slips</h2>
        <p className="soft">
          Each breaks a rule that your other answers follow. It stays out of the tutor until you settle it.
        </p>
      </div>
      {slips.map((anomaly) => (
        <AnomalyNote
          key={`${anomaly.problem} ${anomaly.example.action.selection} ${anomaly.example.action.input}`}
          anomaly={anomaly}
          place={placeOf?.(anomaly) ?? anomaly.problem}
        />
      ))}
    </section>
  );
}
