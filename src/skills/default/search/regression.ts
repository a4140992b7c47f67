/**
 * Finds long formulas by regression: the number that fits a short equation in the inputs.
 *
 * 1. Choose the equation's leading term: the output, its square or its cube, perhaps times some inputs.
 * 2. Fit it by a few monomials of the inputs and of lower powers of the output.
 * 3. Snap each coefficient to a simple number, and solve for the output.
 *
 * The caller checks each formula exactly.
 */
import { bestOf, countOf, sumOf } from '../../../base/counting.ts';
import { memoized } from '../../../base/memo.ts';
import { ADD, DIVIDE, MULTIPLY, NEGATE, PI, POWER, ROOT, SQRT, SQUARE, SUBTRACT } from '../language/arithmetic.ts';
import { constantBits, constructBits } from '../language/bits.ts';
import { call, constant, type Program } from '../language/program.ts';
import type { Bank, Entry, Priced } from './bank.ts';
import type { Effort } from './effort.ts';
import { type Intervals, roundest } from './inverses.ts';
import { sparseFits } from './least-squares.ts';
import type { Search } from './search.ts';

/** The power of each input, and last that of the output. */
type Monomial = readonly number[];

/** A kind of equation. An `implicit` one has the output on both sides. */
interface Shape {
  readonly effort: Effort;
  readonly degree: number;
  readonly power: number;
  readonly mostInputs: number;
  readonly implicit?: boolean;
}

/** Simplest first. The limits on inputs keep the monomials to a few hundred. */
const SHAPES: readonly Shape[] = [
  { effort: 1, degree: 1, power: 1, mostInputs: 12 },
  { effort: 2, degree: 2, power: 1, mostInputs: 10 },
  { effort: 2, degree: 2, power: 2, mostInputs: 8 },
  { effort: 2, degree: 3, power: 1, mostInputs: 6 },
  { effort: 2, degree: 4, power: 1, mostInputs: 4 },
  { effort: 2, degree: 1, power: 1, mostInputs: 6, implicit: true },
  { effort: 2, degree: 1, power: 2, mostInputs: 6, implicit: true },
  { effort: 3, degree: 3, power: 2, mostInputs: 5 },
  { effort: 3, degree: 2, power: 3, mostInputs: 3 },
  { effort: 3, degree: 3, power: 1, mostInputs: 9 },
  { effort: 3, degree: 2, power: 1, mostInputs: 6, implicit: true },
];
const BEAM = 12;
const MOST_MONOMIALS = 6;
/** Examples beyond one for each coefficient, to check the fit by. */
const SPARE_EXAMPLES = 2;
/** How far a coefficient may move when it is snapped, from the simplest result to the closest. */
const TOLERANCES = [1e-1, 1e-2, 1e-3, 1e-4, 1e-7];
const DENOMINATORS = [2, 3, 4, 5, 6, 7, 8, 9, 12, 16, 18, 60, 180, 360];

export function* regress(search: Search, wanted: Intervals, effort: Effort): Generator<Priced> {
  const inputSets = inputsOf(search.bank(1));
  for (const shape of SHAPES.filter((each) => each.effort === effort)) {
    const tried: Entry<'number'>[][] = [];
    for (const inputs of inputSets.map((all) => all.slice(0, shape.mostInputs))) {
      if (tried.some((other) => inputs.every((input) => other.includes(input)))) continue;
      tried.push(inputs);
      yield* fitShape(inputs, wanted, shape, search);
    }
  }
}

/** The numbers that are read straight from the fields. Of two readings of the same digits, a set has only one. */
function inputsOf(bank: Bank): Entry<'number'>[][] {
  const read = bank
    .all('number')
    .slice(0, 400)
    .filter(
      ({ construct, values, isFixed, cost }) =>
        !isFixed && /^te/.test(construct.inputs[0] ?? '') && cost < 12 && values.some((value) => value !== values[0]),
    )
    .filter(({ construct }) => !/^(LEN|COUNT|REPEATS|DECIMAL|DEPTH|DEGREE|AT)$/.test(construct.name));
  const isAlike = (a: Entry<'number'>, b: Entry<'number'>): boolean =>
    2 * countOf([...a.values.keys()], (row) => Math.abs(a.values[row]!) === Math.abs(b.values[row]!)) > a.values.length;
  const apart = (entries: readonly Entry<'number'>[]): Entry<'number'>[] => {
    const kept: Entry<'number'>[] = [];
    for (const entry of entries) if (!kept.some((other) => isAlike(other, entry))) kept.push(entry);
    return kept;
  };
  const favoured = [/^SIGNED$/, /^(?:AMOUNTOF|HOWMANY)$/].map((name) =>
    read.filter(({ construct }) => name.test(construct.name)),
  );
  return [apart(read), ...favoured.flatMap((own) => (own.length > 0 ? [apart([...own, ...read])] : []))];
}

/** All products of so many inputs up to a degree, each with or without one division. */
const monomialsOf = memoized((key): number[][] => {
  const [count, degree, divisions] = key.split(' ').map(Number) as [number, number, number];
  if (count === 0) return [[]];
  const powers = [...Array(degree + 1).keys(), ...(divisions > 0 && degree > 0 ? [-1] : [])];
  return powers.flatMap((power) =>
    monomialsOf(`${count - 1} ${degree - Math.abs(power)} ${power < 0 ? 0 : divisions}`).map((rest) => [
      ...rest,
      power,
    ]),
  );
});

function* fitShape(
  inputs: readonly Entry<'number'>[],
  { low, high }: Intervals,
  shape: Shape,
  search: Search,
): Generator<Priced> {
  const { degree, power, implicit } = shape;
  const outputs = low.map((each, row) => (each + high[row]!) / 2);
  const factors = [...inputs.map(({ values }) => values), outputs];
  const valuesOf = (monomial: Monomial): number[] =>
    outputs.map((_, row) =>
      monomial.reduce((product, each, i) => (each === 0 ? product : product * factors[i]![row]! ** each), 1),
    );
  const bases = monomialsOf(`${inputs.length} ${degree} ${implicit ? 0 : 1}`);
  const powers = implicit ? [0, 1] : [0];
  const terms = powers
    .flatMap((each) => bases.map((base) => ({ monomial: [...base, each], values: valuesOf([...base, each]) })))
    .filter(({ values }) => values.every(Number.isFinite));
  const most = Math.min(
    implicit ? MOST_MONOMIALS - 2 : MOST_MONOMIALS,
    outputs.length - SPARE_EXAMPLES - Number(degree > 1),
  );
  for (const base of implicit ? bases : bases.slice(0, 1)) {
    if (search.isSpent) return;
    const lead = [...base, power];
    const others = terms.filter(({ monomial }) => monomial.join() !== lead.join());
    // Each example is weighed by how little the rounding of its output can move the leading term.
    const slopes = valuesOf([...base, power - 1]);
    const typical = sumOf(slopes, Math.abs) / slopes.length;
    const weights = outputs.map((output, row) => {
      const width = Math.max(high[row]! - low[row]!, 1e-6 * Math.max(1, Math.abs(output)));
      return 1 / (width * power * Math.max(Math.abs(slopes[row]!), implicit ? 4 * typical : 1));
    });
    const weighed = (values: readonly number[]): Float64Array =>
      Float64Array.from(values, (value, row) => value * weights[row]!);
    const width = implicit && degree < 2 ? BEAM / 3 : BEAM;
    search.charge((others.length * outputs.length * (width * most + 8)) / 12);
    for (const { columns, coefficients } of sparseFits(
      weighed(valuesOf(lead)),
      others.map(({ values }) => weighed(values)),
      most,
      width,
      outputs.length,
    )) {
      for (const tolerance of TOLERANCES) {
        const fitted = columns.map((column, i) => ({
          monomial: others[column]!.monomial,
          ...snapped(coefficients[i]!, tolerance),
        }));
        const cost =
          4 * power +
          (implicit ? Math.log2(bases.length) : 0) +
          sumOf(fitted, ({ bits }) => 2 + bits + Math.log2(others.length));
        for (const program of solutions(lead, fitted, inputs)) yield { program, cost };
      }
    }
  }
}

interface Coefficient {
  readonly isNegative: boolean;
  /** What it multiplies by, and what it divides by. */
  readonly above: readonly Program[];
  readonly below: readonly Program[];
  readonly bits: number;
}
type Fitted = Coefficient & { readonly monomial: Monomial };

/** The cheapest decimal or ratio, perhaps times or over π, that is close enough. */
function snapped(value: number, tolerance: number): Coefficient {
  const options = [0, 1, -1].flatMap((pis) =>
    [1, ...DENOMINATORS].flatMap((bottom) => {
      const size = (Math.abs(value) * bottom) / Math.PI ** pis;
      const top = bottom === 1 ? roundest(size * (1 - tolerance), size * (1 + tolerance)) : Math.round(size);
      if (!(Math.abs(top - size) <= tolerance * size)) return [];
      const side = (number: number, hasPi: boolean): Program[] => [
        ...(number === 1 ? [] : [constant(number)]),
        ...(hasPi ? [call(PI)] : []),
      ];
      const bits =
        sumOf([top, bottom], (number) => (number === 1 ? 0 : constantBits(number))) + Math.abs(pis) * constructBits(PI);
      return { isNegative: value < 0, above: side(top, pis > 0), below: side(bottom, pis < 0), bits };
    }),
  );
  return (
    bestOf(options, ({ bits }) => -bits) ?? {
      isNegative: value < 0,
      above: [constant(Math.abs(value))],
      below: [],
      bits: 50,
    }
  );
}

/** The programs for the output that makes `lead` equal the sum of the fitted terms. */
function solutions(lead: Monomial, fitted: readonly Fitted[], inputs: readonly Program[]): Program[] {
  const withPower = (power: number): Fitted[] => fitted.filter(({ monomial }) => monomial.at(-1) === power);
  const first: Fitted = { monomial: lead, isNegative: false, above: [], below: [], bits: 0 };
  const negated = withPower(1).map((term) => ({ ...term, isNegative: !term.isNegative }));
  if (withPower(0).length === 0) return [];
  const free = sum(withPower(0), inputs);
  const divisor = sum(lead.at(-1) === 1 ? [first, ...negated] : [first], inputs);
  const quotient = divisor.value === 1 ? free : call(DIVIDE, free, divisor);
  if (lead.at(-1) !== 2) return [lead.at(-1) === 1 ? quotient : call(ROOT, quotient, 3)];
  if (negated.length === 0) return [call(SQRT, quotient)];
  const linear = sum(withPower(1), inputs);
  const times = (factor: number): Program => (divisor.value === 1 ? constant(factor) : call(MULTIPLY, factor, divisor));
  const root = call(SQRT, call(ADD, call(SQUARE, linear), call(MULTIPLY, times(4), free)));
  return [ADD, SUBTRACT].map((sign) => call(DIVIDE, call(sign, linear, root), times(2)));
}

function sum(terms: readonly Fitted[], inputs: readonly Program[]): Program {
  const product = (factors: readonly Program[]): Program =>
    factors.length > 0 ? factors.reduce((a, b) => call(MULTIPLY, a, b)) : constant(1);
  const [first, ...rest] = terms
    .toSorted((a, b) => Number(a.isNegative) - Number(b.isNegative))
    .map(({ monomial, above, below, isNegative }) => {
      const raised = inputs.flatMap((input, i) => {
        const power = monomial[i]!;
        return power < 1 ? [] : power === 1 ? input : power === 2 ? call(SQUARE, input) : call(POWER, input, power);
      });
      const [top, bottom] = [product([...above, ...raised]), [...below, ...inputs.filter((_, i) => monomial[i]! < 0)]];
      return { isNegative, program: bottom.length > 0 ? call(DIVIDE, top, product(bottom)) : top };
    });
  const start = first!.isNegative ? call(NEGATE, first!.program) : first!.program;
  return rest.reduce((total, { isNegative, program }) => call(isNegative ? SUBTRACT : ADD, total, program), start);
}
