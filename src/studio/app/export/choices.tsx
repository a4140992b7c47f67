import type { ReactNode } from 'react';
import { choicesOf } from '../../../publishing/choices.ts';
import type { Notebook } from '../../teaching/notebook.ts';
import { withNotes } from '../../teaching/project.ts';
import { useProject } from '../project.ts';

const SWITCHES = [
  ['spellings', 'Accept any equal number', 'such as 10/4 or 2.5 for 5/2'],
  ['everyStep', 'Require every step', 'Otherwise a pupil may do some in their head'],
  ['fixedList', 'Set every problem, in order', 'Otherwise each pupil practises until mastery'],
  ['checked', 'Keep to the built-in method', 'Untick if you taught another way'],
] as const;

/** How the tutor treats a class. */
export function Choices(): ReactNode {
  const { project, subject, edit } = useProject();
  const { notebook } = project;
  const choices = { ...notebook, ...choicesOf({ notebook, subject }) };
  const note = (what: string, notes: Partial<Notebook>, run?: string): unknown =>
    edit(what, (now) => withNotes(now, notes), { run });
  return (
    <>
      <label className="field">
        Instructions for the class
        <textarea
          rows={3}
          maxLength={2000}
          value={choices.instructions}
          onChange={({ target }) => note('changing the instructions', { instructions: target.value }, 'instructions')}
        />
      </label>
      {SWITCHES.filter(([key]) => key !== 'checked' || !subject.solved).map(([key, name, help]) => (
        <label key={key} className="check">
          <input
            type="checkbox"
            checked={choices[key]}
            onChange={({ target }) => note(`the choice “${name}”`, { [key]: target.checked })}
          />
          <span>
            {name} <small>{help}</small>
          </span>
        </label>
      ))}
    </>
  );
}
