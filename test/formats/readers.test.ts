import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { yamlText } from '../../src/base/validate.ts';
import { algebra } from '../../src/domains/algebra/domain.ts';
import { articles } from '../../src/domains/articles/domain.ts';
import { stoichiometry } from '../../src/domains/stoichiometry/domain.ts';
import { parseProblemList } from '../../src/formats/problems.ts';
import { parseTable } from '../../src/formats/table.ts';
import { parseYaml, yamlBoolean, yamlNumber } from '../../src/formats/yaml.ts';

describe('YAML', () => {
  test('no spelling is lost', () => {
    expect(parseYaml('\uFEFF[3, 007, 1.50, 1e3, +4, -0, True, true, ~, null, 12345678901234567890, {007: a}]')).toEqual(
      [3, '007', '1.50', '1e3', '+4', '-0', 'True', true, '~', null, '12345678901234567890', { '007': 'a' }],
    );
  });

  test('a schema says whether text or a number is meant', () => {
    const schema = z.tuple([yamlText, yamlText, yamlNumber(), yamlBoolean]);
    expect(schema.parse(parseYaml('[3, 1.50, 1.50, Yes]'))).toEqual(['3', '1.50', 1.5, true]);
  });

  test('JSON is read as JSON', () => {
    fc.assert(
      fc.property(fc.jsonValue(), (value) => {
        const text = JSON.stringify(value, null, '\t');
        expect(JSON.stringify(parseYaml(text), null, '\t')).toBe(text);
      }),
    );
  });

  const bomb = Array.from({ length: 9 }, (_, i) => `k${i + 1}: &k${i + 1} [${`*k${i},`.repeat(9)}]`).join('\n');
  test.each([
    ['a: 1\r\na: 2', /line 2, column 1: .*twice/],
    ['a: 1\n---\nb: 2', /line 2.*second document/],
    ['a: *3', /line 1, column 4: .*put it in quotes/],
    ['a: !5 x', /line 1, column 4/],
    ['&a [*a]', /contains itself/],
    ['['.repeat(100_000), /nested more than 100/],
    ['- '.repeat(100_000), /nested more than 100/],
    [`k0: &k0 x\n${bomb}`, /aliases expand/],
  ])('refusal %#', (text, message) => expect(() => parseYaml(text)).toThrow(message));
});

describe('tables', () => {
  const cells = (text) => {
    const { header, rows } = parseTable(text);
    return [header, ...rows].map((row) => row.cells.join('|'));
  };

  test.each([
    'a,b,c\n007,"1,5",\n',
    '\uFEFFa;b;c\r\n007;1,5;\r\n;;\r\n',
    'sep=;\r\na;b;c\r\n007;1,5\r\n',
    '```csv\na,b,c\n007,"1,5"\n```\n',
    'Unit 3, sums\n\na\tb\tc\n007\t1,5\t\n',
    'Sums,,,,\r,,,,\r, a , b , c ,\r,007,"1,5",,\r',
  ])('%j', (text) => expect(cells(text)).toEqual(['a|b|c', '007|1,5|']));

  test('rows know their lines', () => {
    expect(parseTable('a,b\n"1\n2",3\n\n4,5').rows.map(({ line }) => line)).toEqual([2, 5]);
  });

  test.each([
    ['a,b\n1,2\n1,5,2', 'line 3: "2" is in a column that has no name'],
    ['a,b\n1,2\n"3,4\n5,6', 'line 3: a cell begins with a quotation mark'],
    ['\n \n', 'empty'],
  ])('%j is refused', (text, message) => expect(() => parseTable(text)).toThrow(message));

  test('whatever a spreadsheet writes is read back', () => {
    const cell = fc.string({ minLength: 1 }).filter((text) => text === text.trim());
    const rows = fc.array(fc.tuple(cell, cell), { minLength: 1 });
    fc.assert(
      fc.property(rows, fc.constantFrom(',', ';', '\t'), (data, delimiter) => {
        const text = Papa.unparse([['a', 'b'], ...data], { delimiter });
        expect(parseTable(text).rows.map((row) => row.cells)).toEqual(data);
      }),
    );
  });
});

describe('problem lists', () => {
  test.each([
    '-3x=6\nx+1=2',
    '\uFEFF-3x=6\r\n\r\n  x+1=2  \r\n',
    'Unit 3: equations\nExported 01/02/2024\n\n-3x=6\n# harder\nx+1=2',
    '7th grade\n1. -3x=6\n2) x+1=2',
    'equation,,\n"\'-3x=6",,\n,,\n"x+1=2",,',
  ])('%j', (text) => {
    expect(parseProblemList(text)).toEqual(['-3x=6', 'x+1=2']);
    expect(parseProblemList(text, algebra.start)).toEqual(['-3x=6', 'x+1=2']);
  });

  test('other columns are passed over', () => {
    expect(parseProblemList('Week 3\nNo.;Equation;Remarks\n1;-3x=6;checked\n2;x+1=2;')).toEqual(['-3x=6', 'x+1=2']);
    expect(parseProblemList('sentence,answer\n"Well, I saw _ owl.",an', articles.start)).toEqual([
      'Well, I saw _ owl.',
    ]);
    expect(parseProblemList('Equations, week 3\n-3x=6\nx+1=2')).toEqual(['-3x=6', 'x+1=2']);
    expect(() => parseProblemList('Problem,Equation\n1,x=2')).toThrow('could each hold the problems');
  });

  test('problems made of words are not taken for titles', () => {
    expect(parseProblemList('cat\nox\nroute 66')).toEqual(['cat', 'ox', 'route 66']);
    expect(parseProblemList('Articles\n"Well, I saw _ ""owl""."', articles.start)).toEqual(['Well, I saw _ "owl".']);
  });

  test.each([
    ['3x+4\nx=1', algebra, 'line 1: position 5'],
    ['Title\n\nx=1\nthe end', algebra, 'line 4'],
    ['36 g Water to mol\n1 g H2 to mol', stoichiometry, 'line 1'],
    ['\n', algebra, 'no problems'],
  ])('%j is refused', (text, domain, message) => expect(() => parseProblemList(text, domain.start)).toThrow(message));
});
