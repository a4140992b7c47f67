import { expect, test } from 'vitest';
import { createRandom } from '../../src/base/random.ts';
import { fitVariation } from '../../src/studies/simulation/fit.ts';
import { summarise } from '../../src/studies/simulation/summary.ts';
import { addStudent, emptyTally } from '../../src/studies/simulation/tally.ts';
import { excludesZero } from '../../src/studies/statistics.ts';

const student = (more) => ({
  measures: { practiceError: 0 },
  errorByProblem: [],
  errorBySkill: [],
  wrongAttempts: [],
  ...more,
});

test('three identical conditions show any difference in no more than 1 run of 20', () => {
  const random = createRandom(1);
  const plan = { conditions: ['a', 'b', 'c'].map((name) => ({ name })) };
  const runs = Array.from({ length: 3000 }, () => {
    const tallies = plan.conditions.map(emptyTally);
    for (let i = 0; i < 36; i++) {
      const measures = { practiceError: random.float() ** 3, posttestAccuracy: random.int(6, 10) / 10 };
      addStudent(tallies[i % 3], student({ measures }));
    }
    return summarise(plan, { tallies, done: 36, failures: [] }, {}).differences.some(excludesZero);
  });
  expect(runs.filter(Boolean).length).toBeGreaterThan(0);
  expect(runs.filter(Boolean).length).toBeLessThanOrEqual(150);
});

test('fitting finds the levels behind a curve, from its own condition alone', async () => {
  const curve = ({ earlierPractice, slips }) => [1, 2, 3, 4, 5, 6].map((n) => slips + 0.8 / (n + earlierPractice));
  const error = Object.fromEntries(curve({ earlierPractice: 4, slips: 0.08 }).map((rate, i) => [i + 1, rate]));
  const plan = { students: 2, conditions: [{}, { observed: { by: 'problem', error } }] };
  const runner = {
    window: 4,
    submit: ({ condition, variation }) => {
      expect(condition).toBe(1);
      return async () => student({ errorByProblem: curve(variation) });
    },
  };
  const fitted = await fitVariation(plan, 1, { earlierPractice: 0, slips: 0.3 }, runner, () => {});
  expect(fitted.earlierPractice).toBeCloseTo(4, 0);
  expect(fitted.slips).toBeCloseTo(0.08, 2);
});

test('the tally stays bounded however varied the errors, and keeps the common one', () => {
  const tally = emptyTally();
  for (let i = 0; i < 3000; i++) {
    const wrongAttempts = ['common', `rare ${i}`].map((rule) => ({ rule, skill: 's', selection: 'a' }));
    addStudent(tally, student({ wrongAttempts, errorBySkill: [[i ? `skill ${i}` : 'constructor', [1]]] }));
  }
  expect(Object.keys(tally.errors).length).toBeLessThanOrEqual(2000);
  expect(Object.keys(tally.bySkill)).toHaveLength(200);
  expect(Object.values(tally.errors)[0]).toMatchObject({ example: { rule: 'common' }, students: 3000 });
});
