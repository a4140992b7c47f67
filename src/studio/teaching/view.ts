import { readProblem } from '../../domains/worksheet/problem-text.ts';
import type { FieldValues, WorksheetField } from '../../domains/worksheet/worksheet.ts';
import type { State } from '../../perception/state.ts';
import { choicesOf } from '../../publishing/publish.ts';
import type { Anomaly, Example, Explanation } from '../../skills/learner.ts';
import { type CurvePoint, learningCurve } from './curve.ts';
import type { Notebook } from './notebook.ts';
import { type Offer, offersAt } from './offers.ts';
import type { Session } from './session.ts';

const MAX_EXPLANATIONS = 6;

/** An example with its place in the teaching, and what the student makes of it. */
export interface Explained {
  readonly position: number;
  readonly example: Example;
  /** The one in use first. */
  readonly explanations: readonly Explanation[];
}

/** What the studio shows after every action. It is plain data, and cheap to make. */
export interface View {
  readonly title: string;
  readonly domain: string;
  readonly notebook: Notebook;
  readonly instructions: string;
  readonly spellings: boolean;
  /** A worksheet's layout. */
  readonly fields?: readonly WorksheetField[];
  /** The problems that the domain's own tutor can teach, where that is not every problem. */
  readonly solved?: readonly string[];
  readonly sheet?: {
    readonly problem: string;
    readonly given?: FieldValues;
    readonly start: State;
    readonly state: State;
    readonly solved: boolean;
    readonly offers: readonly Offer[];
  };
  /** The step just demonstrated. */
  readonly lesson?: Explained;
  readonly examples: number;
  readonly anomalies: readonly Anomaly[];
  readonly curve: readonly CurvePoint[];
  readonly canUndo: boolean;
  readonly canRedo: boolean;
}

export function viewOf(session: Session): View {
  const { student, subject, notebook, problem, position, solved, title, canUndo, canRedo } = session;
  const { examples } = student;
  const { domain, worksheet } = subject;
  const last = examples.length - 1;
  const fresh =
    examples[last]?.demonstrated && examples[last].correct && last >= (notebook.sittings.at(-1)?.from ?? Infinity);
  return {
    title,
    domain: domain.name,
    notebook,
    ...choicesOf(session),
    fields: worksheet?.fields,
    solved: subject.solved,
    sheet: position && {
      problem: problem!,
      given: worksheet && readProblem(worksheet, problem!),
      start: domain.start(problem!).state,
      state: position.state,
      solved,
      offers: solved ? [] : offersAt(student, position.state),
    },
    lesson: fresh && !solved ? explained(session, last) : undefined,
    examples: examples.length,
    anomalies: student.anomalies(),
    curve: learningCurve(session),
    canUndo,
    canRedo,
  };
}

export function explained({ student }: Session, position: number): Explained {
  const explanations = student.explanations(position).slice(0, MAX_EXPLANATIONS);
  return {
    position,
    example: student.examples[position]!,
    explanations: explanations.map(({ id, text, parts }) => ({ id, text, parts })),
  };
}
