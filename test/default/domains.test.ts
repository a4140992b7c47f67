import { expect, test } from 'vitest';
import { createRandom } from '../../src/base/random.ts';
import { DOMAINS, domainFor } from '../../src/catalog/domains.ts';
import { studySets } from '../../src/domains/algebra/generate.ts';
import { testStudent } from '../../src/tutoring/measures.ts';
import { respelledAlgebra } from '../../testkit/respelled.ts';
import { tutored } from './support.ts';

// One seed each, as a guard against regressions. The benchmarks hold the targets, as means over twenty.
const sets = studySets(createRandom(11));
const unseen = sets.test.map(({ equation }) => equation);

test.each([
  ['algebra', DOMAINS.get('algebra')],
  ['another notation', respelledAlgebra()],
])('it masters %s in 47 problems', (_, domain) => {
  const { firstAttempt, allAttempt } = testStudent(tutored(domain, sets.training).student, domain, unseen);
  expect(firstAttempt).toBeGreaterThan(0.97);
  expect(allAttempt).toBeGreaterThan(0.93);
});

test('it needs no lessons in the notation', () => {
  const algebra = DOMAINS.get('algebra');
  const { student } = tutored({ ...algebra, curriculum: [] }, sets.training);
  expect(testStudent(student, algebra, unseen).firstAttempt).toBeGreaterThan(0.95);
});

test.each([
  ['fraction-addition', 0.95],
  ['stoichiometry', 0.95],
  ['articles', 0.85],
])('it learns %s in 40 problems', (name, least) => {
  const domain = DOMAINS.get(name);
  const { student, random } = tutored(domain, 40);
  expect(testStudent(student, domain, domain.generate(60, random)).firstAttempt).toBeGreaterThan(least);
});

const withoutBoxes = (domain) => {
  const strip = (step) => ({
    state: step.state.map((field) => ({ ...field, box: undefined })),
    demonstrations: () => step.demonstrations(),
    attempt(action) {
      const feedback = step.attempt(action);
      return feedback.correct ? { correct: true, next: strip(feedback.next) } : feedback;
    },
  });
  return { ...domain, start: (problem) => strip(domain.start(problem)) };
};

test.each(['fractions', 'columns'])('it learns %s with no foci, labels or boxes', (name) => {
  const domain = withoutBoxes(DOMAINS.get(name));
  const { student, random, mistakes } = tutored(domain, 60, { foci: false, labels: false });
  expect(mistakes).toBeLessThan(60);
  expect(testStudent(student, domain, domain.generate(30, random)).firstAttempt).toBeGreaterThan(0.98);
});

test('it carries its rules to columns that it has not seen', () => {
  const { student, random } = tutored(DOMAINS.get('columns'), 40);
  const wide = domainFor({ name: 'columns', digits: 6 });
  expect(testStudent(student, wide, wide.generate(20, random)).firstAttempt).toBeGreaterThan(0.99);
});

test('with every proposal graded, it finds the steps that go in any order', () => {
  const fractions = DOMAINS.get('fractions');
  const { student, random } = tutored(fractions, 20, { grade: 'all' });
  expect(testStudent(student, fractions, fractions.generate(30, random)).completeness).toBeGreaterThan(0.98);
});
