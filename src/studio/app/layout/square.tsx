import type { ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { BoxDraft } from '../../teaching/drafts.ts';
import { Icon } from '../icons.tsx';

export type Cell = Pick<BoxDraft, 'row' | 'column'>;

export const KINDS = {
  given: { title: 'Question', help: 'Holds a part of the problem' },
  input: { title: 'Answer', help: 'The student types a step here' },
  choice: { title: 'Choice', help: 'The student picks from a list' },
  label: { title: 'Label', help: 'Fixed words or a sign' },
};

const MOVES = [
  ['left', '←', 0, -1],
  ['up', '↑', -1, 0],
  ['down', '↓', 1, 0],
  ['right', '→', 0, 1],
] as const;

interface SquareProps {
  readonly at: Cell;
  readonly boxes: readonly BoxDraft[];
  readonly onChange: (what: string, boxes: readonly BoxDraft[], run?: string) => void;
  readonly onMove: (to: Cell) => void;
}

/** The controls for the chosen square. */
export function Square({ at, boxes, onChange, onMove }: SquareProps): ReactNode {
  const chosen = boxes.find(({ row, column }) => row === at.row && column === at.column);
  const others = boxes.filter((box) => box !== chosen);
  const typed = (part: string, changes: Partial<BoxDraft>): void =>
    onChange(`changing a box’s ${part}`, [...others, { ...chosen!, ...changes }], `${part} ${at.row} ${at.column}`);

  const place = (kind: BoxDraft['kind']): void => {
    const stem = KINDS[kind].title.toLowerCase();
    // Letters, since names that differ only in a number would tell the student that the boxes are of one kind.
    const names = [stem, ...[...'BCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => `${stem} ${letter}`)];
    const free = kind === 'label' ? '' : (names.find((name) => !others.some(({ text }) => text === name)) ?? '');
    const choices = kind === 'choice' && !chosen?.choices.length ? [{ text: '' }, { text: '' }] : chosen?.choices;
    const box = { ...at, text: free, ...chosen, kind, choices: choices ?? [] };
    flushSync(() => onChange(chosen ? 'changing the kind of a box' : 'adding a box', [...others, box]));
    document.querySelector<HTMLInputElement>('#cell-text')!.select();
  };
  const insert = (axis: keyof Cell): void => {
    const pushed = (box: Cell): boolean => box[axis] >= at[axis] && (axis === 'row' || box.row === at.row);
    onChange(
      'making room for a box',
      boxes.map((box) => (pushed(box) ? { ...box, [axis]: box[axis] + 1 } : box)),
    );
  };

  return (
    <section className="card stack" aria-labelledby="square">
      <h2 id="square">
        Row {at.row}, column {at.column}
      </h2>
      <div className="kinds">
        {Object.entries(KINDS).map(([kind, { title, help }]) => (
          <button
            type="button"
            key={kind}
            aria-pressed={chosen?.kind === kind}
            onClick={() => chosen?.kind === kind || place(kind as BoxDraft['kind'])}
          >
            <span className={`square ${kind}`} />
            <span>
              {title} <small>{help}</small>
            </span>
          </button>
        ))}
      </div>
      {chosen && (
        <>
          <label className="field">
            {chosen.kind === 'label' ? 'Text' : 'Name'}
            <input
              id="cell-text"
              value={chosen.text}
              maxLength={200}
              autoComplete="off"
              onChange={({ target }) => typed('name', { text: target.value })}
            />
          </label>
          {(chosen.kind === 'choice' || (chosen.kind === 'given' && chosen.choices.length > 0)) && (
            <Choices choices={chosen.choices} onChange={(choices) => typed('choices', { choices })} />
          )}
          <div className="row">
            <span className="soft grow">Move it</span>
            {MOVES.map(([way, arrow, down, right]) => (
              <button
                type="button"
                key={way}
                className="slim"
                data-repeats
                aria-label={`Move ${way}`}
                disabled={at.row + down < 1 || at.column + right < 1}
                onClick={() => onMove({ row: at.row + down, column: at.column + right })}
              >
                {arrow}
              </button>
            ))}
          </div>
          <div className="row">
            <span className="soft grow">Insert</span>
            <button type="button" className="slim" onClick={() => insert('column')}>
              A box before
            </button>
            <button type="button" className="slim" onClick={() => insert('row')}>
              A row above
            </button>
          </div>
          <button type="button" className="quiet" onClick={() => onChange('clearing a square', others)}>
            <Icon name="bin" /> Clear this square
          </button>
        </>
      )}
    </section>
  );
}

type ChoiceDrafts = BoxDraft['choices'];

/** Each choice has a box of its own, so that rewording one is told apart from replacing it. */
function Choices({
  choices,
  onChange,
}: {
  choices: ChoiceDrafts;
  onChange: (choices: ChoiceDrafts) => void;
}): ReactNode {
  const add = (after: number): void => {
    flushSync(() => onChange(choices.toSpliced(after + 1, 0, { text: '' })));
    document.getElementById(`choice-${after + 1}`)!.focus();
  };
  return (
    <fieldset className="stack choices">
      <legend className="soft">Choices</legend>
      {choices.map((choice, i) => (
        <div key={i} className="row">
          <input
            id={`choice-${i}`}
            className="grow"
            aria-label={`Choice ${i + 1}`}
            value={choice.text}
            maxLength={200}
            autoComplete="off"
            onChange={({ target }) => onChange(choices.with(i, { ...choice, text: target.value }))}
            onKeyDown={({ key }) => {
              if (key !== 'Enter') return;
              if (choices[i + 1]?.text === '') document.getElementById(`choice-${i + 1}`)!.focus();
              else add(i);
            }}
          />
          <button
            type="button"
            className="quiet"
            aria-label={`Remove choice ${i + 1}`}
            onClick={() => onChange(choices.toSpliced(i, 1))}
          >
            <Icon name="no" />
          </button>
        </div>
      ))}
      <button type="button" className="slim" onClick={() => add(choices.length - 1)}>
        <Icon name="plus" /> Add a choice
      </button>
    </fieldset>
  );
}
