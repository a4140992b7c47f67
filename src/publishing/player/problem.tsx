import { type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { type Action, isDone, type Part } from '../../perception/state.ts';
import type { SolutionEdge } from '../../tutoring/solution-graph.ts';
import { keysIn } from '../boxes.ts';
import type { ExportedTutor } from '../exported-tutor.ts';
import { Sentence } from './maths.tsx';
import { type Entry, type Practice, resume } from './practice.ts';
import { type Cue, type Keyboard, Sheet } from './sheet.tsx';
import { afterStep, judge, type Verdict } from './work.ts';

interface ProblemProps {
  readonly tutor: ExportedTutor;
  readonly at: NonNullable<Practice['at']>;
  readonly entries: readonly Entry[];
  readonly onEntries: (entries: readonly Entry[]) => void;
  readonly praise: string;
  /** The button that led here has gone, so the cursor needs a new place. */
  readonly takesCursor: boolean;
  readonly next?: { readonly label: string; go(): void };
}

const TONES = { right: 'right', wrong: 'wrong', 'not yet': '' } as const;

/** One problem: its sheet, with feedback and hints. */
export function Problem({ tutor, at, entries, onEntries, praise, next, takesCursor }: ProblemProps): ReactNode {
  const [opened] = useState(Date.now);
  const [hint, setHint] = useState<{ edge: SolutionEdge; level: number }>();
  const [last, setLast] = useState<Verdict & { field: string }>();
  /** The box for the cursor. Each request is a new object, so that asking twice moves it twice. */
  const [cursor, setCursor] = useState<{ field?: string } | undefined>(takesCursor ? {} : undefined);
  const root = useRef<HTMLDivElement>(null);
  const work = useMemo(() => resume(tutor, at.problem, entries), [tutor, at.problem, entries.length]);
  const finished = work.due.length === 0;

  useEffect(() => {
    if (!cursor) return;
    const field = cursor.field ?? work.due[0]?.action.selection;
    const target = field === undefined ? '.feedback button' : `[data-field="${CSS.escape(field)}"]`;
    root.current!.querySelector<HTMLElement>(target)?.focus();
  }, [cursor]);

  // Hints stay at the foot of the screen, and may be tall enough to cover their box.
  useLayoutEffect(() => {
    const box =
      hint && root.current!.querySelector<HTMLElement>(`[data-field="${CSS.escape(hint.edge.action.selection)}"]`);
    if (!box) return;
    box.style.scrollMarginBottom = `calc(${root.current!.querySelector('.feedback')!.clientHeight}px + 1rem)`;
    box.scrollIntoView({ block: 'nearest' });
  }, [hint]);

  const entryFor = (action: Action, edge: SolutionEdge | undefined, outcome: Entry['outcome'], place = 0): Entry => ({
    ...at,
    action,
    outcome,
    skill: edge?.skill ?? '',
    topic: edge?.topic ?? '',
    problemStart: entries[0]?.problemStart ?? opened,
    time: Math.max(Date.now(), (entries.at(-1)?.time ?? 0) + 1) + place,
  });

  /** Takes the steps that are due first. It stops at one that is not right, so that its feedback is seen. */
  const attempt = (actions: readonly Action[], stay: boolean): void => {
    const left = [...actions];
    const logged: Entry[] = [];
    for (let now = work; left.length > 0; ) {
      const due = left.findIndex(
        (each) => !isDone(each) && now.due.some(({ action }) => action.selection === each.selection),
      );
      const action = left.splice(Math.max(due, 0), 1)[0]!;
      const result = judge(now, action);
      const isRight = result.verdict === 'right';
      const previous = entries.findLast((entry) => entry.action.selection === action.selection);
      const isRepeat = !isDone(action) && previous?.outcome === 'incorrect' && previous.action.input === action.input;
      if (isRight) logged.push(entryFor(action, result.edge, 'correct', logged.length));
      else if (result.verdict === 'wrong' && !isRepeat) {
        logged.push({ ...entryFor(action, result.edge, 'incorrect', logged.length), feedback: result.message });
      }
      setLast({ ...result, field: action.selection });
      if (!stay) setCursor(isRight || isDone(action) ? {} : { field: action.selection });
      if (!isRight) break;
      setHint(undefined);
      now = afterStep(now, action);
    }
    if (logged.length > 0) onEntries(logged);
  };

  const askForHint = (): void => {
    const edge = hint?.edge ?? work.due.find(({ action }) => action.selection === last?.field) ?? work.due[0]!;
    const level = Math.min((hint?.level ?? 0) + 1, edge.hints.length);
    if (level !== hint?.level) {
      onEntries([
        { ...entryFor({ ...edge.action, input: '' }, edge, 'hint'), helpLevel: level, feedback: edge.hints[level - 1] },
      ]);
    }
    setHint({ edge, level });
    setLast(undefined);
  };

  const cues = new Map<string, Cue>();
  if (hint) cues.set(hint.edge.action.selection, { tone: 'hinted' });
  if (last && last.verdict !== 'right') cues.set(last.field, { tone: last.verdict === 'wrong' ? 'wrong' : 'hinted' });

  // A part's place is in the key's spelling, so a box in the pupil's own is lit whole.
  const lit = hint?.edge.parts.map((part): Part => {
    const { typed, keys } = work.accepted.get(part.field) ?? {};
    return typed === undefined || keys!.includes(typed) ? part : { ...part, start: 0, end: typed.length };
  });

  const status = (): ReactNode => {
    if (finished) return <p className="notice right">Solved. {praise}</p>;
    if (last) return <p className={`notice ${TONES[last.verdict]}`}>{last.message}</p>;
    return !hint && <p className="notice plain">Fill in a box and press Enter. Press Done when you have finished.</p>;
  };

  return (
    <div className="stack" ref={root}>
      <Sheet
        domain={tutor.domain}
        state={work.state}
        start={work.problem.graph.nodes[0]!.state}
        lit={lit}
        cues={cues}
        onAction={finished ? undefined : (action, unsent) => attempt([...unsent, action], false)}
        onLeave={(action) => attempt([action], true)}
        keyboardFor={(field) => keyboardFor(tutor, field)}
      />
      <div className="feedback">
        <div className="stack grow" role="status">
          {status()}
          {hint && (
            <ol className="notice hints">
              {hint.edge.hints.slice(0, hint.level).map((text, i) => (
                // The last hint shows what to type, so it is not typeset.
                <li key={i}>
                  <strong>Hint {i + 1}</strong> {i < 2 ? <Sentence text={text} /> : text}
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
        {finished && next && (
          <button type="button" className="primary" onClick={next.go}>
            {next.label}
          </button>
        )}
      </div>
    </div>
  );
}

/** A phone's number pad has no minus and no letters, so it is offered only where no key of the box needs them. */
function keyboardFor(tutor: ExportedTutor, field: string): Keyboard {
  const keys = keysIn(tutor);
  const own = keys.get(field) ?? [...keys].flatMap(([id, inputs]) => (id.toLowerCase() === 'done' ? [] : inputs));
  if (own.every((key) => /^(\d+|\$\d+\$)$/.test(key))) return 'numeric';
  return own.every((key) => /^\p{Sc}?[\d.,]+\$?$/u.test(key)) ? 'decimal' : 'text';
}
