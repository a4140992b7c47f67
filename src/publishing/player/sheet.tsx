import { type CSSProperties, type ReactNode, useState } from 'react';
import { type Action, DONE, type Field, type Part, type State, write } from '../../perception/state.ts';
import { arrange, type Cell } from '../arrangement.ts';
import { LOOKS } from '../looks.ts';
import { Box, type Keyboard } from './box.tsx';
import { Maths } from './maths.tsx';
import './sheet.css';

export type { Keyboard };

/** How an open field is singled out: by a proposed input, a hint, or a wrong attempt. */
export interface Cue {
  readonly tone: 'proposed' | 'current' | 'accepted' | 'hinted' | 'wrong';
  readonly text?: string;
}

interface SheetProps {
  /** The domain's name, which chooses the field names and the printed signs. */
  readonly domain: string;
  readonly state: State;
  /** The state that the problem began in, to tell what was given from what was written. */
  readonly start: State;
  readonly lit?: readonly Part[];
  readonly cues?: ReadonlyMap<string, Cue>;
  /** Without it the sheet takes no input. A button's press comes with what is typed in the open boxes. */
  readonly onAction?: (action: Action, unsent: readonly Action[]) => void;
  /** Takes what was typed in a box that is left for another. With it, Tab does as Enter does. */
  readonly onLeave?: (action: Action) => void;
  readonly keyboardFor?: (field: string) => Keyboard;
  /** Draws a filled field's text in place of the usual, lit text. */
  readonly renderValue?: (field: Field, name: string) => ReactNode;
}

/** A phone fits this many of a worksheet's boxes across. */
const MOST_ACROSS = 5;

/** A tutor's interface, as the teacher and the class both see it. */
export function Sheet(props: SheetProps): ReactNode {
  const { domain, state, start, lit = [], cues, onAction, onLeave, keyboardFor, renderValue } = props;
  const [whole, setWhole] = useState(false);
  const { cells, signs, width, folded } = arrange(domain, state, (id) => whole || cues?.has(id) === true);
  const given = new Set(start.filter(({ locked }) => locked).map(({ id }) => id));

  const look = LOOKS.get(domain);
  const area = (row: number, column: number, span = 1): CSSProperties => {
    const narrow = look?.narrow?.(row, column) ?? { row, column };
    return {
      '--row': row + 1,
      '--column': column + 1,
      '--span': span,
      '--narrow-row': narrow.row + 1,
      '--narrow-column': narrow.column + 1,
    } as CSSProperties;
  };
  // Captioned boxes in one line lose nothing by wrapping. Nor do boxes that no phone could show side by side.
  const boxes = cells.filter(({ field }) => field.type !== 'Button');
  const flows =
    domain === 'worksheet' &&
    (boxes.every(({ row }) => row === 0) || boxes.some(({ column }) => column >= MOST_ACROSS));

  const content = ({ field, name, style }: Cell): ReactNode => {
    const cue = cues?.get(field.id);
    if (field.type === 'Button') {
      return (
        <button
          type="button"
          className={cue?.tone}
          data-field={field.id}
          disabled={!onAction || field.locked}
          onClick={({ currentTarget }) => onAction?.({ ...DONE, selection: field.id }, typedBeside(currentTarget))}
        >
          {name}
        </button>
      );
    }
    if (field.type !== 'Label' && !field.locked)
      return (
        <Box
          {...{ field, name, cue, onLeave }}
          onEnter={onAction && ((action) => onAction(action, []))}
          keyboard={keyboardFor?.(field.id)}
        />
      );
    const shown = style === 'operator' ? { ...field, value: field.value.replace('*', '×') } : field;
    const kind = field.type === 'Label' ? 'label' : given.has(field.id) ? 'given' : 'written';
    return (
      <div className={`value ${kind}`} data-field={field.id}>
        {kind !== 'label' && <span className="unseen">{name}: </span>}
        <span>{renderValue?.(shown, name) ?? <Maths text={shown.value} marks={marksIn(field, lit)} />}</span>
      </div>
    );
  };

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <section className="sheet" aria-label="Worksheet" tabIndex={0}>
      <div className={`sheet-grid ${flows ? 'flows' : ''}`} style={{ '--width': `${width}ch` } as CSSProperties}>
        {signs.map(({ row, column, span, text, style }) => (
          <div
            key={`${row} ${column}`}
            className={`${style} ${look?.narrow?.(row, column).row === -1 ? 'wide-only' : ''}`}
            style={area(row, column, span)}
            aria-hidden
          >
            {text}
          </div>
        ))}
        {cells.map((cell) => (
          <div
            key={cell.field.id}
            className={`cell ${cell.style ?? ''} ${cell.field.type === 'Button' ? 'pressed' : ''}`}
            style={area(cell.row, cell.column, cell.span)}
          >
            {cell.captioned && (
              <span className="caption" aria-hidden>
                {cell.name}
              </span>
            )}
            {content(cell)}
          </div>
        ))}
      </div>
      {folded > 0 && onAction && !look && (
        <button type="button" className="quiet unfold" onClick={() => setWhole(true)}>
          Show {folded} more rows
        </button>
      )}
    </section>
  );
}

function typedBeside(button: HTMLElement): Action[] {
  const boxes = [...button.closest('.sheet')!.querySelectorAll<HTMLInputElement>('input, select')];
  return boxes.flatMap(({ dataset, value }) => (value.trim() ? write(dataset.field!, value.trim()) : []));
}

/** Moves the keyboard to the first open field after `field`, or else to the first of all. */
export function focusOpenField(field?: string): void {
  const all = [...document.querySelectorAll<HTMLElement>('.sheet [data-field]')];
  const from = all.findIndex(({ dataset }) => dataset.field === field) + 1;
  [...all.slice(from), ...all].find((element) => element.matches(':enabled'))?.focus();
}

/** Each part that a step used has its own colour. */
function marksIn({ id }: Field, parts: readonly Part[]): (Part & { className: string })[] {
  return parts.flatMap((part, i) => (part.field === id ? { ...part, className: `lit-${i % 4}` } : []));
}
