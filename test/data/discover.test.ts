import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/base/random.ts';
import { createStudent } from '../../src/catalog/students.ts';
import { fractions } from '../../src/domains/fractions.ts';
import { parseLog } from '../../src/formats/datashop/read.ts';
import { saveStudent } from '../../src/student/saved.ts';
import { discoverSkills } from '../../src/studies/discovery/discover.ts';
import { featureTable, sortIntoKinds } from '../../src/studies/discovery/kinds.ts';
import { labelByStudents } from '../../src/studies/discovery/students.ts';
import { studentsPart, verdict } from '../../src/studies/discovery/summary.ts';
import { inWords, Naming, outlineOf, shapeOf } from '../../src/studies/logs/shapes.ts';
import { tutorProblem, workedSolution } from '../../src/tutoring/loop.ts';
import { generateLog, logTable, PLANTS, setsApart } from '../../testkit/equation-log.ts';
import { root, scratch, shared, tutee } from '../support.ts';

const learners = ['extended'];
const discover = (rows, options) => discoverSkills(parseLog([logTable(rows)]), { folds: 0, learners, ...options });
const apart = (rows, model) => Object.keys(PLANTS).filter((plant) => setsApart(rows, model.skill, plant));
const HEAD = 'Anon Student Id\tProblem Name\tStep Name\tFirst Attempt\n';

test.each([
  ['-3x+(-5) = 8', 'v+N=N', 'Nv+(N)=N'],
  ['0.33333333 = x/5*5', 'v/N*N=N', 'v/N*N=N'],
  ['2-1 = 1 + 4y − 1', 'N+v-N=N-N', 'N+Nv-N=N-N'],
  ['-x = -3', 'v=N', '-v=N'],
  ['2(x-1) = 4', 'N(v-N)=N', 'N(v-N)=N'],
])('%s has the outline %s and the shape %s', (name, outline, shape) => {
  const naming = new Naming({ names: [name, 'x = 2'], codes: Int32Array.of(0, 1) });
  expect([naming.unordered(name, outlineOf), naming.unordered(name, shapeOf)]).toEqual([outline, shape]);
});

test.each([
  ['-Nv+(-N)=N.N', 'minus number·variable + (minus number) = decimal'],
  ['sin(v)-N', 'sin(variable) - number'],
])('the shape %s reads "%s"', (shape, words) => {
  expect(inWords(shape)).toBe(words);
});

test('planted difficulties become skills, and nothing else is set apart', () => {
  const rows = generateLog({ seed: 3, planted: ['-x=A', 'variable on the right'] });
  const { result, model } = discover(rows);
  expect(apart(rows, model)).toEqual(['-x=A', 'variable on the right']);
  expect(result.discovery.best.aic).toBe('discovered');
  expect(result.discovery.stepsWithoutRule).toBeLessThan(rows.length / 4);
  expect(Object.values(result.models).map(({ steps }) => steps)).toEqual(Array(7).fill(rows.length));
  expect(result.discovery.start).toBe('Expert');
  expect(model.skills).toContain('remove constant, where the step has its sides the other way round');
});

test('a log with nothing planted gets no split', () => {
  const rows = generateLog({ seed: 2 });
  const { result, model } = discover(rows);
  expect(result.discovery.splits).toEqual([]);
  expect(apart(rows, model)).toEqual([]);
});

test('another notation needs no tutor and no curriculum', () => {
  const rows = generateLog({ seed: 2, planted: ['-x/A=B'] });
  const signs = { '+': '&', '=': ':', '(': '[', ')': ']', '/': '|', '*': '@' };
  const { model } = discover(
    rows.map((row) => ({ ...row, step: row.step.replace(/[+=()/*]/g, (sign) => signs[sign]) })),
  );
  expect(apart(rows, model)).toContain('-x/A=B');
});

test('labels and features are the same whatever the outcomes', () => {
  const known = (rows) => {
    const log = parseLog([logTable(rows)]);
    const naming = new Naming(log.step);
    const sorted = sortIntoKinds(log, naming);
    const { labels } = labelByStudents(log, naming, sorted.kinds, { seed: 1, learners });
    return JSON.stringify([labels, featureTable(naming, sorted.kinds, labels)]);
  };
  const rows = generateLog({ seed: 3, students: 8 });
  expect(known(rows.map((row) => ({ ...row, correct: !row.correct })))).toBe(known(rows));
});

test('on outcomes that are pure chance, held-out students show no gain, and the verdict says so', () => {
  const random = createRandom(1);
  const rows = generateLog({ seed: 3, students: 30 }).map((row) => ({ ...row, correct: random.float() < 0.7 }));
  const { result } = discover(rows, { folds: 3 });
  expect(result.discovery).toMatchObject({ start: 'Single-KC', splits: [], best: { studentBlocked: 'Single-KC' } });
  expect(verdict(result)).toContain('found nothing better');
});

test('on a rough log with no model, the result predicts better than its start and than shapes, whatever the seed', () => {
  const rows = generateLog({ seed: 3, rough: true }).map((row) => ({ ...row, base: '' }));
  const [first, second] = [1, 2].map((seed) => discover(rows, { folds: 3, seed }).result);
  expect(Object.keys(second.models.discovered.skills)).toEqual(Object.keys(first.models.discovered.skills));
  const above = (name) => first.differences.find(({ model }) => model === name);
  expect(above(first.discovery.start).low).toBeGreaterThan(0);
  expect(above('Step-shape').value).toBeGreaterThan(0);
  const error = (name) => first.models[name].crossValidation.studentBlocked;
  expect(above('Single-KC').value).toBeCloseTo(error('Single-KC') - error('discovered'), 10);
  expect(studentsPart(first)).toContain('Against the same search without them');
});

/** Twenty students take each step six times. */
function plainLog(steps, errorRate, head = HEAD) {
  const random = createRandom(1);
  const rows = Array.from({ length: 120 }, (_, i) =>
    steps.map(([problem, step, ...skills]) => {
      const outcome = random.float() < errorRate(i % 20, problem, step) ? 'incorrect' : 'correct';
      return `${[`S${i % 20}`, problem, step, outcome, ...skills].join('\t')}\n`;
    }),
  );
  return parseLog([head + rows.flat().join('')]);
}

test('a difficulty that only two students have is no split, however great', () => {
  const steps = [...'aaaabbbb'].map((word, i) => [`${word} ${i}`, 'box']);
  const splits = (struggles) =>
    discoverSkills(
      plainLog(steps, (student, problem) => (problem.startsWith('a') && struggles(student) ? 1 : 0.05)),
      { folds: 0 },
    ).result.discovery.splits;
  expect(splits((student) => student < 2)).toEqual([]);
  expect(splits((student) => student < 12)).toHaveLength(1);
});

test("a table's model with several skills to a step is split as it stands", () => {
  const steps = ['easy', 'hard'].flatMap((problem) => [
    [problem, 'one', 'a'],
    [problem, 'two', 'a~~b'],
    [problem, 'three', 'b'],
  ]);
  const log = plainLog(
    steps,
    (_, problem, step) => (problem === 'hard' && step !== 'one' ? 0.7 : 0.2),
    HEAD.replace('\n', '\tKC (Q)\n'),
  );
  const { model, result } = discoverSkills(log);
  expect(result.discovery.splits).toMatchObject([{ skill: 'b', having: { steps: 240 } }]);
  expect(model.starts).toEqual(log.models.get('Q').starts);
});

test('with no inputs and no states, it says that no student took part', () => {
  const { result } = discoverSkills(
    plainLog(
      [
        ['quiz', 'first'],
        ['quiz', 'second'],
      ],
      () => 0.3,
    ),
  );
  expect(result.discovery.learnedFrom).toBeNull();
  expect(Object.keys(result.models)).toEqual(['discovered', 'Step-shape', 'Single-KC']);
  expect(studentsPart(result)).toContain('No simulated student took part');
});

test.each(['inputs', 'order'])("steps with other names than the tutor's fields are matched to them by %s", (by) => {
  const rows = fractions.generate(18, createRandom(1)).flatMap((problem) =>
    workedSolution(fractions, problem).flatMap((step) => {
      const { selection, input } = step.demonstrations()[0].action;
      const name = selection === 'done' ? selection : `cell ${[...selection].reverse().join('')}`;
      return ['A', 'B', 'C'].map(
        (student) => `${student}\t${problem}\t${name}\tCORRECT\t${by === 'inputs' ? input : ''}\n`,
      );
    }),
  );
  const log = parseLog([`Anon Student Id\tProblem Name\tStep Name\tOutcome\tInput\n${rows.join('')}`]);
  const { discovery, models } = discoverSkills(log, { domain: fractions, learners, folds: 0 }).result;
  expect(discovery.fieldMatches).toHaveLength(7);
  for (const match of discovery.fieldMatches)
    expect(match).toMatchObject({ step: `cell ${[...match.field].reverse().join('')}`, by });
  expect(discovery.stepsWithoutRule).toBe(0);
  expect(models).toHaveProperty('Tutor-skills');
});

test('two students cannot fill three folds', () => {
  expect(() => discover(generateLog({ seed: 1, students: 2 }), { folds: 3 })).toThrow(
    '3 folds needs at least 3 students, and the log has 2',
  );
});

test("a model's steps with no skill get a fallback, so that the rows are the same", () => {
  const rows = generateLog({ seed: 1, students: 5 }).map((row) => ({
    ...row,
    base: row.base === 'other' ? '' : row.base,
  }));
  const { Expert } = discover(rows).result.models;
  expect(Expert.steps).toBe(rows.length);
  expect(Expert.skills['(no skill)'].steps).toBe(rows.filter(({ base }) => !base).length);
});

/** Steps named after fields, where only the answer's denominator in a multiplication is hard. */
function fieldLog(problems, fieldsOf, isHard) {
  const random = createRandom(1);
  const rows = Array.from({ length: 20 }, (_, student) =>
    problems.flatMap((problem) =>
      fieldsOf(problem).map((field) => {
        const outcome = random.float() < (isHard(problem, field) ? 0.3 : 0.85) ? 'correct' : 'incorrect';
        return `S${student}\t${problem}\t${field} UpdateTextField\t${outcome}\n`;
      }),
    ),
  );
  return HEAD + rows.flat().join('');
}

test("a saved student's rules label the steps of its tutor", () => {
  const problems = fractions.generate(18, createRandom(1));
  const student = createStudent({ preset: 'extended', domain: { name: 'fractions' } });
  for (const problem of problems) tutorProblem(student, fractions, problem);
  const folder = scratch();
  const fieldsOf = (problem) =>
    workedSolution(fractions, problem).map((step) => step.demonstrations()[0].action.selection);
  writeFileSync(join(folder, 'student.json'), saveStudent(student));
  writeFileSync(
    join(folder, 'log.txt'),
    fieldLog(problems, fieldsOf, (problem, field) => problem.includes('*') && field === 'ans_den'),
  );
  const { models, discovery } = JSON.parse(
    tutee(['discover', 'log.txt', '--student', 'student.json', '--json'], { cwd: folder }).stdout,
  );
  const hard = Object.entries(models.discovered.skills).filter(([, { errorRate }]) => errorRate > 0.5);
  expect(hard.map(([name]) => name)).toEqual([expect.stringMatching(/^(M ans_den|ans_den in M problems)$/)]);
  expect(discovery).toMatchObject({ learnedFrom: 'their earlier training', stepsWithoutRule: 0 });
  expect(Object.keys(models['Student-rules'].skills)).toContain('ans_num in M problems');
  expect(tutee(['discover', 'log.txt', '--domain', 'columns'], { cwd: folder }).stderr).toContain(
    "the columns tutor does not have the log's steps",
  );
});

test('a folder of graphs can be the tutor', (context) => {
  const graphs = shared(context, 'data/graphs/fractions');
  const file = join(scratch(), 'log.txt');
  const problems = ['AS 1_7_plus_3_7', 'AS 2_3_plus_4_3', 'M 1_2_times_2_3', 'M 1_3_times_4_9'];
  const fields = ['JCommTable6.R0C0', 'JCommTable6.R1C0'];
  writeFileSync(
    file,
    fieldLog(
      problems,
      () => fields,
      (problem, field) => problem.startsWith('M') && field === fields[1],
    ),
  );
  const { models, discovery } = JSON.parse(tutee(['discover', file, '--domain', graphs, '--json']).stdout);
  expect(discovery).toMatchObject({ learnedFrom: 'the graphs tutor', stepsWithoutRule: 0 });
  expect(
    Object.values(models.discovered.skills)
      .filter(({ errorRate }) => errorRate > 0.5)
      .map(({ steps }) => steps),
  ).toEqual([40]);
});

test('tutee discover writes a table that gives the same fit again, and fills in a template', () => {
  const folder = scratch();
  const example = join(root, 'examples/simulated-steps.txt');
  const [, problem, step] = readFileSync(example, 'utf8').split('\n')[1].split('\t');
  writeFileSync(
    join(folder, 'template.txt'),
    `Step ID\tProblem Name\tStep Name\tKC (new KC model name)\nab12\t${problem}\t${step}\t\n`,
  );
  const run = (...args) => JSON.parse(tutee([...args, '--json', '--no-cv'], { cwd: folder }).stdout).models.discovered;
  const found = run('discover', example, '--out', 'out', '--template', 'template.txt');
  expect(run('afm', 'out/table.txt').aic).toBeCloseTo(found.aic, 4);
  const skill = readFileSync(join(folder, 'out/table.txt'), 'utf8').split('\n')[1].split('\t').at(-3);
  expect(readFileSync(join(folder, 'out/kc-model.txt'), 'utf8')).toBe(
    `Step ID\tProblem Name\tStep Name\tKC (discovered)\nab12\t${problem}\t${step}\t${skill}\n`,
  );
  expect(Object.keys(found.skills)).toContain('multiply, where the step has a sign directly before a letter');
  // At the best fit, the predicted errors add up to the observed ones.
  const rows = readFileSync(join(folder, 'out/table.txt'), 'utf8')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split('\t'));
  const excess = rows.reduce((sum, cells) => sum + Number(cells.at(-1)) - Number(cells[3] !== 'correct'), 0);
  expect(excess).toBeCloseTo(0, 1);
});
