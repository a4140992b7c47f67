// What the tutor says, in the teacher's own words.
import type { ReactNode } from 'react';
import { isDone } from '../../../perception/state.ts';
import type { ExportedTutor } from '../../../publishing/exported-tutor.ts';
import { Sentence } from '../../../publishing/player/maths.tsx';
import { withNotes } from '../../teaching/project.ts';
import type { Review } from '../../teaching/review.ts';
import { Editable } from '../controls.tsx';
import { useProject } from '../project.ts';

const LEVELS = ['Where', 'How', 'Answer'];

export function Hints({ tutor }: { tutor: ExportedTutor }): ReactNode {
  const { project, edit, say } = useProject();
  const { exact, hints: wording } = project.notebook;
  /** Empty text brings back the student's own hint. */
  const reword = (skill: string, level: number, text: string): void => {
    const others = wording.filter((hint) => hint.skill !== skill || hint.level !== level);
    const hints = text ? [...others, { skill, level, text }] : others;
    edit('rewording a hint', (now) => withNotes(now, { hints }), { run: `hint ${skill} ${level}` });
  };
  const edges = tutor.problems.flatMap(({ graph }) => graph.edges);
  // Wording for a skill that has since been learned under another name stays on show, to be copied or cleared.
  const samples = [...new Set([...edges, ...wording].map(({ skill }) => skill))].map((skill) => ({
    ...edges.find((edge) => edge.skill === skill),
    skill,
  }));
  return (
    <section className="card stack" aria-labelledby="hints">
      <div>
        <h2 id="hints">Hints</h2>
        <p className="soft">
          Type over a hint to put it in your own words. <code>{'{field}'}</code>, <code>{'{parts}'}</code> and{' '}
          <code>{'{answer}'}</code> are filled in for each problem.
        </p>
      </div>
      {samples.map(({ skill, hints, action }) => (
        <details key={skill} className="wording">
          <summary>
            {say(skill)}
            {!action && ' (no longer used)'}
          </summary>
          <div className="stack">
            {LEVELS.map((level, i) => (
              <label key={level} className="row">
                <span className="soft level">{level}</span>
                <Editable
                  live
                  className="grow"
                  placeholder={hints?.[i]}
                  maxLength={1000}
                  value={wording.find((each) => each.skill === skill && each.level === i)?.text ?? ''}
                  onChange={(text) => reword(skill, i, text)}
                />
              </label>
            ))}
            {action && !isDone(action) && (
              <label className="check">
                <input
                  type="checkbox"
                  checked={exact.includes(skill)}
                  onChange={({ target }) =>
                    edit('the choice of spellings', (now) =>
                      withNotes(now, {
                        exact: target.checked ? [...exact, skill] : exact.filter((other) => other !== skill),
                      }),
                    )
                  }
                />
                This step must be spelled exactly
              </label>
            )}
          </div>
        </details>
      ))}
    </section>
  );
}

/** The common errors that the tutor answers, each of which can be reworded or turned off. */
export function ErrorFeedback({ errors }: Pick<Review, 'errors'>): ReactNode {
  const { project, edit, say } = useProject();
  const { feedback = [] } = project.notebook;
  const row = ({ kind, skill, example }: Review['errors'][number]): ReactNode => {
    const ofKind = feedback.filter((each) => each.kind === kind);
    const own = ofKind.find((each) => each.skill === skill) ?? ofKind.find((each) => each.skill === undefined);
    /** Empty text turns the feedback off. Without any, it is Tutee's own. */
    const word = (what: string, text?: string): void => {
      const others = feedback.filter((each) => each.kind !== kind || (each.skill !== skill && each !== own));
      const next = text === undefined ? others : [...others, { kind, skill, text }];
      edit(`${what} feedback`, (now) => withNotes(now, { feedback: next }), { run: `${what} ${skill} ${kind}` });
    };
    return (
      <li key={kind} className="stack">
        <label className="check">
          <input
            type="checkbox"
            checked={own?.text !== ''}
            onChange={({ target }) => (target.checked ? word('restoring') : word('removing', ''))}
          />
          <span>
            <Sentence text={example} />
          </span>
        </label>
        <Editable
          live
          aria-label={`Feedback on: ${kind}`}
          placeholder="Your own words"
          maxLength={1000}
          disabled={own?.text === ''}
          value={own?.text ?? ''}
          onChange={(text) => word('rewording', text || undefined)}
        />
      </li>
    );
  };
  if (errors.length === 0) return null;
  return (
    <section className="card stack" aria-labelledby="errors">
      <div>
        <h2 id="errors">Feedback on common errors</h2>
        <p className="soft">Tutee works these out for each problem. Reword one, or untick it.</p>
      </div>
      {[...new Set(errors.map(({ skill }) => skill))].map((skill) => (
        <details key={skill} className="wording common-errors">
          <summary>{say(skill)}</summary>
          <ul className="stack">{errors.filter((error) => error.skill === skill).map(row)}</ul>
        </details>
      ))}
    </section>
  );
}
