import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { workbook } from '../../testkit/workbook.ts';
import { scratch, tutee } from '../support.ts';

/** Trains on the first of the files. */
function train(files, ...options) {
  const cwd = scratch();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  const run = (...args) => JSON.parse(tutee([...args, '--json'], { cwd }).stdout);
  const report = run('train', Object.keys(files)[0], '--out', 's.json', ...options);
  return { ...report, solve: (problem) => run('solve', '--student', 's.json', problem).steps[0]?.input };
}

const table = (header, count, row) => [header, ...Array.from({ length: count }, (_, i) => row(i))].join('\n');
const pair = (i) => [((i * 7) % 17) + 2, ((i * 5) % 11) + 3];

test('slips are named, and bend no rule', () => {
  const row = (i) => [...pair(i), pair(i)[0] * pair(i)[1] + Number(i === 4 || i === 13)];
  const { exceptions, contradictions, solve } = train({ 'a.csv': table('w (given),h (given),area', 24, row) });
  expect(exceptions.map(({ input, expected }) => input - expected)).toEqual([1, 1]);
  expect([contradictions, solve('23; 4')]).toEqual([[], '92']);
});

test('a misspelt plural bends no rule, and a confirmed one is kept', () => {
  const words = 'pen lamp fork cup road hill book tree mask coat door ship'.split(' ');
  const rows = words.map((word) => `${word},${word === 'mask' ? 'makss' : `${word}s`}`);
  const { exceptions, solve } = train({ 'a.csv': ['one,many', ...rows, 'foot,feet (confirmed)'].join('\n') });
  expect(exceptions).toMatchObject([{ input: 'makss', expected: 'masks' }]);
  expect([solve('flask'), solve('foot')]).toEqual(['flasks', 'feet']);
});

test('a column of chance numbers follows no rule', () => {
  const codes = [731, 208, 954, 417, 663, 129, 880, 345, 572, 296, 918, 154];
  const report = train({ 'a.csv': table('n,code', codes.length, (i) => [pair(i)[0], codes[i]]) });
  expect(report).toMatchObject({ unexplained: [], verdicts: [{ verdict: 'not learned', followsNoRule: true }] });
});

test('money with a decimal comma is learned', () => {
  const euros = (cents) => `${(cents / 100).toFixed(2).replace('.', ',')} €`;
  const row = (i) => [euros(137 * pair(i)[0]), pair(i)[1], euros(137 * pair(i)[0] * pair(i)[1])].join(';');
  const { verdicts, solve } = train({ 'a.csv': table('price (given);count (given);total', 14, row) });
  expect([verdicts[0].verdict, solve('12,87 €; 8')]).toEqual(['learned', '102,96 €']);
});

test('a formula is used, and a row where it gives another value is named', () => {
  const { misfits, solve } = train({ 'a.csv': 'x,y (= x^3 - 17*x + 5)\n5,$45\n6,$119\n7,$230\n8,$381\n9,$581' });
  expect([misfits, solve('10')]).toMatchObject([[{ problem: '7', expected: '229' }], '$835']);
});

test('facts come from a file, or from a sheet of the workbook', () => {
  const facts = 'symbol,mass H,1 C,12 N,14 O,16 S,32 K,39 Fe,56'.split(' ').map((row) => row.split(','));
  const rows = [['element', 'weight'], ...facts.slice(1, -1)];
  const csv = (all) => all.join('\n');
  expect(train({ 'a.csv': csv(rows), 'masses.csv': csv(facts) }, '--facts', 'masses.csv').solve('Fe')).toBe('56');
  expect(train({ 'a.xlsx': workbook({ work: rows, 'Facts masses': facts }) }).solve('Fe')).toBe('56');
});
