import type { ReactNode } from 'react';
import type { ColumnVerdict } from '../../../tutoring/verdicts.ts';
import { Formula, takesFormulas } from '../formula.tsx';
import { useProject } from '../project.ts';

const BADGES = { learned: 'badge right', 'needs more examples': 'badge', 'not learned': 'badge wrong' };

/** How well each column has been learned, and what to do about it. */
export function Verdicts({ verdicts }: { verdicts: readonly ColumnVerdict[] }): ReactNode {
  const { project } = useProject();
  if (verdicts.length === 0) return null;
  const item = ({ column, verdict, advice }: ColumnVerdict): ReactNode => {
    const right = project.examples.filter(({ action, correct }) => correct && action.selection === column);
    const example = right.findLast(({ formula }) => formula) ?? right.at(-1);
    return (
      <li key={column} className="stack">
        <div className="row">
          <h3>{column}</h3>
          <span className={BADGES[verdict]}>{verdict}</span>
        </div>
        <p className="soft">{advice}</p>
        {example && takesFormulas(project) && (
          <details>
            <summary>Give its formula</summary>
            <Formula example={example} />
          </details>
        )}
      </li>
    );
  };
  return (
    <section className="card" aria-label="What was learned of each column">
      <ul className="verdicts">{verdicts.map(item)}</ul>
    </section>
  );
}
