import type { ReactNode } from 'react';
import { readProblem } from '../../domains/worksheet/problem-text.ts';
import { type Action, isDone } from '../../perception/state.ts';
import { Maths } from '../../publishing/player/maths.tsx';
import { canPose } from '../../publishing/subject.ts';
import { useProject } from './project.ts';

/** A problem in a line, typeset. Where it has several values, each has its box's name. */
export function Problem({ text }: { text: string }): ReactNode {
  const { subject } = useProject();
  const { worksheet, solved } = subject;
  // A graph is known by its file's name, which is no mathematics.
  if (solved && !(worksheet && canPose(subject, text))) return text;
  const values = worksheet ? Object.entries(readProblem(worksheet, text)).filter(([, value]) => value) : [];
  if (values.length < 2) return <Maths text={values[0]?.[1] ?? text} />;
  return values.map(([name, value]) => (
    <span key={name} className="named">
      <span className="soft">{name}</span> <Maths text={value} />{' '}
    </span>
  ));
}

/** Such as "20 in cost". */
export function Step({ action }: { action: Action }): ReactNode {
  const { nameOf } = useProject();
  if (isDone(action)) return <strong>Done</strong>;
  return (
    <>
      <strong>
        <Maths text={action.input} />
      </strong>{' '}
      <span className="soft">in {nameOf(action.selection)}</span>
    </>
  );
}
