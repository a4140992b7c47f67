import { expect, test } from 'vitest';
import { createStudent } from '../../src/catalog/students.ts';
import { write } from '../../src/perception/state.ts';
import { answerTo, stateOf, taught } from './support.ts';

const scores = [12, 88, 47, 53, 95, 31, 64, 8, 72, 44, 58, 26];
const grades = () => taught(scores.map((score) => [{ score }, score >= 50 ? 'pass' : 'fail']));

test('a threshold falls on the roundest number between the examples', () => {
  const student = grades();
  expect([49, 50].map((score) => answerTo(student, { score }))).toEqual(['fail', 'pass']);
  expect(student.rules().find(({ how }) => how === 'write "pass"').when).toEqual(['score is at least 50']);
});

test('a proposal gives its reason, and a step left out gives its cause', () => {
  const student = grades();
  const state = stateOf({ score: 70 }, 'answer');
  expect(student.propose(state)[0].reason()).toBe('Write "pass", because score is at least 50.');
  expect(student.whyNot(state, write('answer', 'fail')).join(' ')).toContain('score is less than 50');
  expect(student.whyNot(state, write('answer', 'merit')).join(' ')).toContain('gives "pass", not "merit"');
});

test('a condition compares two numbers', () => {
  const pairs = [
    [3, 9],
    [40, 12],
    [7, 2],
    [15, 61],
    [28, 33],
    [90, 85],
    [5, 4],
    [66, 70],
    [52, 11],
    [1, 8],
  ];
  const student = taught(pairs.map(([a, b]) => [{ a, b }, a > b ? 'left' : 'right']));
  expect([answerTo(student, { a: 500, b: 499 }), answerTo(student, { a: -3, b: 0 })]).toEqual(['left', 'right']);
});

test('a condition looks at the ending of a word', () => {
  const nouns = ['cat', 'box', 'dog', 'fox', 'pen', 'tax', 'car', 'hat', 'fix', 'cup'];
  const student = taught(nouns.map((noun) => [{ noun }, noun + (noun.endsWith('x') ? 'es' : 's')]));
  expect(['wax', 'lamp'].map((noun) => answerTo(student, { noun }))).toEqual(['waxes', 'lamps']);
});

test('it asks when it has nothing to go on, and grows surer with practice', () => {
  const sums = scores.map((a, i) => [{ a, b: 100 + 7 * i }, a + 100 + 7 * i]);
  const certainty = (count) => taught(sums.slice(0, count)).propose(stateOf({ a: 17, b: 131 }, 'answer'))[0].certainty;
  expect(createStudent().propose(stateOf({ a: 1, b: 2 }, 'answer'))).toEqual([]);
  expect(answerTo(taught(sums), { a: 'red', b: 'blue' })).toBeUndefined();
  expect(certainty(1)).toBeLessThan(0.9);
  expect(certainty(12)).toBeGreaterThan(0.93);
});
