import { expect, test } from 'vitest';
import { binomialTail, differenceInterval, meanInterval, momentsOf } from '../../src/studies/statistics.ts';

test("the intervals for Student's sleep data are those of R's t.test", () => {
  const first = momentsOf([0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2]);
  const second = momentsOf([1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]);
  const { low, high } = differenceInterval(first, second, 0.95);
  expect(low).toBeCloseTo(-3.3655, 3);
  expect(high).toBeCloseTo(0.2055, 3);
  expect(meanInterval(first).high).toBeCloseTo(2.0298, 3);
});

test('one value has no interval, and equal values have one of no width', () => {
  expect(meanInterval(momentsOf([3]))).toEqual({ value: 3 });
  expect(differenceInterval(momentsOf([1, 1]), momentsOf([1, 1]), 0.95)).toEqual({ value: 0, low: 0, high: 0 });
});

test('binomial tails are those of counting', () => {
  expect(binomialTail(8, 10, 0.5)).toBeCloseTo((45 + 10 + 1) / 1024, 12);
  expect(binomialTail(1, 4, 1 / 6)).toBeCloseTo(1 - (5 / 6) ** 4, 12);
  expect(binomialTail(0, 5000, 0.3)).toBeCloseTo(1, 8);
});
