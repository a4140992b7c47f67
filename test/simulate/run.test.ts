import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { readLog } from '../../src/io/log-files.ts';
import { OutputFolder } from '../../src/studies/simulation/folder.ts';
import { bin, root, scratch, tutee } from '../support.ts';
import {
  DAWDLE,
  digests,
  doublingTutor,
  rows,
  save,
  simulate,
  startTutee,
  studentsSaved,
  until,
  VARIED,
} from './support.ts';

const small = ['--domain', 'fractions', '--students', '3', '--problems', '4'];

test('a run with no file writes its tables and a report', () => {
  const out = scratch();
  const { conditions } = simulate(...small, '--out', out);
  const students = rows(out, 'students.csv');
  const mean = (column) => students.reduce((sum, row) => sum + Number(row[column]), 0) / 3;
  expect(conditions.practice.practiceError).toBeCloseTo(mean('practice_error'), 5);
  expect(conditions.practice.posttestAccuracy).toBeCloseTo(mean('posttest_accuracy'), 5);
  const own = rows(out, 'steps.csv').filter(({ student }) => student === students[0].student);
  expect(own.filter(({ error }) => error === '1').length / own.length).toBeCloseTo(students[0].practice_error, 5);
  expect(readFileSync(join(out, 'report.html'), 'utf8')).toContain('These are simulated students');
});

test("the bytes do not depend on the threads, and the report's settings repeat the run", () => {
  const folder = scratch();
  const file = save(folder, 'experiment.json', { tutor: 'fractions', ...VARIED });
  simulate(file, '--out', join(folder, 'one'), '--workers', '1', '--seed', '7');
  const { document } = parseHTML(readFileSync(join(folder, 'one/report.html'), 'utf8'));
  simulate(
    save(folder, 'again.yaml', document.querySelector('pre').textContent),
    '--out',
    join(folder, 'two'),
    '--workers',
    '2',
  );
  expect(digests(join(folder, 'two'))).toEqual(digests(join(folder, 'one')));
  simulate(file, '--out', join(folder, 'other'));
  expect(rows(join(folder, 'other'), 'steps.csv')[0].problem).not.toBe(
    rows(join(folder, 'one'), 'steps.csv')[0].problem,
  );
});

test('the transactions roll up into the student-step table, and AFM fits both alike', () => {
  const folder = scratch();
  const out = join(folder, 'out');
  const conditions = { ...VARIED.conditions, repeated: { problems: ['1/2+1/3', '1/2*1/3', '1/2+1/3'] } };
  simulate(save(folder, 'experiment.json', { tutor: 'fractions', ...VARIED, conditions }), '--out', out);
  const files = ['transactions.txt', 'student-steps.txt'].map((name) => join(out, name));
  const [rolled, written] = files.map((file) => readLog(file));
  expect(rolled.size).toBe(written.size);
  expect(rolled.correct).toEqual(written.correct);
  expect(rolled.models).toEqual(written.models);
  const [first, second] = files.map((file) => JSON.parse(tutee(['afm', file, '--out', scratch(), '--json']).stdout));
  expect(first.models.Default.steps).toBe(rows(out, 'steps.csv').length);
  expect(first.models.Default.aic).toBeCloseTo(second.models.Default.aic, 6);
});

test('a killed run resumes, and gives the bytes of an unbroken one', async () => {
  const folder = scratch();
  save(folder, 'tutor.mjs', doublingTutor(DAWDLE));
  const file = save(folder, 'experiment.json', { tutor: 'tutor.mjs', ...VARIED, students: 30 });
  const [whole, broken] = [join(folder, 'whole'), join(folder, 'broken')];
  const run = startTutee('simulate', file, '--out', broken, '--workers', '1');
  await until(() => studentsSaved(broken) > 0);
  await run.kill();
  expect(existsSync(join(broken, 'report.html'))).toBe(false);
  writeFileSync(join(broken, 'steps.csv'), 'half a li'.repeat(100_000), { flag: 'a' });
  const options = { env: { ...process.env, DAWDLE: 'no' } };
  expect(tutee(['simulate', file, '--out', broken], options).stderr).toMatch(/\d+ of 60 students are already done/);
  tutee(['simulate', file, '--out', whole], options);
  expect(digests(broken)).toEqual(digests(whole));
});

test('a folder is never taken from another run, and a lost table is made again', () => {
  const out = scratch();
  simulate(...small, '--out', out);
  const before = digests(out);
  const refusal = (...args) => tutee(['simulate', ...small, '--out', out, ...args]).stderr;
  expect(refusal('--seed', '2')).toContain('holds another experiment');
  expect(digests(out)).toEqual(before);
  rmSync(join(out, 'transactions.txt'));
  simulate(...small, '--out', out);
  expect(digests(out)).toEqual(before);
  save(out, 'checkpoint.json', { version: 2 });
  expect(refusal()).toContain('newer version');
  rmSync(join(out, 'checkpoint.json'));
  expect(refusal()).toContain('transactions.txt exists and is not from');
  expect(digests(out)).toEqual(before);
});

test.skipIf(process.platform === 'win32')('a run that cannot write says so, and resumes once it can', () => {
  const [whole, cramped] = [scratch(), scratch()];
  // With its signal ignored, a size limit fails a write as a full disk does.
  const ignore = '--import=data:text/javascript,process.on("SIGXFSZ",()=>{})';
  const command = [process.execPath, ignore, bin, 'simulate', ...small, '--out', cramped];
  const { status, stderr } = spawnSync('sh', ['-c', 'ulimit -f 8; exec "$@"', 'sh', ...command], { encoding: 'utf8' });
  expect([status, stderr]).toEqual([1, expect.stringContaining('transactions.txt: file too large')]);
  for (const out of [whole, cramped]) simulate(...small, '--out', out);
  expect(digests(cramped)).toEqual(digests(whole));
});

test('a stored checkpoint still opens', () => {
  const out = scratch();
  cpSync(join(root, 'test/fixtures/simulation-v1'), out, { recursive: true });
  const { fingerprint } = JSON.parse(readFileSync(join(out, 'checkpoint.json'), 'utf8'));
  const folder = new OutputFolder(out, fingerprint, { done: 0, tallies: [], failures: [] });
  folder.close();
  expect(folder.progress).toMatchObject({ done: 1, tallies: [{ measures: { practiceError: { count: 1, mean: 1 } } }] });
});

test('students whose tutor throws or ends its thread are reported, and the rest finish', () => {
  const folder = scratch();
  const faults = "if (n === '13') throw new Error('unlucky'); if (n === '14') process.exit(3);";
  const module = save(folder, 'tutor.mjs', doublingTutor(faults));
  const args = ['--domain', module, '--students', '10', '--problems', '3'];
  const summary = simulate(...args, '--out', join(folder, 'one'), '--workers', '1');
  const failures = rows(join(folder, 'one'), 'students.csv').map(({ failure }) => failure);
  expect(failures).toEqual(expect.arrayContaining(['', 'unlucky', expect.stringContaining('its thread ended')]));
  expect(summary.failed).toBe(failures.filter(Boolean).length);
  expect(summary.conditions.practice.students).toBe(10 - summary.failed);
  simulate(...args, '--out', join(folder, 'two'), '--workers', '2');
  expect(digests(join(folder, 'two'))).toEqual(digests(join(folder, 'one')));
});

test('a student whose tutor never returns is reported, and the rest finish', () => {
  const folder = scratch();
  const forever = "if (n === '13') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);";
  const args = ['--domain', save(folder, 'tutor.mjs', doublingTutor(forever)), '--students', '10', '--problems', '3'];
  const { failed, failures, conditions } = simulate(...args, '--out', join(folder, 'out'), '--workers', '1');
  expect(failures[0].message).toContain("13: the tutor's start() took over 10 seconds");
  expect(conditions.practice.students).toBe(10 - failed);
});

test('an edit to a file that the module imports makes it another experiment', () => {
  const folder = scratch();
  save(folder, 'deep.cjs', 'module.exports = 1;');
  save(folder, 'helper.mjs', "export { default } from './deep.cjs';");
  const module = save(folder, 'tutor.mjs', `import './helper.mjs';${doublingTutor()}`);
  const args = ['--domain', module, '--students', '1', '--problems', '1', '--out', join(folder, 'out')];
  simulate(...args);
  simulate(...args);
  save(folder, 'deep.cjs', 'module.exports = 2;');
  expect(tutee(['simulate', ...args]).stderr).toContain('holds another experiment');
});

test("another learner's run is shown if it is finished, and is never added to", () => {
  const out = scratch();
  cpSync(join(root, 'test/fixtures/simulation-v1'), out, { recursive: true });
  const stored = () => readdirSync(out).map((name) => [name, readFileSync(join(out, name), 'utf8')]);
  const before = stored();
  const run = () =>
    tutee(['simulate', '--domain', 'fractions', '--students', '1', '--problems', '1', '--out', out, '--json']);
  const finished = run();
  expect(finished.stderr).toContain('Another version of Tutee ran these students');
  expect(JSON.parse(finished.stdout).conditions.practice).toMatchObject({ students: 1, practiceError: 1 });
  expect(stored()).toEqual(expect.arrayContaining(before));

  const checkpoint = JSON.parse(readFileSync(join(out, 'checkpoint.json'), 'utf8'));
  save(out, 'checkpoint.json', { ...checkpoint, progress: { ...checkpoint.progress, done: 0 } });
  const unfinished = stored();
  expect(run()).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('0 of the 1 students, from another version'),
  });
  expect(stored()).toEqual(unfinished);
});

test('a run in which every student fails is an error', () => {
  const folder = scratch();
  const module = save(folder, 'tutor.mjs', doublingTutor("throw new Error('broken');"));
  const { status, stderr } = tutee(['simulate', '--domain', module, '--students', '2', '--out', join(folder, 'out')]);
  expect([status, stderr]).toEqual([1, expect.stringContaining('every student failed. The first: broken')]);
});

test('a name that looks like a formula stays text in the CSV files', () => {
  const folder = scratch();
  const conditions = { '=a, "b"': { problems: ['-3x=6'] } };
  simulate(save(folder, 'e.json', { tutor: 'algebra', students: 1, posttest: 0, conditions }), '--out', folder);
  expect(rows(folder, 'steps.csv')[0]).toMatchObject({ condition: `'=a, "b"`, problem: "'-3x=6" });
  expect(readFileSync(join(folder, 'transactions.txt'), 'utf8')).toContain('\t-3x=6\t');
});

test('a cohort whose students are all alike is called that', () => {
  const folder = scratch();
  const sheet = save(folder, 'doubles.csv', 'n (given),twice\n3,6\n8,16\n5,10\n11,22');
  const report = (name, ...options) => {
    const { stdout } = tutee(['simulate', ...options, '--out', join(folder, name)]);
    return [stdout, readFileSync(join(folder, name, 'report.html'), 'utf8')].map((text) =>
      text.includes('no interval'),
    );
  };
  expect(report('alike', '--domain', sheet, '--students', '3')).toEqual([true, true]);
  expect(report('varied', ...small)).toEqual([false, false]);
});
