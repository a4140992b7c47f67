import type { ReactNode } from 'react';
import { type FactsDraft, factsOf, withFacts } from '../../teaching/facts.ts';
import { pasted } from '../../teaching/pasting.ts';
import { Icon } from '../icons.tsx';
import { useProject } from '../project.ts';
import { Spreadsheet } from './spreadsheet.tsx';

/** Tables that rules may look things up in. */
export function Facts(): ReactNode {
  const { project, edit } = useProject();
  const tables = factsOf(project);

  const card = ({ name, columns, rows }: FactsDraft, place: number): ReactNode => {
    const change = (what: string, changes: () => Partial<FactsDraft>, run?: string): void => {
      edit(what, (now) => withFacts(now, tables.with(place, { name, columns, rows, ...changes() })), { run });
    };
    const splice = (what: string, column: number, removed: number, ...added: string[]): void =>
      change(what, () => ({
        columns: columns.toSpliced(column, removed, ...added),
        rows: rows.map((cells) => cells.toSpliced(column, removed, ...added)),
      }));
    return (
      <section key={place} className="card stack" aria-label={`Facts ${place + 1}`}>
        <div className="row">
          <label className="field grow">
            Name of the table
            <input
              value={name}
              maxLength={100}
              placeholder="such as elements"
              onChange={({ target }) => change('naming a table', () => ({ name: target.value }), `facts ${place}`)}
            />
          </label>
          <button
            type="button"
            className="quiet"
            onClick={() => edit('removing a table of facts', (now) => withFacts(now, tables.toSpliced(place, 1)))}
          >
            <Icon name="bin" /> Remove this table
          </button>
        </div>
        <Spreadsheet
          label={`Facts ${place + 1}`}
          names={columns}
          rows={rows}
          onRows={(what, next, run) => change(what, () => ({ rows: next }), run)}
          onName={(column, heading) =>
            change('changing a heading', () => ({ columns: columns.with(column, heading) }), `facts ${place} ${column}`)
          }
          onInsertColumn={(column) => splice('adding a column', column, 0, '')}
          onRemoveColumn={(column) => splice('removing a column', column, 1)}
          onPaste={(text, at) =>
            change('pasting facts', () => {
              const grid = pasted({ names: columns, rows }, text, at);
              return { columns: [...grid.names], rows: grid.rows.map((cells) => [...cells]) };
            })
          }
        />
      </section>
    );
  };

  const add = (): unknown =>
    edit('adding a table of facts', (now) => withFacts(now, [...tables, { name: '', columns: ['', ''], rows: [] }]));
  return (
    <div className="page stack">
      <div className="row lead">
        <div className="grow">
          <h1>Facts to look up</h1>
          <p className="soft">
            Some steps need what cannot be worked out, such as an element’s mass or the metres in a mile. Type or paste
            a table with its headings, and Tutee’s rules can look things up in it.
          </p>
        </div>
        <button type="button" className={tables.length > 0 ? undefined : 'primary'} onClick={add}>
          <Icon name="plus" /> Add a table
        </button>
      </div>
      {tables.map(card)}
    </div>
  );
}
