import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseWorksheet } from '../../src/formats/worksheet/read.ts';
import { worksheetRecord } from '../../src/formats/worksheet/record.ts';
import { readGraphDomain } from '../../src/io/graphs.ts';
import { DONE, write } from '../../src/perception/state.ts';
import { resume } from '../../src/publishing/player/practice.ts';
import { judge } from '../../src/publishing/player/work.ts';
import { rollProblem, tutorOf } from '../../src/publishing/publish.ts';
import { zip } from '../../src/publishing/zip.ts';
import { startSession } from '../../src/studio/teaching/starting.ts';
import { followGraph } from '../../src/tutoring/solution-graph.ts';
import { tutorIn } from '../../testkit/pupil.ts';
import { teachProblem } from '../../testkit/scripted-teacher.ts';
import { scratch, tutee } from '../support.ts';

function taught(name, problems) {
  const session = startSession({ name });
  for (const problem of problems) teachProblem(session, problem);
  return session;
}

/** A folder with a student that can multiply fractions, and a list as a spreadsheet saves it. */
function multiplier() {
  const cwd = scratch();
  writeFileSync(join(cwd, 'student.json'), taught('fractions', ['2/3*4/7', '5/9*3/11', '7/4*6/13']).save());
  writeFileSync(join(cwd, 'list.csv'), '\uFEFFWeek three\r\n8/5*9/7,\r\n\r\n3/7+2/5,\r\n2/3*4/7,\r\n');
  return { cwd, run: (...args) => tutee(['export', 'student.json', ...args], { cwd }) };
}

test("a built-in tutor's answers are exported whatever the student knows, with the same bytes again", async () => {
  const { cwd, run } = multiplier();
  const { stdout } = run('--problems', 'list.csv', '--out', 'a.html', '--json');
  expect(JSON.parse(stdout)).toMatchObject({ problems: ['8/5*9/7', '3/7+2/5', '2/3*4/7'], predicted: [], leftOut: [] });
  expect(run('--problems', 'list.csv', '--out', 'b.html').stdout).toContain('3 checked, 0 predicted and 0 held back');
  expect(readFileSync(join(cwd, 'b.html'), 'utf8')).toBe(readFileSync(join(cwd, 'a.html'), 'utf8'));

  const work = resume(await tutorIn(join(cwd, 'a.html')), '8/5*9/7', []);
  const verdicts = ['72', '17', '144/2'].map((input) => judge(work, write('ans_num', input)).verdict);
  expect(verdicts).toEqual(['right', 'wrong', 'not yet']);
});

test("the problems default to the domain's generator", async () => {
  const { cwd, run } = multiplier();
  const { problems, leftOut } = JSON.parse(run('--out', 'tutor.html', '--title', 'Week 3', '--json').stdout);
  expect(problems.length + leftOut.length).toBe(20);
  expect((await tutorIn(join(cwd, 'tutor.html'))).title).toBe('Week 3');
});

test('exported graphs pass tutee check, and answer common errors', () => {
  const { cwd, run } = multiplier();
  const { problems } = JSON.parse(run('--problems', 'list.csv', '--format', 'brd', '--out', 'graphs', '--json').stdout);
  expect(readdirSync(join(cwd, 'graphs'))).toHaveLength(problems.length);
  expect(JSON.parse(tutee(['check', 'graphs', '--json'], { cwd }).stdout).solvable).toBe(problems.length);
  const graphs = readGraphDomain([join(cwd, 'graphs')]);
  const { message } = graphs.domain.start(graphs.problems[0]).attempt(write('ans_num', '17'));
  expect(message).toMatch(/^It looks as if you added/);
});

test('a failed export says why, and leaves the earlier file', () => {
  const { cwd, run } = multiplier();
  run('--out', 'tutor.html');
  const earlier = readFileSync(join(cwd, 'tutor.html'), 'utf8');
  writeFileSync(join(cwd, 'list.txt'), '1/2*3/4\n1/0*2/3\n');
  expect(run('--problems', 'list.txt', '--out', 'tutor.html')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('line 2: a denominator is zero'),
  });
  expect(readFileSync(join(cwd, 'tutor.html'), 'utf8')).toBe(earlier);
  expect(run('--out', 'tutor.pdf').stderr).toContain('.html');
  expect(existsSync(join(cwd, 'tutor.pdf'))).toBe(false);
});

test('numbers may take other forms where the teacher allows it', () => {
  const session = taught('algebra', ['4x=10']);
  const judged = (input) => {
    const tutor = tutorOf(session, [rollProblem(session, '4x=10')]);
    return judge(
      resume(tutor, '4x=10', [{ outcome: 'correct', action: write('op1', 'Divide by 4') }]),
      write('rhs2', input),
    );
  };
  const verdicts = (...inputs) => inputs.map((input) => judged(input).verdict);
  expect(verdicts('5/2', ' 10/4 ', '2.5', '１０／４')).toEqual(Array(4).fill('right'));
  expect(verdicts('2/5', '5/2+0x')).toEqual(['wrong', 'not yet']);
  session.note({ exact: [judged('5/2').edge.skill] });
  expect(verdicts('10/4')).toEqual(['not yet']);
  session.note({ exact: [], spellings: false });
  expect(verdicts('10/4', '5/2')).toEqual(['not yet', 'right']);
});

/** A folder with a student trained on a worksheet of eight problems. */
function worksheetStudent(header, work) {
  const cwd = scratch();
  const rows = [
    [27, 12],
    [23, 15],
    [35, 7],
    [29, 4],
    [31, 13],
    [38, 9],
    [24, 17],
    [33, 6],
  ];
  writeFileSync(join(cwd, 'sheet.csv'), [header, ...rows.map(([a, b]) => [a, b, ...work(a, b)])].join('\n'));
  tutee(['train', 'sheet.csv', '--out', 'student.json'], { cwd });
  return { cwd, run: (...args) => tutee(['export', 'student.json', ...args], { cwd }) };
}

const orders = (step) =>
  step.edges.length === 0
    ? ['']
    : step.edges.flatMap(({ action }) => orders(step.attempt(action).next).map((rest) => action.selection[0] + rest));

test.each([
  ['p,q,r', (a, b) => [a * b, a + b, a - b], ['pqrd']],
  ['p (group 1),q (group 1),r', (a, b) => [a * b, a * b + a, a + b], ['pqrd', 'qprd']],
  [
    'p (group 1),q (group 1),r (group 2),s (group 2)',
    (a, b) => [a * b, 2 * (a + b), a * b + 2 * (a + b), a - b],
    ['pqrsd', 'pqsrd', 'qprsd', 'qpsrd'],
  ],
])('the tutor accepts exactly the orders that the worksheet declares: %s', async (steps, work, declared) => {
  const { cwd, run } = worksheetStudent(`a (given),b (given),${steps}`, work);
  writeFileSync(join(cwd, 'list.txt'), '27; 12\n41; 8\n');
  run('--problems', 'list.txt', '--out', 'tutor.html');
  const tutor = await tutorIn(join(cwd, 'tutor.html'));
  expect([0, 1].map((problem) => orders(followGraph(tutor.problems[problem].graph)).sort())).toEqual([
    declared,
    declared,
  ]);
});

test('a teacher can add an order to those of the worksheet', () => {
  const sheet = parseWorksheet('a (given),b (given),p,q\n27,12,324,39\n23,15,345,38\n35,7,245,42\n29,4,116,33');
  const session = startSession(worksheetRecord(sheet));
  for (const [i, problem] of session.subject.solved.entries()) {
    session.pose(problem);
    for (const { field, value } of sheet.problems[i].steps.flat()) session.demonstrate(write(field, value));
    session.demonstrate(DONE);
  }
  const accepted = () => orders(followGraph(rollProblem(session, '31; 13').graph)).sort();
  expect(accepted()).toEqual(['pqd']);
  session.pose('31; 13');
  session.demonstrate(write('q', '44'));
  session.demonstrate(write('p', '403'));
  expect(accepted()).toEqual(['pqd', 'qpd']);
});

test('a count draws that many of the worked problems, and makes up any more', () => {
  const { run } = worksheetStudent('a (given),b (given),sum', (a, b) => [a + b]);
  const count = (...args) => JSON.parse(run(...args, '--out', 'tutor.html', '--json').stdout).problems.length;
  expect([count('--problems', '3'), count('--problems', '50'), count()]).toEqual([3, 50, 8]);
});

test('the archive of graphs is one that Python reads', async (context) => {
  const file = join(scratch(), 'graphs.zip');
  const files = [
    { name: '1-é.brd', text: '<a>×</a>' },
    { name: '2.brd', text: '' },
  ];
  writeFileSync(file, new Uint8Array(await zip(files).arrayBuffer()));
  const script =
    'import json, sys, zipfile; z = zipfile.ZipFile(sys.argv[1]); print(json.dumps([{"name": n, "text": z.read(n).decode()} for n in z.namelist()]))';
  const { stdout, error } = spawnSync('python3', ['-c', script, file], { encoding: 'utf8' });
  if (error) context.skip('there is no python3');
  expect(JSON.parse(stdout)).toEqual(files);
});
