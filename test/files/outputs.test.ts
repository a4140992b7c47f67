import { linkSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/base/limits.ts';
import { readFile, writeStudent } from '../../src/io/files.ts';
import { scratch, tutee } from '../support.ts';

const rows = (pairs) => pairs.map(([a, b]) => `${a},${b},${a + b}`).join('\n');
const HEADER = 'a (given),b (given),sum\n';
const PAIRS = Array.from({ length: 12 }, (_, i) => [11 + 7 * i, 3 + ((i * i) % 17)]);
const LOG = `Anon Student Id,Problem Name,Step Name,First Attempt,KC (m)\n${Array.from({ length: 40 }, (_, i) => `s${i % 4},p${i >> 2},x,${i % 3 ? 'correct' : 'hint'},k`).join('\n')}`;

/** A folder with a worksheet, a log and a student. Commands run in it. */
function workspace() {
  const cwd = scratch();
  const write = (name, text) => writeFileSync(join(cwd, name), text);
  const run = (line) => tutee(line.split(' '), { cwd });
  const json = (line) => {
    const { status, stdout, stderr } = run(`${line} --json`);
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  const files = () =>
    readdirSync(cwd, { recursive: true })
      .filter((name) => statSync(join(cwd, name)).isFile())
      .map((name) => [name, readFileSync(join(cwd, name), 'utf8')]);
  const refuses = (line, message) => {
    const before = files();
    expect(run(line), line).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
    expect(files()).toEqual(before);
  };
  write('sums.csv', HEADER + rows(PAIRS));
  write('log.csv', LOG);
  json('train sums.csv --out s.json');
  return { cwd, write, run, json, refuses };
}

test('--out replaces a file only with another of its kind', () => {
  const { cwd, write, json, refuses } = workspace();
  linkSync(join(cwd, 'sums.csv'), join(cwd, 'link.json'));
  write('index.html', '<h1>My class</h1>');
  write('empty', '');
  refuses('train sums.csv --out ./sums.csv', 'is an input');
  refuses('train sums.csv --out link.json', 'is an input');
  refuses('train sums.csv --out log.csv', 'is not a saved student');
  refuses('train sums.csv --out .', 'is a folder');
  refuses('export s.json --format html --out s.json', 'is an input');
  refuses('export s.json --out index.html', 'is not a tutor');
  refuses('afm log.csv --out log.csv', 'is an input');
  refuses('afm log.csv --out sums.csv', 'is a file');
  for (const out of ['s.json', 'empty']) json(`train sums.csv --out ${out}`);
  for (let i = 0; i < 2; i++) json('export s.json --out tutor.html');
  refuses('train sums.csv --out tutor.html', 'is not a saved student');
});

test('a folder of graphs holds the latest export only', () => {
  const { cwd, write, json } = workspace();
  expect(json('export s.json --format brd --out graphs').removed).toEqual([]);
  write('graphs/notes.txt', 'mine');
  write('two.csv', HEADER + rows(PAIRS.slice(0, 2)));
  const { files, removed } = json('export s.json --format brd --problems two.csv --out graphs');
  expect(removed).toHaveLength(PAIRS.length - 2);
  const left = readdirSync(join(cwd, 'graphs')).map((name) => join('graphs', name));
  expect(left.sort()).toEqual([...files, join('graphs', 'notes.txt')].sort());
});

test("a folder holds one command's results", () => {
  const { cwd, write, json, refuses } = workspace();
  for (let i = 0; i < 2; i++) {
    json('afm log.csv --out fit');
    json('export s.json --format brd --out graphs');
    json('simulate --domain columns --students 1 --problems 1 --out run');
  }
  expect(json('afm run')).toEqual(json('afm run/transactions.txt'));
  refuses('errors log.csv --out fit', 'the results of "tutee afm"');
  refuses('discover log.csv --out fit', 'the results of "tutee afm"');
  refuses('afm run/transactions.txt --out run', 'the results of "tutee simulate"');
  refuses('replicate --out graphs', 'the results of "tutee export"');
  refuses('export s.json --format brd --out fit', 'the results of "tutee afm"');
  write('graphs/mine.brd', '<stateGraph/>');
  refuses('export s.json --format brd --out graphs', 'mine.brd exists and is not a graph that Tutee exported');
  mkdirSync(join(cwd, 'mine'));
  write('mine/table.txt', LOG);
  refuses('discover mine/table.txt --out mine', 'is an input');
  write('mine/results.json', '{}');
  write('mine/report.html', 'My report');
  refuses('replicate --out mine', 'is not from "tutee replicate"');
  json('afm log.csv --out .');
});

test("a student that is taught more rows keeps its worksheet's problems", () => {
  const { cwd, write, run, json } = workspace();
  write('more.csv', 'b (given),a (given),sum\n21,20,41\n3,11,14');
  expect(json('train more.csv --student s.json --out s.json').problems).toHaveLength(2);
  expect(json('export s.json --out tutor.html').problems).toHaveLength(PAIRS.length + 1);
  expect(json('solve --student s.json 18;4')).toMatchObject({ checked: true, solved: true });
  write('other.csv', 'word,twice\nab,abab');
  expect(run('train other.csv --student s.json --out t.json').stderr).toContain('not those of the student');
  expect(readdirSync(cwd)).toContain('t.json');
});

test('solve checks against the answers in a file of problems', () => {
  const { write, run } = workspace();
  write('new.csv', 'a,b,Sum,note\n200,31,231,x\n300,42,343,\n400,53,,');
  const { status, stdout, stderr } = run('solve --student s.json --problems new.csv --json');
  const verdicts = JSON.parse(stdout).problems.map(({ checked, solved }) => `${checked} ${solved}`);
  expect([status, ...verdicts]).toEqual([1, 'true true', 'true false', 'false true']);
  expect(stderr).toContain('wrote "342" in sum, but the file has "343"');
  write('none.csv', 'a,b,sum');
  expect(run('solve --student s.json --problems none.csv').stderr).toContain('no problems under the header');
});

test('a student that could not be opened again is not saved', () => {
  const path = join(scratch(), 's.json');
  writeStudent(path, 'earlier');
  expect(() => writeStudent(path, 'é'.repeat(LIMITS.studentBytes / 2 + 1))).toThrow('takes 129 MB');
  expect(readFile(path, String)).toBe('earlier');
});
