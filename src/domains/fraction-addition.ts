import { InputError } from '../base/errors.ts';
import { gcd } from '../base/numbers.ts';
import type { Random } from '../base/random.ts';
import { cellBox, DONE, type State } from '../perception/state.ts';
import type { Demonstration, Domain, Step } from '../tutoring/tutor.ts';
import { blank, doneButton, filled, given } from './fields.ts';
import { type FractionProblem, parseFractionProblem } from './fractions.ts';
import { entry, followScript, type Script } from './script.ts';

const INTERFACE: State = [
  given('num1', 0, 0),
  given('den1', 1, 0),
  given('plus1', 0, 1, '+'),
  given('num2', 0, 2),
  given('den2', 1, 2),
  blank('conv_num1', 2, 0),
  blank('conv_den1', 3, 0),
  given('plus2', 2, 1, '+'),
  blank('conv_num2', 2, 2),
  blank('conv_den2', 3, 2),
  blank('sum_num', 2, 4),
  blank('sum_den', 3, 4),
  blank('common_factor', 4, 4),
  blank('reduced_num', 2, 6),
  blank('reduced_den', 3, 6),
  blank('whole', 2, 8),
  blank('mixed_num', 2, 9),
  blank('mixed_den', 3, 9),
  doneButton(cellBox(5, 9)),
];

/** Adding over the lowest common denominator, then reducing, then writing a mixed number, each only where needed. */
export const fractionAddition: Domain = {
  name: 'fraction-addition',
  start(text: string): Step {
    const problem = parseFractionProblem(text);
    const { n1, d1, n2, d2, operator } = problem;
    if (operator !== '+') throw new InputError('this tutor only adds. Write a sum such as 1/4+5/6');
    const values = new Map(Object.entries({ num1: `${n1}`, den1: `${d1}`, num2: `${n2}`, den2: `${d2}` }));
    return followScript(filled(INTERFACE, values), solution(problem), { action: DONE, foci: [], skill: 'done' });
  },
  generate: (count, random) => Array.from({ length: count }, () => draw(random)),
};

function solution({ n1, d1, n2, d2 }: FractionProblem): Script {
  const script: Demonstration[][] = [];
  let den = (d1 * d2) / gcd(d1, d2);
  const converted = [(n1 * den) / d1, (n2 * den) / d2] as const;
  let num = converted[0] + converted[1];
  const addends = d1 === d2 ? '' : 'conv_';
  if (d1 !== d2) {
    script.push(
      [1, 2].map((i) => entry(`conv_den${i}`, den, ['den1', 'den2'], 'common-denominator')),
      [1, 2].map((i) =>
        entry(`conv_num${i}`, converted[i - 1]!, [`num${i}`, `den${i}`, `conv_den${i}`], 'convert-numerator'),
      ),
    );
  }
  script.push([
    entry('sum_num', num, [`${addends}num1`, `${addends}num2`], 'add-numerators'),
    entry('sum_den', den, [`${addends}den1`], 'keep-denominator'),
  ]);

  const factor = gcd(num, den);
  if (factor > 1n) {
    num /= factor;
    den /= factor;
    script.push(
      [entry('common_factor', factor, ['sum_num', 'sum_den'], 'common-factor')],
      [
        entry('reduced_num', num, ['sum_num', 'common_factor'], 'reduce'),
        entry('reduced_den', den, ['sum_den', 'common_factor'], 'reduce'),
      ],
    );
  }

  if (num < den) return script;
  const lowest = factor > 1n ? ['reduced_num', 'reduced_den'] : ['sum_num', 'sum_den'];
  script.push([entry('whole', num / den, lowest, 'whole-part')]);
  if (den > 1n) {
    script.push([
      entry('mixed_num', num % den, lowest, 'remainder'),
      entry('mixed_den', den, [lowest[1]!], 'keep-denominator'),
    ]);
  }
  return script;
}

/** Equal denominators, ones with a common factor and any two are equally likely. One addend in four is improper. */
function draw(random: Random): string {
  const suits = random.pick<(a: number, b: number) => boolean>([
    (a, b) => a === b,
    (a, b) => a !== b && gcd(a, b) > 1n,
    (a, b) => a !== b,
  ]);
  const addend = (den: number): string => {
    const [low, high] = random.int(1, 4) === 1 ? [den + 1, 3 * den] : [1, den - 1];
    for (;;) {
      const num = random.int(low, high);
      if (gcd(num, den) === 1n) return `${num}/${den}`;
    }
  };
  for (;;) {
    const [d1, d2] = [random.int(2, 15), random.int(2, 15)];
    if (suits(d1, d2)) return `${addend(d1)}+${addend(d2)}`;
  }
}
