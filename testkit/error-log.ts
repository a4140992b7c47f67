// Simulated transaction logs of wrong inputs, in the forms that are reported of people.
import { createRandom } from '../src/base/random.ts';
import { algebra } from '../src/domains/algebra/domain.ts';
import { write } from '../src/perception/state.ts';

const HEAD = 'Anon Student Id\tProblem Name\tStep Name\tInput\tOutcome\n';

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
  return HEAD + lines.join('');
}

type Numbers = readonly [a: number, b: number, c: number];
type Row = readonly [state: string, right: string, wrong: string];

/** Wrong results of the kinds that real logs show, in the states and spellings that they show them in. */
export const WRONG_RESULTS: Readonly<Record<string, (numbers: Numbers) => Row>> = {
  'dropped sign': ([a, b]) => [`-${a}x+${b}-${b} = ${a * b}-${b}`, `-${a}x`, `${a}X`],
  'dropped letter': ([a, b]) => [`-${a}y/-${a} = ${a * b}/-${a}`, 'y', '1'],
  'dropped term': ([a, b, c]) => [`${a + c}y-(-${b})-${c}y = ${c}y+20-${c}y`, `${a}y+${b}`, `${a}y`],
  'unlike terms combined': ([a, b, c]) => [`${a + c}x+${b}-${c}x = ${c}x+30-${c}x`, `${a}x+${b}`, `${a + b}x`],
  'wrong sign': ([a, b, c]) => [`${a + c}y-(-${b})-${c}y = ${c}y+20-${c}y`, `${a}y+${b}`, `${a}y+(-${b})`],
  'wrong operator': ([a, b, c]) => [`${a}x+${b}-${b} = ${b + c}-${b}`, `${c}`, `${2 * b + c}`],
};

/**
 * A log in which four errors in five are wrong results. The share `guessed` are guesses: a random operation on one of the
 * equation's numbers, or a small random number with or without the letter.
 */
export function mixedErrorLog(seed: number, errors: number, guessed: number): string {
  const random = createRandom(seed, 'mixed errors');
  const lines = Array.from({ length: errors }, (_, i) => {
    const numbers = random.shuffled([2, 3, 4, 5, 6, 7, 8, 9, 11, 12]).slice(0, 3) as unknown as Numbers;
    const guess = random.float() < guessed;
    const line = (step: string, input: string, outcome: string): string =>
      `Sim_${i % 40}\t${guess ? 'Guess' : 'Error'} ${i}\t${step}\t${input}\t${outcome}\n`;
    if (random.float() < 1 / 5) {
      const [step, input] = random.pick(MISTAKES.slice(0, -1))(...numbers);
      const operation = `${random.pick(['add', 'subtract', 'multiply', 'divide'])} ${random.pick(step.match(/\d+/g)!)}`;
      const isRight = algebra.start(step).attempt(write('op1', operation)).correct;
      return guess && isRight ? '' : line(step, guess ? operation : input, 'INCORRECT');
    }
    const [step, right, wrong] = random.pick(Object.values(WRONG_RESULTS))(numbers);
    const result = `${random.pick(['', '-'])}${random.int(1, 24)}${random.pick(['', /[xy]/.exec(step)![0]])}`;
    return line(step, guess ? result : wrong, 'INCORRECT') + line(step, right, 'CORRECT');
  });
  return HEAD + lines.join('');
}
