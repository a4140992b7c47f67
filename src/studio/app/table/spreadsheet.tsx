import './spreadsheet.css';
import { type ReactNode, useRef } from 'react';
import { LIMITS } from '../../../base/limits.ts';
import { type Grid, isBlock, type Place } from '../../teaching/pasting.ts';
import { usePage } from '../controls.tsx';
import { Icon } from '../icons.tsx';

/** Rows are drawn this many at a time. */
const PAGE = 100;

interface SpreadsheetProps extends Grid {
  readonly label: string;
  /** `run` names the cell while one is being typed in. */
  readonly onRows: (what: string, rows: string[][], run?: string) => void;
  readonly onName: (column: number, name: string) => void;
  readonly onInsertColumn: (column: number) => void;
  readonly onRemoveColumn: (column: number) => void;
  readonly onPaste: (text: string, at: Place) => void;
  /** What stands under a column's name. */
  readonly under?: (column: number) => ReactNode;
  readonly classOf?: (row: number, column: number) => string | undefined;
}

/** Cells to type or paste in. There is always an empty row at the end. */
export function Spreadsheet(props: SpreadsheetProps): ReactNode {
  const { label, names, rows, onRows, onName, onInsertColumn, onRemoveColumn, onPaste, under, classOf } = props;
  const table = useRef<HTMLTableElement>(null);
  const all = [...rows, names.map(() => '')] as string[][];
  const { shown, pager } = usePage([...all.keys()], PAGE, ['Previous', 'Next']);
  const columns = names.map((_, column) => column);

  const cell = (at: Place, name: string, value: string, onChange: (text: string) => void): ReactNode => (
    <input
      aria-label={name}
      data-place={`${at.row} ${at.column}`}
      value={value}
      placeholder={at.row < 0 ? 'Heading' : undefined}
      size={Math.min(Math.max(value.length, 4), 40)}
      maxLength={LIMITS.fieldLength}
      autoComplete="off"
      spellCheck={false}
      onChange={({ target }) => onChange(target.value)}
      onPaste={(event) => {
        const text = event.clipboardData.getData('text/plain');
        if (!isBlock(text)) return;
        event.preventDefault();
        onPaste(text, at);
        // The paste is the project's to undo, and not this cell's.
        table.current!.focus();
      }}
      onKeyDown={(event) => {
        const down = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
        if (!down || event.nativeEvent.isComposing) return;
        event.preventDefault();
        const column = event.key === 'Enter' && at.column === names.length - 1 ? 0 : at.column;
        table.current!.querySelector<HTMLInputElement>(`[data-place="${at.row + down} ${column}"]`)?.select();
      }}
    />
  );
  const row = (at: number): ReactNode => (
    <tr key={at}>
      <th scope="row">{at + 1}</th>
      {columns.map((column) => (
        <td key={column} className={classOf?.(at, column)}>
          {cell({ row: at, column }, `${names[column]}, row ${at + 1}`, all[at]![column]!, (text) => {
            const next = all.with(at, all[at]!.with(column, text)).slice(0, Math.max(rows.length, at + 1));
            onRows(`typing in row ${at + 1}`, next, `${label} ${at} ${column}`);
          })}
        </td>
      ))}
      <td className="edge">
        {at < rows.length && (
          <button
            type="button"
            className="quiet slim"
            tabIndex={-1}
            aria-label={`Remove row ${at + 1}`}
            onClick={() => onRows(`removing row ${at + 1}`, all.slice(0, -1).toSpliced(at, 1))}
          >
            <Icon name="bin" />
          </button>
        )}
      </td>
    </tr>
  );

  return (
    <>
      <div className="scroll">
        <table className="spreadsheet" aria-label={label} ref={table} tabIndex={-1}>
          <thead>
            <tr>
              <td className="edge" />
              {columns.map((column) => (
                <th key={column} scope="col">
                  {cell({ row: -1, column }, `Heading of column ${column + 1}`, names[column]!, (name) =>
                    onName(column, name),
                  )}
                  <div className="row">
                    {under?.(column)}
                    <button
                      type="button"
                      className="quiet slim"
                      aria-label={`Insert a column before ${names[column]}`}
                      title="Insert a column before"
                      onClick={() => onInsertColumn(column)}
                    >
                      <Icon name="plus" />
                    </button>
                    <button
                      type="button"
                      className="quiet slim"
                      aria-label={`Remove the column ${names[column]}`}
                      title="Remove this column"
                      disabled={names.length <= 2}
                      onClick={() => onRemoveColumn(column)}
                    >
                      <Icon name="bin" />
                    </button>
                  </div>
                </th>
              ))}
              <td className="edge">
                <button type="button" className="slim" onClick={() => onInsertColumn(names.length)}>
                  <Icon name="plus" /> Column
                </button>
              </td>
            </tr>
          </thead>
          <tbody>{shown.map(row)}</tbody>
        </table>
      </div>
      {pager}
    </>
  );
}
