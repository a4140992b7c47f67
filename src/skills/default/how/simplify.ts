/**
 * A program that was found from a few examples may hold coincidences, which further examples need not break. So once it
 * has more, each of its parts is tried as a constant, as one of its own parts, and as what a glance finds.
 * A change is kept if the steps stay explained, or if it saves more than it costs to call some of them slips.
 */
import { commonest, sumOf, tally } from '../../../base/counting.ts';
import type { Step } from '../history.ts';
import { digitSlipBits, programBits } from '../language/bits.ts';
import { isPlace } from '../language/places.ts';
import { call, constant, evaluate, type Program, partsOf, replaced, type Value } from '../language/program.ts';
import { CONCATENATE, SPELL } from '../language/writing.ts';
import { type Bank, plain } from '../search/bank.ts';
import { type Means, Search } from '../search/search.ts';
import { placesFor } from '../where.ts';
import { Hypothesis } from './hypothesis.ts';

/** A part that is not this much longer than another is as likely to be meant. */
const CLEARLY_SHORTER = 3;

export function simplified(hypothesis: Hypothesis, steps: readonly Step[], means: Means): Hypothesis | undefined {
  const bank = new Search(steps, placesFor(steps), means).bank(0);
  const slipsOf = (program: Program): number =>
    sumOf(steps, (step) => {
      const output = evaluate(program, step) as string | undefined;
      return output === step.output ? 0 : digitSlipBits(step.output, output, steps.length);
    });
  const improves = (changed: Program, old: Program): boolean =>
    slipsOf(changed) <= Math.max(0, slipsOf(old) + programBits(old) - programBits(changed));

  let { program } = hypothesis;
  const pieces = hypothesis.pieces.map(({ program: first, cost }) => {
    let piece = first;
    for (let at = 0; at < partsOf(piece).length; at++) {
      const part = partsOf(piece)[at]!;
      const by = standInsFor(part, steps, bank).find((other) => improves(replaced(program, part, other), program));
      const next = by ? replaced(piece, part, by) : piece;
      [program, piece] = [replaced(program, piece, next), next];
    }
    // The search's cost may have had discounts, so no more than half of it is taken off.
    const saved = Math.min(cost / 2, Math.max(0, programBits(first) - programBits(piece)));
    return { program: piece, cost: cost - saved, saved };
  });
  if (program === hypothesis.program) return undefined;
  const cost =
    hypothesis.cost -
    Math.max(
      1,
      sumOf(pieces, ({ saved }) => saved),
    );
  const workedOut = pieces.filter((piece) => piece.program.value === undefined);
  return new Hypothesis({ program: withLiteralsJoined(program), cost, pieces: workedOut }, undefined);
}

/** The likeliest first. */
function standInsFor(part: Program, steps: readonly Step[], bank: Bank): Program[] {
  const { construct, args } = part;
  const { output } = construct;
  if (args.length === 0 || isPlace(part) || construct === SPELL || (output !== 'number' && output !== 'text'))
    return [];
  const values = steps.map((step) => evaluate(part, step));
  if (values.includes(undefined)) return [];
  const twin = bank.all(output).find((entry) => entry.values.every((value, row) => value === values[row]));
  const shorter = [...(twin ? [plain(twin)] : []), ...partsOf(part).filter((own) => own.construct.output === output)]
    .filter((other) => programBits(other) + CLEARLY_SHORTER <= programBits(part))
    .sort((a, b) => programBits(a) - programBits(b));
  // What is read straight from a field, or is a lone letter, may have been the same so far by chance.
  const [[usual, count]] = commonest(tally(values)) as [[Value, number]];
  const isFixed = count >= values.length - 1 && !args.some(isPlace) && !/^\p{L}$/u.test(String(values[0]));
  return isFixed ? [constant(usual), ...shorter] : shorter;
}

function withLiteralsJoined(program: Program): Program {
  if (program.construct !== CONCATENATE) return program;
  const [front, last] = [withLiteralsJoined(program.args[0]!), program.args[1]!];
  const before = front.construct === CONCATENATE ? front.args[1]! : front;
  if (before.value === undefined || last.value === undefined) return call(CONCATENATE, front, last);
  return replaced(front, before, constant(`${before.value}${last.value}`));
}
