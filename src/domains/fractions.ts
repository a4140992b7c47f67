import { InputError } from '../base/errors.ts';
import { memoized } from '../base/memo.ts';
import type { Random } from '../base/random.ts';
import { cellBox, type State } from '../perception/state.ts';
import type { Domain, Step } from '../tutoring/tutor.ts';
import { blank, doneButton, filled, given } from './fields.ts';
import { entry, followScript, type Script } from './script.ts';

/** `n1/d1 operator n2/d2`. */
export interface FractionProblem {
  readonly n1: bigint;
  readonly d1: bigint;
  readonly operator: '+' | '*';
  readonly n2: bigint;
  readonly d2: bigint;
}

/** Add with the same denominator, add with different ones, multiply. */
const TYPES = ['AS', 'AD', 'M'] as const;
type ProblemType = (typeof TYPES)[number];

// The ids are TutorGym's.
const INTERFACE: State = [
  given('init_num1', 0, 0),
  given('init_den1', 1, 0),
  given('init_op1', 0, 1),
  given('init_num2', 0, 2),
  given('init_den2', 1, 2),
  blank('check_convert', 2, 0),
  blank('conv_num1', 3, 0),
  blank('conv_den1', 4, 0),
  given('conv_op1', 3, 1),
  blank('conv_num2', 3, 2),
  blank('conv_den2', 4, 2),
  blank('ans_num', 3, 4),
  blank('ans_den', 4, 4),
  doneButton(cellBox(5, 4)),
];

const typeOfText = memoized((text) => typeOf(parseFractionProblem(text)));

/** Adding and multiplying two fractions, with nothing reduced. */
export const fractions: Domain = {
  name: 'fractions',
  start(text: string): Step {
    const problem = parseFractionProblem(text);
    const values = new Map([
      ['init_num1', `${problem.n1}`],
      ['init_den1', `${problem.d1}`],
      ['init_op1', problem.operator],
      ['init_num2', `${problem.n2}`],
      ['init_den2', `${problem.d2}`],
      ['conv_op1', problem.operator],
    ]);
    return followScript(filled(INTERFACE, values), solution(problem));
  },
  generate: (count, random) => Array.from({ length: count }, () => draw(random.pick(TYPES), random)),
  typeOf: typeOfText,
  skillOf: (problem, _step, selection) => `${typeOfText(problem)} ${selection}`,
};

/** Reads `1/2+2/3`, and also the names that CTAT's fraction graphs have: `AD 1_2_plus_2_3`. */
export function parseFractionProblem(text: string): FractionProblem {
  const match =
    /^(?:(?:AS|AD|M)[ _])?(\d{1,15}) ?[/_] ?(\d{1,15}) ?([+*×x·]|_plus_|_times_) ?(\d{1,15}) ?[/_] ?(\d{1,15})$/i.exec(
      text.trim().replace(/\s+/g, ' '),
    );
  if (!match) throw new InputError('write two fractions with + or * between them, such as 1/2+2/3');
  const [n1, d1, n2, d2] = [1, 2, 4, 5].map((group) => BigInt(match[group]!)) as [bigint, bigint, bigint, bigint];
  if (d1 === 0n || d2 === 0n) throw new InputError('a denominator is zero');
  return { n1, d1, operator: /\+|plus/i.test(match[3]!) ? '+' : '*', n2, d2 };
}

function typeOf({ d1, d2, operator }: FractionProblem): ProblemType {
  if (operator === '*') return 'M';
  return d1 === d2 ? 'AS' : 'AD';
}

function solution(problem: FractionProblem): Script {
  const { n1, d1, n2, d2 } = problem;
  const numerators = ['init_num1', 'init_num2'];
  const denominators = ['init_den1', 'init_den2'];
  switch (typeOf(problem)) {
    case 'M':
      return [[entry('ans_num', n1 * n2, numerators), entry('ans_den', d1 * d2, denominators)]];
    case 'AS':
      return [[entry('ans_num', n1 + n2, numerators), entry('ans_den', d1, ['init_den1'])]];
    case 'AD':
      return [
        [entry('check_convert', 'x', [])],
        [
          entry('conv_den1', d1 * d2, denominators),
          entry('conv_den2', d1 * d2, denominators),
          entry('conv_num1', n1 * d2, ['init_num1', 'init_den2']),
          entry('conv_num2', n2 * d1, ['init_num2', 'init_den1']),
        ],
        [entry('ans_num', n1 * d2 + n2 * d1, ['conv_num1', 'conv_num2']), entry('ans_den', d1 * d2, ['conv_den2'])],
      ];
  }
}

function draw(type: ProblemType, random: Random): string {
  const d1 = random.int(2, 15);
  let d2 = d1;
  while (type !== 'AS' && d2 === d1) d2 = random.int(2, 15);
  return `${random.int(1, 15)}/${d1}${type === 'M' ? '*' : '+'}${random.int(1, 15)}/${d2}`;
}
