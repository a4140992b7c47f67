import './paths.css';
import type { ReactNode } from 'react';
import { type Action, isDone, sameAction } from '../../../perception/state.ts';
import { Maths } from '../../../publishing/player/maths.tsx';
import type { Branch } from '../../teaching/branches.ts';
import { goTo } from '../../teaching/steps.ts';
import { useProject } from '../project.ts';
import { useAnswer } from '../student.ts';
import { count, percent } from '../words.ts';

/** Every way in which the rules solve the problem on the sheet. */
export function Paths(): ReactNode {
  const { project, edit, say, nameOf, stepOf } = useProject();
  const { answer: paths, stale } = useAnswer((student) => student.paths());
  const taken = (action: Action): boolean => project.notebook.steps.some((step) => sameAction(step, action));
  const visit = (steps: readonly Action[]): void => {
    edit('going to another step', (now) => goTo(now, steps));
    scrollTo({ top: 0 });
  };

  const tree = (branches: readonly Branch[]): ReactNode => (
    <ul>
      {branches.map(({ edges, after, branches }) => (
        <li key={JSON.stringify(edges.map(({ action }) => action))}>
          <div className={edges.length > 1 ? 'stage band' : 'stage'}>
            {edges.map(({ action, skill, certainty }) => (
              <button
                type="button"
                key={action.selection}
                className={[...after, action].every(taken) ? 'taken' : undefined}
                aria-label={stepOf(action)}
                title={`${say(skill)}, ${percent(certainty)} sure`}
                onClick={() => stale || visit(after)}
              >
                {isDone(action) ? (
                  'Done'
                ) : (
                  <span>
                    <Maths text={action.input} />
                  </span>
                )}
                {!isDone(action) && <small>{nameOf(action.selection)}</small>}
              </button>
            ))}
          </div>
          {branches.length > 0 && <span className="link" />}
          {branches.length > 0 && tree(branches)}
        </li>
      ))}
    </ul>
  );

  return (
    <section className="card stack paths" aria-labelledby="paths" aria-busy={stale}>
      <h2 id="paths">Solution paths</h2>
      {paths?.failure && <p className="soft">Tutee cannot finish this problem yet: {say(paths.failure)}.</p>}
      {paths && !paths.failure && (
        <>
          <p className="soft">
            Tutee sees {paths.truncated && 'at least '}
            {count(paths.solutions, 'solution')}
            {paths.solutions > paths.shown && `, and these are the first ${paths.shown}`}. Steps in a shaded band can be
            taken in any order. Choose a step to go and grade it.
          </p>
          <div className="scroll">{tree(paths.branches)}</div>
        </>
      )}
    </section>
  );
}
