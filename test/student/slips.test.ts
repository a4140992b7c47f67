import { expect, test } from 'vitest';
import { describeTraining, reportOn } from '../../src/cli/students/training-report.ts';
import { checkFormulas } from '../../src/domains/worksheet/check.ts';
import { mergeWorksheets } from '../../src/domains/worksheet/merge.ts';
import { parseListedProblems, parseWorksheet } from '../../src/formats/worksheet/read.ts';
import { worksheetIn, worksheetRecord } from '../../src/formats/worksheet/record.ts';
import { columnVerdicts } from '../../src/tutoring/verdicts.ts';
import { doublingPreset, taught } from './support.ts';

const doubles = (count) => Array.from({ length: count }, (_, i) => `${i + 1},${2 * i + 2}\n`).join('');

test('a slip is named once, with what the rule gives, even if its row came before', () => {
  const { student, result, worksheet } = taught(`a,b\n${doubles(9)}3,7`);
  expect(student.anomalies()).toMatchObject([{ kind: 'exception', expected: '6' }]);
  expect(result.exceptions).toMatchObject([{ problem: '3', selection: 'b', input: '7', expected: '6' }]);
  const text = describeTraining(reportOn(student, result, worksheet));
  expect(text).toContain('\n  3: "7" is written in b, but the rule gives "6"\n');
  expect(text).toMatch(/b: learned\. .* 5 of the last 5 rows\. Correct or confirm the row/);
});

test.each([
  'a,b\n1,2\n2,4\n3,7 (Confirmed)',
  'fields: [{name: a, given: true}, b]\nproblems:\n- {a: 1, b: 2}\n- {a: 2, b: 4}\n- {a: 3, b: 7 (confirmed)}',
  'fields: [{name: a, given: true}, b]\nproblems:\n- {a: 1, b: 2}\n- {a: 2, b: 4}\n- {a: 3, steps: [b: 7 (confirmed)]}',
])('a confirmed cell is no slip: %j', (text) => {
  const { student, worksheet } = taught(text);
  expect(student.examples.filter(({ confirmed }) => confirmed)).toMatchObject([{ action: { input: '7' } }]);
  expect(student.anomalies()).toEqual([]);
  expect(parseListedProblems(worksheet, text).at(-1).answers).toEqual({ b: '7' });
});

test("a column's formula goes with demonstrations and with accepted attempts", () => {
  const { student } = taught(`a,b (=a*2)\n${doubles(3)}`);
  const steps = student.examples.filter(({ action }) => action.selection === 'b');
  expect(steps.map(({ formula, demonstrated }) => [formula, Boolean(demonstrated)])).toEqual([
    ['a*2', true],
    ['a*2', true],
    ['a*2', false],
  ]);
});

test.each([
  ['b (= ([m (g)] + 1) * MAX(a, 2)) (skill s)', 'b', '([m (g)] + 1) * MAX(a, 2)'],
  ['b (formula = a & ")")', 'b', 'a & ")"'],
  ['b (formula mass)', 'b (formula mass)', undefined],
])('the heading %s is read', (heading, name, formula) => {
  const { fields } = parseWorksheet(`a (given),"${heading.replaceAll('"', '""')}"\n1,2`);
  expect([fields[1].name, fields[1].formula]).toEqual([name, formula]);
});

test.each([
  ['a (given),b (=MAX(a,2))\n1,2', 'put the heading in quotes'],
  ['a (given) (=1),b\n1,2', 'takes no formula'],
  ['a,b (=c*2)\n1,2', 'the formula of "b": no such field'],
  ['fields: [a]\nfacts: [{name: t, columns: [x, y], rows: [[1]]}]', 'the facts "t": row 1 needs a cell'],
])('%j is refused', (text, message) =>
  expect(() => checkFormulas(parseWorksheet(text), doublingPreset())).toThrow(message),
);

test('formulas, facts and confirmations are kept in the record, and when rows are added', () => {
  const sheet = parseWorksheet(`fields: [{name: a, given: true}, {name: b, formula: a*2}]
problems: [{a: 1, b: 3 (confirmed)}]
facts: [{name: masses, columns: [symbol, mass], rows: [[H, 1.0]]}]`);
  expect(mergeWorksheets(worksheetIn(worksheetRecord(sheet)), parseWorksheet('a,b\n2,4'))).toMatchObject({
    fields: [{}, { formula: 'a*2' }],
    problems: [{ steps: [[{ confirmed: true }]] }, {}],
    facts: [{ name: 'masses', rows: [['H', '1.0']] }],
  });
});

test('a column that follows no rule is called that, and its rows are not listed', () => {
  const { student, result, worksheet } = taught('a,b\n1,9\n2,7\n3,1\n4,4\n5,3\n6,8\n7,2');
  const report = reportOn(student, result, worksheet);
  expect(report).toMatchObject({ unexplained: [], verdicts: [{ verdict: 'not learned', followsNoRule: true }] });
});

test('rows that repeat, or are few, prove nothing', () => {
  expect(columnVerdicts(taught(`a,b\n${doubles(3).repeat(4)}`).student)).toMatchObject([
    { column: 'b', verdict: 'needs more examples', rows: 12, tried: 3, right: 1 },
  ]);
});

test('a late miss, or a rule made from one row, asks for rows like it', () => {
  const { student } = taught(`a,b\n${doubles(9)}20000,40000`);
  expect(columnVerdicts(student)[0].advice).toMatch(/4 of the last 5 rows\. Add rows like "20000"/);
  const { examples } = taught(`a,b\n${doubles(9)}`).student;
  const rules = () => [{ when: [], examples: [2] }];
  expect(columnVerdicts({ examples, rules, anomalies: () => [] })).toMatchObject([
    { verdict: 'needs more examples', examples: [2] },
  ]);
});
