/**
 * A program that was found from a few examples may hold coincidences, which further examples need not break.
 * So once it has more, each of its parts is replaced by anything shorter that keeps them explained, but for a slip: a constant, one of
 * its own parts, or what a glance finds.
 */
import { commonest, sumOf, tally } from '../../../base/counting.ts';
import type { Step } from '../history.ts';
import { digitSlipBits, programBits } from '../language/bits.ts';
import { isPlace } from '../language/places.ts';
import { constant, evaluate, type Program, partsOf, replaced, type Value } from '../language/program.ts';
import { SPELL } from '../language/writing.ts';
import { plain } from '../search/bank.ts';
import { type Means, Search } from '../search/search.ts';
import { placesFor } from '../where.ts';
import { Hypothesis } from './hypothesis.ts';

/** A part that is not this much longer than another is as likely to be meant. */
const CLEARLY_SHORTER = 3;

export function simplified(hypothesis: Hypothesis, steps: readonly Step[], means: Means): Hypothesis | undefined {
  const bank = new Search(steps, placesFor(steps), means).bank(0);
  const valuesOf = (part: Program): string => JSON.stringify(steps.map((step) => evaluate(part, step)));
  /** The program itself, and the steps that it leaves to be called slips. */
  const bitsOf = (program: Program): number =>
    programBits(program) +
    sumOf(steps, (step) => {
      const output = evaluate(program, step) as string | undefined;
      return output === step.output ? 0 : digitSlipBits(step.output, output, steps.length);
    });
  const shorterFor = (part: Program): Program[] => {
    const { output } = part.construct;
    const values = steps.map((step) => evaluate(part, step));
    if (values.includes(undefined) || part.construct === SPELL || (output !== 'number' && output !== 'text')) return [];
    const key = valuesOf(part);
    const twin = bank.all(output).find((entry) => JSON.stringify(entry.values) === key);
    // What is read straight from a field, or is a lone letter, may have been the same so far by chance.
    const [[usual, count]] = commonest(tally(values)) as [[Value, number]];
    const isFixed = count >= values.length - 1 && !part.args.some(isPlace) && !/^\p{L}$/u.test(String(values[0]));
    const own = partsOf(part).filter(({ construct }) => construct.output === output);
    const shorter = [...(twin ? [plain(twin)] : []), ...own]
      .filter((other) => programBits(other) + CLEARLY_SHORTER <= programBits(part))
      .sort((a, b) => programBits(a) - programBits(b));
    return isFixed ? [constant(usual), ...shorter] : shorter;
  };

  let { program } = hypothesis;
  const pieces = hypothesis.pieces.map((piece) => {
    let own = piece.program;
    for (let at = 0; at < partsOf(own).length; at++) {
      const part = partsOf(own)[at]!;
      const isBetter = (other: Program): boolean => {
        const changed = replaced(program, part, other);
        return bitsOf(changed) - programBits(changed) <= Math.max(0, bitsOf(program) - programBits(changed)) + 1e-9;
      };
      const by = part.args.length > 0 && !isPlace(part) ? shorterFor(part).find(isBetter) : undefined;
      if (!by) continue;
      const next = replaced(own, part, by);
      [program, own] = [replaced(program, own, next), next];
    }
    return {
      program: own,
      cost: Math.min(piece.cost, Math.max(piece.cost / 2, piece.cost + programBits(own) - programBits(piece.program))),
    };
  });
  const saved = sumOf(pieces, ({ cost }, i) => hypothesis.pieces[i]!.cost - cost);
  const workedOut = pieces.filter((piece) => piece.program.value === undefined);
  const cost = hypothesis.cost - Math.max(saved, 1);
  return program === hypothesis.program ? undefined : new Hypothesis({ program, cost, pieces: workedOut }, undefined);
}
