import fc from 'fast-check';
import { expect, test } from 'vitest';
import { domainFor } from '../../src/catalog/domains.ts';
import { doubtsAbout } from '../../src/domains/worksheet/check.ts';
import { readProblem, writeProblem } from '../../src/domains/worksheet/problem-text.ts';
import { worksheetDomain } from '../../src/domains/worksheet/tutor.ts';
import { parseWorksheet, parseWorksheetProblems } from '../../src/formats/worksheet/read.ts';
import { worksheetRecord } from '../../src/formats/worksheet/record.ts';
import { cellBox } from '../../src/perception/state.ts';
import { checkDomain } from '../../src/tutoring/conformance.ts';
import { workedSolution } from '../../src/tutoring/loop.ts';

const CSV = `Rectangles

w (given),h (Given),area (m2) (from W|h) (skill times) (group 1) (row 2),edge (group 1),square (choices yes|no)
007,1.50,10.50,17,
2,2,4,8,yes
`;
const YAML = `
fields:
  - {name: w, given: true}
  - {name: h, given: yes}
  - {name: area (m2), from: [w, h], skill: times, group: 1, row: 2}
  - {name: edge, group: 1}
  - {name: square, choices: [yes, no]}
problems:
  - {w: 007, h: 1.50, area (m2): 10.50, edge: 17, square: }
  - w: 2
    h: 2
    steps:
      - {area (m2): 4, edge: 8}
      - square: yes
`;
const sheet = parseWorksheet(CSV);
const domain = worksheetDomain(sheet);
const offered = (tutor, problem) =>
  workedSolution(tutor, problem).map((step) => step.demonstrations().map(({ action }) => action.input));

test('a table and YAML give the same worksheet, and numbers stay as they were written', () => {
  expect(parseWorksheet(YAML)).toEqual(sheet);
  expect(offered(domain, 'w=007; h=1.50')).toEqual([['10.50', '17'], ['17'], ['-1']]);
  expect(offered(domain, '2;2')).toEqual([['4', '8'], ['8'], ['yes'], ['-1']]);
  expect(domain.start('2;2').demonstrations()[0]).toMatchObject({ skill: 'times', foci: ['w', 'h'] });
});

test('its record is enough to make the tutor again', () => {
  const again = domainFor(JSON.parse(JSON.stringify(worksheetRecord(sheet))));
  expect(checkDomain(again)).toEqual([]);
  expect(again.start('2;2').state).toEqual(domain.start('2;2').state);
  expect(() => domainFor({ name: 'worksheet', worksheet: { fields: 3 } })).toThrow('worksheet.fields');
});

test('a new problem is posed, but has no demonstrations', () => {
  const step = domain.start('H = 4; w=3');
  expect(step.demonstrations()).toEqual([]);
  expect(step.state.slice(0, 4).map(({ value, locked, box }) => [value, locked, box])).toEqual([
    ['3', true, cellBox(0, 0)],
    ['4', true, cellBox(0, 1)],
    ['', false, cellBox(1, 0)],
    ['', false, cellBox(1, 1)],
  ]);
});

test('a focus that is empty in a problem is left out', () => {
  const { problems } = parseWorksheet('a (given),carry,out (from a|carry)\n1,,1\n9,1,0');
  expect(problems.map(({ steps }) => steps.at(-1)[0].from)).toEqual([['a'], ['a', 'carry']]);
});

test('likely slips are pointed out', () => {
  expect(doubtsAbout(sheet)).toEqual([]);
  expect(doubtsAbout(parseWorksheet('a;b\n3;1,5\n4;'))).toEqual([expect.stringContaining('"4" has no steps')]);
});

test('of two columns, the first is the given one', () => {
  expect(offered(worksheetDomain(parseWorksheet('line;y\ny=2x+1;3')), 'y=2x+1')).toEqual([['3'], ['-1']]);
});

test('any values survive being written as a problem', () => {
  const value = fc.string({ unit: fc.constantFrom(...'ab=;" 1\n') });
  for (const names of [['a'], ['a', 'b'], ['P(a = 1)'], ['a; b', 'b = ?']]) {
    const fields = [...names.map((name) => ({ name, kind: 'given' })), { name: 'ab', kind: 'input' }];
    fc.assert(
      fc.property(fc.record(Object.fromEntries(names.map((name) => [name, value]))), (values) => {
        expect(readProblem({ fields }, writeProblem({ fields }, values))).toEqual({ ...values });
      }),
      { numRuns: 2000 },
    );
  }
});

test.each([
  ['w=3', '"h" has no value'],
  ['w=3, h=4', '"h" has no value'],
  ['w=3; d=4', 'no field "d"'],
  ['d=3; h=4', 'no field "d"'],
  ['w=3; 4', 'has no field name'],
  ['3', 'Write a problem as "w=...; h=..."'],
])('the problem %s is refused', (problem, message) => expect(() => domain.start(problem)).toThrow(message));

test.each(['w=3; h=4\n5; 6', 'New ones\nH;W;area\n4;3;\n6;5;', 'w (given),h (given)\r\n3,4\r\n5,6'])(
  'new problems are read from %j',
  (text) =>
    expect(parseWorksheetProblems(sheet, text).map((p) => readProblem(sheet, p))).toEqual([
      { w: '3', h: '4' },
      { w: '5', h: '6' },
    ]),
);

test.each([
  ['a,b,c\n1,2,3', 'line 1: write "(given)"'],
  ['a (given),b,b\n1,2,3', 'two fields are called "b"'],
  ['a (given),done\n1,2', 'Done is implied'],
  ['a (given),b (choices x|y)\n1,x\n2,z', 'line 3: "z" is not among the choices'],
  ['a (given),b (from c)\n1,2', 'there is no field "c"'],
  ['a (given),b (column 1)\n1,2', 'both in row 1, column 1'],
  ['a (given),b\n,2', 'line 2: nothing is given'],
  [`a (given),b\n1,${'2'.repeat(2001)}`, 'the limit is 2000'],
  ['fields: [{name: a, given: true}, b]\nproblems: [{a: 1, c: 2}]', 'problem 1: there is no field "c"'],
  ['fields: [{name: a, givn: true}, b]', 'givn'],
  ['fields: [a, b]\nproblems: [{a: 1, steps: [{b: 1}, {b: 2}]}]', '"b" is filled twice'],
])('worksheet refusal %#', (text, message) => expect(() => parseWorksheet(text)).toThrow(message));

test('a row of totals or of units is not taken for a problem', () => {
  const table = (first, last) => `w (given),h (given),area\n${first}\n2,3,6\n4,5,20\n1,7,7\n${last}`;
  expect(parseWorksheet(table('', 'Total,15,33'))).toEqual(parseWorksheet(table('', '')));
  expect(() => parseWorksheet(table('cm,cm,cm2', ''))).toThrow('line 2 looks like a row of units');
  expect(parseWorksheet(table('-1/2,1/3,-1/6', '')).problems).toHaveLength(4);
  expect(parseWorksheet('word (given),letters\ncat,3\nox,2\ntotal,5').problems).toHaveLength(3);
});

test('a column of types is no field, and names the skills', () => {
  const table = parseWorksheet('kind (type),side,area\nsquare,3,9\ncube,4,96\n,5,25\n');
  const yaml = parseWorksheet(`fields: [{name: kind, type: true}, {name: side, given: true}, area]
problems: [{kind: square, side: 3, area: 9}, {kind: cube, side: 4, steps: [{area: 96}]}, {side: 5, area: 25}]`);
  expect(yaml).toEqual(table);
  const domain = domainFor(JSON.parse(JSON.stringify(worksheetRecord(table))));
  expect(domain.start('3').state.map(({ id }) => id)).toEqual(['side', 'area', 'done']);
  expect(['3', 'side=4', '5', '6'].map(domain.typeOf)).toEqual(['square', 'cube', '', '']);
  expect(['4', '5'].map((side) => domain.skillOf(side, domain.start(side), 'area'))).toEqual(['cube: area', 'area']);

  const shown = parseWorksheet('kind (given) (type),side (given),area\nsquare,3,9\n');
  expect(shown.problems[0]).toMatchObject({ type: 'square', given: { kind: 'square', side: '3' } });
  expect(() => parseWorksheet('a (type),b (type),c,d\n1,2,3,4\n')).toThrow('both "a" and "b" give');
});
