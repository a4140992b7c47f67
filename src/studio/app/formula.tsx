import { type ReactNode, useState } from 'react';
import { PRESETS } from '../../catalog/presets.ts';
import type { Example } from '../../skills/learner.ts';
import { advise } from '../teaching/corrections.ts';
import type { Project } from '../teaching/project.ts';
import { Editable, Fault } from './controls.tsx';
import { useProject } from './project.ts';

/** The papers' students take no formulas. */
export function takesFormulas(project: Project): boolean {
  return presetOf(project)?.checkFormula !== undefined;
}

function presetOf({ settings }: Project): (typeof PRESETS)[number] | undefined {
  return PRESETS.find(({ name }) => name === settings.preset);
}

/** Where the teacher says outright how a step is worked out. `present` is the student's own formula. */
export function Formula({ example, present }: { example: Example; present?: string }): ReactNode {
  const { project, edit, stepOf } = useProject();
  // One that cannot be read stays in the box, to be mended.
  const [refused, setRefused] = useState<{ example: Example; text: string; message: string }>();
  if (!takesFormulas(project)) return null;
  const fault = refused?.example === example ? refused : undefined;
  const ids = example.state.map(({ id }) => id);
  const filled = example.state.filter(({ value, type }) => value && type !== 'Label' && type !== 'Button');
  const keep = (text: string): void => {
    setRefused(undefined);
    const change = (now: Project): Project => {
      if (text) presetOf(now)!.checkFormula!(text, ids, []);
      return advise(now, example, { formula: text || undefined, explanation: undefined, parts: undefined });
    };
    edit(`the formula for ${stepOf(example.action)}`, change, {
      onFault: (message) => setRefused({ example, text, message }),
    });
  };
  return (
    <div className="stack">
      <label className="field">
        Type the formula, as in a spreadsheet. It is used if it gives {example.action.input} when{' '}
        {filled.map(({ id, value }) => `[${id}] is ${value}`).join(', ')}.
        <Editable
          className="formula"
          maxLength={1000}
          spellCheck={false}
          aria-invalid={fault !== undefined}
          placeholder={present}
          value={fault?.text ?? example.formula ?? ''}
          onChange={keep}
        />
      </label>
      <Fault>{fault?.message}</Fault>
    </div>
  );
}
