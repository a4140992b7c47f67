import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { all, create } from 'mathjs';
import { describe, expect, test } from 'vitest';
import { checkAnswer } from '../../src/answers/check.ts';
import { createRandom } from '../../src/base/random.ts';
import { algebra } from '../../src/domains/algebra/domain.ts';
import { generateCategory, generateHarder, studySets } from '../../src/domains/algebra/generate.ts';
import { lookalikes } from '../../src/domains/algebra/lookalikes.ts';
import { parseEquation } from '../../src/domains/algebra/parse.ts';
import { spellEquation } from '../../src/domains/algebra/spell.ts';
import { write } from '../../src/perception/state.ts';
import { workedSolution } from '../../src/tutoring/loop.ts';
import { shared } from '../support.ts';

const valueIn = (state, id) => state.find((field) => field.id === id).value;
const rows = (state) =>
  state
    .filter(({ id, value }) => id.startsWith('lhs') && value)
    .map(({ id, value }) => [value, valueIn(state, id.replace('l', 'r'))]);
const answer = (problem) =>
  rows(workedSolution(algebra, problem).at(-1).state)
    .at(-1)
    .find((side) => /\d/.test(side));
const lines = (path) => readFileSync(path, 'utf8').trim().split('\n');

test('the correct steps are those of the reference solutions', (context) => {
  const cases = lines(shared(context, 'data/algebra-steps.jsonl')).map((line) => JSON.parse(line));
  expect(cases).toHaveLength(72);
  for (const { equation, correct } of cases) {
    const steps = workedSolution(algebra, equation).map((step) =>
      step
        .demonstrations()
        .map(({ action: { selection, input } }) => (selection === 'done' ? 'done' : `${selection}: ${input}`)),
    );
    expect(steps, equation).toEqual(correct);
  }
});

test('demonstrations name their skill and foci', () => {
  const steps = workedSolution(algebra, '-3x=6').map((step) => step.demonstrations()[0]);
  expect(steps.map(({ skill, foci }) => [skill, ...foci].join(' '))).toEqual([
    'divide lhs1 rhs1',
    'divide-typein lhs1 op1',
    'divide-typein rhs1 op1',
    'done lhs2 rhs2',
  ]);
});

describe('equations as people type them', () => {
  test.each([
    ['3X + 4 = 10', '3x+4=10', '2'],
    ['3*x+4=10', '3x+4=10', '2'],
    ['3x−4=8', '3x-4=8', '4'],
    ['x÷3=4', 'x/3=4', '12'],
    ['2×x=8', '2x=8', '4'],
    ['9+-11y=20', '9-11y=20', '-1'],
    ['6y--3=15', '6y+3=15', '2'],
    ['6y-(-3)=15', '6y+3=15', '2'],
    ['x/5+(-5)=-8', 'x/5-5=-8', '-15'],
    ['1x=4', 'x=4', '4'],
    ['7=y/-2+4', '7=-y/2+4', '-6'],
    ['((x)/(5))=2', 'x/5=2', '10'],
    ['x-3/5=0', 'x-3/5=0', '3/5'],
    ['x-(-3/5)=0', 'x+3/5=0', '-3/5'],
    ['5/x=2/7', '5/x=2/7', '35/2'],
    ['0.1x+0.2=0.3', '0.1x+0.2=0.3', '1'],
    ['.5x=2', '0.5x=2', '4'],
    ['1/2x=3', 'x/2=3', '6'],
    ['3/(2x)=1', '3/(2x)=1', '3/2'],
    ['2[x+1]=(x-1)/3', '2(x+1)=(x-1)/3', '-7/5'],
    ['5-(x+2)/3=1', '5-(x+2)/3=1', '10'],
    ['x/5*5 = -3*5', 'x=-15', '-15'],
    ['123456789012345678901x=1', '123456789012345678901x=1', '1/123456789012345678901'],
  ])('%s', (typed, spelled, solution) => {
    expect(spellEquation(parseEquation(typed))).toBe(spelled);
    expect(answer(typed)).toBe(solution);
  });

  test.each([
    ['x*(x+2)=3', /position 2: .*not linear in one variable/],
    ['x^2=4', /position 2: .*not linear in one variable/],
    ['x+y=3', /position 3: .*not linear in one variable/],
    ['4/x=x', /position 2: .*not linear in one variable/],
    ['0/x+x=0', /not linear/],
    ['2x+1=2x+3', /no solution/],
    ['5/x=0', /no solution/],
    ['2x=2x', /every number/],
    ['3x+=4', /position 4: a number or a variable is missing before "="/],
    ['3x+4', /position 5: .*needs "="/],
    ['x/0=1', /position 2: division by zero/],
    ['(x+1=2', /position 1: "\(" is never closed/],
    ['x+1)=2', /position 4: "\)" closes no bracket/],
    ['x=1=2', /position 4: there is a second "="/],
    ['1,5x=3', /position 2: a comma is ambiguous/],
    ['x=1 1/2', /position 5: an operator is missing/],
    ['2=2', /no variable/],
    [`${'('.repeat(101)}x${')'.repeat(101)}=1`, /nested more than 100/],
    [`${'x+'.repeat(1000)}x=1`, /the limit is 2000/],
  ])('refusal %#', (typed, message) => {
    expect(() => algebra.start(typed)).toThrow(message);
  });
});

describe('entries', () => {
  const isRight = (key, typed) => checkAnswer(key, typed, { anyNumbers: true }).verdict === 'right';

  test.each([
    ['3x+5', '5+3x'],
    ['3x-5', '3X + -5'],
    ['x', '1x'],
    ['5/2', '10/4'],
    ['5/2', '2.5'],
    ['2x/3', '(2/3)*x'],
    ['subtract 4', 'Add -4'],
    ['divide -3', 'multiply -1/3'],
    ['add 2x', 'subtract -2x'],
  ])('%s may be written %s', (expected, typed) => expect(isRight(expected, typed)).toBe(true));

  test.each([
    ['3x', '3x+5-5'],
    ['7', '0x+7'],
    ['0', '0x'],
    ['x', 'x+0'],
    ['6', '11-5'],
    ['6', '2*3'],
    ['6', '12/2'],
    ['x', 'x/5*5'],
    ['5/6', '5/2/3'],
    ['3x', '3y'],
    ['3x+6', '3(x+2)'],
    ['add 4', 'subtract 4'],
    ['divide 3', 'divide 0'],
    ['4', 'add 4'],
    ['4', ''],
  ])('%s may not be written %s', (expected, typed) => expect(isRight(expected, typed)).toBe(false));

  test('an accepted entry is shown in the spelling of the tutor', () => {
    const { next } = algebra.start('3x+4=10').attempt(write('op1', 'add -4'));
    expect(valueIn(next.state, 'op1')).toBe('subtract 4');
    expect(valueIn(next.attempt(write('rhs2', '6.0')).next.state, 'rhs2')).toBe('6');
    expect(next.attempt(write('lhs2', '6')).correct).toBe(false);
  });
});

test('a solution that outgrows nine rows gets more', () => {
  const { state } = workedSolution(algebra, '(x+1)/2+(x+1)/3+(x+1)/5+(x+1)/7+(x+1)/11=2x+1').at(-1);
  expect(rows(state).length).toBeGreaterThan(9);
  expect(new Set(state.map(({ box }) => `${box.x},${box.y}`)).size).toBe(state.length);
});

describe('against an independent calculator', () => {
  const math = create(all, { number: 'BigNumber', precision: 100 });
  const at = (side, x) => math.evaluate(side.replaceAll('x', '(x)'), { x });
  const holds = ([left, right], x) => at(left, x).minus(at(right, x)).abs().lt('1e-60');

  /** Follows `choices` through the correct steps, and checks the answer in every row and in the text as typed. */
  function check(problem, choices) {
    let step = algebra.start(problem);
    for (let count = 0; step.demonstrations().length > 0; count++) {
      expect(count).toBeLessThan(300);
      const correct = step.demonstrations();
      step = step.attempt(correct[choices[count % choices.length] % correct.length].action).next;
    }
    const last = rows(step.state).at(-1);
    expect(last).toContain('x');
    const x = math.evaluate(last.find((side) => side !== 'x'));
    for (const row of [problem.split('='), ...rows(step.state)]) expect(holds(row, x), `${problem}: ${row}`).toBe(true);
  }
  const choices = fc.array(fc.nat(11), { minLength: 5, maxLength: 9 });

  test('generated equations are solved on every path', () => {
    fc.assert(
      fc.property(fc.nat(), choices, (seed, path) => {
        const random = createRandom(seed);
        for (const problem of [...algebra.generate(47, random), ...generateHarder(9, random)]) check(problem, path);
      }),
      { numRuns: 5 },
    );
  });

  test('so are freely nested ones', () => {
    const number = fc.oneof(
      fc.integer({ min: -9, max: 9 }).filter(Boolean).map(String),
      fc.constantFrom('0.5', '-1.25'),
    );
    const { side } = fc.letrec((tie) => ({
      term: fc.oneof(
        { maxDepth: 3 },
        number,
        fc.tuple(number, fc.constantFrom('x', 'x/4', '*x/-6')).map((parts) => parts.join('')),
        fc.tuple(number, tie('side')).map(([a, inner]) => `${a}*(${inner})`),
        fc.tuple(number, tie('side')).map(([b, inner]) => `(${inner})/${b}`),
      ),
      side: fc
        .array(fc.tuple(fc.constantFrom('+', '-'), tie('term')), { minLength: 1, maxLength: 3 })
        .map((terms) => terms.flat().join('')),
    }));
    fc.assert(
      fc.property(side, side, choices, (left, right, path) => {
        const gap = (x) => at(left, math.bignumber(x)).minus(at(right, math.bignumber(x)));
        fc.pre(gap(1).minus(gap(0)).abs().gt('1e-60'));
        const spelled = spellEquation(parseEquation(`${left}=${right}`));
        check(`${left}=${right}`, path);
        check(spelled, path);
      }),
      { numRuns: 150 },
    );
  });
});

test('the classroom equations all have solutions', (context) => {
  const equations = lines(shared(context, 'data/classroom-equations.txt'));
  expect(equations.map(answer).filter(Boolean)).toHaveLength(190);
});

test('the study has 47 training problems and 19 others to test on', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const { training, test } = studySets(createRandom(seed));
      expect(new Set([...training, ...test.map(({ equation }) => equation)]).size).toBe(66);
      expect(test.map(({ category }) => category).join('')).toBe('1122233333444444444');
      expect(training[0]).toMatch(/^x[+-]\d+=-?\d+$/);
      expect(training[32]).toMatch(/^-?\d+\(x[+-]\d+\)=-?\d+$/);
    }),
    { numRuns: 20 },
  );
});

test('a category yields more problems than its shapes have equations', () => {
  expect(generateCategory(1, 3000, createRandom(1))).toHaveLength(3000);
});

test('lookalikes have the form of an equation, and are never the equation itself', () => {
  const [first, second] = lookalikes('-3x + 4 = 10', createRandom(1));
  for (const text of [first, second]) expect(text).toMatch(/^-\d+x\+\d+=\d+$/);
  expect([...lookalikes('x=7', createRandom(1))]).not.toContain('x=7');
  expect([...lookalikes('-x=0', createRandom(1))]).toContain('-y=0');
});
