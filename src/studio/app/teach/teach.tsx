import './teach.css';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Part } from '../../../perception/state.ts';
import { type Cue, focusOpenField, Sheet } from '../../../publishing/player/sheet.tsx';
import type { Offer } from '../../teaching/offers.ts';
import { useAnswer, useProject, worker } from '../connection.ts';
import { Face, Icon } from '../parts.tsx';
import { Lesson, Pointable } from './lesson.tsx';
import { isOpen, Offers, WhyNot } from './offers.tsx';
import { Paths } from './paths.tsx';
import { ProblemForm } from './problem-form.tsx';
import { Curve, Progress, Suggestions } from './progress.tsx';

/** The 2012 paper's Figure 1: the sheet, and the student beside it. */
export function Teach(): ReactNode {
  const { view, edit } = useProject();
  const { sheet, lesson, version } = view;
  const { answer: outlook, stale } = useAnswer(() => worker.outlook(), version);
  // What the teacher is looking at, or pointing out, lasts until the next change.
  const [look, setLook] = useState<{ version: number; offer?: Offer; parts?: readonly Part[]; pointing?: boolean }>();
  const { offer: looked, parts, pointing } = look?.version === version ? look : ({} as NonNullable<typeof look>);
  const offers = sheet?.offers ?? [];
  const current = looked ?? offers.find(({ status }) => status === 'proposed');
  const lit = parts ?? (lesson && !looked ? lesson.explanations[0]?.parts : current?.parts);

  const cues = new Map<string, Cue>();
  for (const offer of [
    ...offers.filter(({ status }) => status === 'proposed' || status === 'right').reverse(),
    current,
  ]) {
    if (!offer || offer.status === 'wrong') continue;
    const tone = offer.status === 'right' ? 'accepted' : offer === current ? 'current' : 'proposed';
    cues.set(offer.action.selection, { tone, text: offer.action.input });
  }

  // When a step takes away the control that had the keyboard, it goes to whatever is to be done next.
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    const held = document.activeElement;
    const posing = held?.closest('.pose') && view.notebook.steps.length === 0;
    if (held !== document.body && held !== panel.current && !posing) return;
    if (!sheet || sheet.solved || offers.some(isOpen)) panel.current?.focus({ preventScroll: true });
    else focusOpenField(view.notebook.steps.at(-1)?.selection);
  }, [version]);

  const asking = !offers.some(({ status }) => status === 'proposed' || status === 'right');
  const speech = (): ReactNode => {
    if (!sheet)
      return view.examples > 0
        ? 'Give me a problem, and I’ll have a go.'
        : 'Hello! I know nothing about this yet. Give me a problem, and show me how you solve it.';
    if (sheet.solved) return 'Solved. Which problem is next?';
    if (!asking)
      return offers.some(({ status }) => status === 'proposed')
        ? 'Here is what I would do next. Am I right?'
        : 'You have told me what is right here. Shall we go on?';
    return view.notebook.steps.length === 0
      ? 'I don’t know how to begin. Type the first step in its box, and press Enter.'
      : 'I don’t know what comes next. Type the next step, or press Done if there is none.';
  };

  return (
    <div className="teach">
      <h1 className="unseen">Teach</h1>
      <section className="card stack work" aria-label="Problem">
        <ProblemForm />
        {sheet && view.instructions && <p className="soft">{view.instructions}</p>}
        {sheet ? (
          <Sheet
            key={`${view.notebook.sittings.length} ${sheet.problem}`}
            domain={view.domain}
            state={pointing ? lesson!.example.state : sheet.state}
            start={sheet.start}
            lit={lit}
            cues={
              pointing
                ? new Map([
                    [lesson!.example.action.selection, { tone: 'accepted', text: lesson!.example.action.input }],
                  ])
                : cues
            }
            onAction={sheet.solved || pointing ? undefined : (action) => edit('demonstrate', action)}
            renderValue={
              pointing
                ? (field, name) => (
                    <Pointable
                      {...{ field, name }}
                      parts={parts!}
                      onChange={(parts) => setLook({ version, pointing, parts })}
                    />
                  )
                : undefined
            }
          />
        ) : (
          <div className="sheet blank soft">The worksheet appears here once there is a problem.</div>
        )}
        {sheet && (
          <div className="row">
            <button
              type="button"
              className="quiet"
              disabled={view.notebook.steps.length === 0}
              title="Keeps what was taught, so that you can show another way"
              onClick={() => edit('goTo', view.notebook.steps.slice(0, -1))}
            >
              <Icon name="back" /> Back a step
            </button>
            <ul className="legend soft grow" aria-hidden>
              <li className="given">problem</li>
              <li className="written">step taken</li>
              <li className="proposed">Tutee’s try</li>
            </ul>
          </div>
        )}
      </section>

      <section className="card stack student" aria-label="Tutee" tabIndex={-1} ref={panel}>
        {lesson && (
          <Lesson
            lesson={lesson}
            pointed={pointing ? parts : undefined}
            onLook={(parts, pointing) => setLook({ version, parts, pointing })}
          />
        )}
        <div className="speech" hidden={pointing}>
          <Face />
          <p role="status">{speech()}</p>
        </div>
        {sheet && !sheet.solved ? (
          <>
            {!pointing && <Offers offers={offers} current={current} onLook={(offer) => setLook({ version, offer })} />}
            <WhyNot state={sheet.state} />
          </>
        ) : (
          <Suggestions outlook={outlook} stale={stale} />
        )}
      </section>

      <div className="below">
        <Progress outlook={outlook} stale={stale} />
        <Curve />
      </div>
      {sheet && <Paths />}
    </div>
  );
}
