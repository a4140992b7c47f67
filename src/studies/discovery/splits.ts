// Finds the split of each skill that is least likely to be chance.
//
// 1. Screen every feature with a score test against the skill's curve.
// 2. Fit the most promising in full, and keep those that pass a test corrected for all that were tried.
// 3. Take the best of them that recurs: it predicts most folds of students better when fitted to the other folds.
import { appendTo, countOf, tally } from '../../base/counting.ts';
import {
  alongCurve,
  type Curve,
  Derivatives,
  type Evidence,
  errorByFold,
  fitCurve,
  logLikelihood,
} from './curve-fit.ts';
import type { Family } from './features.ts';
import type { FeatureTable } from './kinds.ts';

export interface SearchSpace extends Evidence, FeatureTable {
  /** For each entry. */
  readonly kind: Int32Array;
  /** Of students. */
  readonly folds: readonly Set<number>[];
}

export interface Split {
  /** A position among the groups. */
  readonly group: number;
  readonly feature: number;
  /** The fall in the sum of squared errors on held-out students. */
  readonly gain: number;
  readonly foldsWon: number;
  readonly folds: number;
}

/** The chance of any false split in a log that needs none is at most the sum of these. */
const RISK: Readonly<Record<Family, number>> = { trait: 0.03, rule: 0.025, shape: 0.01, detail: 0.005 };
/** The risk that a feature is wrongly held to matter across skills, and the level at which it may then split one. */
const [SHARED_RISK, SHARED_LEVEL] = [0.005, 0.005];
/** A special case is more often harder than easier, so that tail of the test gets more of the risk. */
const HARDER_SHARE = 0.8;
/** Two tests share the risk: one for a harder variant, and one (chi-squared, two degrees) for a curve of its own. */
const VARIANT_SHARE = 0.7;
const FEWEST_STEPS = 15;
/** Of a skill's candidates, this many get a full fit, if the screen puts their chance below this level. */
const [SHORTLIST, SHORTLIST_LEVEL] = [12, 0.1];

interface Candidate {
  readonly feature: number;
  /** How much better the steps with the feature went than the curve says, and the variance of that. */
  readonly excess: number;
  readonly variance: number;
  /** Fewer steps have the feature than lack it. */
  readonly rare: boolean;
  /** Features that divide the steps alike have one signature. */
  readonly signature: number;
}

/** The best split of each group of entries that has one, the greatest gain first. */
export function findSplits(space: SearchSpace, groups: readonly Int32Array[]): Split[] {
  const curves = groups.map((entries) => fitCurve(space, entries));
  const all = groups.map((entries, i) =>
    entries.length < 2 * FEWEST_STEPS ? [] : candidates(space, entries, curves[i]!),
  );
  const shared = sharedFeatures(all.flat());
  const total = groups.reduce((sum, entries) => sum + entries.length, 0);
  const splits = groups.flatMap((entries, group) => {
    const distinct = withoutTwins(space, all[group]!, shared);
    const sure = sureFeatures(space, entries, curves[group]!, distinct, shared, entries.length / total);
    for (const { feature, signature } of sure) {
      const recurrence = recurrenceOf(space, entries, feature);
      if (recurrence) return { group, feature: plainest(space, all[group]!, signature), ...recurrence };
    }
    return [];
  });
  return splits.sort((a, b) => b.gain - a.gain);
}

/** The entries that have a feature, and those that lack it. */
export function divide(space: SearchSpace, entries: Int32Array, feature: number): Int32Array[] {
  const sides: number[][] = [[], []];
  for (const entry of entries) sides[space.featuresOfKind[space.kind[entry]!]!.includes(feature) ? 0 : 1]!.push(entry);
  return sides.map((side) => Int32Array.from(side));
}

/** The candidates that pass the guard against chance, best first. A skill has the `share` of the risk that it has of the steps. */
function sureFeatures(
  space: SearchSpace,
  entries: Int32Array,
  curve: Curve,
  distinct: readonly Candidate[],
  shared: ReadonlySet<number>,
  share: number,
): Candidate[] {
  const tried = tally(distinct.map(({ feature }) => space.features[feature]!.family));
  // Chances and levels are logs.
  const shortlist = distinct
    .map((candidate) => {
      const { feature, excess, variance, rare } = candidate;
      const { family } = space.features[feature]!;
      const level = Math.log((RISK[family] * share) / tried.get(family)!);
      const bar = shared.has(feature) ? Math.max(level, Math.log(SHARED_LEVEL)) : level;
      const tail = excess < 0 === rare ? HARDER_SHARE : 1 - HARDER_SHARE;
      return { ...candidate, level, bar, chance: logTail(excess ** 2 / variance) - Math.log(2 * tail) };
    })
    .filter(({ chance }) => chance < Math.log(SHORTLIST_LEVEL))
    .sort((a, b) => a.chance - a.bar - (b.chance - b.bar))
    .slice(0, SHORTLIST);
  const whole = logLikelihood(space, entries, curve);
  return shortlist
    .map((candidate) => {
      const parts = divide(space, entries, candidate.feature);
      const gain = parts.reduce((sum, part) => sum + logLikelihood(space, part, fitCurve(space, part)), -whole);
      return { ...candidate, gain };
    })
    .filter(
      ({ bar, chance, gain }) => Math.min(chance - Math.log(VARIANT_SHARE), -gain - Math.log(1 - VARIANT_SHARE)) < bar,
    )
    .sort((a, b) => b.gain + b.level - (a.gain + a.level));
}

/** Nothing, unless the split lowers the error on held-out students in all, and in most of the folds. */
function recurrenceOf(
  space: SearchSpace,
  entries: Int32Array,
  feature: number,
): Pick<Split, 'gain' | 'foldsWon' | 'folds'> | undefined {
  const parts = divide(space, entries, feature);
  const [before, having, lacking] = [entries, ...parts].map((own) => errorByFold(space, own, space.folds));
  const gains = before!.map((error, fold) => error - having![fold]! - lacking![fold]!);
  const gain = gains.reduce((sum, each) => sum + each, 0);
  // A fold that has no step on one side cannot bear the split out.
  const inBoth = (fold: number): boolean => having![fold]! > 0 && lacking![fold]! > 0;
  const foldsWon = countOf([...gains.keys()], (fold) => inBoth(fold) && gains[fold]! > 0);
  return gain > 0 && gains.length > 1 && foldsWon * 2 > gains.length
    ? { gain, foldsWon, folds: gains.length }
    : undefined;
}

interface FeatureSums {
  steps: number;
  signature: number;
  readonly derivatives: Derivatives;
}

/** Rao's score test of every feature, in one pass over the steps. */
function candidates(space: SearchSpace, entries: Int32Array, curve: Curve): Candidate[] {
  const fresh = (): FeatureSums => ({ steps: 0, signature: 0, derivatives: new Derivatives() });
  const whole = fresh();
  const tallies = new Map<number, FeatureSums>();
  alongCurve(space, entries, curve, (entry, p, practice) => {
    const mark = Math.imul(entry + 1, 0x9e3779b1) >>> 8;
    const count = (own: FeatureSums): void => {
      own.steps++;
      own.signature += mark;
      own.derivatives.add(space.correct[entry]! - p, p * (1 - p), practice);
    };
    count(whole);
    for (const feature of space.featuresOfKind[space.kind[entry]!]!) {
      if (!tallies.has(feature)) tallies.set(feature, fresh());
      count(tallies.get(feature)!);
    }
  });
  const { aa, ab, bb } = whole.derivatives;
  const spread = bb - (ab * ab) / aa;
  return [...tallies].flatMap(([feature, { steps, signature, derivatives }]) => {
    if (Math.min(steps, whole.steps - steps) < FEWEST_STEPS) return [];
    const share = derivatives.aa / aa;
    const bySlope = curve.slope > 0 && spread > 0 ? (derivatives.ab - share * ab) ** 2 / spread : 0;
    // The test is too eager where few errors are expected, so the excess is corrected for continuity.
    const raw = derivatives.a - share * whole.derivatives.a;
    const excess = Math.sign(raw) * Math.max(0, Math.abs(raw) - 0.5);
    const variance = Math.max(1, derivatives.aa * (1 - share) - bySlope);
    const rare = steps * 2 < whole.steps;
    return [{ feature, excess, variance, rare, signature: Math.min(signature, whole.signature - signature) }];
  });
}

/** Features that push the same way in the skills together, though the evidence in one skill may be thin. */
function sharedFeatures(all: readonly Candidate[]): Set<number> {
  const pooled = new Map<number, Candidate[]>();
  for (const candidate of all) appendTo(pooled, candidate.feature, candidate);
  const widespread = [...pooled].filter(([, own]) => own.length > 1);
  const passing = widespread.filter(([, own]) => {
    const excess = own.reduce((sum, each) => sum + each.excess, 0);
    const variance = own.reduce((sum, each) => sum + each.variance, 0);
    return logTail(excess ** 2 / variance) < Math.log(SHARED_RISK / widespread.length);
  });
  return new Set(passing.map(([feature]) => feature));
}

/** Of features that divide the steps alike, the one with the lowest bar stands for all in the test. */
function withoutTwins(space: SearchSpace, all: readonly Candidate[], shared: ReadonlySet<number>): Candidate[] {
  const risk = ({ feature }: Candidate): number => Number(shared.has(feature)) + RISK[space.features[feature]!.family];
  return [...new Map(all.toSorted((a, b) => risk(a) - risk(b)).map((each) => [each.signature, each])).values()];
}

/** Of features that divide the steps alike, the one to name the split: it needs no student, and marks the smaller part. */
function plainest({ features }: SearchSpace, all: readonly Candidate[], signature: number): number {
  const twins = all
    .filter((each) => each.signature === signature)
    .map((each) => ({ ...each, ...features[each.feature]! }));
  return twins.sort(
    (a, b) =>
      Number(!!a.learned) - Number(!!b.learned) ||
      Number(b.rare) - Number(a.rare) ||
      RISK[b.family] - RISK[a.family] ||
      a.text.length - b.text.length,
  )[0]!.feature;
}

/** The log of the upper tail of chi-squared with one degree of freedom, to within a tenth. */
function logTail(statistic: number): number {
  return -statistic / 2 - Math.log(1 + (Math.PI * statistic) / 2) / 2;
}
