import { expect, test } from 'vitest';
import { write } from '../../src/perception/state.ts';
import { checkDomain } from '../../src/tutoring/conformance.ts';
import { workedSolution } from '../../src/tutoring/loop.ts';
import { respelledAlgebra } from '../../testkit/respelled.ts';

const domain = respelledAlgebra();

test('the respelled tutor conforms', () => expect(checkDomain(domain)).toEqual([]));

test('nothing of the usual notation shows, and there are no skill labels', () => {
  const steps = workedSolution(domain, '2(x+1)+3=9');
  expect(steps[0].state[0].value).toBe('2[x&1]&3');
  const seen = JSON.stringify([domain.curriculum, steps.map((step) => [step.state, step.demonstrations()])]);
  expect(seen).not.toMatch(/[+()]|subtract|divide|distribute|combine|skill/);
});

test('entries in the usual notation are wrong', () => {
  const start = domain.start('3x&4=10');
  const verdicts = ['lower 4', 'raise -4', 'subtract 4'].map((input) => start.attempt(write('op1', input)).correct);
  expect(verdicts).toEqual([true, true, false]);
});
