// How close to finished the teaching looks, and what to teach next. The student judges itself: no tutor grades it.
import { tally } from '../../base/counting.ts';
import type { State } from '../../perception/state.ts';
import { stateKey } from '../../publishing/position.ts';
import type { Proposal } from '../../skills/learner.ts';
import type { Student } from '../../student/student.ts';
import { rollOut } from '../../tutoring/rollout.ts';
import type { Step } from '../../tutoring/tutor.ts';
import type { CurvePoint } from './curve.ts';
import { formOf, formsShown } from './forms.ts';
import type { Pool } from './pool.ts';

/** How the student fares on one problem. */
export interface Trial {
  readonly problem: string;
  /** The first thing that the teacher should look at, if there is one. */
  readonly trouble?: {
    readonly kind: 'stuck' | 'new form' | 'doubt';
    readonly field?: string;
    /** The answer in a new form, or the student's reason for doubt. */
    readonly detail?: string;
  };
  /** The steps that it took. */
  readonly steps: number;
  /** The chance, at its average step, that it proposes too much or too little. */
  readonly risk: number;
}

export interface Assessment {
  /** From 0 to 1: the share of problems without trouble, discounted until some have been solved unaided. */
  readonly readiness: number;
  readonly tried: number;
  readonly sure: number;
  /** How many problems trouble it that are arranged unlike any taught, or have answers of a new form. They are not counted above. */
  readonly unlike: number;
  /** How many of the `RECENT` latest problems it solved without being shown or corrected. */
  readonly unaided: number;
  /** A problem for each of the commonest troubles. With none, ordinary problems to test it on. */
  readonly suggestions: readonly Trial[];
}

const MOST_STATES = 200;
/** A candidate that is this sure, either way, is plainly in or plainly out. */
const SETTLED = 0.75;
/** A student that has seen little is sure and wrong, so its record on this many problems counts too. */
export const RECENT = 3;
const SUGGESTIONS = 3;
const URGENCY = ['stuck', 'new form', 'doubt'];

/** Gives a function that follows the student's best steps through a problem. */
export function trialsOf(student: Student): (problem: string, start: Step) => Trial {
  const { threshold } = student.settings.preset;
  const shown = formsShown(student.examples);
  return (problem, start) => {
    const risks = new Map<string, number>();
    let trouble: Trial['trouble'];
    const propose = (state: State): Proposal[] => {
      const candidates = student.candidates(state);
      const [best] = candidates;
      if (!best || best.certainty < threshold) return [];
      const chances = candidates.map(({ certainty }) => Math.max(certainty, 1 - certainty));
      risks.set(stateKey(state), 1 - chances.reduce((all, chance) => all * chance));
      const { selection: field, input } = best.action;
      if (!formOf(best.action).every((each) => shown.has(each))) trouble ??= { kind: 'new form', field, detail: input };
      const doubted = best.doubt ? best : candidates[chances.findIndex((chance) => chance < SETTLED)];
      if (doubted) trouble ??= { kind: 'doubt', field: doubted.action.selection, detail: doubted.doubt };
      return [best];
    };
    const { failure } = rollOut({ propose }, start, MOST_STATES);
    const risk = [...risks.values()].reduce((sum, each) => sum + each, 0) / Math.max(risks.size, 1);
    return { problem, trouble: failure ? { kind: 'stuck' } : trouble, steps: risks.size, risk };
  };
}

export function assessmentOf(
  trials: readonly Trial[],
  curve: readonly CurvePoint[],
  pool: Omit<Pool, 'problems'> = {},
): Assessment {
  const troubled = trials.filter(({ trouble }) => trouble);
  const isUnlike = ({ problem, trouble }: Trial): boolean =>
    trouble?.kind === 'new form' || pool.rearranged?.includes(problem) === true;
  const counted = trials.filter((trial) => pool.source === 'list' || !isUnlike(trial));
  const sure = counted.filter(({ trouble }) => !trouble).length;
  const unaided = curve.slice(-RECENT).filter(({ error }) => error === 0).length;
  const keyOf = ({ trouble, steps }: Trial): string => `${trouble?.kind} ${trouble?.field ?? steps}`;
  const counts = tally(troubled.map(keyOf));
  const urgency = ({ trouble }: Trial): number => URGENCY.indexOf(trouble!.kind);
  const byRisk = trials.toSorted((a, b) => b.risk - a.risk);
  // The riskiest variations are freaks, such as a line through one point.
  const tests = pool.source === 'variation' ? trials : byRisk;
  const ranked = byRisk
    .filter(({ trouble }) => trouble)
    .sort((a, b) => counts.get(keyOf(b))! - counts.get(keyOf(a))! || urgency(a) - urgency(b));
  const distinct = ranked.filter((trial) => trial === ranked.find((other) => keyOf(other) === keyOf(trial)));
  return {
    readiness: counted.length && ((sure / counted.length) * (1 + unaided)) / (1 + RECENT),
    tried: counted.length,
    unlike: troubled.length - (counted.length - sure),
    sure,
    unaided,
    suggestions: [...new Set(troubled.length > 0 ? [...distinct, ...ranked] : tests)].slice(0, SUGGESTIONS),
  };
}
