import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cell, timeCell, writeTransactions } from '../../src/formats/datashop/write.ts';

const layout = { levels: ['Unit'], models: ['Default', 'By (rule)'], customFields: ['Rule'] };
const attempt = {
  student: 's1',
  session: 's1-1',
  time: Date.UTC(2020, 0, 2, 3, 4, 5),
  levels: ['one'],
  problem: '-3x=6',
  problemView: 1,
  problemStart: Date.UTC(2020, 0, 2, 3, 4, 0),
  step: 'left',
  outcome: 'incorrect',
  selection: 'left',
  action: 'UpdateTextField',
  input: 'a\\b\tc',
  condition: 'blocked',
  skills: ['divide', ''],
  custom: ['r1'],
};

test('each value stands under its column', () => {
  const [titles, row] = writeTransactions(layout, [attempt])
    .split('\n')
    .map((line) => line.split('\t'));
  expect(Object.fromEntries(titles.map((title, i) => [title, row[i]]))).toMatchObject({
    'Anon Student Id': 's1',
    Time: '2020-01-02 03:04:05',
    'Student Response Type': 'ATTEMPT',
    'Tutor Response Type': 'RESULT',
    Outcome: 'INCORRECT',
    'Level (Unit)': 'one',
    'Problem Name': '-3x=6',
    'Problem Start Time': '2020-01-02 03:04:00',
    Input: 'a\\b c',
    'Condition Name': 'blocked',
    'KC (Default)': 'divide',
    'KC (By _rule_)': '',
    'CF (Rule)': 'r1',
  });
  expect(titles[titles.indexOf('Condition Name') + 1]).toBe('Condition Type');
});

test('no text can add a row or a column', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary-ascii' }), (text) => {
      const row = { ...attempt, student: text, problem: text, input: text, feedback: text, skills: [text, text] };
      const lines = writeTransactions(layout, [row]).split(/[\r\n]/);
      expect(lines).toHaveLength(3);
      expect(lines[1].split('\t')).toHaveLength(lines[0].split('\t').length);
    }),
  );
});

test("values past DataShop's limit are cut and stay distinct", () => {
  const [a, b] = ['a', 'b'].map((end) => cell('x'.repeat(300) + end));
  expect(a.length).toBeLessThanOrEqual(255);
  expect(a).not.toBe(b);
});

test('times are written as the calendar has them', () => {
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 4e12 }), fc.boolean(), (drawn, whole) => {
      const time = whole ? drawn - (drawn % 1000) : drawn;
      expect(timeCell(time)).toBe(
        new Date(time)
          .toISOString()
          .replace('T', ' ')
          .replace(/(\.000)?Z/, ''),
      );
    }),
  );
});
