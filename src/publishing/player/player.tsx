import { type ReactNode, useEffect, useRef, useState } from 'react';
import { type Action, isDone } from '../../perception/state.ts';
import type { SolutionEdge } from '../../tutoring/solution-graph.ts';
import { fieldName } from '../arrangement.ts';
import type { Course } from '../course.ts';
import { type Entry, edgeFor, resume } from './practice.ts';
import { type Cue, focusOpenField, Sheet } from './sheet.tsx';
import './player.css';

interface PlayerProps {
  readonly course: Course;
  readonly log: readonly Entry[];
  readonly onEntry: (entry: Entry) => void;
}

/** The tutor that a class uses. */
export function Player({ course, log, onEntry }: PlayerProps): ReactNode {
  const { problems } = course;
  const solved = new Set(
    log.filter((each) => each.outcome === 'correct' && isDone(each.action)).map((each) => each.problem),
  );
  const unsolved = [...problems.keys()].filter((problem) => !solved.has(problem));
  const [problem, setProblem] = useState(unsolved[0] ?? 0);
  const next = unsolved.find((other) => other > problem) ?? unsolved[0];
  return (
    <div className="card stack player">
      <div className="row">
        <label className="row grow">
          <strong>Problem</strong>
          <select value={problem} onChange={(event) => setProblem(Number(event.target.value))}>
            {problems.map(({ name }, i) => (
              <option key={name} value={i}>
                {i + 1} of {problems.length}
                {solved.has(i) ? ' ✓' : ''}
              </option>
            ))}
          </select>
        </label>
        <span className="soft">{solved.size} solved</span>
        <progress value={solved.size} max={problems.length} aria-label="Problems solved" />
      </div>
      {course.instructions && <p>{course.instructions}</p>}
      <Work
        key={problem}
        {...{ course, log, onEntry, problem }}
        onNext={next === undefined ? undefined : () => setProblem(next)}
      />
    </div>
  );
}

function Work({
  course,
  log,
  onEntry,
  problem,
  onNext,
}: PlayerProps & { problem: number; onNext?: () => void }): ReactNode {
  const [opened] = useState(Date.now);
  const [hint, setHint] = useState<{ edge: SolutionEdge; level: number }>();
  const [last, setLast] = useState<{ action: Action; correct: boolean }>();
  const nextButton = useRef<HTMLButtonElement>(null);
  const step = resume(course, problem, log);
  const finished = step.edges.length === 0;

  useEffect(() => {
    if (last?.correct && finished) nextButton.current?.focus();
    else if (last?.correct) focusOpenField(last.action.selection);
  }, [last, finished]);

  const record = (entry: Omit<Entry, 'time' | 'problem' | 'problemStart'>): void => {
    const problemStart = log.find((each) => each.problem === problem)?.problemStart ?? opened;
    onEntry({ ...entry, problem, problemStart, time: Math.max(Date.now(), (log.at(-1)?.time ?? 0) + 1) });
  };
  const edgeAt = (selection?: string): SolutionEdge | undefined =>
    step.edges.find(({ action }) => action.selection === selection);

  const attempt = (action: Action): void => {
    const edge = edgeFor(course, step, action);
    const skill = (edge ?? edgeAt(action.selection))?.skill ?? '';
    record({ action, skill, outcome: edge ? 'correct' : 'incorrect' });
    setLast({ action, correct: edge !== undefined });
    if (edge) setHint(undefined);
  };

  const askForHint = (): void => {
    const edge = hint?.edge ?? edgeAt(last?.action.selection) ?? step.edges[0]!;
    const level = Math.min((hint?.level ?? 0) + 1, edge.hints.length);
    const action = { ...edge.action, input: '' };
    record({ action, skill: edge.skill, outcome: 'hint', helpLevel: level, feedback: edge.hints[level - 1] });
    setHint({ edge, level });
    setLast(undefined);
  };

  const cues = new Map<string, Cue>();
  if (hint) cues.set(hint.edge.action.selection, { tone: 'hinted' });
  if (last && !last.correct) cues.set(last.action.selection, { tone: 'wrong' });

  const verdict = (): ReactNode => {
    if (finished)
      return (
        <p className="notice right">{onNext ? 'Solved. Well done!' : 'Solved. That was the last one. Well done!'}</p>
      );
    if (!last)
      return !hint && <p className="notice plain">Fill in a box and press Enter. Press Done when you have finished.</p>;
    if (last.correct) return <p className="notice right">Correct.</p>;
    const { action } = last;
    const text = isDone(action)
      ? 'Not yet: there is more to do.'
      : edgeAt(action.selection)
        ? `“${action.input}” is not right. Try again, or ask for a hint.`
        : `Not right: ${fieldName(course.domain, action.selection)} is not the next step. Try another box, or ask for a hint.`;
    return <p className="notice wrong">{text}</p>;
  };

  return (
    <>
      <Sheet
        domain={course.domain}
        state={step.state}
        start={course.problems[problem]!.graph.nodes[0]!.state}
        lit={hint?.edge.parts}
        cues={cues}
        onAction={finished ? undefined : attempt}
      />
      <div className="feedback">
        <div className="stack grow" role="status">
          {verdict()}
          {hint && (
            <ol className="notice hints">
              {hint.edge.hints.slice(0, hint.level).map((text, i) => (
                <li key={i}>
                  <strong>Hint {i + 1}</strong> {text}
                </li>
              ))}
            </ol>
          )}
        </div>
        {!finished && (
          <button type="button" onClick={askForHint}>
            {hint && hint.level < 3 ? 'Next hint' : 'Hint'}
          </button>
        )}
        {finished && onNext && (
          <button type="button" className="primary" ref={nextButton} onClick={onNext}>
            Next problem
          </button>
        )}
      </div>
    </>
  );
}
