import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/base/errors.ts';
import { fillTemplate, parseTemplate, tableWithModel } from '../../src/formats/datashop/annotate.ts';
import { cellAt } from '../../src/formats/datashop/columns.ts';
import { parseLog } from '../../src/formats/datashop/read.ts';
import { tabLine, tableRows } from '../../src/formats/datashop/rows.ts';
import { readLog } from '../../src/io/log-files.ts';
import { scratch } from '../support.ts';

const tabs = (text) => text.replaceAll('|', '\t');
const read = (text) => parseLog([tabs(text)]);

/** Each step as "student step correct skill:opportunity...". */
function steps(log, name = 'm') {
  const model = log.models.get(name);
  return Array.from({ length: log.size }, (_, i) => {
    const own = model ? [...model.skill.keys()].slice(model.starts[i], model.starts[i + 1]) : [];
    const skills = own.map((at) => `${model.skills[model.skill[at]]}:${model.opportunity[at]}`);
    return [cellAt(log.student, i), cellAt(log.step, i), log.correct[i], ...skills].join(' ');
  });
}

const HEAD = 'Anon Student Id|Problem Name|Step Name|First Attempt';
const PLAIN = `${HEAD}|KC (m)\nA|p|-3x=6|correct|k\nB|p|=5, or 6|hint|k\nA|q|"a" b|incorrect|k\n`;
const PLAIN_STEPS = ['A -3x=6 1 k:1', 'A "a" b 0 k:2', 'B =5, or 6 0 k:1'];

describe('student-step tables', () => {
  test('a plain table is read in row order, and a hint is an error', () => {
    expect(steps(read(PLAIN))).toEqual(PLAIN_STEPS);
  });

  test.each([
    ['CRLF, a title and empty rows', `My study\n\n${PLAIN.replace('\nB', '\n||||\n\nB')}`.replaceAll('\n', '\r\n')],
    ['bare carriage returns', PLAIN.replaceAll('\n', '\r')],
    ['other letter case', PLAIN.replace(HEAD, HEAD.toUpperCase()).replace('hint', 'Hint')],
    ["Excel's quotes", PLAIN.replace('=5, or 6', '"=5, or 6"').replace('"a" b', '"""a"" b"')],
    ['commas', PLAIN.replace('=5, or 6', '"=5, or 6"').replace('"a" b', '"""a"" b"').replaceAll('|', ',')],
    ['semicolons', PLAIN.replace('"a" b', '"""a"" b"').replaceAll('|', ';')],
    ['every cell quoted', PLAIN.replaceAll('"', '""').replace(/[^|\n]+/g, '"$&"')],
  ])('%s gives the clean result', (_, text) => {
    expect(steps(read(text))).toEqual(PLAIN_STEPS);
  });

  test.each(['utf8', 'utf16le'])('a %s file with a byte order mark is read', (encoding) => {
    const file = join(scratch(), 'log.txt');
    writeFileSync(file, `\uFEFF${tabs(PLAIN)}`, encoding);
    expect(steps(readLog(file))).toEqual(PLAIN_STEPS);
  });

  test('a name in quotes stays as it is', () => {
    expect(steps(read(`${HEAD}\nA|p|"x"|correct\nA|p|"open|correct\n`))).toEqual(['A "x" 1', 'A "open 1']);
  });

  test('joined skills, repeated columns and odd names are all kept', () => {
    const log = read(
      `${HEAD}|KC (m)|Opportunity (m)|KC (m)|Opportunity (m)\nA|p|s|correct|add~~carry|3~~1|scale (by 10^n)-1|7\n`,
    );
    expect(steps(log)).toEqual(['A s 1 add:3 carry:1 scale (by 10^n)-1:7']);
  });

  test('the KDD Cup variant is read', () => {
    const log = read(
      'Anon Student Id|Problem Name|Step Name|Correct First Attempt|KC(Default)|Opportunity(Default)\nA|p|s|1|k|4\nA|p|t|0||\n',
    );
    expect(steps(log, 'Default')).toEqual(['A s 1 k:4', 'A t 0']);
  });

  test.each([
    ['2024-02-01 10:00:00.5', '2024-01-13 09:00:00'],
    ['2/1/2024 0:00', '1/13/2024 0:00'],
    ['01/02/2024 10:00', '13/01/2024 10:00'],
    ['01.02.2024 10:00', '12.01.2024 10:00'],
    ['January 13, 2024 01:00:00 PM', 'January 13, 2024 11:00:00 AM'],
    ['2024-01-13T09:00:00Z', '2024-01-13T10:00:00+02:00'],
    ['1705140001', '1705140000.5'],
  ])('%s comes after %s', (later, earlier) => {
    const log = read(`${HEAD}|Step End Time|KC (m)\nA|p|late|correct|${later}|k\nA|p|early|correct|${earlier}|k\n`);
    expect(steps(log)).toEqual(['A early 1 k:1', 'A late 1 k:2']);
  });

  test('rows that are left out are counted by reason', () => {
    const { records } = read(`${HEAD}\nA|p|s|correct\nA|p|s|.\n|p|s|hint\nA|p||hint\nA|p|s|study\nA|p\n`);
    expect(records.rows).toBe(6);
    expect(records.leftOut).toEqual({
      'no outcome': 1,
      'no student': 1,
      'no step name': 1,
      'the outcome is not correct, incorrect or hint': 1,
      'the row is cut short': 1,
    });
  });

  test.each([
    ['', 'no line is a header with the column "Anon Student Id"'],
    ['Anon Student Id|Problem Name|Step Name\n', 'no column "First Attempt" or'],
    [`${HEAD}\n`, 'the table has no steps'],
    [`${HEAD}\nA|p|s|correct|more\n`, 'line 2: the row has 5 cells, but the header has 4'],
    [`${HEAD}|KC (m)|Opportunity (m)\nA|p|s|correct|a~~b|1\n`, 'line 2: Opportunity (m) is "1"'],
    [`${HEAD}|Step End Time\nA|p|s|correct|noon\n`, 'line 2: "noon" is not a time'],
    [`${HEAD}\nA|p|"s|correct\n`.replaceAll('|', ','), 'line 2: a cell begins with a quotation mark'],
    [`${HEAD}\nA|p|\uFFFD|correct\n`, 'line 2 is not UTF-8 text'],
    [`${HEAD}\n${'x'.repeat(2 ** 21)}`, 'line 2 is over the limit'],
  ])('bad table %# is refused with its cause', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });
});

const TRANSACTIONS = `Anon Student Id|Time|Level (Unit)|Problem Name|Problem View|Step Name|Outcome|Student Response Subtype|Input|Input|KC (m)|KC (m)
A|2024-01-01 10:00:03|U|p|1|one|CORRECT||1|2|add|carry
A|2024-01-01 10:00:01|U|p|1|one|INCORRECT||9||guess|
A|2024-01-01 10:00:02|U|p|1|two|CORRECT||3||add|
A|2024-01-01 10:00:04|U|p|1|three|HINT||||add|
A|2024-01-01 10:00:05|U|p|1|three|INCORRECT||4||guess|
A|2024-01-01 10:00:06|U|p|1|four|CORRECT|tutor-performed|5||add|
A|2024-01-01 10:00:07|U|p|2|one|CORRECT||1||add|
`;

describe('transaction tables', () => {
  test('are rolled up as DataShop does', () => {
    const log = read(TRANSACTIONS);
    expect(steps(log)).toEqual(['A two 1 add:1', 'A one 0 add:2 carry:1', 'A three 0 add:3 guess:1', 'A one 1 add:4']);
    expect(log.records.leftOut).toEqual({ 'done by the tutor': 1 });
    expect(cellAt(log.records.input, 0)).toBe('1 2');
  });

  test('without views or step names, a return to a problem is a new encounter', () => {
    const log = read(
      'Anon Student Id|Problem Name|Selection|Action|Outcome\nA|p|a|set|ERROR\nA|p|a|set|OK\nA|q|a|set|OK\nA|p|a|set|OK\n',
    );
    expect(steps(log)).toEqual(['A a set 0', 'A a set 1', 'A a set 1']);
  });
});

describe('writing a model back', () => {
  test('each row keeps its cells and gains the skill, the opportunity and the predicted error rate', () => {
    const text = tabs(`${PLAIN}A|q|t|.|k\n`);
    const log = parseLog([text]);
    expect(
      [...tableWithModel(tableRows([text], ['Step Name']), log, 'new', log.models.get('m'), [0.1, 0.2, 0.3])].join(''),
    ).toBe(
      tabs(
        `${HEAD}|KC (m)|KC (new)|Opportunity (new)|Predicted Error Rate (new)\nA|p|-3x=6|correct|k|k|1|0.1000\nB|p|=5, or 6|hint|k|k|1|0.3000\nA|q|"a" b|incorrect|k|k|2|0.2000\nA|q|t|.|k|||\n`,
      ),
    );
  });

  test('a template is joined on hierarchy, problem and step, and loses the other models', () => {
    const log = read(`${HEAD}|Problem Hierarchy|KC (m)\nA|p|s|correct|Unit One|first\nA|p|s|correct|Unit Two|second\n`);
    const columns = 'Step ID|Problem Hierarchy|Problem Name|Step Name';
    const template = parseTemplate([
      tabs(
        `${columns}|KC (old)|KC (new KC model name)\n1|(Unit) One|p|s|x|\n2|(Unit) Two|p|s|x|\n3|(Unit) Two|p|t|x|\n`,
      ),
    ]);
    expect(fillTemplate(template, log, 'new', log.models.get('m'))).toEqual({
      text: tabs(`${columns}|KC (new)\n1|(Unit) One|p|s|first\n2|(Unit) Two|p|s|second\n3|(Unit) Two|p|t|\n`),
      filled: 2,
      blank: 1,
    });
  });
});

describe('properties', () => {
  const cell = fc.string({ unit: fc.constantFrom('"', ',', ';', 'a', '-', '=', ' ', '\\') });

  test('written cells are read back, however the text is cut into pieces', () => {
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.constant('A'), cell, cell)), fc.integer({ min: 1, max: 9 }), (rows, size) => {
        const text = [['Step ID', 'b', 'c'], ...rows].map(tabLine).join('').replaceAll('\n', '\r\n');
        const [, ...found] = tableRows(text.match(new RegExp(`.{1,${size}}`, 'gs')), ['Step ID']);
        expect(found).toEqual(rows.map((cells, i) => ({ line: i + 2, cells })));
      }),
    );
  });

  test('a damaged table is read or refused, and never crashes the reader', () => {
    const piece = fc.constantFrom('\t', '\n', '"', '~~', '.', '0', '/', ',', '(', '', 'KC (', ':');
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(6), piece), { maxLength: 6 });
    fc.assert(
      fc.property(
        fc.constantFrom(tabs(PLAIN), tabs(TRANSACTIONS), TRANSACTIONS.replaceAll('|', ',')),
        edits,
        (clean, changes) => {
          const text = changes.reduce(
            (each, [at, cut, put]) => each.slice(0, at % each.length) + put + each.slice((at % each.length) + cut),
            clean,
          );
          try {
            expect(parseLog([text]).size).toBeGreaterThan(0);
          } catch (error) {
            expect(error).toBeInstanceOf(InputError);
          }
        },
      ),
      { numRuns: Number(process.env.FUZZ_RUNS ?? 1000) },
    );
  });
});

describe('as DataShop and R write tables', () => {
  test.each(['Step Start Time', 'Problem Start Time', 'First Transaction Time'])('%s orders the rows', (column) => {
    const rows = ['c|hint|k|2024-03-02 10:00', 'b|hint|k|2024-03-01 10:00', 'a|correct|k|2024-03-01 10:00'];
    const log = read(`${HEAD}|KC (m)|${column}\n${rows.map((row) => `A|p|${row}`).join('\n')}`);
    expect(steps(log)).toEqual(['A a 1 k:1', 'A b 0 k:2', 'A c 0 k:3']);
  });

  test('NA is a missing value', () => {
    const log = read(`${HEAD}|KC (m)|Opportunity (m)|Time\nA|p|a|correct|NA|NA|NA\nA|p|b|hint|Na|1|5\nA|p|c|NA|k|1|6`);
    expect([steps(log), log.records.leftOut]).toEqual([['A a 1', 'A b 0 Na:1'], { 'no outcome': 1 }]);
  });

  test('Attempt At Step tells where a step begins when the views are blank', () => {
    const rows = ['p|a|INCORRECT|1', 'q|a|CORRECT|1', 'p|a|CORRECT|2', 'p|b|HINT|1', 'p|b|CORRECT|2', 'p|b|CORRECT|1'];
    const table = (column) =>
      `Anon Student Id|Problem View|Problem Name|Step Name|Outcome|${column}\n${rows.map((row) => `A||${row}`).join('\n')}`;
    expect(steps(read(table('Attempt At Step')))).toEqual(['A a 1', 'A a 0', 'A b 0', 'A b 1']);
    expect(steps(read(table('Other')))).toEqual(['A a 0', 'A a 1', 'A a 1', 'A b 0']);
  });
});
