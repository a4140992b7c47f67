/** From what the rules believe to the order in which steps are proposed. */
import { sumOf } from '../../base/counting.ts';
import { LIKELY } from './history.ts';
import type { Belief } from './propose.ts';

/** A guess is just worth a try, since a wrong one costs a mistake and asking costs one too. */
const GUESS = 0.5;
/** Each rejection in a state is a sign of a situation that no rule is made for. */
const AFTER_REJECTION = 0.8;

/**
 * Some step is right in every state. So when none is believed, the best gains by the chance that the student has met
 * the skill that is wanted. `novelty` is the chance that it has not.
 */
export function withGuess(steps: readonly Belief[], novelty: number, rejections: number): void {
  const [best] = steps;
  if (best && best.certainty < GUESS && rejections === 0 && !best.scope.scene.isButton(best.scope.target)) {
    const share = best.certainty / (sumOf(steps, ({ certainty }) => certainty) + novelty * (1 - best.certainty));
    best.certainty = Math.max(best.certainty, Math.min(GUESS, share));
  }
  for (const step of rejections > 0 ? steps : []) step.certainty *= AFTER_REJECTION ** rejections;
}

/** Only a step that is tried gets feedback, so the ways to go on in one field take turns. */
export function inTurn(steps: Belief[], turn: number): Belief[] {
  const ways = steps.filter(
    ({ certainty, rule, scope }) => certainty >= LIKELY && rule.isOpenEnded && scope.target === steps[0]!.scope.target,
  );
  if (ways.length < 2) return steps;
  // Scrambled, so that problems of one length do not always get the same order.
  const first = ways[(Math.imul(turn, 0x9e3779b1) >>> 16) % ways.length]!;
  const least = ways.at(-1)!.certainty;
  for (const way of ways) way.certainty = least;
  return [first, ...steps.filter((step) => step !== first)].sort((a, b) => b.certainty - a.certainty);
}
