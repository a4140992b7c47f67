// Small pieces that several pages use.
import { type ReactNode, useEffect, useRef, useState } from 'react';
import logo from './tutee.svg';

const ICONS = {
  undo: 'M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3',
  redo: 'm15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3',
  yes: 'm5 13 4.5 4.5L19 7',
  no: 'M6 6l12 12M18 6 6 18',
  next: 'M5 12h14m-6-6 6 6-6 6',
  back: 'M19 12H5m6-6-6 6 6 6',
  download: 'M12 4v11m-5-4 5 5 5-5M5 20h14',
  upload: 'M12 16V5M7 9l5-5 5 5M5 20h14',
  play: 'M7 5v14l12-7z',
  pause: 'M8 5v14M16 5v14',
  plus: 'M12 5v14M5 12h14',
  bin: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  pencil: 'M4 20l1-4L16 5l3 3L8 19zM14 7l3 3',
  table: 'M4 5h16v14H4zM4 10h16M4 14.5h16M10 5v14',
  people: 'M9 11a3 3 0 1 0 0-6 3 3 0 0 0 0 6M3 19a6 5 0 0 1 12 0M16 11a3 3 0 0 0 0-6M18 14.5a5 5 0 0 1 3 4.5',
  grid: 'M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM16.5 13v7M13 16.5h7',
};

export function Icon({ name }: { name: keyof typeof ICONS }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

export function Face(): ReactNode {
  return <img className="face" src={logo} alt="" />;
}

export function Brand(): ReactNode {
  return (
    <a className="brand" href="#/" aria-label="Tutee: all projects">
      <Face />
      <span>Tutee</span>
    </a>
  );
}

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

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

/** Rounded down, so that nothing short of certain reads as 100%. */
export function percent(share: number): string {
  return `${Math.floor(share * 100 + 1e-9)}%`;
}

/** Whether a key press belongs to a text field, and not to a shortcut. */
export function isTyping({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.matches('input:not([type=radio], [type=checkbox]), textarea, select');
}
