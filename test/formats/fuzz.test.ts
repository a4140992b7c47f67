import { expect, test } from 'vitest';
import { FUZZ_TARGETS, fuzz } from '../../testkit/fuzz-readers.ts';

test.each(Object.keys(FUZZ_TARGETS))('damaged %s are read or refused, and never crash', (name) => {
  const { accepted, refused, crashes } = fuzz(name, 1500, 1);
  expect(crashes).toEqual([]);
  expect(Math.min(accepted, refused)).toBeGreaterThan(50);
});
