import { PI } from '../language/arithmetic.ts';
import { constantBits } from '../language/bits.ts';
import { constant, evaluate, type Program, partsOf, type Value } from '../language/program.ts';
import { type Priced, plain } from './bank.ts';
import { EFFORTS, type Effort } from './effort.ts';
import { findFold } from './folding.ts';
import { findModulus, type Intervals, meetBank, type Receiver } from './inverses.ts';
import { regress } from './regression.ts';
import type { Found, Search } from './search.ts';

/** A way to make the wanted text from a number. */
export interface Writer {
  readonly bits: number;
  wrap(number: Program): Program;
}

/** A number to be found in each example. With `texts`, one of the writers must then spell those. */
export interface Wanted extends Intervals {
  /** The bits that a program saves by giving these numbers. */
  readonly evidence: number;
  readonly spelling?: { readonly texts: readonly string[]; readonly writers: readonly Writer[] };
}

/** A program may cost this much more than it saves, and still be worth a try on the next example. */
export const SLACK = 12;
/** The longer a search, the likelier that it finds a coincidence, so the less slack it has. */
const SLACKS: readonly number[] = [SLACK, 3, -5, -12];
/** Below this cost, each effort is sure to find nothing that the one before it missed. */
const FLOORS: readonly number[] = [0, 11, 18, 24];
/** One that saves this much is no coincidence, so no simpler one is looked for. */
export const CONVINCING = 12;
/** Programs that cost this much more than the best are its rivals. */
export const RIVALRY = 4;
const MOST_RIVALS = 3;
/** One step down from the output takes as long as working out this many values. */
const STEP_WORK = 3;

/** Exactly these numbers, but for the noise of floating point. */
export function exactly(values: readonly number[]): Intervals {
  const noise = (value: number): number => Math.abs(value) * 1e-11 + Math.min(1e-9, Math.abs(value) * 1e-6 || 1);
  return { low: values.map((value) => value - noise(value)), high: values.map((value) => value + noise(value)) };
}

/** Looks for the cheapest programs that give some numbers. Each call looks harder, unless there is no need. */
export function numberFinder(search: Search, wanted: Wanted): (effort: Effort) => Found | undefined {
  const { low, high, evidence, spelling } = wanted;
  const { scopes, means } = search;
  const found: (Priced & { number: Program })[] = [];
  let tried = -1;
  let isSettled = false;

  const cap = (): number => Math.min(evidence + SLACKS[Math.max(tried, 0)]!, (found[0]?.cost ?? Infinity) + RIVALRY);
  const receive: Receiver = (number, cost, values) => {
    const spells = ({ wrap }: Writer): boolean =>
      values.every((value, row) => evaluate(wrap(constant(value)), scopes[row]!) === spelling!.texts[row]);
    const writer = spelling ? spelling.writers.find(spells) : { bits: 0, wrap: (program: Program) => program };
    const isKnown = partsOf(number).every(
      ({ construct, value }) => value !== undefined || means.language.includes(construct),
    );
    // A number that never changes is written as a literal.
    const isLiteral =
      spelling &&
      partsOf(number).every(
        ({ construct, args, value }) =>
          value !== undefined || construct === PI || (args.length > 0 && !construct.control),
      );
    if (writer && isKnown && !isLiteral) {
      const own = plain(number);
      const at = found.findIndex((other) => other.cost > cost + writer.bits);
      found.splice(at < 0 ? found.length : at, 0, { number: own, program: writer.wrap(own), cost: cost + writer.bits });
    }
    return found.length > 4 * MOST_RIVALS ? Math.min(cap(), found[MOST_RIVALS]!.cost - 1) : cap();
  };
  const middles = low.map((each, row) => Number(((each + high[row]!) / 2).toPrecision(10)));
  const isConvinced = (): boolean => found.length > 0 && evidence - found[0]!.cost >= CONVINCING;

  const offer = ({ program, cost }: Priced): void => {
    const values = scopes.map((scope) => (evaluate(program, scope) as number | undefined) ?? NaN);
    if (cost < cap() && values.every((value, row) => value >= low[row]! && value <= high[row]!))
      receive(program, cost, values);
  };

  const look = (effort: Effort): void => {
    if (cap() < FLOORS[effort]!) return;
    const steps = search.can('inverses') ? EFFORTS[effort]!.steps : 0;
    if (effort > 0 && search.can('regression') && cap() > FLOORS[effort]! + 2 * RIVALRY) {
      for (const formula of regress(search, wanted, effort)) {
        offer(formula);
        if (isConvinced()) break;
      }
    }
    if (effort > 0 && !isConvinced()) {
      const isRight = (value: Value, row: number): boolean =>
        (value as number) >= low[row]! && (value as number) <= high[row]!;
      const folded = findFold(search, { type: 'number', isRight }, effort);
      if (folded) offer(folded);
    }
    // What regression found may have a shorter form, which is worth a short search.
    const bank = search.bank(isConvinced() ? 1 : effort);
    const budget = isConvinced() ? Math.min(steps, EFFORTS[2]!.steps / 4) : steps;
    search.charge(STEP_WORK * meetBank(bank, means.language, wanted, cap(), budget, receive));
    if (middles.length > 2 && steps > 0)
      findModulus(search.bank(Math.min(effort, 1) as Effort), middles, cap(), receive);
    isSettled = isConvinced() || cap() - RIVALRY <= bank.reach;
  };

  if (middles.every((middle) => middle === middles[0]))
    receive(constant(middles[0]!), constantBits(middles[0]!), middles);
  return (effort) => {
    while (tried < effort && !isSettled) look(++tried as Effort);
    const [best, ...rest] = found;
    if (!best) return undefined;
    return {
      program: best.program,
      cost: best.cost,
      rivals: rest.filter(({ cost }) => cost <= best.cost + RIVALRY).slice(0, MOST_RIVALS),
    };
  };
}
