import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root, scratch, shared, tutee } from '../support.ts';

function json(args) {
  const { stdout, stderr, status } = tutee([...args, '--json']);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

function file(name, text) {
  const path = join(scratch(), name);
  if (text !== undefined) writeFileSync(path, text);
  return path;
}

const lastLine = ({ stdout }) => stdout.trimEnd().split('\n').at(-1);

test('solve trains a student, shows each step with its rule, and ends on the answer', () => {
  const result = tutee(['solve', '-3x+4=10']);
  expect(result.stdout).toMatch(/op1 +subtract 4 +rule /);
  expect([result.status, lastLine(result)]).toEqual([0, 'x = -2']);
});

test('solve answers equations as people type them', () => {
  const answers = {
    '3X + 4 = 10': 'x = 2',
    'x÷3=4': 'x = 12',
    '9+-11y=20': 'y = -1',
    '1x=4': 'x = 4',
    '7=y/-2+4': 'y = -6',
    '-8-(6x)=4-(3x)': 'x = -4',
    'x-3/5=0': 'x = 3/5',
    'x-(-3/5)=0': 'x = -3/5',
    '5/x=2/7': 'x = 35/2',
    '0.1x+0.2=0.3': 'x = 1',
    '.5x=2': 'x = 4',
    '2x+1=2x+3': 'no solution',
    '2x=2x': 'every number',
  };
  const { problems } = json(['solve', '--problems', file('list.txt', Object.keys(answers).join('\n'))]);
  expect(problems.map(({ answer }) => answer)).toEqual(Object.values(answers));
});

test("an answer that the tutor gives does not pass as the student's", () => {
  expect(json(['solve', '2x+1=2x+3'])).toMatchObject({ answeredBy: 'tutor', solved: false, steps: [] });
  expect(tutee(['solve', '2x=2x']).stdout).toContain('The tutor gives this answer');
});

test.each([
  [['solve', '3x+=4'], 'position 4'],
  [['solve', '-V^2=4'], 'not linear'],
  [['solve', '--studnet', 'a.json', 'x=1'], "unknown option '--studnet'"],
  [['solve'], 'give either a problem'],
  [['train'], 'say what to teach'],
  [['train', '--domain', 'geometry'], 'Choose from: algebra'],
  [['train', 'absent.csv'], 'absent.csv: no such file'],
  [['rules', join(root, 'package.json')], 'not a saved student'],
])('%j is refused without a stack trace', (args, message) => {
  const { status, stderr } = tutee(args);
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('a step that the student lacks is reported, and no answer is given', () => {
  const out = file('student.json');
  json(['train', '--domain', 'algebra', '--problems', file('list.txt', 'x+1=2'), '--out', out]);
  const result = tutee(['solve', '--student', out, '2(x+1)=3x']);
  expect([result.status, lastLine(result)]).toEqual([1, 'Not solved.']);
  expect(result.stderr).toMatch(/step 1 is (missing|wrong)/);
  expect(tutee(['rules', out]).stdout).toMatch(
    /Skill subtract.*Perceptual information:.*Precondition:.*Operator sequence:/s,
  );
});

test('a failed run leaves the earlier file', () => {
  const out = file('student.json');
  json(['train', '--domain', 'columns', '--problems', '1', '--out', out]);
  const earlier = readFileSync(out, 'utf8');
  const { stderr } = tutee([
    'train',
    '--domain',
    'algebra',
    '--problems',
    file('list.txt', 'x=1\n\nx+=2'),
    '--out',
    out,
  ]);
  expect(stderr).toContain('list.txt: line 3: position 3');
  expect(readFileSync(out, 'utf8')).toBe(earlier);
});

test('teaching in two sittings gives the same file as in one, and keeps the project', () => {
  const [first, second] = ['12+34\n567+689', '95+17\n808+193'];
  const [once, twice] = [file('once.json'), file('twice.json')];
  json(['train', '--domain', 'columns', '--problems', file('all.txt', `${first}\n${second}`), '--out', once]);
  json(['train', '--domain', 'columns', '--problems', file('first.txt', first), '--out', twice]);
  const read = (path) => JSON.parse(readFileSync(path, 'utf8'));
  const project = { problems: ['1+1'] };
  writeFileSync(twice, JSON.stringify({ ...read(twice), project }));
  json(['train', '--student', twice, '--problems', file('second.txt', second), '--out', twice]);
  expect(read(twice)).toEqual({ ...read(once), project });
});

test.each([
  ['plurals.csv', 'pony', ['ponies', '']],
  ['fraction-of.yaml', 'numerator=3; denominator=8; amount=56', ['7', '21', '']],
])('the tutorial worksheet %s teaches a new problem', (name, problem, inputs) => {
  const out = file('student.json');
  expect(json(['train', join(root, 'examples', name), '--out', out]).unexplained).toEqual([]);
  expect(json(['solve', '--student', out, problem]).steps.map(({ input }) => input)).toEqual(inputs);
  expect(lastLine(tutee(['solve', '--student', out, problem]))).toBe('No tutor checked these steps.');
});

test('rows that disagree are reported', () => {
  const { problems, contradictions } = json(['train', file('sheet.csv', 'a,b\n3,6\n4,8\n5,10\n7,14\n3,7')]);
  expect(problems[0]).toEqual({ name: '3', steps: 2, missed: 2 });
  expect(contradictions).toMatchObject([{ problem: '3', selection: 'b', input: '6' }]);
});

test('a folder of graphs gives a row for each file', (context) => {
  const { problems } = json(['train', shared(context, 'data/graphs/equations-one-step'), '--curriculum', 'algebra']);
  expect(problems.map(({ name }) => name).join(' ')).toBe('one1 one2 one3 one4 one5 one6 one7 one8');
  expect(problems[0].missed).toBeGreaterThan(0);
});
