import type { ReactNode } from 'react';
import { isDone, type Part } from '../../../perception/state.ts';
import { Maths } from '../../../publishing/player/maths.tsx';
import type { Example, Explanation } from '../../../skills/learner.ts';
import { type Advice, advise } from '../../teaching/corrections.ts';
import { sheetOf } from '../../teaching/project.ts';
import { Editable } from '../controls.tsx';
import { Formula } from '../formula.tsx';
import { useProject } from '../project.ts';
import { AnomalyNote, useAnomalies } from '../slips.tsx';
import { useAnswer } from '../student.ts';

/** The step just demonstrated, and what the student makes of it. */
interface LastShown {
  readonly position: number;
  readonly example: Example;
  /** The one in use first. There are none until the student has learned the step. */
  readonly explanations: readonly Explanation[];
  readonly stale: boolean;
}

export function useLastShown(): LastShown | undefined {
  const { project } = useProject();
  const position = project.examples.length - 1;
  const example = project.examples[position];
  const onSheet = position >= (project.notebook.sittings.at(-1)?.from ?? Infinity) && !sheetOf(project)!.solved;
  const fresh = onSheet && example?.demonstrated && example.correct;
  const { answer, about, stale } = useAnswer(async (student) => (fresh ? student.explanations(position) : []));
  const known = about?.examples.at(-1)?.action === example?.action;
  return fresh ? { position, example, explanations: (known && answer) || [], stale } : undefined;
}

interface ExplainedStepProps {
  readonly lastShown: LastShown;
  /** The parts chosen so far, while the teacher is pointing them out. */
  readonly pointed?: readonly Part[];
  readonly onLook: (parts?: readonly Part[], pointing?: boolean) => void;
}

/** How the student explains the step just demonstrated, and the ways to put it right. */
export function ExplainedStep({ lastShown, pointed, onLook }: ExplainedStepProps): ReactNode {
  const { edit, say, nameOf, stepOf } = useProject();
  const { position, example, explanations, stale } = lastShown;
  const [chosen, ...others] = explanations;
  const anomaly = useAnomalies().anomalies.find((each) => each.example === example);
  const { action } = example;
  const give = (what: string, advice: Advice): unknown =>
    edit(`${what} ${stepOf(action)}`, (now) => advise(now, example, advice));
  const reads = ({ field, start, end }: Part): boolean =>
    chosen!.parts.some((part) => part.field === field && part.start < end && start < part.end);
  const unheeded = chosen && !stale && example.parts?.every(reads) === false;
  if (isDone(action)) return null;
  // It has found nothing in the problem that the step comes from.
  const isRemembered = chosen?.parts.length === 0;
  // An outdated list is about to go, and would leave its parts lit.
  const lookAt = (parts: readonly Part[]): void => onLook(stale ? undefined : parts);
  const alternatives = others.length > 0 && (
    <ul className="alternatives" aria-label="Other explanations">
      {others.map(({ id, text, parts }) => (
        <li key={id}>
          <button
            type="button"
            onClick={() => give('choosing an explanation of', { explanation: id, parts, formula: undefined })}
            onMouseEnter={() => lookAt(parts)}
            onMouseLeave={() => onLook()}
            onFocus={() => lookAt(parts)}
            onBlur={() => onLook()}
          >
            {say(text)}
          </button>
        </li>
      ))}
    </ul>
  );

  return (
    <section className="explained stack" aria-labelledby="explained" aria-busy={stale}>
      <h2 id="explained" className="soft">
        You showed{' '}
        <span className="chip">
          <Maths text={action.input} />
        </span>{' '}
        in {nameOf(action.selection)}
      </h2>
      {chosen && (
        <p className="explanation" role="status">
          <span className="soft">
            {isRemembered ? 'For now, I have only remembered it: ' : 'I think that this is how you got it: '}
          </span>
          <strong>{say(chosen.text)}</strong>
        </p>
      )}
      {isRemembered && !pointed && alternatives && (
        <>
          <p className="soft">Did you work it out in one of these ways?</p>
          {alternatives}
        </>
      )}
      {unheeded && <p className="notice">I cannot make it from just the parts that you pointed out.</p>}
      {anomaly && !(isRemembered && anomaly.kind === 'unexplained') && <AnomalyNote anomaly={anomaly} />}
      {pointed ? (
        <>
          <p className="notice">On the worksheet, click the parts that this step is made from.</p>
          <div className="row">
            <button
              type="button"
              className="primary"
              onClick={() =>
                give('pointing out the parts of', {
                  parts: pointed.length > 0 ? pointed : undefined,
                  explanation: undefined,
                  formula: undefined,
                })
              }
            >
              Use these parts
            </button>
            <button type="button" className="quiet" onClick={() => onLook()}>
              Cancel
            </button>
          </div>
        </>
      ) : (
        <details key={position}>
          <summary>Not how you did it?</summary>
          <div className="stack">
            {!isRemembered && alternatives}
            <Formula example={example} />
            <div className="row">
              <button type="button" onClick={() => onLook(example.parts ?? [], true)}>
                Point out the parts
              </button>
              <Editable
                className="grow"
                size={8}
                aria-label="Name this skill"
                placeholder="Name this skill"
                maxLength={100}
                value={example.skill ?? ''}
                onChange={(skill) => give('naming the skill of', { skill: skill || undefined })}
              />
            </div>
          </div>
        </details>
      )}
    </section>
  );
}
