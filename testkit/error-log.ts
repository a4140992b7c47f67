// A simulated transaction log of wrong first steps, in the forms that are reported of people.
import { createRandom } from '../src/base/random.ts';

type Mistake = (a: number, b: number, c: number) => readonly [step: string, input: string];

/** The five commonest errors that Matsuda et al. (2009) reproduced, keyed by the form that `tutee errors` gives each. */
export const MATSUDA_ERRORS: Readonly<Record<string, Mistake>> = {
  'add B on A=B+Cv': (a, b, c) => [`${a}=${b}+${c}x`, `add ${b}`],
  'add A on -Av+B=C': (a, b, c) => [`-${a}x+${b}=${c}`, `add ${a}`],
  'add A on A-Bv=C': (a, b, c) => [`${a}-${b}x=${c}`, `add ${a}`],
  'divide A on v/A=B': (a, b) => [`x/${a}=${b}`, `divide ${a}`],
  'multiply A on A/v=B': (a, b) => [`${a}/x=${b}`, `multiply ${a}`],
};
export const DROPPED_SIGN = 'divide A on -Av=B';

const MISTAKES: readonly Mistake[] = [
  ...Object.values(MATSUDA_ERRORS),
  (a, b) => [`-${a}x=${b}`, `divide ${a}`],
  // A wild guess, which no learning should explain.
  (a, b, c) => [`${a}x=${b}`, `divide ${900 + c}`],
];

export function errorLog(seed: number, rows: number): string {
  const random = createRandom(seed, 'errors');
  const lines = Array.from({ length: rows }, (_, i) => {
    const [a, b, c] = random.shuffled([2, 3, 4, 5, 6, 7, 8, 9, 11, 12]) as [number, number, number];
    const [step, input] = (MISTAKES[i] ?? random.pick(MISTAKES))(a, b, c);
    return `Sim_${random.int(1, 20)}\t${step}\t${step}\t${input}\tINCORRECT\n`;
  });
  return `Anon Student Id\tProblem Name\tStep Name\tInput\tOutcome\n${lines.join('')}`;
}
