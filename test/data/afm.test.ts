import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseLog } from '../../src/formats/datashop/read.ts';
import { readLog } from '../../src/io/log-files.ts';
import { fitSkillModels } from '../../src/studies/afm/afm.ts';
import { generateLog, logTable } from '../../testkit/equation-log.ts';
import { scratch, shared, tutee } from '../support.ts';

const table = (rows) =>
  [
    'Anon Student Id\tProblem Name\tStep Name\tFirst Attempt\tKC (m)',
    ...rows.map(
      ([student, step, right, skill]) => `${student}\tp\t${step}\t${right ? 'correct' : 'incorrect'}\t${skill}`,
    ),
  ].join('\n');

test('the fit matches the reference fit', (context) => {
  const expected = JSON.parse(readFileSync(shared(context, 'data/afm-synthetic-fit.json'), 'utf8'));
  const fit = fitSkillModels(readLog(shared(context, 'data/afm-synthetic-steps.txt')), { folds: 0 }).models.True;
  expect(fit).toMatchObject({ steps: expected.steps, parameters: expected.parameters });
  for (const measure of ['aic', 'bic', 'logLikelihood']) expect(fit[measure]).toBeCloseTo(expected[measure], 3);
  for (const [name, { intercept, slope }] of Object.entries(expected.skills)) {
    expect(fit.skills[name].intercept).toBeCloseTo(intercept, 3);
    expect(fit.skills[name].slope).toBeCloseTo(slope, 3);
  }
});

test('no change of one parameter would improve the fit, with several skills on a step too', () => {
  const row = fc.tuple(
    fc.constantFrom('A', 'B', 'C'),
    fc.constant('s'),
    fc.boolean(),
    fc.constantFrom('a', 'b', 'c', 'a~~b', 'b~~c'),
  );
  fc.assert(
    fc.property(fc.array(row, { minLength: 1, maxLength: 150, size: 'max' }), (rows) => {
      const { skills, proficiencies } = fitSkillModels(parseLog([table(rows)]), { folds: 0 }).models.m;
      const gradient = Object.fromEntries(Object.entries(proficiencies).map(([name, value]) => [name, -value]));
      const seen = {};
      for (const [student, , right, names] of rows) {
        const own = names.split('~~').map((name) => [name, seen[student + name] ?? 0]);
        const logit = own.reduce(
          (sum, [name, t]) => sum + skills[name].intercept + skills[name].slope * t,
          proficiencies[student],
        );
        const residual = right - 1 / (1 + Math.exp(-logit));
        gradient[student] += residual;
        for (const [name, t] of own) {
          seen[student + name] = t + 1;
          gradient[name] = (gradient[name] ?? 0) + residual;
          gradient[`${name} slope`] = (gradient[`${name} slope`] ?? 0) + residual * t;
        }
      }
      for (const [name, value] of Object.entries(gradient)) {
        const isSlope = name.endsWith(' slope');
        const parameter = skills[name[0]]?.[isSlope ? 'slope' : 'intercept'];
        if (parameter !== 20) expect(value).toBeLessThan(0.01);
        if (parameter !== (isSlope ? 0 : -20)) expect(value).toBeGreaterThan(-0.01);
      }
      for (const { slope } of Object.values(skills)) expect(slope).toBeGreaterThanOrEqual(0);
    }),
    { numRuns: 300 },
  );
});

test('a skill that is always right or always wrong has a finite fit and a flag', () => {
  const rows = ['A', 'B', 'C'].flatMap((student) =>
    [0, 1, 2].flatMap((i) => [
      [student, i, true, 'easy'],
      [student, i, false, 'hard'],
      [student, i, i !== 1, '__proto__'],
    ]),
  );
  const { skills, aic } = fitSkillModels(parseLog([table(rows)])).models.m;
  expect(Object.entries(skills).map(([name, { flag }]) => [name, flag])).toEqual([
    ['easy', 'always right'],
    ['hard', 'always wrong'],
    ['__proto__', undefined],
  ]);
  expect([aic, skills.easy.intercept, skills.hard.intercept].every(Number.isFinite)).toBe(true);
});

test('two students cannot fill three folds, and the result says so', () => {
  const rows = ['A', 'B'].flatMap((student) => [0, 1, 2].map((i) => [student, i, i !== 1, 'k']));
  const { models, notes } = fitSkillModels(parseLog([table(rows)]));
  expect(models.m.crossValidation.studentBlocked).toBeNull();
  expect(notes).toEqual(['Cross-validation in 3 folds needs at least 3 students, and the model covers 2.']);
});

test('cross-validation prefers the true model to one that memorises steps', () => {
  const rows = generateLog({ seed: 1, students: 30 });
  const error = (skillOf) =>
    fitSkillModels(parseLog([table(rows.map((row) => [row.student, row.step, row.correct, skillOf(row)]))])).models.m;
  const [truth, rote] = [error((row) => row.skill), error((row) => row.step)];
  expect(rote.logLikelihood).toBeGreaterThan(truth.logLikelihood);
  expect(truth.crossValidation.studentBlocked).toBeLessThan(rote.crossValidation.studentBlocked);
  expect(truth.crossValidation.itemBlocked).toBeLessThan(rote.crossValidation.itemBlocked);
});

test('tutee afm writes a report in which names stay text, and repeats itself exactly', () => {
  const folder = scratch();
  const file = join(folder, 'log.txt');
  writeFileSync(file, logTable(generateLog({ seed: 1, students: 6 })).replaceAll('\tdivide', '\t=<b>divide'));
  const run = () => tutee(['afm', file, '--model', 'expert', '--out', folder, '--json']).stdout;
  const output = run();
  expect(Object.keys(JSON.parse(output).models.Expert)).toEqual(
    expect.arrayContaining(['steps', 'aic', 'bic', 'logLikelihood']),
  );
  expect(run()).toBe(output);
  const report = readFileSync(join(folder, 'report.html'), 'utf8');
  expect(report).toContain('=&lt;b&gt;divide');
  expect(report).not.toContain('<b>');
  expect(readFileSync(join(folder, 'skills.csv'), 'utf8')).toContain(`"'=<b>divide"`);
  expect(tutee(['afm', file, '--model', 'other']).stderr).toContain('no skill model "other". It has: Expert');
});
