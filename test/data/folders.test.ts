import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readLogs } from '../../src/io/log-folders.ts';
import { scratch, tutee } from '../support.ts';

const HEAD = 'Anon Student Id\tTime\tProblem Name\tStep Name\tOutcome\n';
const row = (student, minute, outcome) => `${student}\t2024-01-31 09:0${minute}:00\tp${minute}\tbox\t${outcome}\n`;

function folderOf(files) {
  const folder = join(scratch(), 'logs');
  mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

const CLASS = {
  'ann.txt': HEAD + row('Ann', 1, 'INCORRECT'),
  'ann (1).txt': HEAD + row('Ann', 1, 'INCORRECT') + row('Ann', 2, 'CORRECT'),
  'bo.csv': 'outcome,Step Name,Problem Name,Anon Student Id,KC (m)\nCORRECT,box,p1,Bo,k\n',
  'cy.txt': HEAD,
  'report.html': '<p>not a table</p>',
};

test('a folder is one log: columns go by name, and a log that was saved twice counts once', () => {
  const log = readLogs([folderOf(CLASS)]);
  expect(log.student.names).toEqual(['Ann', 'Bo']);
  expect([...log.correct]).toEqual([0, 1, 1]);
  expect([...log.models.get('m').starts]).toEqual([0, 0, 0, 1]);
});

test('a fault names its own file and line', () => {
  const folder = folderOf({ 'a.txt': CLASS['ann.txt'], 'b.txt': `${HEAD}Bo\tsoon\tp\tbox\tCORRECT\n`, 'c.txt': HEAD });
  expect(() => readLogs([folder])).toThrow(/b\.txt: line 2: /);
  expect(() => readLogs([folderOf({ 'a.txt': HEAD, 'b.txt': HEAD.replace('Outcome', 'First Attempt') })])).toThrow(
    /b\.txt: it holds student-steps, and .*a\.txt holds transactions/,
  );
  expect(() => readLogs([folderOf({})])).toThrow('the folder has no .txt');
});

test('the commands take several files or a folder, and discover writes them as one table', () => {
  const folder = folderOf(CLASS);
  const run = (...args) => JSON.parse(tutee([...args, '--json', '--no-cv'], { cwd: folder }).stdout);
  expect(run('afm', 'ann.txt', 'bo.csv').students).toBe(2);
  expect(run('discover', '.', '--out', '../found').steps).toBe(3);
  expect(readFileSync(join(folder, '../found/table.txt'), 'utf8').trim().split('\n')).toHaveLength(4);
});
