import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/base/random.ts';
import { createStudent } from '../../src/catalog/students.ts';
import { write } from '../../src/perception/state.ts';
import { CONSTRUCTS } from '../../src/skills/default/language/language.ts';
import { converted, parseFormula } from '../../src/skills/default/language/parse.ts';
import { FIELD, isPlace } from '../../src/skills/default/language/places.ts';
import { printFormula } from '../../src/skills/default/language/print.ts';
import { call, constant } from '../../src/skills/default/language/program.ts';
import { answerTo, stateOf, taught } from './support.ts';

const LEAVES = {
  number: fc.integer({ min: -400, max: 400 }).map((n) => constant(n / 4)),
  text: fc.oneof(
    fc.string().map(constant),
    fc.string({ minLength: 1 }).map((id) => call(FIELD, id)),
  ),
  numbers: fc.array(fc.integer(), { minLength: 1, maxLength: 3 }).map(constant),
  texts: fc.array(fc.string(), { minLength: 1, maxLength: 3 }).map(constant),
  line: fc.integer({ min: -3, max: 3 }).map(constant),
};

function programs(type, depth) {
  if (LEAVES[type] && (depth <= 0 || type === 'line')) return LEAVES[type];
  const fitting = CONSTRUCTS.filter(
    (construct) =>
      construct.output === type &&
      !isPlace({ construct }) &&
      (depth > 0 || construct.inputs.every((input) => input in LEAVES)),
  );
  return fc
    .constantFrom(...fitting)
    .chain((construct) =>
      fc.tuple(...construct.inputs.map((input) => programs(input, depth - 1))).map((args) => ({ construct, args })),
    );
}

test('any program is printed as a formula that reads back to it', () => {
  fc.assert(
    fc.property(programs('text', 3), (program) => {
      const text = printFormula(program);
      expect(printFormula(converted(parseFormula(text, CONSTRUCTS), 'text'))).toBe(text);
    }),
    { numRuns: 500 },
  );
});

test('random formulas of up to three operations are learned back from 12 examples', () => {
  const OPERATIONS = { '+': (a, b) => a + b, '-': (a, b) => a - b, '*': (a, b) => a * b };
  const workOut = (tree, given) =>
    Array.isArray(tree) ? OPERATIONS[tree[1]](workOut(tree[0], given), workOut(tree[2], given)) : (given[tree] ?? tree);
  const leaf = fc.constantFrom('a', 'b', 'c', 2, 7);
  const applied = (left, right) => fc.tuple(left, fc.constantFrom(...Object.keys(OPERATIONS)), right);
  const pair = applied(leaf, leaf);
  const random = createRandom(5);
  const draw = () => ({ a: random.int(2, 60), b: random.int(2, 60), c: random.int(2, 60) });
  fc.assert(
    fc.property(fc.oneof(applied(pair, leaf), applied(pair, pair), applied(leaf, applied(pair, leaf))), (tree) => {
      const student = taught(Array.from({ length: 12 }, draw).map((given) => [given, workOut(tree, given)]));
      const given = draw();
      expect(answerTo(student, given)).toBe(String(workOut(tree, given)));
    }),
    { numRuns: 30 },
  );
});

const told = (formula, given, answer) => {
  const student = createStudent();
  const action = write('answer', answer);
  student.learn({ state: stateOf(given, 'answer'), action, correct: true, demonstrated: true, formula });
  return student;
};

test.each([
  ['=ROUND([Sum lent] * (1 + rate/100)^years, 2)', '1157.63', '540.8'],
  ['[sum lent] × rate ÷ 100 & " a year"', '50 a year', '20 a year'],
])('one example with the formula %s is enough', (formula, shown, wanted) => {
  const student = told(formula, { 'sum lent': 1000, rate: 5, years: 3 }, shown);
  expect(answerTo(student, { 'sum lent': 500, rate: 4, years: 2 })).toBe(wanted);
});

test('a formula that gives another value than its example is reported', () => {
  expect(told('a * b', { a: 3, b: 4 }, '7').anomalies()).toMatchObject([{ example: 0, expected: '12' }]);
});

test.each([
  ['a +', /expected a value, at character 4/],
  ['a + c', /there is no field "c"/],
  ['process.exit(1)', /there is no field "process"/],
  ['EXIT(1)', /there is no function EXIT/],
  ['SQRT(a, b)', /SQRT takes \(number\)/],
  [`${'('.repeat(5000)}a`, /nested more than/],
])('a bad formula is refused with its cause: %#', (formula, message) => {
  expect(() => parseFormula(formula, CONSTRUCTS, ['a', 'b'])).toThrow(message);
});
