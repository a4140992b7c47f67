import { type CSSProperties, type ReactNode, useState } from 'react';
import { LIMITS } from '../../base/limits.ts';
import { type Action, DONE, type Field, type Part, type State, write } from '../../perception/state.ts';
import { arrange, type Cell } from '../arrangement.ts';
import { LOOKS } from '../looks.ts';
import './sheet.css';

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
  /** Without it the sheet takes no input. */
  readonly onAction?: (action: Action) => void;
  /** Draws a filled field's text in place of the usual, lit text. */
  readonly renderValue?: (field: Field, name: string) => ReactNode;
}

/** A tutor's interface, as the teacher and the class both see it. */
export function Sheet({ domain, state, start, lit = [], cues, onAction, renderValue }: SheetProps): ReactNode {
  const [whole, setWhole] = useState(false);
  const { cells, signs, width, folded } = arrange(domain, state, (id) => whole || cues?.has(id) === true);
  const given = new Set(start.filter(({ locked }) => locked).map(({ id }) => id));

  const content = ({ field, name, style }: Cell): ReactNode => {
    const cue = cues?.get(field.id);
    if (field.type === 'Button') {
      return (
        <button
          type="button"
          className={cue?.tone}
          data-field={field.id}
          disabled={!onAction || field.locked}
          onClick={() => onAction?.({ ...DONE, selection: field.id })}
        >
          {name}
        </button>
      );
    }
    if (field.type !== 'Label' && !field.locked)
      return <Entry field={field} name={name} cue={cue} onAction={onAction} />;
    const shown = style === 'operator' ? { ...field, value: field.value.replace('*', '×') } : field;
    const kind = field.type === 'Label' ? 'label' : given.has(field.id) ? 'given' : 'written';
    return (
      <div className={`value ${kind}`} data-field={field.id}>
        {kind !== 'label' && <span className="unseen">{name}: </span>}
        <span>{renderValue?.(shown, name) ?? <Lit field={shown} parts={lit} />}</span>
      </div>
    );
  };

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <section className="sheet" aria-label="Worksheet" tabIndex={0}>
      <div className="sheet-grid" style={{ '--width': `${width}ch` } as CSSProperties}>
        {signs.map(({ row, column, span, text, style }) => (
          <div key={`${row} ${column}`} className={style} style={area(row, column, span)} aria-hidden>
            {text}
          </div>
        ))}
        {cells.map((cell) => (
          <div
            key={cell.field.id}
            className={`cell ${cell.style ?? ''}`}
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
      {folded > 0 && onAction && !LOOKS.has(domain) && (
        <button type="button" className="quiet unfold" onClick={() => setWhole(true)}>
          Show {folded} more rows
        </button>
      )}
    </section>
  );
}

function area(row: number, column: number, span: number = 1): CSSProperties {
  return { gridRowStart: row + 1, gridColumn: `${column + 1} / span ${span}` };
}

/** Moves the keyboard to the first open field after `field`, or else to the first of all. */
export function focusOpenField(field?: string): void {
  const all = [...document.querySelectorAll<HTMLElement>('.sheet [data-field]')];
  const from = all.findIndex(({ dataset }) => dataset.field === field) + 1;
  [...all.slice(from), ...all].find((element) => element.matches(':enabled'))?.focus();
}

/** A field's text with the parts that a step used marked, each part in its own colour. */
function Lit({ field, parts }: { field: Field; parts: readonly Part[] }): ReactNode {
  const pieces: ReactNode[] = [];
  let shown = 0;
  for (const part of parts
    .filter((each) => each.field === field.id)
    .sort((a, b) => a.start - b.start || b.end - a.end)) {
    const start = Math.max(part.start, shown);
    if (part.end <= start) continue;
    pieces.push(
      field.value.slice(shown, start),
      <mark key={start} className={`lit-${parts.indexOf(part) % 4}`}>
        {field.value.slice(start, part.end)}
      </mark>,
    );
    shown = part.end;
  }
  return [...pieces, field.value.slice(shown)];
}

function Entry({
  field,
  name,
  cue,
  onAction,
}: Pick<Cell, 'field' | 'name'> & Pick<SheetProps, 'onAction'> & { cue?: Cue }): ReactNode {
  const [draft, setDraft] = useState(field.value);
  const input = field.options ? draft : draft.trim();
  const submit = (): void => {
    if (input) onAction?.(write(field.id, input));
  };
  const common = {
    value: draft,
    disabled: !onAction,
    'aria-label': name,
    'aria-invalid': cue?.tone === 'wrong',
    'data-field': field.id,
    onChange: (event: { target: { value: string } }) => setDraft(event.target.value),
    onKeyDown(event: React.KeyboardEvent) {
      if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
      event.preventDefault();
      submit();
    },
  };
  return (
    <div className={`entry ${cue?.tone ?? ''}`}>
      {field.options ? (
        <select {...common}>
          <option value="">{cue?.text ?? 'Choose…'}</option>
          {field.options.filter(Boolean).map((option) => (
            <option key={option} value={option}>
              {option}
            </option>
          ))}
        </select>
      ) : (
        <input
          {...common}
          size={1}
          placeholder={cue?.text}
          maxLength={LIMITS.fieldLength}
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
        />
      )}
      <span className="ruler" aria-hidden>
        {draft || cue?.text}
      </span>
      {input && onAction && (
        <button type="button" className="primary enter" aria-label={`Enter ${name}`} tabIndex={-1} onClick={submit}>
          ↵
        </button>
      )}
    </div>
  );
}
