import { expect, test } from 'vitest';
import { solveProblem } from '../../src/tutoring/solve.ts';
import { taught } from './support.ts';

const DOUBT = 'It has seen no number so large.';
const { student, domain } = taught('a,b\n1,2\n2,4\n3000,6000');

test.each([
  ['2000', `step 1 is in doubt: the student is only 50% sure of "4000" in b. ${DOUBT}`],
  ['20000', `step 1 is missing: the student does not know what to do. ${DOUBT}`],
])('with no tutor to check %s, it stops and says why', (problem, failure) => {
  expect(solveProblem(student, domain, problem)).toMatchObject({ steps: [], failure });
});

test.each([
  ['it is sure enough', '200'],
  ['a tutor checks it', '3000'],
])('it takes a doubtful step when %s', (_, problem) => {
  expect(solveProblem(student, domain, problem)).toMatchObject({ steps: [{ doubt: DOUBT }, {}], failure: undefined });
});
