import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/base/errors.ts';
import { fileText } from '../../src/formats/file-text.ts';
import { withoutFloatNoise } from '../../src/formats/spreadsheet/damage.ts';
import { parseTable } from '../../src/formats/table.ts';
import { parseWorksheet, parseWorksheetProblems } from '../../src/formats/worksheet/read.ts';
import { parseYaml } from '../../src/formats/yaml.ts';
import { readLog } from '../../src/io/log-files.ts';
import { workbook, zip } from '../../testkit/workbook.ts';
import { root, scratch } from '../support.ts';

// Written by XlsxWriter, with a sheet of notes before the table and a hidden table after it.
const SHOWN = readFileSync(join(root, 'test/fixtures/workbooks/shown.xlsx'));
const split = (text) => text.split('\n').map((line) => line.split(','));

function saved(bytes) {
  const path = join(scratch(), 'file');
  writeFileSync(path, bytes);
  return path;
}

test('a workbook is read as the spreadsheet shows it', () => {
  const { header, rows } = parseTable(fileText(SHOWN));
  expect(header).toEqual({ line: 3, cells: ['kind (given)', 'shown'] });
  expect(Object.fromEntries(rows.map(({ cells }) => cells))).toEqual({
    general: '1234567.125',
    noise: '0.3',
    percent: '50%',
    money: '$2.50',
    fraction: '1 3/4',
    date: '2024-01-31',
    padded: '007',
    truth: 'TRUE',
    text: '007; "x" <&> é',
    formula: '42',
    rich: 'H2 O',
  });
});

test('any text comes out of a workbook as it went in', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a1 ,;\t\n"<&é') }).map((text) => `x${text}x`);
  const table = fc.array(fc.tuple(cell, cell), { minLength: 2, maxLength: 6 });
  const roundTrip = (rows) => {
    const { header, rows: read } = parseTable(fileText(workbook({ one: rows })));
    expect([header, ...read].map(({ cells }) => cells)).toEqual(rows);
  };
  fc.assert(fc.property(table, roundTrip), { seed: 1, numRuns: 300 });
});

test('a damaged workbook is read or refused, and never crashes', () => {
  const damaged = (place, byte) => {
    try {
      expect(fileText(Uint8Array.from(SHOWN).with(place, byte))).toEqual(expect.any(String));
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  };
  fc.assert(fc.property(fc.nat(SHOWN.length - 1), fc.nat(255), damaged), { seed: 1, numRuns: 500 });
});

test('a log is the same as text, zipped, as a workbook and as a zipped workbook', () => {
  const steps = Array.from({ length: 4000 }, (_, i) => `s${i % 7},p${i},é${i % 3},${i % 5 ? 'correct' : 'hint'}`);
  const text = ['Anon Student Id,Problem Name,Step Name,First Attempt', ...steps].join('\n');
  const book = workbook({ log: split(text) });
  const archive = zip({ 'ds/README.txt': 'Terms', '__MACOSX/ds/._a.txt': '?', 'ds/a.txt': text });
  const expected = readLog(saved(text));
  expect(expected.size).toBe(4000);
  for (const bytes of [archive, book, zip({ 'a.xlsx': book })]) expect(readLog(saved(bytes))).toEqual(expected);
});

test.each([
  ['a PDF', Buffer.from('%PDF-1.7\n%\xe2\xe3\n', 'latin1'), 'It opens UTF-8 text'],
  ['an old workbook', Buffer.from('d0cf11e0a1b11ae10000', 'hex'), 'It opens UTF-8 text'],
  ['a gzipped file', gzipSync('a,b'), 'It opens UTF-8 text'],
  ['a LibreOffice file', zip({ mimetype: 'x', 'content.xml': '' }), 'It opens UTF-8 text'],
  ['text in Latin-1', Buffer.from('Anon Student Id,b\ncaf\xe9,1', 'latin1'), /line 2 is not UTF-8|no column/],
  ['text with a stray zero byte', Buffer.from(`${'A title '.repeat(9)}\na\0`), 'line 2 is not UTF-8'],
  ['an archive of two', zip({ 'a.txt': '', 'b.txt': '' }), 'holds 2 files (a.txt, b.txt)'],
  ['a cut workbook', SHOWN.subarray(0, 2000), 'damaged, cut short'],
  ['two tables', workbook({ A: split('a,b\n1,2'), B: split('a,b\n1,2') }), 'several sheets hold a table ("A", "B")'],
  ['an empty workbook', workbook({ A: [] }), 'the workbook is empty'],
  ['no result', workbook({ A: '<row r="4"><c><f>1+1</f><v/></c></row>' }), 'sheet "A": row 4: a formula has never'],
  ['a far cell', workbook({ A: '<row r="1000000"><c r="XFD1000000"><v>1</v></c></row>' }), 'over the limit'],
])('%s is refused with its cause', (_, bytes, message) => {
  expect(() => fileText(bytes)).toThrow(message);
  expect(() => readLog(saved(bytes))).toThrow(message);
});

test('the noise of binary arithmetic is taken off, and nothing else', () => {
  const exact = (a, b, places) => {
    const scale = 10 ** places;
    expect(withoutFloatNoise(String(a / scale + b / scale))).toBe(String((a + b) / scale));
    expect(withoutFloatNoise(String((a / scale) * (b / 10)))).toBe(String((a * b) / (10 * scale)));
  };
  const number = fc.integer({ min: -9999, max: 9999 });
  fc.assert(fc.property(number, number, fc.integer({ min: 1, max: 3 }), exact), { seed: 1, numRuns: 2000 });
  expect(['2.9999999999999996', '0,7999999999999999', '100.00000000000001'].map(withoutFloatNoise)).toEqual([
    '3',
    '0,8',
    '100',
  ]);
  const kept = ['0.3333333333333333', '1.0000001', '0.000000000000001', '2.5000000000000000', '9999999999999999'];
  expect(kept.map(withoutFloatNoise)).toEqual(kept);
  expect(parseWorksheet('a,b\n1.1,3.3000000000000003').problems[0].steps[0][0].value).toBe('3.3');
});

test.each([
  ['n,half\n6,3/1\n5,2-May\n7,Jul-40', 'dates under "half": "2-May" in line 3, "Jul-40" in line 4'],
  ['n,part\n3,04-Mar\n5,06-May', 'If they are dates'],
  ['days,part\n13,13/30\n1,01/30/27', '"01/30/27" in line 3'],
  ['term,opposite\n3x,#NAME?', 'line 2: "#NAME?" under "opposite"'],
])('a value that a spreadsheet lost is named: %j', (text, message) => {
  expect(() => parseWorksheet(text)).toThrow(message);
});

test('a worksheet may be about dates', () => {
  expect(parseWorksheet('date,next\n2-Jan,3-Jan').problems).toHaveLength(1);
  expect(parseWorksheet('us,iso\n01/30/2027,2027-01-30').problems).toHaveLength(1);
});

const givens = (rows) => parseWorksheet(`a (given),b\n${rows}`).problems.map(({ given }) => given.a);

test.each([
  ['9E+00,1\n1.250E-03,2\n-3.5E+02,3\n12,4', ['9', '0.00125', '-350', '12']],
  ['"1,5E-01",1\n"2,5E+00",2', ['0,15', '2,5']],
  ['6.02E+23,1\n1.5E+03,2', ['6.02E+23', '1.5E+03']],
  ['1.5E+03,"1,500"\n2E-02,0.02', ['1.5E+03', '2E-02']],
  ['－１．５,1\nりんご３個,2\ncafe\u0301,3', ['-1.5', 'りんご3個', 'caf\u00e9']],
])('the rows %j have the givens %j', (rows, expected) => {
  expect(givens(rows)).toEqual(expected);
});

test('problems keep their exponents only where their worksheet does', () => {
  const problems = (rows) => parseWorksheetProblems(parseWorksheet(`a (given),b\n${rows}`), 'a\n４E+02');
  expect(problems('1.5E+03,1500')).toEqual(['4E+02']);
  expect(problems('1.5E+03,3000')).toEqual(['400']);
});

test('a long number that a spreadsheet cut short is refused', () => {
  expect(() => givens('12,1\n1.23457E+11,2')).toThrow(
    'line 3: "1.23457E+11" under "a (given)" has lost its last digits',
  );
});

test('YAML that was copied from a web page keeps its structure and its text', () => {
  expect(parseYaml('a:\n\u00a0\u00a0-\u00a0b:\u00a01\u00a0kg')).toEqual({ a: [{ b: '1\u00a0kg' }] });
});
