import type { ReactNode } from 'react';
import type { Example } from '../../skills/learner.ts';
import { advise } from '../teaching/corrections.ts';
import { Editable } from './parts.tsx';
import { useProject } from './project.ts';

/** Where the teacher says outright how a step is worked out. `present` is the student's own formula. */
export function Formula({ example, present }: { example: Example; present?: string }): ReactNode {
  const { edit, stepOf } = useProject();
  const keep = (formula: string): unknown =>
    edit(`the formula for ${stepOf(example.action)}`, (now) =>
      advise(now, example, { formula: formula || undefined, explanation: undefined, parts: undefined }),
    );
  return (
    <label className="field">
      Type the formula, with the boxes’ names
      <Editable
        className="formula"
        maxLength={1000}
        spellCheck={false}
        placeholder={present ?? 'such as price * percent / 100'}
        value={example.formula ?? ''}
        onChange={keep}
      />
    </label>
  );
}
