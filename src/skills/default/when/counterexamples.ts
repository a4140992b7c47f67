/** What a rule would have written where that proved wrong. Each such case weighs as much as the evidence against it. */
import { groupBy } from '../../../base/counting.ts';
import { type Outcome, outcomeOf, type Step, type Visit } from '../history.ts';
import { locate } from '../language/places.ts';
import type { Program } from '../language/program.ts';
import type { Firing } from '../propose.ts';
import type { Rule } from '../rule.ts';
import { fieldsRead } from '../where.ts';

export interface Counterexample extends Firing {
  readonly visit: Visit;
  readonly outcome: Outcome;
  readonly weight: number;
}

/** How strongly each outcome says that a step is wrong, in bits. */
const WEIGHTS: Readonly<Record<Outcome['is'], number>> = {
  rejected: 14,
  'rejected for now': 14,
  displaced: 7,
  'displaced later': 4,
  'never filled': 5,
  'pressed early': 4,
  accepted: 0,
  early: 0,
  unknown: 0,
};
/** Where several inputs may be right, that another was chosen says little. */
const PASSED_OVER = 1;
/** A step that may itself be a slip is too little to buy a test. */
export const DOUBTFUL = 3.5;

/** `ownerOf` gives the credible rule that a correct step belongs to. */
export function weightOf(
  rule: Rule,
  firing: Firing,
  visit: Visit,
  outcome: Outcome,
  ownerOf: (step: Step) => Rule | undefined,
): number {
  const { is, by } = outcome;
  if (WEIGHTS[is] === 0) return 0;
  const { scope, output } = firing;
  // While the student knows what else to do, that keeps it from pressing.
  if (scope.scene.isButton(scope.target))
    return visit.believed.some(({ target }) => target !== scope.target) ? PASSED_OVER / 4 : WEIGHTS['pressed early'];
  // A step that took an empty field for nothing was only early, if that field was filled after all.
  const awaits = (field: number): boolean =>
    !scope.scene.isFilled(field) && visit.problem.accepted.has(scope.scene.state[field]!.id);
  if (fieldsRead(rule.program, scope).some(awaits)) return 0;
  const isDue = (place: Program): boolean =>
    visit.believed.some(({ target }) => target === locate(place, scope) && awaits(target));
  if (rule.awaits.some(isDue)) return 0;
  if (rule.isOpenEnded && is === 'displaced') {
    const wasBelieved = visit.believed.some((step) => step.target === scope.target && step.output === output);
    const isOwnChoice = !by!.example.demonstrated;
    return wasBelieved || (isOwnChoice && rule.choice) ? 0 : rule.choice || isOwnChoice ? PASSED_OVER : DOUBTFUL;
  }
  return by && by.target === scope.target && !ownerOf(by) && !rule.isOpenEnded ? DOUBTFUL : WEIGHTS[is];
}

/** Of those for one field in one problem, only the first and the last tell much. The most telling come first. */
export function counterexamplesOf(
  rule: Rule,
  visits: readonly Visit[],
  firingsIn: (visit: Visit) => readonly Firing[],
  ownerOf: (step: Step) => Rule | undefined,
): Counterexample[] {
  const firsts = new Map<string, Counterexample>();
  const lasts = new Map<string, Counterexample>();
  for (const visit of visits) {
    for (const firing of firingsIn(visit)) {
      const { scope, output } = firing;
      const outcome = outcomeOf(visit, scope.target, output);
      const weight = weightOf(rule, firing, visit, outcome, ownerOf);
      if (weight === 0) continue;
      const isOwnCase = outcome.is.startsWith('rejected') || scope.item;
      const key = `${visit.problem.visits[0]!.index} ${scope.target} ${output} ${isOwnCase ? visit.index : ''}`;
      (firsts.has(key) ? lasts : firsts).set(key, { scope, output, visit, outcome, weight });
    }
  }
  const telling = [...firsts].flatMap(([key, first]) => (lasts.has(key) ? [first, lasts.get(key)!] : first));
  // Each kind of outcome gets its share of the room, the latest first.
  const queues = [
    ...groupBy(telling.reverse(), ({ outcome, scope }) =>
      outcome.is === 'never filled' ? scope.target : outcome.is,
    ).values(),
  ];
  const turns = queues.flatMap((queue) =>
    queue.map((each, i) => ({ each, turn: (i + 1) / (each.outcome.is === 'never filled' ? 1 : each.weight + 4) })),
  );
  return turns.sort((a, b) => a.turn - b.turn).map(({ each }) => each);
}
