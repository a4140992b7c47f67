import { expect, test } from 'vitest';
import { write } from '../../src/perception/state.ts';
import { answerTo, stateOf, taught } from './support.ts';

const on = (name, pairs) => pairs.map(([value, answer]) => [{ [name]: value }, answer]);

test.each([
  [
    'an inferred scale and offset',
    on('c', [
      [10, 50],
      [25, 77],
      [-5, 23],
      [37, 98.6],
    ]),
    { c: 100 },
    '212',
  ],
  [
    'exact decimals',
    [
      [{ a: 0.5, b: 0.25 }, 0.75],
      [{ a: 1.3, b: 2.4 }, 3.7],
    ],
    { a: 0.1, b: 0.2 },
    '0.3',
  ],
  [
    'integers past 2^53',
    [
      [{ a: 12, b: 13 }, 156],
      [{ a: 7, b: 19 }, 133],
    ],
    { a: 99999999999, b: 99999999999 },
    '9999999999800000000001',
  ],
  [
    'a lowest common multiple',
    [
      [{ a: 4, b: 6 }, 12],
      [{ a: 10, b: 15 }, 30],
      [{ a: 6, b: 9 }, 18],
      [{ a: 8, b: 14 }, 56],
    ],
    { a: 12, b: 18 },
    '36',
  ],
  [
    'a stem and an ending',
    on('word', [
      ['city', 'cities'],
      ['baby', 'babies'],
      ['story', 'stories'],
    ]),
    { word: 'lady' },
    'ladies',
  ],
  [
    'words in another order',
    on('name', [
      ['Ada King', 'King, A.'],
      ['Alan Turing', 'Turing, A.'],
      ['Grace Hopper', 'Hopper, G.'],
    ]),
    { name: 'Tony Hoare' },
    'Hoare, T.',
  ],
  [
    'numbers inside a formula',
    on('f', [
      ['3x^4', '12x^3'],
      ['5t^7', '35t^6'],
      ['2y^9', '18y^8'],
    ]),
    { f: '-6z^5' },
    '-30z^4',
  ],
  [
    'rounding to cents',
    on('price', [
      ['12.34', '2.47'],
      ['7.77', '1.55'],
      ['99.99', '20.00'],
      ['41.13', '8.23'],
    ]),
    { price: '10.01' },
    '2.00',
  ],
])('it explains %s', (_, problems, given, answer) => {
  expect(answerTo(taught(problems), given)).toBe(answer);
});

test('it learns a table of characters', () => {
  const strands = [
    ['GATC', 'CTAG'],
    ['AACG', 'TTGC'],
    ['TGGA', 'ACCT'],
    ['CATT', 'GTAA'],
    ['GGCTA', 'CCGAT'],
  ];
  expect(answerTo(taught(on('strand', strands)), { strand: 'TTAGGC' })).toBe('AATCCG');
});

test('it copies from a field far away', () => {
  const given = (word) => ({
    far: word,
    ...Object.fromEntries(Array.from({ length: 80 }, (_, i) => [`filler${'x'.repeat(i)}`, 100 + i])),
  });
  expect(answerTo(taught(['apple', 'pear'].map((word) => [given(word), word])), given('plum'))).toBe('plum');
});

test('a coincidence is dropped when a better explanation covers it', () => {
  const student = taught([
    [{ a: 2, b: 2 }, 4],
    [{ a: 3, b: 5 }, 15],
  ]);
  expect(student.rules().map(({ how }) => how)).toEqual([expect.stringContaining('×'), 'press it']);
  expect(student.explanations(0)[0].text).toBe('write 2 × 2');
});

test('the teacher can choose another explanation, or point at the parts', () => {
  const first = taught([[{ a: 2, b: 2, c: 4 }, 4]]);
  const product = first
    .explanations(0)
    .find(({ text, parts }) => text.includes('×') && parts[0].field !== parts[1].field);
  const chosen = first.retaught([{ ...first.examples[0], explanation: product.id }]);
  expect(chosen.candidates(stateOf({ a: 3, b: 5, c: 1 }, 'answer'))[0].action.input).toBe('15');
  const pointed = first.retaught([{ ...first.examples[0], parts: product.parts }]);
  expect(
    pointed
      .explanations(0)[0]
      .parts.map(({ field }) => field)
      .sort(),
  ).toEqual(['a', 'b']);
});

test("it uses the user's own operators, and lacks those taken away", () => {
  const roman = {
    name: 'roman',
    inputs: ['number'],
    output: 'text',
    apply: (n) => ['I', 'II', 'III', 'IV', 'V', 'VI'][n - 1],
  };
  expect(
    answerTo(
      taught(
        on('n', [
          [4, 'IV'],
          [2, 'II'],
          [3, 'III'],
        ]),
        { operators: [roman] },
      ),
      { n: 6 },
    ),
  ).toBe('VI');
  const products = [
    [{ a: 13, b: 17 }, 221],
    [{ a: 11, b: 23 }, 253],
  ];
  expect(answerTo(taught(products), { a: 6, b: 8 })).toBe('48');
  expect(answerTo(taught(products, { withoutOperators: ['multiply', 'lcm', 'divide'] }), { a: 6, b: 8 })).not.toBe(
    '48',
  );
});

test('a demonstration that it cannot explain is kept and reported', () => {
  const student = taught([
    [{ a: 3, b: 4 }, 7],
    [{ a: 20, b: 15 }, 35],
    [{ a: 1, b: 9 }, 'zqx 80417'],
  ]);
  expect(student.anomalies()).toEqual([expect.objectContaining({ example: 4, kind: 'unexplained' })]);
  expect(answerTo(student, { a: 1, b: 9 })).toBe('zqx 80417');
});

test('a contradiction is kept and reported, and the later word stands', () => {
  const student = taught([
    [{ a: 3, b: 4 }, 7],
    [{ a: 20, b: 15 }, 35],
  ]);
  student.learn({ state: stateOf({ a: 3, b: 4 }, 'answer'), action: write('answer', '7'), correct: false });
  expect(student.anomalies()).toEqual([expect.objectContaining({ example: 4, kind: 'contradiction' })]);
  expect(answerTo(student, { a: 3, b: 4 })).not.toBe('7');
});

test('a slip among regular examples does not bend the rule', () => {
  const sums = [12, 88, 47, 53, 95, 31, 64, 8, 72, 44].map((a, i) => [{ a, b: 100 + 7 * i }, a + 100 + 7 * i]);
  const student = taught(sums.with(6, [sums[6][0], 260]));
  expect(answerTo(student, { a: 64, b: 143 })).toBe('207');
});

test('it learns what unknown marks stand for, and works out brackets nested deeper than its examples', () => {
  const sums = [
    ['3 @ 4 # 5', 23],
    ['(3 @ 4) # 6', 42],
    ['7 # 8 @ 9', 65],
    ['9 # (12 - 5)', 63],
    ['20 - 3 # 4 @ 11', 19],
    ['15 @ 27', 42],
    ['6 # 7 - 13', 29],
  ];
  expect(answerTo(taught(on('sum', sums)), { sum: '2 # (3 @ 4 # (10 - (1 @ 2)))' })).toBe('62');
});

test('it looks values up in a table of facts', () => {
  const masses = { H: 1, C: 12, N: 14, O: 16, Na: 23, S: 32, K: 39, Ca: 40 };
  const facts = [
    { name: 'elements', columns: ['symbol', 'mass'], rows: Object.entries(masses).map((row) => row.map(String)) },
  ];
  const problems = [
    ['C', 3],
    ['O', 5],
    ['Na', 7],
    ['S', 11],
    ['N', 6],
  ].map(([symbol, moles]) => [{ symbol, moles }, masses[symbol] * moles]);
  expect(answerTo(taught(problems, { facts }), { symbol: 'K', moles: 4 })).toBe('156');
});

test('it applies one change to each element of a list of any length', () => {
  const lists = [
    [3, 9],
    [12, 5, 7],
    [4, 20, 11, 6],
    [8, 15, 2],
    [30, 1],
  ];
  const student = taught(lists.map((list) => [{ list: list.join(', ') }, list.map((n) => 3 * n + 1).join('; ')]));
  expect(answerTo(student, { list: '1, 2, 3, 4, 5, 6' })).toBe('4; 7; 10; 13; 16; 19');
});

test('it collects like terms in a list of any length, and cannot without its grammar', () => {
  const sums = on('sum', [
    ['3x+5+2x', '5x+5'],
    ['4y-7+y+9', '5y+2'],
    ['6+8x-3x', '6+5x'],
    ['2a+3b+7a-b+4', '9a+2b+4'],
    ['9x-4x', '5x'],
  ]);
  const given = { sum: '7p+2q-3-2p+q+10+6p' };
  expect(answerTo(taught(sums), given)).toBe('11p+3q+7');
  expect(answerTo(taught(sums, { withoutOperators: ['grammar'] }), given)).not.toBe('11p+3q+7');
});
