import { InputError } from '../../../base/errors.ts';
import { NOISE, placesOf } from '../../../perception/numerals.ts';
import type { Example } from '../../learner.ts';
import type { Language } from '../language/language.ts';
import { converted, parseFormula } from '../language/parse.ts';
import { evaluate } from '../language/program.ts';
import type { Scene } from '../scene.ts';

/** What an example's formula gives, if the input does not hold that. The input may round it, and add a unit or a sign. */
export function misfitOf({ formula = '', action }: Example, scene: Scene, language: Language): string | undefined {
  const scope = { scene, target: scene.layout.find(action.selection) };
  try {
    const program = parseFormula(
      formula,
      language,
      scene.state.map(({ id }) => id),
    );
    const value = evaluate(program, scope);
    const text = evaluate(converted(program, 'text') ?? program, scope);
    if (text === undefined || text === action.input) return undefined;
    if (typeof value !== 'number') return action.input.includes(String(text)) ? undefined : String(text);
    const { quantities, numbers } = scene.reader.read(action.input);
    const isNear = (written: number): boolean =>
      Math.abs(written - value) <= 10 ** -(placesOf(written) ?? 9) / 2 + NOISE;
    return [...quantities.map((each) => each.value), ...numbers].some(isNear) ? undefined : String(text);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
