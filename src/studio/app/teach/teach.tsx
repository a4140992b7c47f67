import './teach.css';
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { type Action, isDone, type Part } from '../../../perception/state.ts';
import { choicesOf } from '../../../publishing/choices.ts';
import { type Cue, focusOpenField, Sheet } from '../../../publishing/player/sheet.tsx';
import { stateKey } from '../../../publishing/position.ts';
import { type Offer, offersAt } from '../../teaching/offers.ts';
import { type Project, sheetOf } from '../../teaching/project.ts';
import { demonstrate, goTo, rivalsOf } from '../../teaching/steps.ts';
import { Fault } from '../controls.tsx';
import { Face, Icon } from '../icons.tsx';
import { useProject } from '../project.ts';
import { useAnswer } from '../student.ts';
import { Curve } from './curve.tsx';
import { ExplainedStep, useLastShown } from './explanation.tsx';
import { isOpen, Offers } from './offers.tsx';
import { Paths } from './paths.tsx';
import { Pointable } from './pointable.tsx';
import { ProblemForm } from './problem-form.tsx';
import { Progress } from './progress.tsx';
import { type Conflict, WhichWasMeant } from './rivals.tsx';
import { Suggestions } from './suggestions.tsx';
import { WhyNot } from './why-not.tsx';

/** What the teacher is looking at, or pointing out. It lasts until the project changes. */
interface Attention {
  readonly project: Project;
  readonly offer?: Offer;
  readonly parts?: readonly Part[];
  readonly pointing?: boolean;
}

/** The 2012 paper's Figure 1: the sheet, and the student beside it. */
export function Teach(): ReactNode {
  const { project, subject, edit, stepOf } = useProject();
  const { examples, notebook } = project;
  const sheet = sheetOf(project);
  const candidates = useAnswer((student) => student.candidates());
  const lastShown = useLastShown();
  const { answer: assessment, stale } = useAnswer((student) => student.assessment());
  // Candidates about another state are never on show, so they can never be graded in this one.
  const before = candidates.about && sheetOf(candidates.about);
  const thinking =
    candidates.stale && !(sheet && before && !before.solved && stateKey(before.state) === stateKey(sheet.state));
  const offers = useMemo(
    () => (sheet && !sheet.solved && !thinking ? offersAt(examples, sheet.state, candidates.answer ?? []) : []),
    [project, candidates.answer, thinking],
  );
  const [attention, setAttention] = useState<Attention>();
  const { offer: looked, parts, pointing }: Partial<Attention> = attention?.project === project ? attention : {};
  const current = looked ?? offers.find(({ status }) => status === 'proposed');
  const lit = parts ?? (lastShown && !looked ? lastShown.explanations[0]?.parts : current?.parts);

  const cues = new Map<string, Cue>();
  for (const offer of [
    ...offers.filter(({ status }) => status === 'proposed' || status === 'right').reverse(),
    current,
  ]) {
    if (!offer || offer.status === 'wrong') continue;
    const tone = offer.status === 'right' ? 'accepted' : offer === current ? 'current' : 'proposed';
    cues.set(offer.action.selection, { tone, text: offer.action.input });
  }

  // Several steps may come at once, as when Done is pressed over typed boxes. None may pass an open question.
  const [conflict, setConflict] = useState<Conflict>();
  const asked = useRef(false);
  const show = (action: Action): boolean => {
    if (asked.current) return false;
    const taught = edit(`showing ${stepOf(action)}`, (now) => {
      if (sheetOf(now)?.problem !== sheet!.problem) return now;
      const rivals = isDone(action) ? [] : rivalsOf(now, action);
      if (rivals.length === 0) return demonstrate(now, action);
      asked.current = true;
      setConflict({ action, earlier: [...new Set(rivals.map((rival) => rival.action.input))] });
      return now;
    });
    return taught;
  };
  const closeConflict = (): void => {
    asked.current = false;
    setConflict(undefined);
  };

  // When a step takes away the control that had the keyboard, it goes to whatever is to be done next. A teacher who is
  // typing steps may already be on the next, so there it does not wait for the student, and Escape leads to its tries.
  const panel = useRef<HTMLElement>(null);
  const typing = lastShown !== undefined && lastShown.example.action === notebook.steps.at(-1);
  useLayoutEffect(() => {
    const held = document.activeElement;
    const posing = held?.closest('.pose') && notebook.steps.length === 0;
    if ((thinking && !typing) || (held !== document.body && held !== panel.current && !posing)) return;
    if (!typing && (!sheet || sheet.solved || offers.some(isOpen))) panel.current?.focus({ preventScroll: true });
    else focusOpenField(notebook.steps.at(-1)?.selection);
  }, [examples, notebook.steps, thinking]);

  const { instructions } = choicesOf({ notebook, subject });
  const asking = !offers.some(({ status }) => status === 'proposed' || status === 'right');
  const speech = (): ReactNode => {
    if (!sheet)
      return examples.length > 0
        ? 'Give me a problem, and I’ll have a go.'
        : 'Hello! I know nothing about this yet. Give me a problem, and show me how you solve it.';
    if (sheet.solved) return 'Solved. Which problem is next?';
    if (thinking) return 'Let me think…';
    if (!asking)
      return offers.some(({ status }) => status === 'proposed')
        ? 'Here is what I would do next. Am I right?'
        : 'You have told me what is right here. Shall we go on?';
    return notebook.steps.length === 0
      ? 'I don’t know how to begin. Type the first step in its box, and press Enter.'
      : 'I don’t know what comes next. Type the next step, or press Done if there is none.';
  };

  return (
    <div className="teach" aria-busy={candidates.stale}>
      {conflict && <WhichWasMeant key={sheet?.problem} conflict={conflict} onClose={closeConflict} />}
      <h1 className="unseen">Teach</h1>
      <section
        className="card stack work"
        aria-label="Problem"
        onKeyDown={({ key }) => key === 'Escape' && panel.current!.focus()}
      >
        <ProblemForm />
        {sheet && instructions && <p className="soft">{instructions}</p>}
        {sheet ? (
          <Sheet
            key={`${notebook.sittings.length} ${sheet.problem}`}
            domain={subject.domain.name}
            state={pointing ? lastShown!.example.state : sheet.state}
            start={sheet.start}
            lit={lit}
            cues={
              pointing
                ? new Map([
                    [lastShown!.example.action.selection, { tone: 'accepted', text: lastShown!.example.action.input }],
                  ])
                : cues
            }
            onAction={sheet.solved || pointing ? undefined : (action, unsent) => [...unsent, action].every(show)}
            onLeave={show}
            renderValue={
              pointing
                ? (field, name) => (
                    <Pointable
                      {...{ field, name }}
                      parts={parts!}
                      onChange={(parts) => setAttention({ project, pointing, parts })}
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
              disabled={notebook.steps.length === 0}
              data-repeats
              title="Keeps what was taught, so that you can show another way"
              onClick={() => edit('going back a step', (now) => goTo(now, now.notebook.steps.slice(0, -1)))}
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
        {lastShown && (
          <ExplainedStep
            lastShown={lastShown}
            pointed={pointing ? parts : undefined}
            onLook={(parts, pointing) => setAttention({ project, parts, pointing })}
          />
        )}
        <div className="speech" hidden={pointing}>
          <Face />
          <p role="status">{speech()}</p>
        </div>
        <Fault>{candidates.fault}</Fault>
        {sheet && !sheet.solved ? (
          <>
            {!pointing && (
              <Offers
                state={sheet.state}
                offers={offers}
                current={current}
                onLook={(offer) => setAttention({ project, offer })}
              />
            )}
            <WhyNot state={sheet.state} />
          </>
        ) : (
          <Suggestions assessment={assessment} stale={stale} />
        )}
      </section>

      <div className="below">
        <Progress assessment={assessment} stale={stale} />
        <Curve />
      </div>
      {sheet && <Paths />}
    </div>
  );
}
