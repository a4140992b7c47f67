import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseLog } from '../../src/formats/datashop/read.ts';
import { explainErrors } from '../../src/studies/errors/explain.ts';
import { DROPPED_SIGN, MATSUDA_ERRORS } from '../../testkit/error-log.ts';
import { root, scratch, tutee } from '../support.ts';

const HEAD = 'Anon Student Id\tProblem Name\tStep Name\tSelection\tInput\tOutcome\n';

test('the errors that are reported of people arise from learning alone, and wild guesses do not', () => {
  const folder = scratch();
  const result = JSON.parse(
    tutee(['errors', join(root, 'examples/simulated-errors.txt'), '--out', folder, '--json']).stdout,
  );
  const byForm = Object.fromEntries(result.errors.map((error) => [error.form, error]));
  for (const form of [...Object.keys(MATSUDA_ERRORS), DROPPED_SIGN])
    expect(byForm[form].explained, form).toBe(byForm[form].count);
  const grammar = byForm[DROPPED_SIGN].diagnoses.find(({ cause }) => cause === 'weaker grammar');
  expect(grammar.parses[0]).toMatch(/- (term\[)?unsigned number/);
  expect(grammar.rule.how).toContain('divide');
  expect(result.unexplained).toBe(byForm['divide ? on Av=B'].count);
  expect(result.shareUnexplained).toBe(result.unexplained / result.wrongInputs);
  const counts = result.errors.map(({ count }) => count);
  expect(counts).toEqual(counts.toSorted((a, b) => b - a));
  expect(readFileSync(join(folder, 'report.html'), 'utf8')).toContain(DROPPED_SIGN);
});

test('where steps are named after fields, each student is followed to the state of the error', () => {
  const rows = [
    ['op1', 'subtract 5', 'CORRECT'],
    ['lhs2', 'x/3', 'CORRECT'],
    ['rhs2', '6', 'CORRECT'],
    ['op2', 'Divide  3', 'INCORRECT'],
  ].map(([field, input, outcome]) => `A\tx/3+5=11\t${field} UpdateTextField\t${field}\t${input}\t${outcome}\n`);
  const { errors } = explainErrors(parseLog([HEAD + rows.join('')]));
  expect(errors).toMatchObject([{ form: 'divide A in op2 on v/A, B', explained: 1 }]);
});

test("with no tutor, students learn from the log's correct inputs", () => {
  const right = [2, 3, 4, 5, 6].flatMap((n) => [
    [`${n} & 17`, String(n + 17)],
    [`${n} & 17 & 1`, String(n + 18)],
  ]);
  const rows = [
    ...right.map((row) => [...row, 'CORRECT']),
    ['20 & 30 & 4', '50', 'INCORRECT'],
    ['20 & 30', '977', 'INCORRECT'],
  ];
  const table = rows.map(([step, input, outcome]) => `A\tp\t${step}\t\t${input}\t${outcome}\n`).join('');
  const { errors, learnedFrom } = explainErrors(parseLog([HEAD + table]));
  expect(learnedFrom).toBe("the log's correct inputs");
  expect(errors).toMatchObject([
    { form: '|A+B| on A&B&C', explained: 1 },
    { form: '? on A&B', explained: 0 },
  ]);
});

test('a table with no wrong inputs is refused', () => {
  expect(() => explainErrors(parseLog([`${HEAD}A\tp\t3x=6\t\t\tINCORRECT\n`]))).toThrow('no wrong inputs');
});
