import type { ReactNode } from 'react';
import type { Action } from '../../../perception/state.ts';
import type { Project } from '../../teaching/project.ts';
import { demonstrate, demonstrateInstead } from '../../teaching/steps.ts';
import { Dialog } from '../controls.tsx';
import { useProject } from '../project.ts';

/** A step that was typed, and what had been taught for its box before. */
export interface Conflict {
  readonly action: Action;
  readonly earlier: readonly string[];
}

/** A second value for one box is either a correction or another right way. Only the teacher knows which. */
export function WhichWasMeant({ conflict, onClose }: { conflict: Conflict; onClose: () => void }): ReactNode {
  const { edit, nameOf, stepOf } = useProject();
  const { action } = conflict;
  const earlier = new Intl.ListFormat('en').format(conflict.earlier);
  const teach = (how: (project: Project, action: Action) => Project): void => {
    edit(`showing ${stepOf(action)}`, (now) => how(now, action));
    onClose();
  };
  return (
    <Dialog title="Which did you mean?" onCancel={onClose}>
      <p>
        You have already taught <span className="chip">{earlier}</span> in {nameOf(action.selection)} for this problem.
      </p>
      <div className="stack answers">
        {/* First, so that the Enter that typed the step cannot also answer the question. */}
        <button type="button" onClick={onClose}>
          Keep {earlier}
        </button>
        <button type="button" onClick={() => teach(demonstrateInstead)}>
          Replace it with {action.input}
        </button>
        <button type="button" onClick={() => teach(demonstrate)}>
          Both are right
        </button>
      </div>
    </Dialog>
  );
}
