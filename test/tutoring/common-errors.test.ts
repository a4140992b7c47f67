import { expect, test } from 'vitest';
import { DOMAINS } from '../../src/catalog/domains.ts';
import { createStudent } from '../../src/catalog/students.ts';
import { write } from '../../src/perception/state.ts';
import { fieldName } from '../../src/publishing/names.ts';
import { commonErrors, diagnose, weakerErrors, weakerStudents } from '../../src/tutoring/errors/common-errors.ts';
import { wholeFields } from '../../src/tutoring/errors/operands.ts';
import { tutorProblem, workedSolution } from '../../src/tutoring/loop.ts';

function errorsAt(domain, problem, field) {
  const shown = (step) => step.demonstrations().find(({ action }) => action.selection === field);
  const step = workedSolution(DOMAINS.get(domain), problem).find(shown);
  const { action, foci } = shown(step);
  const parts = wholeFields(step.state, foci);
  return commonErrors(step.state, { action, parts }, { nameOf: (id) => fieldName(domain, id) });
}

test.each([
  ['algebra', '11=5+3x', 'op1', 'add 5', /chose to add when you need to subtract/],
  ['algebra', '-3x+5=11', 'op1', 'add 3', /worked with -3/],
  ['algebra', '7-2x=1', 'op1', '+7', /chose to add/],
  ['algebra', 'x/4=6', 'op1', 'divide by 4', /chose to divide when you need to multiply/],
  ['algebra', '54/x=6', 'op1', 'multiply 54', /worked with 54/],
  ['algebra', '-3x=6', 'op1', 'divide 3', /dropped a minus/],
  ['algebra', '3x+5=11', 'lhs2', '3', /dropped the x/],
  ['algebra', '3x+5=11', 'rhs2', '16', /added 11 and 5 instead of subtracting/],
  ['algebra', '-5y=10', 'lhs2', '1', /cancelled the y/],
  ['algebra', '5x+4=2x+13', 'lhs2', '3x', /left out the 4/],
  ['algebra', '5x+4=2x+13', 'lhs2', '7x', /not like terms/],
  ['algebra', '2(x+3)=9', 'lhs2', '2x+3', /kept the 3/],
  ['fractions', '2/7+3/7', 'ans_den', '14', /added the denominators/],
  ['fractions', '1/2+1/3', 'ans_den', '5', /added the denominators/],
  ['columns', '567+289', 'out2', '4', /left out the 1 \(carry from column 1\)/],
  ['columns', '567+289', 'out1', '16', /whole result/],
])('in %s, %s with %s as %s is recognised', (domain, problem, field, typed, cause) => {
  expect(diagnose(errorsAt(domain, problem, field), typed)?.cause).toMatch(cause);
});

test('a right answer and a random one are not common errors', () => {
  const errors = errorsAt('algebra', '3x+5=11', 'op1');
  expect(['subtract 5', 'add -5', 'subtract 83'].map((typed) => diagnose(errors, typed))).toEqual(
    Array(3).fill(undefined),
  );
});

test("a rule's own mistakes come first, and like ones share a kind", () => {
  const errorFor = (cause) =>
    commonErrors([], { action: write('a', '15'), parts: [], mistakes: () => [{ input: '8', cause }] })[0];
  expect(errorFor('added 3 and 5').input).toBe('8');
  expect(errorFor('added 3 and 5').kind).toBe(errorFor('added -2.5 and 40').kind);
});

test('a student with less practice overgeneralises', () => {
  const fractions = DOMAINS.get('fractions');
  const student = createStudent({ preset: 'extended' });
  for (const problem of ['2/7+3/7', '4/5*3/5']) tutorProblem(student, fractions, problem);
  const errors = weakerErrors(weakerStudents(student), fractions.start('4/9*7/9').state, write('ans_num', '28'));
  expect(errors.map(({ input }) => input)).toContain('11');
});
