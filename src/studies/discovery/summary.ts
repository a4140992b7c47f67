import type { ModelDifference } from '../afm/afm.ts';
import { excludesZero, intervalText } from '../statistics.ts';
import { type DiscoveryResult, UNAIDED } from './discover.ts';
import type { DiscoveredSplit } from './findings.ts';

/** A smaller difference prints as zero. */
const UNSEEN = 0.00005;

/** What the search started from, what it gained, and which model wins if that is another. */
export function verdict({ discovery, differences }: DiscoveryResult): string {
  const { start, splits, dropped, best } = discovery;
  const began = `The search started from "${start}"`;
  const gain = differences.find(({ model }) => model === start);
  const winner = differences.find(({ model, value }) => model === best.studentBlocked && value < -UNSEEN);
  const beaten =
    winner && `On these folds "${winner.model}" predicts best${excludesZero(winner) ? '' : ', which may be chance'}.`;
  const outcome = dropped
    ? `${began}. Splitting it predicted held-out students worse (RMSE ${dropped.studentBlocked.toFixed(4)}), so the discovered model is that start.`
    : splits.length === 0
      ? `${began}, and found nothing better.`
      : `${began}, and made ${splits.length} ${splits.length === 1 ? 'split' : 'splits'}.${gain ? ` Splitting ${change(gain)}.` : ''}`;
  return beaten ? `${outcome} ${beaten}` : outcome;
}

/** What the simulated students learned, and what that added. */
export function studentsPart({ discovery, differences, steps }: DiscoveryResult): string {
  const { learnedFrom, stepsWithoutRule } = discovery;
  if (learnedFrom === null) {
    return 'No simulated student took part: the log has no correct inputs, and its rows do not show one state leading to the next. Give the tutor with --domain.';
  }
  const taken =
    stepsWithoutRule === steps
      ? 'but no rule of theirs takes any step'
      : `and their rules take ${steps - stepsWithoutRule} of the ${steps} steps`;
  const added = differences.find(({ model }) => model === UNAIDED);
  const comparison = added ? ` Against the same search without them, having them ${change(added)}.` : '';
  return `Simulated students learned from ${learnedFrom}, ${taken}.${comparison}`;
}

export function describeMatches({ discovery: { fieldMatches } }: DiscoveryResult): string[] {
  const guessed = fieldMatches.filter(({ by }) => by === 'order').length;
  if (fieldMatches.length === 0) return [];
  return [
    `${fieldMatches.length} names of steps are not the tutor's. They were matched to its fields: ${fieldMatches.length - guessed} by their inputs, and ${guessed} by where they come in the problems.`,
  ];
}

/** `difference` is the other model's error less the discovered one's. */
function change(difference: ModelDifference): string {
  const { value, low = value, high = value } = difference;
  if (Math.max(-low, high) < UNSEEN) return 'makes no difference to the RMSE on held-out students';
  const size = value < 0 ? { value: -value, low: -high, high: -low } : difference;
  const doubt = excludesZero(difference) ? '' : ', which may be chance';
  return `${value < 0 ? 'raises' : 'lowers'} the RMSE on held-out students by ${intervalText(size, 4)}${doubt}`;
}

export function describeSplit({ skill, feature, having, lacking }: DiscoveredSplit): string {
  const rate = ({ errorRate, steps, example }: DiscoveredSplit['having']): string =>
    `${errorRate.toFixed(2)} on ${steps} steps such as "${example}"`;
  return `Split "${skill}" where the step ${feature}: error rate ${rate(having)}, against ${rate(lacking)}.`;
}
