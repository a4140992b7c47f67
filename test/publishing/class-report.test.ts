import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { classReport } from '../../src/publishing/class-report.ts';
import { root } from '../support.ts';

const log = readFileSync(join(root, 'test/fixtures/pupil-log-v1.txt'), 'utf8');
const reportOn = (...texts) => classReport(texts.map((text, i) => ({ name: `log ${i + 1}`, read: () => text })));

test('a log of the first version is read', () => {
  const [{ title, skills, pupils, wrongAnswers }] = reportOn(log).tutors;
  expect([title, skills]).toEqual(['Fraction arithmetic', ['multiply']]);
  expect(pupils).toMatchObject([{ name: 'Stu_1', solved: 1, rightFirstTime: 0.5 }]);
  expect(wrongAnswers).toMatchObject([{ input: '4', pupils: ['Stu_1'] }]);
});

test('a log handed in twice counts once, and two pupils of one name count twice', () => {
  const signed = (session) => log.replaceAll('Stu_1\tStu_1', `Sam\t${session}`);
  const unfinished = log.split('\n').slice(0, 3).join('\n');
  const [{ pupils }] = reportOn(signed('Stu_1'), unfinished, signed('Stu_2')).tutors;
  expect(pupils).toMatchObject([
    { name: 'Sam', solved: 1 },
    { name: 'Sam (2)', solved: 1 },
  ]);
});

test('files that hold no work are named', () => {
  expect(() => reportOn(log.split('\n')[0], 'a,b\n1,2')).toThrow(/log 1: the log is empty\n.*log 2/);
});
