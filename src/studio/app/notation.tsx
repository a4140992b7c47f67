import './notation.css';
import { type ReactNode, useState } from 'react';
import { forgetPart, namePart } from '../teaching/named-parts.ts';
import { sheetOf } from '../teaching/project.ts';
import { Fault } from './controls.tsx';
import { Icon } from './icons.tsx';
import { useProject } from './project.ts';
import { useAnswer } from './student.ts';
import { Tree } from './tree.tsx';
import { TwoParses } from './two-parses.tsx';

const LONGEST = 200;

export function Notation(): ReactNode {
  const { project, edit } = useProject();
  const filled =
    sheetOf(project)?.state.filter(({ type, value }) => value && type !== 'Button' && type !== 'Label') ?? [];
  const values = [...new Set(filled.map(({ value }) => value.slice(0, LONGEST)))];
  const [text, setText] = useState(values.toSorted((a, b) => b.length - a.length)[0] ?? '');
  const [span, setSpan] = useState({ start: 0, end: 0 });
  const [fault, setFault] = useState<string>();
  const { answer, stale } = useAnswer((student) => student.notation(text.trim()), text);
  const part = text.slice(span.start, span.end);

  const choose = (next: string): void => {
    setText(next);
    setSpan({ start: 0, end: 0 });
  };
  const name = (form: FormData): void => {
    setFault(undefined);
    // Spaces around the text, and around the selection, are no part of either.
    const start = text.slice(0, span.start + part.search(/\S/)).trimStart().length;
    const named = { name: String(form.get('name')).trim(), text: text.trim(), start, end: start + part.trim().length };
    if (edit(`naming ${part.trim()}`, (now) => namePart(now, named), { onFault: setFault })) choose(text);
  };

  return (
    <div className="page stack">
      <div className="lead">
        <h1>How Tutee reads</h1>
        <p className="soft">
          Tutee works out for itself how a line of your notation falls into parts. If it misses a part that matters,
          select that part and give it a name.
        </p>
      </div>
      <div className="split">
        <section className="card stack" aria-label="Parse" aria-busy={stale}>
          <label className="field">
            Text to read
            <input
              className="reading"
              value={text}
              maxLength={LONGEST}
              spellCheck={false}
              autoComplete="off"
              placeholder="Type anything in your notation"
              onChange={({ target }) => choose(target.value)}
              onSelect={({ currentTarget: { selectionStart, selectionEnd } }) =>
                setSpan({ start: selectionStart!, end: selectionEnd! })
              }
            />
          </label>
          {values.length > 1 && (
            <div className="row">
              <span className="soft">On the worksheet:</span>
              {values.map((value) => (
                <button
                  type="button"
                  key={value}
                  className="slim value-chip"
                  aria-pressed={value === text}
                  onClick={() => choose(value)}
                >
                  {value}
                </button>
              ))}
            </div>
          )}
          {answer && text.trim() && <Tree node={answer.tree} />}
        </section>
        <section className="card stack" aria-labelledby="naming">
          <h2 id="naming">Name a part</h2>
          {part.trim() ? (
            <form className="stack" action={name}>
              <label className="field">
                <span>
                  <span className="chip">{part}</span> is called
                </span>
                <input name="name" required maxLength={100} autoComplete="off" placeholder="such as coefficient" />
              </label>
              <button type="submit" className="primary">
                Teach this name
              </button>
            </form>
          ) : (
            <p className="soft">Select some of the text, with the mouse or with Shift and the arrow keys.</p>
          )}
          <Fault>{fault}</Fault>
          <ul aria-label="Named parts">
            {project.notebook.parts.map((mark) => (
              <li key={JSON.stringify(mark)} className="row">
                <span className="grow">
                  <strong>{mark.name}</strong>:{' '}
                  <span className="chip">
                    {mark.text.slice(0, mark.start)}
                    <mark className="lit-0">{mark.text.slice(mark.start, mark.end)}</mark>
                    {mark.text.slice(mark.end)}
                  </span>
                </span>
                <button
                  type="button"
                  className="quiet"
                  aria-label={`Forget ${mark.name} in ${mark.text}`}
                  onClick={() => edit(`forgetting ${mark.name}`, (now) => forgetPart(now, mark))}
                >
                  <Icon name="bin" />
                </button>
              </li>
            ))}
          </ul>
        </section>
      </div>
      <details className="card">
        <summary>The grammar that it has learned</summary>
        <pre>{answer?.grammar}</pre>
      </details>
      <TwoParses />
    </div>
  );
}
