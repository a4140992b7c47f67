// The controls that several pages use.
import { type ReactNode, useEffect, useRef, useState } from 'react';

interface FileButtonProps {
  readonly accept: string;
  readonly multiple?: boolean;
  readonly className?: string;
  readonly onFiles: (files: File[]) => void;
  readonly children: ReactNode;
}

export function FileButton({ accept, multiple, className, onFiles, children }: FileButtonProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className={className} onClick={() => input.current!.click()}>
        {children}
      </button>
      <input
        type="file"
        hidden
        ref={input}
        accept={accept}
        multiple={multiple}
        onChange={({ target }) => {
          if (target.files?.length) onFiles([...target.files]);
          target.value = '';
        }}
      />
    </>
  );
}

interface EditableProps extends Omit<React.ComponentProps<'input'>, 'value' | 'onChange'> {
  readonly value: string;
  readonly onChange: (value: string) => void;
  /** Each key is kept as it is typed. Otherwise the text is kept on Enter, or on leaving the box. */
  readonly live?: boolean;
}

/** A line of text. Escape brings back what it was. */
export function Editable({ value, onChange, live, ...rest }: EditableProps): ReactNode {
  const [typing, setTyping] = useState<{ before: string; text: string }>();
  const finish = (text: string | undefined): void => {
    if (text !== undefined && text.trim() !== value) onChange(text.trim());
    setTyping(undefined);
  };
  return (
    <input
      autoComplete="off"
      {...rest}
      value={typing?.text ?? value}
      onChange={({ target }) => {
        setTyping({ before: typing?.before ?? value, text: target.value });
        if (live) onChange(target.value.trim());
      }}
      onBlur={() => finish(live ? undefined : typing?.text)}
      onKeyDown={({ key, currentTarget }) => {
        if (key === 'Escape') finish(typing?.before);
        if (key === 'Enter') currentTarget.blur();
      }}
    />
  );
}

interface DialogProps {
  readonly title: string;
  readonly onCancel: () => void;
  readonly children: ReactNode;
}

/** A question that must be answered before anything else. Escape cancels it. */
export function Dialog({ title, onCancel, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current!.showModal(), []);
  return (
    <dialog ref={dialog} className="card" aria-label={title} onClose={onCancel}>
      <div className="stack">
        <h2>{title}</h2>
        {children}
      </div>
    </dialog>
  );
}

/** A long list a page at a time. `names` are those of the buttons that turn back and on. */
export function usePage<T>(
  items: readonly T[],
  size: number,
  names: readonly [string, string],
): { shown: T[]; pager: ReactNode } {
  const [wanted, setWanted] = useState(0);
  const pages = Math.ceil(items.length / size);
  const page = Math.max(0, Math.min(wanted, pages - 1));
  const turn = (name: string, to: number): ReactNode => (
    <button type="button" className="slim" data-repeats disabled={to < 0 || to >= pages} onClick={() => setWanted(to)}>
      {name}
    </button>
  );
  const pager = pages > 1 && (
    <div className="row">
      {turn(names[0], page - 1)}
      {turn(names[1], page + 1)}
      <span className="soft">
        {page * size + 1} to {Math.min((page + 1) * size, items.length)} of {items.length}
      </span>
    </div>
  );
  return { shown: items.slice(page * size, (page + 1) * size), pager };
}

export function Fault({ children }: { children?: string }): ReactNode {
  return (
    children && (
      <p className="notice wrong" role="alert">
        {children}
      </p>
    )
  );
}

/** Whether a key press belongs to a text field, and not to a shortcut. */
export function isTyping({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.matches('input:not([type=radio], [type=checkbox]), textarea, select');
}
