import './layout.css';
import { type ReactNode, useState } from 'react';
import type { BoxDraft } from '../../teaching/drafts.ts';
import { applyLayout, boxesOf, consequencesOf } from '../../teaching/layout.ts';
import { withDrafts } from '../../teaching/project.ts';
import { Fault } from '../controls.tsx';
import { Icon } from '../icons.tsx';
import { useProject } from '../project.ts';
import { type Cell, KINDS, Square } from './square.tsx';

const ARROWS: Readonly<Record<string, readonly [number, number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
const LEAST_LINES = 5;

/** The worksheet's boxes on a grid. Changes are a draft until they are put to use. */
export function Layout(): ReactNode {
  const { id, project, subject, edit } = useProject();
  const boxes = project.drafts.layout ?? boxesOf(subject.worksheet!.fields);
  const [at, setAt] = useState<Cell>({ row: 1, column: 1 });
  const [fault, setFault] = useState<{ boxes: unknown; message: string }>();
  const isAt = (box: Cell, { row, column }: Cell): boolean => box.row === row && box.column === column;
  const lines = (axis: keyof Cell): number[] =>
    Array.from({ length: Math.max(LEAST_LINES, ...boxes.map((each) => each[axis] + 1)) }, (_, i) => i + 1);

  const change = (what: string, layout: readonly BoxDraft[] | undefined, run?: string): void => {
    edit(what, (now) => withDrafts(now, { layout: layout && [...layout] }), { run });
  };
  /** Whatever is in the way changes places with the box. */
  const move = (from: Cell, to: Cell): void => {
    if (to.row < 1 || to.column < 1 || isAt(from, to)) return;
    const moved = boxes.map((box) => ({ ...box, ...(isAt(box, from) ? to : isAt(box, to) ? from : {}) }));
    change('moving a box', moved);
    setAt(to);
  };
  const onKey = (event: React.KeyboardEvent): void => {
    const [down, right] = ARROWS[event.key] ?? [];
    if (down === undefined) return;
    event.preventDefault();
    const to = { row: at.row + down, column: at.column + right! };
    if (event.shiftKey && boxes.some((box) => isAt(box, at))) move(at, to);
    document.getElementById(`cell-${to.row}-${to.column}`)?.focus();
  };
  const apply = (): void => {
    const onFault = (message: string): void => setFault({ boxes: project.drafts.layout, message });
    if (edit('the new layout', applyLayout, { onFault })) location.hash = `#/${id}/teach`;
  };

  const square = (cell: Cell): ReactNode => {
    const { row, column } = cell;
    const box = boxes.find((each) => isAt(each, cell));
    const here = isAt(at, cell);
    return (
      <button
        type="button"
        key={`${row} ${column}`}
        id={`cell-${row}-${column}`}
        className={`square ${box?.kind ?? 'empty'}`}
        style={{ gridArea: `${row} / ${column}` }}
        aria-label={`Row ${row}, column ${column}: ${box ? `${KINDS[box.kind].title} ${box.text}` : 'empty'}`}
        aria-pressed={here}
        tabIndex={here ? 0 : -1}
        draggable={box !== undefined}
        onFocus={() => setAt(cell)}
        onClick={() => setAt(cell)}
        onKeyDown={onKey}
        onDragStart={({ dataTransfer }) => {
          dataTransfer.setData('application/x-tutee-box', '');
          setAt(cell);
        }}
        onDragOver={(event) => event.dataTransfer.types.includes('application/x-tutee-box') && event.preventDefault()}
        onDrop={() => move(at, cell)}
      >
        {box ? <span>{box.text || '…'}</span> : <Icon name="plus" />}
        {box && <small>{KINDS[box.kind].title}</small>}
      </button>
    );
  };

  return (
    // The table's draft can change the boxes too, so only one of the two is open at a time.
    <div className="page stack" inert={project.drafts.table !== undefined}>
      <div className="row lead">
        <div className="grow">
          <h1>Lay out the worksheet</h1>
          <p className="soft">
            Pick a square and say what goes in it: boxes for the problem, then a box for each step. Drag a box to move
            it. What you have taught follows each box when it is moved or renamed.
          </p>
        </div>
        {project.drafts.layout && (
          <button type="button" className="quiet" onClick={() => change('discarding the layout', undefined)}>
            Discard changes
          </button>
        )}
        <button type="button" className="primary" onClick={apply}>
          {project.examples.length > 0 ? 'Use this layout' : 'Start teaching'} <Icon name="next" />
        </button>
      </div>
      <Fault>{fault?.boxes === project.drafts.layout ? fault?.message : undefined}</Fault>
      {consequencesOf(project).map((consequence) => (
        <p key={consequence} className="notice">
          {consequence}
        </p>
      ))}
      <div className="split">
        <div className="card">
          <div className="sheet squares">
            {lines('row').map((row) => lines('column').map((column) => square({ row, column })))}
          </div>
        </div>
        <Square at={at} boxes={boxes} onChange={change} onMove={(to) => move(at, to)} />
      </div>
    </div>
  );
}
