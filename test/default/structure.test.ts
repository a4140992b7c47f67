import { expect, test } from 'vitest';
import { createRandom } from '../../src/base/random.ts';
import { answerTo, taught } from './support.ts';

/** Teaches 16 problems that `draw` makes. */
function taughtBy(draw) {
  const random = createRandom(3);
  const problems = Array.from({ length: 16 }, () => draw(random));
  return taught(problems.map(([question, answer]) => [{ question }, answer]));
}

const pick = (random, options) => random.shuffled(options)[0];
const several = (random, least, most, draw) => Array.from({ length: random.int(least, most) }, draw);
const nonzero = (random, most) => random.int(1, most) * pick(random, [1, -1]);

/** The amounts are from the highest power down. */
function polynomial(amounts, power = (count) => `^${count}`) {
  const terms = amounts.flatMap((amount, i) => {
    const count = amounts.length - 1 - i;
    const unit = count === 0 ? '' : count === 1 ? 'x' : `x${power(count)}`;
    return amount === 0
      ? []
      : `${amount < 0 ? '-' : '+'} ${Math.abs(amount) === 1 && unit ? '' : Math.abs(amount)}${unit}`;
  });
  return terms.join(' ').replace(/^\+ /, '').replace(/^- /, '-');
}

/** An expression and its value. `join` puts two of them together. */
function nested(random, depth, leaf, join) {
  const part = () => (depth === 1 || random.int(0, 2) === 0 ? leaf() : nested(random, depth - 1, leaf, join));
  return join(part(), part());
}

const digit = (random) => () => {
  const value = random.int(1, 9);
  return [String(value), value];
};
const OPERATIONS = { '+': (a, b) => a + b, '-': (a, b) => a - b, '*': (a, b) => a * b };

test.each([
  [
    'bars, one pair inside another',
    (random) =>
      nested(random, 2, digit(random), ([a, x], [b, y]) =>
        pick(random, [
          [`|${a} - ${b}|`, Math.abs(x - y)],
          [`(${a} * ${b})`, x * y],
          [`(${a} - ${b})`, x - y],
        ]),
      ),
    '|2 - (3 * |1 - |4 - 9||)|',
    '10',
  ],
  [
    'operators that follow their operands',
    (random) =>
      nested(random, 2, digit(random), ([a, x], [b, y]) => {
        const mark = pick(random, Object.keys(OPERATIONS));
        return [`${a} ${b} ${mark}`, OPERATIONS[mark](x, y)];
      }),
    '2 3 4 5 - * + 6 7 * -',
    '-43',
  ],
  [
    'words for truth values',
    (random) => {
      const word = (value) => (value ? 'yes' : 'no');
      const leaf = () =>
        pick(
          random,
          [true, false].map((value) => [word(value), value]),
        );
      const [text, value] = nested(random, 2, leaf, ([a, x], [b, y]) =>
        pick(random, [
          [`(${a} and ${b})`, x && y],
          [`(${a} or ${b})`, x || y],
        ]),
      );
      return [text, word(value)];
    },
    '(yes and (no or (yes and (no or yes))))',
    'yes',
  ],
  [
    'a product of sums of any length',
    (random) => {
      const [as, bs] = [0, 1].map(() => several(random, 2, 3, () => nonzero(random, 6)));
      const product = Array(as.length + bs.length - 1).fill(0);
      for (const [i, a] of as.entries()) for (const [j, b] of bs.entries()) product[i + j] += a * b;
      return [`(${polynomial(as)})(${polynomial(bs)})`, polynomial(product)];
    },
    '(x^3 - 2)(x^2 + x)',
    'x^5 + x^4 - 2x^2 - 2x',
  ],
  [
    'a number put for a letter with raised digits',
    (random) => {
      const [amounts, x] = [several(random, 2, 4, () => nonzero(random, 6)), random.int(2, 5)];
      return [
        `Evaluate ${polynomial(amounts, (count) => '  ²³'[count])} for x = ${x}.`,
        amounts.reduce((sum, each) => sum * x + each),
      ];
    },
    'Evaluate x⁴ - 3x² for x = 3.',
    '54',
  ],
  [
    'a coefficient, where every example had all its terms',
    (random) => {
      const [a, b, c] = several(random, 3, 3, () => random.int(2, 9));
      return [polynomial([a, b, c]), b * b - 4 * a * c];
    },
    'x^2 - 9',
    '36',
  ],
  [
    'every innermost bracket at once',
    (random) => {
      const groups = several(random, 1, 3, () => several(random, 2, 3, () => random.int(2, 30)));
      const line = (write) => [random.int(2, 9), ...groups.map(write)];
      const [first, ...inputs] = line((group) => `(${group.join(' + ')})`);
      return [
        [first, ...inputs].join(' × '),
        [first, ...groups.map((group) => group.reduce((a, b) => a + b))].join(' × '),
      ];
    },
    '(1 + 2) × 7 × (3 + 4 + 5 + 6) × 2',
    '3 × 7 × 18 × 2',
  ],
  [
    'every number of a table of any shape',
    (random) => {
      const [width, factor] = [random.int(2, 4), random.int(2, 9)];
      const rows = several(random, 2, 3, () => several(random, width, width, () => random.int(1, 20)));
      const shown = (times) => `[${rows.map((row) => `[${row.map((each) => each * times).join(', ')}]`).join(', ')}]`;
      return [`Scale ${shown(1)} by ${factor}.`, shown(factor)];
    },
    'Scale [[1, 0], [2, 3], [4, 5], [6, 7]] by 10.',
    '[[10, 0], [20, 30], [40, 50], [60, 70]]',
  ],
  [
    'a list in which each element is made from those before',
    (random) => {
      const [count, terms] = [random.int(4, 8), [random.int(1, 20), random.int(1, 20)]];
      while (terms.length < count) terms.push(terms.at(-1) + terms.at(-2));
      return [`Give ${count} terms, from ${terms[0]} and ${terms[1]}.`, terms.join(', ')];
    },
    'Give 10 terms, from 1 and 1.',
    '1, 1, 2, 3, 5, 8, 13, 21, 34, 55',
  ],
])('it learns %s', (_, draw, question, answer) => {
  expect(answerTo(taughtBy(draw), { question })).toBe(answer);
});

test('a slip that a longer program could absorb stays a slip', () => {
  const random = createRandom(5);
  const lists = Array.from({ length: 16 }, () => several(random, 4, 6, () => random.int(10, 50)));
  lists[9] = [60, 21, 33, 48];
  const total = (list) => list.reduce((a, b) => a + b);
  const student = taught(
    lists.map((list, row) => [{ list: list.join(', ') }, `${total(list) - Number(row === 9)} points in all`]),
  );
  expect(student.anomalies().map(({ expected }) => expected)).toEqual(['162 points in all']);
  expect(answerTo(student, { list: '60, 60, 10' })).toBe('130 points in all');
});
