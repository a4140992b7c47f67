import { NOISE, placesOf } from '../../../perception/numerals.ts';
import type { Step } from '../history.ts';
import { converted } from '../language/parse.ts';
import { evaluate } from '../language/program.ts';
import type { Means } from '../search/search.ts';
import { formulaOf } from './given.ts';

/** Past this many places, a written number is taken to be exact. */
const MOST_PLACES = 9;

/** What a step's formula gives, if the input does not hold that. The input may round it, and add a unit or a sign. */
export function misfitOf(step: Step, means: Means): string | undefined {
  const { scene, output } = step;
  const program = formulaOf(step, means);
  if (!program) return undefined;
  const value = evaluate(program, step);
  const text = evaluate(converted(program, 'text') ?? program, step);
  if (text === undefined || text === output) return undefined;
  if (typeof value !== 'number') return output.includes(String(text)) ? undefined : String(text);
  const { quantities, numbers } = scene.reader.read(output);
  const isNear = (written: number): boolean =>
    Math.abs(written - value) <= 10 ** -(placesOf(written) ?? MOST_PLACES) / 2 + NOISE;
  return [...quantities.map((each) => each.value), ...numbers].some(isNear) ? undefined : String(text);
}
