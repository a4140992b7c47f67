import type { ReactNode } from 'react';
import { RECENT } from '../../teaching/assessment.ts';
import { sheetOf } from '../../teaching/project.ts';
import { Icon } from '../icons.tsx';
import { Problem } from '../problem.tsx';
import { useProject } from '../project.ts';
import { count, percent } from '../words.ts';
import type { FullAssessment } from '../worker.ts';
import { type AssessmentProps, startProblem } from './suggestions.tsx';

/** The least readiness for each stage. */
const STAGES = [
  [0.95, 'Looks ready'],
  [0.7, 'Nearly there'],
  [0.2, 'Getting there'],
  [0, 'Just beginning'],
] as const;

export function Progress({ assessment, stale }: AssessmentProps): ReactNode {
  const editor = useProject();
  const { id, project } = editor;
  const {
    readiness = 0,
    tried = 0,
    sure = 0,
    unaided = 0,
    unlike = 0,
    untested = [],
    suggestions = [],
  } = assessment ?? {};
  const newForm = suggestions.some(({ trouble }) => trouble?.kind === 'new form');
  const [, stage] = STAGES.slice(newForm || unlike > 0 ? 1 : 0).find(([least]) => readiness >= least)!;
  const ready = stage === STAGES[0][1];
  const next = sheetOf(project)?.solved === false && suggestions[0]?.trouble && suggestions[0].problem;
  const pool = project.notebook.problems.length > 0 ? 'like those on your list' : 'like those taught';
  return (
    <section className="card progress" aria-labelledby="progress" aria-busy={stale}>
      <div className="stack">
        <div className="row">
          <h2 id="progress" className="grow">
            How far along
          </h2>
          <strong className={ready ? 'badge right' : 'badge'}>{stage}</strong>
        </div>
        <div className="row meter">
          <progress className="grow" value={readiness} aria-label="How finished the teaching looks" />
          <strong>{percent(readiness)}</strong>
        </div>
        <p className="soft">
          {tried > 0 && project.examples.length > 0
            ? `Tutee feels sure of ${sure} of ${count(tried, 'problem')} ${pool}. It needed no help on ${unaided} of the last ${RECENT}.`
            : 'As you teach, Tutee tries itself on new problems.'}{' '}
          {unlike > 0 && `It is unsure of ${count(unlike, 'other')}, unlike any that you have shown.`}
          {ready && <a href={`#/${id}/export`}>Export the tutor</a>}
        </p>
        {next && (
          <p className="row soft">
            Best to teach next:
            <button
              type="button"
              className="slim next"
              aria-label={`Teach ${next} next`}
              disabled={stale}
              onClick={() => startProblem(editor, next)}
            >
              <span>
                <Problem text={next} />
              </span>{' '}
              <Icon name="next" />
            </button>
          </p>
        )}
      </div>
      <Untested untested={untested} />
    </section>
  );
}

function Untested({ untested }: Pick<FullAssessment, 'untested'>): ReactNode {
  const { id, say } = useProject();
  return (
    <div className="stack untested soft">
      <h3>Still untested</h3>
      {untested.length === 0 ? (
        <p>Hunches that no example has yet put to the test are listed here.</p>
      ) : (
        <>
          <ul className="bullets">
            {untested.slice(0, 2).map(({ skill, condition }) => (
              <li key={skill + condition}>
                Does “{say(skill)}” apply only when {say(condition)}?
              </li>
            ))}
          </ul>
          <a href={`#/${id}/rules`}>See {count(untested.length, 'rule')} with such doubts</a>
        </>
      )}
    </div>
  );
}
