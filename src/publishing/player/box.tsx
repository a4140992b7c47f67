import { type FocusEvent, type KeyboardEvent, type ReactNode, useRef, useState } from 'react';
import { LIMITS } from '../../base/limits.ts';
import { type Action, type Field, write } from '../../perception/state.ts';
import { stretchesOf } from '../latex.ts';
import { Maths } from './maths.tsx';
import type { Cue } from './sheet.tsx';

export type Keyboard = 'text' | 'numeric' | 'decimal';

interface BoxProps {
  readonly field: Field;
  readonly name: string;
  readonly cue?: Cue;
  readonly keyboard?: Keyboard;
  readonly onEnter?: (action: Action) => void;
  readonly onLeave?: (action: Action) => void;
}

/** An open field, with a preview of any typing that looks different when it is typeset. */
export function Box({ field, name, cue, keyboard, onEnter, onLeave }: BoxProps): ReactNode {
  const [draft, setDraft] = useState(field.value);
  const sent = useRef('');
  const input = field.options ? draft : draft.trim();
  const isNew = (): boolean => input !== '' && input !== sent.current;
  const send = (to = onEnter): void => {
    sent.current = input;
    if (input) to?.(write(field.id, input));
  };
  const common = {
    value: draft,
    disabled: !onEnter,
    'aria-label': name,
    'aria-invalid': cue?.tone === 'wrong',
    'data-field': field.id,
    onChange: (event: { target: { value: string } }) => setDraft(event.target.value),
    onKeyDown(event: KeyboardEvent) {
      // A second Tab moves on, so that a wrong answer is no trap.
      const tabbed = event.key === 'Tab' && !event.shiftKey && onLeave && isNew();
      if ((event.key !== 'Enter' && !tabbed) || event.nativeEvent.isComposing) return;
      event.preventDefault();
      send();
    },
    onBlur({ relatedTarget }: FocusEvent) {
      if (onLeave && isNew() && relatedTarget?.matches('.sheet input, .sheet select')) send(onLeave);
    },
  };
  const previewed = !field.options && stretchesOf(input).some(({ latex = '' }) => /[\^_]|\\(frac|sqrt|pi)/.test(latex));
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
          inputMode={keyboard}
          enterKeyHint="go"
          autoComplete="off"
          autoCapitalize="off"
          autoCorrect="off"
          spellCheck={false}
        />
      )}
      <span className="ruler" aria-hidden>
        {draft || cue?.text}
      </span>
      {previewed && (
        <span className="typeset">
          <Maths text={input} />
        </span>
      )}
      {input && onEnter && (
        <button
          type="button"
          className="primary enter"
          aria-label={`Enter ${name}`}
          tabIndex={-1}
          onClick={() => send()}
        >
          ↵
        </button>
      )}
    </div>
  );
}
