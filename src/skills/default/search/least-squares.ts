/** A few columns, with the coefficients by which they add up to a target. */
export interface SparseFit {
  readonly columns: readonly number[];
  readonly coefficients: readonly number[];
}

/** Some columns, made orthonormal (a QR decomposition), and what they leave of the target and of every other column. */
interface Choice {
  readonly columns: readonly number[];
  readonly q: readonly Float64Array[];
  readonly r: readonly (readonly number[])[];
  readonly projections: readonly number[];
  readonly residual: Float64Array;
  readonly norms: Float64Array;
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i]! * b[i]!;
  return sum;
}

/**
 * Orthogonal least squares with a beam: each of the best choices so far takes the column that removes most of its
 * residual. Yields the fits whose squared error is at most `tolerance`, those with the fewest columns first.
 */
export function* sparseFits(
  target: Float64Array,
  all: readonly Float64Array[],
  most: number,
  width: number,
  tolerance: number,
): Generator<SparseFit> {
  const sizes = Float64Array.from(all, (column) => dot(column, column));
  let beam: Choice[] = [{ columns: [], q: [], r: [], projections: [], residual: target, norms: sizes }];
  for (let size = 1; size <= most; size++) {
    const options: { choice: Choice; column: number; error: number }[] = [];
    for (const choice of beam) {
      const error = dot(choice.residual, choice.residual);
      for (let column = 0; column < all.length; column++) {
        if (!(choice.norms[column]! > 1e-11 * sizes[column]!)) continue;
        const left = error - dot(choice.residual, all[column]!) ** 2 / choice.norms[column]!;
        if (options.length === 2 * width && left >= options.at(-1)!.error) continue;
        const at = options.findIndex((option) => left < option.error);
        options.splice(at < 0 ? options.length : at, 0, { choice, column, error: left });
        options.length = Math.min(options.length, 2 * width);
      }
    }
    const keyed = options.map((option) => [[...option.choice.columns, option.column].sort().join(), option] as const);
    beam = [...new Map(keyed).values()].slice(0, width).map(({ choice, column }) => extended(choice, column, all));
    for (const choice of beam.slice(0, 3))
      if (dot(choice.residual, choice.residual) <= tolerance) yield solved(choice, sizes);
  }
}

function extended(
  { columns, q, r, projections, residual, norms }: Choice,
  column: number,
  all: readonly Float64Array[],
): Choice {
  const own = all[column]!.slice();
  const overlaps = q.map((earlier) => {
    const overlap = dot(earlier, own);
    for (let i = 0; i < own.length; i++) own[i]! -= overlap * earlier[i]!;
    return overlap;
  });
  const length = Math.sqrt(dot(own, own));
  const unit = own.map((each) => each / length);
  const projection = dot(unit, residual);
  return {
    columns: [...columns, column],
    q: [...q, unit],
    r: [...r, [...overlaps, length]],
    projections: [...projections, projection],
    residual: residual.map((each, i) => each - projection * unit[i]!),
    norms: norms.map((norm, i) => norm - dot(unit, all[i]!) ** 2),
  };
}

/** A column that adds less than one example's error was a detour of the beam, and is left out. */
function solved({ columns, r, projections }: Choice, sizes: Float64Array): SparseFit {
  const coefficients = [...projections];
  for (let i = columns.length - 1; i >= 0; i--) {
    for (let j = i + 1; j < columns.length; j++) coefficients[i]! -= r[j]![i]! * coefficients[j]!;
    coefficients[i]! /= r[i]![i]!;
  }
  const matters = (_: number, i: number): boolean => coefficients[i]! ** 2 * sizes[columns[i]!]! > 1;
  return { columns: columns.filter(matters), coefficients: coefficients.filter(matters) };
}
