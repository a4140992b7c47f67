import './rules.css';
import { type ReactNode, useState } from 'react';
import { isDone } from '../../perception/state.ts';
import type { Example, RuleDescription } from '../../skills/learner.ts';
import type { Project } from '../teaching/project.ts';
import { Fault } from './controls.tsx';
import { ExampleList, problemAt } from './examples.tsx';
import { Formula, takesFormulas } from './formula.tsx';
import { Problem, Step } from './problem.tsx';
import { useProject } from './project.ts';
import { useAnswer } from './student.ts';
import { count } from './words.ts';

const MOST_CONDITIONS = 5;

export function Rules(): ReactNode {
  const { answer: rules, about, stale, fault } = useAnswer((student) => student.rules());
  return (
    <div className="page stack" aria-busy={stale}>
      <div className="lead">
        <h1>What Tutee has learned</h1>
        <p className="soft">
          Each rule says how to work out a step, and when. To change one, type its formula, correct its examples or
          teach another problem.
        </p>
      </div>
      <Fault>{fault}</Fault>
      {!rules && !fault && <p className="card nothing soft">Tutee is going over what you taught…</p>}
      {rules?.length === 0 && (
        <p className="card nothing soft">There are no rules yet. Show Tutee a step, and the first appears here.</p>
      )}
      {rules?.map((rule) => (
        <Rule key={rule.id} rule={rule} about={about!} />
      ))}
    </div>
  );
}

/** `about` is the version in which the rule's examples have their positions. */
function Rule({ rule, about }: { rule: RuleDescription; about: Project }): ReactNode {
  const { project, say } = useProject();
  const { skill, where, when, how, formula, examples, counterexamples, untested } = rule;
  const [open, setOpen] = useState(false);
  const standing = (): number[] => {
    const behind = new Set([...examples, ...counterexamples].map((position) => about.examples[position]));
    return project.examples.flatMap((example, position) => (behind.has(example) ? position : [])).reverse();
  };
  const sample = examples.find((position) => about.examples[position]!.formula) ?? examples.at(-1);
  const example = about.examples[sample ?? -1];
  return (
    <article className="card stack rule">
      <div className="row">
        <h2 className="grow">{say(skill)}</h2>
        <span className="badge right">{examples.length} right</span>
        {counterexamples.length > 0 && <span className="badge wrong">{counterexamples.length} wrong</span>}
      </div>
      <dl>
        <div>
          <dt>How</dt>
          <dd>{say(how)}</dd>
        </div>
        <div>
          <dt>When</dt>
          <dd>{when.length > 0 ? <Conditions lines={when} /> : 'Whenever it can'}</dd>
        </div>
        {example && (
          <div>
            <dt>For example</dt>
            <dd>
              <Worked problem={problemAt(about, sample!)} example={example} />
            </dd>
          </div>
        )}
      </dl>
      <div className="more">
        {example && !isDone(example.action) && takesFormulas(project) && (
          <details>
            <summary>Not how you do it?</summary>
            <Formula example={example} present={formula} />
          </details>
        )}
        {where.length > 0 && (
          <details>
            <summary>Where it looks</summary>
            <Conditions lines={where} />
          </details>
        )}
        {untested.length > 0 && (
          <details>
            <summary>{count(untested.length, 'untested condition')}</summary>
            <Conditions lines={untested} />
          </details>
        )}
        <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
          <summary>{count(examples.length + counterexamples.length, 'example')} behind it</summary>
          {open && <ExampleList positions={standing()} />}
        </details>
      </div>
    </article>
  );
}

function Worked({ problem, example }: { problem: string; example: Example }): ReactNode {
  const { project, say } = useProject();
  const position = project.examples.indexOf(example);
  const { answer } = useAnswer(async (student) => (position < 0 ? [] : student.explanations(position)), example);
  return (
    <>
      <p>
        <Problem text={problem} />
      </p>
      {!isDone(example.action) && answer?.[0] && <p>{say(answer[0].text)}</p>}
      <p>
        <Step action={example.action} />
      </p>
    </>
  );
}

function Conditions({ lines }: { lines: readonly string[] }): ReactNode {
  const { say } = useProject();
  const [whole, setWhole] = useState(false);
  const distinct = [...new Set(lines)];
  const shown = whole || distinct.length <= MOST_CONDITIONS + 1 ? distinct : distinct.slice(0, MOST_CONDITIONS);
  return (
    <>
      <ul className="bullets">
        {shown.map((line) => (
          <li key={line}>{say(line)}</li>
        ))}
      </ul>
      {shown !== distinct && (
        <button type="button" className="quiet slim" onClick={() => setWhole(true)}>
          {distinct.length - shown.length} more
        </button>
      )}
    </>
  );
}
