import type { ReactNode } from 'react';
import type { Trial } from '../../teaching/assessment.ts';
import { pose } from '../../teaching/steps.ts';
import { Icon } from '../icons.tsx';
import { Problem } from '../problem.tsx';
import { type Editor, useProject } from '../project.ts';
import { count } from '../words.ts';
import type { FullAssessment } from '../worker.ts';

export interface AssessmentProps {
  readonly assessment?: FullAssessment;
  readonly stale: boolean;
}

function whySuggested({ trouble, steps }: Trial, { nameOf, say }: Editor): string | undefined {
  if (!trouble) return undefined;
  const { kind, field, detail } = trouble;
  if (kind === 'stuck') return steps === 0 ? 'I can’t begin this one' : `I get stuck after ${count(steps, 'step')}`;
  if (kind === 'new form') return `I would write ${detail} in ${nameOf(field!)}, and have seen no answer like that`;
  return `I am not sure of ${nameOf(field!)}${detail ? `. ${say(detail)}` : ''}`;
}

export function startProblem({ edit }: Editor, problem: string): void {
  edit(`starting ${problem}`, (now) => pose(now, problem));
}

export function Suggestions({ assessment, stale }: AssessmentProps): ReactNode {
  const editor = useProject();
  const { id, project } = editor;
  if (!assessment?.suggestions.length) return null;
  const { suggestions, beyond } = assessment;
  const taught = project.examples.length > 0;
  const item = (problem: string, why?: string): ReactNode => (
    <li key={problem}>
      <button
        type="button"
        aria-label={[problem, taught && why].filter(Boolean).join(': ')}
        disabled={stale}
        onClick={() => startProblem(editor, problem)}
      >
        <span className="grow">
          <strong>
            <Problem text={problem} />
          </strong>
          {taught && why && <small>{why}</small>}
        </span>
        <Icon name="next" />
      </button>
    </li>
  );
  const heading = suggestions[0]!.trouble
    ? 'I would learn the most from these'
    : 'I have no doubts left. Test me on these';
  return (
    <section className="stack" aria-labelledby="suggested" aria-busy={stale}>
      <h2 id="suggested" className="soft">
        {taught ? heading : 'Type your own, or start with one of these'}
      </h2>
      <ul className="suggestions">{suggestions.map((trial) => item(trial.problem, whySuggested(trial, editor)))}</ul>
      {taught && beyond && (
        <>
          <h2 className="soft">Or go on to a new kind</h2>
          <ul className="suggestions beyond">{item(beyond)}</ul>
        </>
      )}
      {project.notebook.problems.length === 0 && (
        <a className="soft" href={`#/${id}/export`}>
          Have me choose from your own list
        </a>
      )}
    </section>
  );
}
