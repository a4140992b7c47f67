import { expect, test } from 'vitest';
import { chooseProblem, isMastered, traceKnowledge } from '../../src/tutoring/mastery.ts';

const traced = (skill, ...outcomes) => traceKnowledge(outcomes.map((correct) => ({ skill, correct })));

test('knowledge follows the update worked by hand', () => {
  // Right: 0.225 / (0.225 + 0.15) = 0.6, then 0.6 + 0.4 × 0.2. Wrong: 0.025 / (0.025 + 0.6) = 0.04, then 0.04 + 0.96 × 0.2.
  expect(traced('a', true).get('a')).toBeCloseTo(0.68);
  expect(traced('a', false).get('a')).toBeCloseTo(0.232);
  expect([traced('a', true, true), traced('a', true, true, true)].map((each) => isMastered(each, 'a'))).toEqual([
    false,
    true,
  ]);
});

test('the next problem practises what is not mastered, and there is none once all is', () => {
  const knowledge = traced('a', true, true, true);
  expect(chooseProblem([['a'], ['a', 'b'], ['b']], knowledge)).toBe(2);
  expect(chooseProblem([['a'], []], knowledge)).toBeUndefined();
});
