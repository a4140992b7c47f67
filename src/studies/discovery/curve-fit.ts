import { logistic } from '../afm/fit.ts';

/**
 * A log as the search sees it, with an entry for each skill of each step. Proficiencies and a step's other skills are
 * held still, so that each skill can be fitted apart.
 */
export interface Evidence {
  readonly student: Int32Array;
  readonly correct: Int32Array;
  /** What the step's other skills add to its logit. */
  readonly others: Float64Array;
  /** By student. */
  readonly proficiency: Float64Array;
}

/** One skill's learning curve. */
export interface Curve {
  readonly intercept: number;
  readonly slope: number;
}

/** A weak prior, which keeps the curve of a small or flawless skill finite. */
const [INTERCEPT_PRIOR, SLOPE_PRIOR] = [0.05, 1];

/** Gradient and curvature of a log-likelihood in the intercept (a) and the slope (b). */
export class Derivatives {
  a = 0;
  b = 0;
  aa = 0;
  ab = 0;
  bb = 0;

  add(residual: number, weight: number, practice: number): void {
    this.a += residual;
    this.b += residual * practice;
    this.aa += weight;
    this.ab += weight * practice;
    this.bb += weight * practice * practice;
  }
}

/** Visits each of a skill's entries, which are in the log's order, with the curve's chance of success there. */
export function alongCurve(
  { student, proficiency, others }: Evidence,
  entries: Int32Array,
  { intercept, slope }: Curve,
  visit: (entry: number, chance: number, practice: number) => void,
): void {
  let [practice, last] = [0, -1];
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i]!;
    const who = student[entry]!;
    practice = who === last ? practice + 1 : 0;
    last = who;
    visit(entry, logistic(proficiency[who]! + others[entry]! + intercept + slope * practice), practice);
  }
}

export function fitCurve(evidence: Evidence, entries: Int32Array): Curve {
  const { correct } = evidence;
  const right = entries.reduce((sum, entry) => sum + correct[entry]!, 0);
  const curve = { intercept: Math.log((right + 1) / (entries.length - right + 1)), slope: 0 };
  for (let round = 0; round < 30; round++) {
    const total = new Derivatives();
    total.add(-INTERCEPT_PRIOR * curve.intercept, INTERCEPT_PRIOR, 0);
    total.b -= SLOPE_PRIOR * curve.slope;
    total.bb += SLOPE_PRIOR;
    alongCurve(evidence, entries, curve, (entry, p, practice) => total.add(correct[entry]! - p, p * (1 - p), practice));
    const [da, db] = newtonStep(total, curve.slope);
    curve.intercept += da;
    curve.slope += db;
    if (da * total.a + db * total.b < 1e-3) break;
  }
  return curve;
}

export function logLikelihood(evidence: Evidence, entries: Int32Array, curve: Curve): number {
  let sum = 0;
  alongCurve(evidence, entries, curve, (entry, p) => {
    sum += Math.log(Math.max(1e-12, evidence.correct[entry] ? p : 1 - p));
  });
  return sum;
}

/**
 * The squared error on each fold of students, from a curve fitted to the other folds. As in cross-validation, a
 * held-out student's proficiency is unknown, and so is taken to be 0.
 */
export function errorByFold(evidence: Evidence, entries: Int32Array, folds: readonly Set<number>[]): number[] {
  const strangers = { ...evidence, proficiency: new Float64Array(evidence.proficiency.length) };
  return folds.map((fold) => {
    const part = (held: boolean): Int32Array => entries.filter((entry) => fold.has(evidence.student[entry]!) === held);
    let sum = 0;
    alongCurve(strangers, part(true), fitCurve(evidence, part(false)), (entry, p) => {
      sum += (evidence.correct[entry]! - p) ** 2;
    });
    return sum;
  });
}

/** The step that keeps the slope at zero or above. */
function newtonStep({ a, b, aa, ab, bb }: Derivatives, slope: number): [number, number] {
  const determinant = aa * bb - ab * ab;
  const db = determinant > 0 && aa > 0 ? Math.max(-slope, (aa * b - ab * a) / determinant) : 0;
  const da = (a - ab * db) / Math.max(aa, INTERCEPT_PRIOR);
  const shrink = Math.max(1, Math.abs(da) / 2, Math.abs(db));
  return [da / shrink, db / shrink];
}
