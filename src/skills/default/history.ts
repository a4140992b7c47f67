import { appendTo } from '../../base/counting.ts';
import { isDone, type State, sameValues } from '../../perception/state.ts';
import type { Example } from '../learner.ts';
import type { Scene } from './scene.ts';

/** From this certainty on, a step is believed. */
export const LIKELY = 0.6;

/** An example, placed in its problem. */
export interface Step {
  readonly position: number;
  readonly example: Example;
  readonly visit: Visit;
  readonly scene: Scene;
  readonly target: number;
  readonly output: string;
  /** The filled fields that the teacher pointed at. They are dropped if nothing can be made from them. */
  foci: readonly number[];
}

/** One state of a problem, with what was said about steps in it. */
export interface Visit {
  readonly index: number;
  readonly scene: Scene;
  readonly problem: Problem;
  readonly steps: Step[];
  /** What the student believed on arriving. */
  readonly believed: readonly Guess[];
  /** All that it could think of, best first. */
  readonly ranked: readonly Guess[];
}

export interface Guess {
  readonly target: number;
  readonly output: string;
  readonly certainty: number;
}

/** The work on one problem. Tutors do not announce problems, so the student tells them apart by the states. */
export interface Problem {
  readonly visits: Visit[];
  /** The correct steps by field id. */
  readonly accepted: Map<string, Step[]>;
  status: 'open' | 'finished' | 'abandoned';
}

/**
 * What the history says of a step that a rule would take. It is `early` if it was accepted later in the problem,
 * `rejected for now` if it was rejected and may yet be that, and `displaced` if another input went into its field, there and then or `later`.
 */
export type Outcome =
  | {
      readonly is: 'accepted' | 'rejected' | 'displaced' | 'displaced later' | 'pressed early';
      readonly by?: Step | undefined;
    }
  | { readonly is: 'early' | 'rejected for now' | 'unknown' | 'never filled'; readonly by?: undefined };

/** Everything that the student was told. */
export class History {
  readonly steps: Step[] = [];
  readonly visits: Visit[] = [];
  /** The visits in which a step was rejected. */
  readonly rejections: Visit[] = [];

  /** Two fields have been right in one state, so the order of steps is not always fixed. */
  hasFreeOrder = false;

  /** How many it has begun. */
  problems = 0;

  get current(): Visit | undefined {
    return this.visits.at(-1);
  }

  isAt(state: State): boolean {
    return this.current !== undefined && sameValues(this.current.scene.state, state);
  }

  /** Begins a visit, and a new problem unless the scene goes on from the last one. */
  arrive(scene: Scene, ranked: readonly Guess[]): void {
    const last = this.current;
    if (last?.problem.status === 'open' && !goesOn(last, scene)) last.problem.status = 'abandoned';
    const problem: Problem =
      last?.problem.status === 'open' ? last.problem : { visits: [], accepted: new Map(), status: 'open' };
    const believed = ranked.filter(({ certainty }) => certainty >= LIKELY);
    const visit = { index: this.visits.length, scene, problem, steps: [], believed, ranked };
    this.problems += Number(problem.visits.length === 0);
    problem.visits.push(visit);
    this.visits.push(visit);
  }

  record(example: Example): Step {
    const visit = this.current!;
    if (!example.correct && this.rejections.at(-1) !== visit) this.rejections.push(visit);
    const { scene, problem } = visit;
    const { selection, input } = example.action;
    const target = scene.layout.find(selection);
    const pointedAt = example.parts?.length ? example.parts.map(({ field }) => field) : (example.foci ?? []);
    const foci = [...new Set(pointedAt.map((id) => scene.layout.find(id)))].filter(
      (field) => field !== target && scene.isFilled(field),
    );
    const step = { position: this.steps.length, example, visit, scene, target, output: input, foci };
    if (example.correct) appendTo(problem.accepted, selection, step);
    if (example.correct && isDone(example.action)) problem.status = 'finished';
    this.hasFreeOrder ||=
      example.correct && visit.steps.some((other) => other.example.correct && other.target !== target);
    visit.steps.push(step);
    this.steps.push(step);
    return step;
  }
}

function goesOn({ scene: before, steps, problem }: Visit, scene: Scene): boolean {
  const holds = (id: string): boolean => scene.isFilled(scene.layout.find(id));
  const kept = [...problem.accepted.keys()].filter((id) => before.isFilled(before.layout.find(id)));
  return (
    kept.every(holds) &&
    steps.some(({ example, target }) => example.correct && (before.isButton(target) || holds(example.action.selection)))
  );
}

export function outcomeOf({ index, scene, steps, problem }: Visit, target: number, output: string): Outcome {
  const said = steps.findLast((step) => step.target === target && step.output === output);
  if (said?.example.correct) return { is: 'accepted', by: said };
  const taken = steps.find(({ example }) => example.correct);
  const filling = problem.accepted.get(scene.state[target]!.id)?.filter(({ visit }) => visit.index >= index) ?? [];
  const isButton = scene.isButton(target);
  const mayBeEarly = filling.length > 0 ? filling.some((step) => step.output === output) : problem.status === 'open';
  if (said && mayBeEarly && !isButton) return { is: 'rejected for now' };
  if (said) return { is: 'rejected', by: isButton ? taken : filling.find((step) => step.output !== output) };
  if (isButton) return taken ? { is: 'pressed early', by: taken } : { is: 'unknown' };
  if (filling.length === 0) return { is: problem.status === 'open' ? 'unknown' : 'never filled' };
  if (filling.some((step) => step.output === output)) return { is: 'early' };
  return { is: filling[0]!.visit.index === index ? 'displaced' : 'displaced later', by: filling[0] };
}
