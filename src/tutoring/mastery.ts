// Bayesian knowledge tracing (Corbett and Anderson, 1995).
// A pupil either knows a skill or does not. `Knowledge` holds the chance of each being known. After a first attempt
// at a step, Bayes' rule weighs that chance by the outcome, and then the pupil has one chance to learn.

export interface TracingParameters {
  /** The chance of knowing a skill before any practice. */
  readonly prior: number;
  /** The chance of learning it at each opportunity. */
  readonly learn: number;
  /** The chance of being right without knowing it. */
  readonly guess: number;
  /** The chance of being wrong while knowing it. */
  readonly slip: number;
}

/** Customary values for a tutor with no data yet. With them, three right steps in a row master a new skill. */
export const TRACING: TracingParameters = { prior: 0.25, learn: 0.2, guess: 0.2, slip: 0.1 };
/** Corbett and Anderson's criterion. */
export const MASTERED = 0.95;

/** The chance that each skill is known. A skill that is absent has not been practised. */
export type Knowledge = ReadonlyMap<string, number>;

/** A first attempt at a step. Asking for a hint is not correct. */
export interface Opportunity {
  readonly skill: string;
  readonly correct: boolean;
}

export function traceKnowledge(
  opportunities: Iterable<Opportunity>,
  before: Knowledge = new Map(),
  { prior, learn, guess, slip }: TracingParameters = TRACING,
): Knowledge {
  const knowledge = new Map(before);
  for (const { skill, correct } of opportunities) {
    const known = knowledge.get(skill) ?? prior;
    const ifKnown = known * (correct ? 1 - slip : slip);
    const ifUnknown = (1 - known) * (correct ? guess : 1 - guess);
    const posterior = ifKnown / (ifKnown + ifUnknown);
    knowledge.set(skill, posterior + (1 - posterior) * learn);
  }
  return knowledge;
}

export function isMastered(knowledge: Knowledge, skill: string): boolean {
  return (knowledge.get(skill) ?? 0) >= MASTERED;
}

/**
 * The position of the problem to set next, given the skills that each one practises: that with the most left to learn
 * for each skill that it takes, and the earliest of equals. Undefined when none practises an unmastered skill.
 */
export function chooseProblem(problems: readonly (readonly string[])[], knowledge: Knowledge): number | undefined {
  let best: { position?: number; need: number } = { need: 0 };
  for (const [position, skills] of problems.entries()) {
    const distinct = [...new Set(skills)];
    const open = distinct.filter((skill) => !isMastered(knowledge, skill));
    const need = open.reduce((sum, skill) => sum + 1 - (knowledge.get(skill) ?? TRACING.prior), 0) / distinct.length;
    if (need > best.need + 1e-9) best = { position, need };
  }
  return best.position;
}

/**
 * The position of the next of `count` problems, after the one at `last`. `choose` picks among positions, which come in
 * turn from there. A solved problem comes again only if no other would help, and the last one last of all.
 */
export function chooseInTurn(
  count: number,
  last: number,
  isSolved: (position: number) => boolean,
  choose: (positions: readonly number[]) => number | undefined,
): number | undefined {
  const order = Array.from({ length: count }, (_, i) => (last + 1 + i) % count);
  return choose(order.filter((position) => !isSolved(position))) ?? choose(order.slice(0, -1)) ?? choose(order);
}
