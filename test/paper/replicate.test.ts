import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/base/random.ts';
import { studySets } from '../../src/domains/algebra/generate.ts';
import { scoresOf } from '../../src/studies/replication/replicate.ts';
import trainAndTest from '../../src/studies/replication/run.ts';
import { isHard, overlapOf, problemSets } from '../../src/studies/replication/sets.ts';
import { scratch, tutee } from '../support.ts';

test("the four students reach the paper's figures, and the weak original trails (section 5.2)", {
  timeout: 60_000,
}, () => {
  const { training, test: unseen } = problemSets(1, {});
  const final = (preset) =>
    scoresOf(
      training.flatMap(
        (set) => trainAndTest({ preset, seed: 1, training: set, test: unseen, checkpoints: [47] }).tests,
      ),
    );
  const [weak, strong, perception, extended] = [
    'original-weak',
    'original-strong',
    'extended-perception',
    'extended',
  ].map(final);
  expect(extended.firstAttempt).toBeGreaterThanOrEqual(0.83);
  expect(extended.allAttempt).toBeGreaterThanOrEqual(0.81);
  expect(extended.hardAllAttempt).toBeGreaterThanOrEqual(0.78);
  for (const student of [strong, perception, extended]) {
    for (const measure of ['firstAttempt', 'allAttempt']) {
      expect(student[measure]).toBeGreaterThanOrEqual(0.8);
      expect(student[measure] - weak[measure]).toBeGreaterThanOrEqual(0.3);
    }
  }
});

test('there are four training sets of 47, and none holds a test problem', () => {
  for (let seed = 0; seed < 60; seed++) {
    const sets = problemSets(seed, {});
    expect([sets.training.map(({ length }) => length), sets.test.length, overlapOf(sets)]).toEqual([
      [47, 47, 47, 47],
      19,
      0,
    ]);
  }
});

test('an equation is hard just when it is of category 4', () => {
  for (const { equation, category } of studySets(createRandom(3)).test) expect(isHard(equation)).toBe(category === 4);
});

test("runs on the user's equations, the same each time", { timeout: 120_000 }, () => {
  const cwd = scratch();
  writeFileSync(join(cwd, 'train.txt'), '\uFEFFWeek 1\r\n3x=12\r\n\r\n-2y = 8\r\n2(x+1)=8\r\n');
  writeFileSync(join(cwd, 'test.txt'), '5x=15\n-2Y=8\n3(x+4)=6\n');
  const args = ['replicate', '--train', 'train.txt', '--test', 'test.txt'];
  const { students, testProblemsInTraining } = JSON.parse(tutee([...args, '--json'], { cwd }).stdout);
  expect(Object.keys(students)).toEqual([
    'original-weak',
    'original-strong',
    'extended-perception',
    'extended',
    'default',
  ]);
  expect(testProblemsInTraining).toBe(1);
  expect(students.extended.curve.map(({ problems }) => problems)).toEqual([0, 1, 2, 3]);
  expect(students.extended.easyAllAttempt).toBe(1);
  expect(students.extended.linesOfCode).toMatchObject({ predicates: 0, algebra: 0 });
  expect(students['original-strong'].linesOfCode.algebra).toBeGreaterThan(students.extended.linesOfCode.operators);

  expect(tutee([...args, '--out', 'again'], { cwd }).stdout).toMatch(
    /holds 1 of the 3 test equations[\s\S]*extended +\d\.\d\d \(0\.83\)/,
  );
  const [report, again] = ['tutee-replication', 'again'].map((folder) =>
    readFileSync(join(cwd, folder, 'report.html'), 'utf8'),
  );
  expect(again).toBe(report);
  for (const part of ['Figure 6a', 'Figure 6b', 'signed number&gt; -&gt;', 'The parse tree of -3x', 'Skill divide']) {
    expect(report).toContain(part);
  }
});

test('a bad equation is reported with its place, and nothing is written', () => {
  const cwd = scratch();
  writeFileSync(join(cwd, 'train.txt'), '3x=12\n3x+=4\n');
  const { status, stderr } = tutee(['replicate', '--train', 'train.txt'], { cwd });
  expect([status, existsSync(join(cwd, 'tutee-replication'))]).toEqual([1, false]);
  expect(stderr).toMatch(/^tutee: train\.txt: line 2.*position 4.*\n$/);
});
