import { type ReactNode, useMemo, useState } from 'react';
import { isMastered, type Knowledge, MASTERED, TRACING } from '../../tutoring/mastery.ts';
import type { ExportedTutor } from '../exported-tutor.ts';
import { Sentence } from './maths.tsx';
import { entriesAt, nextProblem, type Practice, progressOf, topicsOf, visit } from './practice.ts';
import { Problem } from './problem.tsx';
import './player.css';

interface PlayerProps {
  readonly tutor: ExportedTutor;
  readonly practice: Practice;
  readonly onChange: (practice: Practice) => void;
}

/** The tutor that a class uses. */
export function Player({ tutor, practice, onChange }: PlayerProps): ReactNode {
  const { problems, fixedList } = tutor;
  const { solved, knowledge, share } = useMemo(() => progressOf(tutor, practice), [tutor, practice]);
  const isListed = problems.some(({ name }) => name === practice.at?.problem);
  const at = (isListed ? practice.at : nextProblem(tutor, practice)) ?? visit(practice, problems[0]!.name, false)!;
  const [byButton, setByButton] = useState(false);
  const goTo = (next: Practice['at'], pressed = true): void => {
    setByButton(pressed);
    onChange({ ...practice, at: next });
  };
  const unsolved = problems.find(({ name }) => !solved.has(name));
  const ending = fixedList ? 'That was the last one. Well done!' : 'You have mastered every skill here. Well done!';
  return (
    <div className="card stack player">
      <div className="row">
        <label className="row grow">
          <strong>Problem</strong>
          <select value={at.problem} onChange={({ target }) => goTo(visit(practice, target.value, false), false)}>
            {problems.map(({ name }, i) => (
              <option key={name} value={name}>
                {i + 1} of {problems.length}
                {solved.has(name) ? ' ✓' : ''}
              </option>
            ))}
          </select>
        </label>
        <span className="soft">{solved.size} solved</span>
        {fixedList && <progress value={solved.size} max={problems.length} aria-label="Problems solved" />}
      </div>
      {tutor.instructions && (
        <p>
          <Sentence text={tutor.instructions} />
        </p>
      )}
      <Problem
        key={`${at.problemView} ${at.problem}`}
        tutor={tutor}
        at={at}
        entries={entriesAt(practice, at)}
        onEntries={(entries) => onChange({ ...practice, at, log: [...practice.log, ...entries] })}
        takesCursor={byButton}
        praise={share === 1 ? ending : 'Well done!'}
        next={
          share < 1
            ? { label: 'Next problem', go: () => goTo(nextProblem(tutor, { ...practice, at })) }
            : unsolved && { label: 'Practise more', go: () => goTo(visit(practice, unsolved.name, true)) }
        }
      />
      <Mastery topics={topicsOf(tutor)} knowledge={knowledge} />
    </div>
  );
}

function Mastery({ topics, knowledge }: { topics: readonly string[]; knowledge: Knowledge }): ReactNode {
  // A bar runs from knowing nothing new to mastery.
  const filled = (topic: string): number =>
    ((knowledge.get(topic) ?? TRACING.prior) - TRACING.learn) / (MASTERED - TRACING.learn);
  return (
    <ul className="mastery" aria-label="Your skills">
      {topics.map((topic) => (
        <li key={topic} className={isMastered(knowledge, topic) ? 'mastered' : ''}>
          <span>
            {topic}
            {isMastered(knowledge, topic) && ' ✓'}
          </span>
          <progress value={filled(topic)} aria-label={`Mastery of ${topic}`} />
        </li>
      ))}
    </ul>
  );
}
