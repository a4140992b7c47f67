// What goes into a tutor, and what is held back. The learner here is scripted, so that each doubt is certain to arise.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseWorksheet } from '../../src/formats/worksheet/read.ts';
import { worksheetRecord } from '../../src/formats/worksheet/record.ts';
import { DONE, write } from '../../src/perception/state.ts';
import { readAnswerSheet, writeAnswerSheet } from '../../src/publishing/answer-sheet.ts';
import { rollProblem, tutorOf } from '../../src/publishing/publish.ts';
import { subjectOf } from '../../src/publishing/subject.ts';
import { tutorIn } from '../../testkit/pupil.ts';
import { scratch, tutee } from '../support.ts';

const subject = subjectOf(worksheetRecord(parseWorksheet('n (given),twice\n2,4\n3,7\n5,10\n5,11')));

/** A project whose student proposes `ideas(n)` for the box, and is then sure that it is done. */
function projectOf(ideas, examples = [], anomalies = []) {
  const proposal = (action, more) => ({
    action,
    certainty: 0.99,
    rule: 'r',
    skill: 's',
    parts: [],
    reason: () => '',
    ...more,
  });
  const propose = ([n, twice]) =>
    twice.value
      ? [proposal(DONE)]
      : ideas(Number(n.value)).map(([input, more]) => proposal(write('twice', `${input}`), more));
  const student = { propose, candidates: propose, examples, anomalies: () => anomalies };
  return { student, subject, title: '', notebook: { problems: [], sittings: [], exact: [], hints: [], checked: true } };
}

const outcome = (...args) => {
  const { status, graph } = rollProblem(...args);
  return [status, graph.failure ?? graph.edges.map(({ action }) => action.input).slice(0, -1)];
};

test('a known answer is held, and no path that contradicts it', () => {
  const wrong = projectOf((n) => [[3 * n]]);
  expect(outcome(wrong, '2')).toEqual(['checked', ['4']]);
  expect(outcome(wrong, '9', { twice: '18' })).toEqual(['checked', ['18']]);
  expect(
    outcome(
      projectOf(() => []),
      '2',
    ),
  ).toEqual(['checked', ['4']]);
});

test.each([
  ['sure', (n) => [[2 * n]], 'predicted', ['18']],
  ['uncertain', (n) => [[2 * n, { certainty: 0.8 }]], 'held back', expect.stringContaining('only 80% sure')],
  ['in doubt', (n) => [[2 * n, { doubt: 'It is unlike the others.' }]], 'held back', expect.stringContaining('unlike')],
  [
    'sure of one path only',
    (n) => [[2 * n], [n + 2, { certainty: 0.6 }]],
    'held back',
    expect.stringContaining('"11"'),
  ],
  ['sure of two answers', (n) => [[2 * n], [n + 2]], 'held back', expect.stringContaining('cannot decide')],
  ['at a loss', () => [], 'held back', expect.stringContaining('no rule')],
])('a new problem, when the student is %s', (_, ideas, status, detail) => {
  const project = projectOf(ideas);
  expect(outcome(project, '9')).toEqual([status, detail]);
  expect(tutorOf(project, [rollProblem(project, '9')]).problems).toHaveLength(Number(status === 'predicted'));
});

test('a worked row that may be a slip is held back until it is confirmed', () => {
  const example = { state: subject.domain.start('3').state, action: write('twice', '7'), correct: true };
  const exception = { example: 0, kind: 'exception', message: 'the rule gives "6"', expected: '6' };
  const twice = (n) => [[2 * n]];
  expect(outcome(projectOf(twice, [example], [exception]), '3')).toEqual([
    'held back',
    expect.stringContaining('gives "6"'),
  ]);
  expect(outcome(projectOf(twice, [example], [exception]), '2')[0]).toBe('checked');
  expect(outcome(projectOf(twice, [{ ...example, confirmed: true }], [exception]), '3')).toEqual(['checked', ['7']]);
  expect(outcome(projectOf(twice), '5')).toEqual(['held back', expect.stringContaining('worked twice')]);
});

test('an answer sheet gives back exactly what was approved, and holds nothing that a spreadsheet would run', () => {
  const piece = fc.constantFrom(...`= - + @ ' " , ; 1 0 / . x é $`.split(' '), ' ', '\n');
  const text = fc
    .array(piece, { minLength: 1, maxLength: 6 })
    .map((pieces) => pieces.join('').trim())
    .filter(Boolean);
  fc.assert(
    fc.property(text, (twice) => {
      const sheet = writeAnswerSheet(subject, [{ problem: '9', status: 'predicted', answers: { twice } }]);
      expect(sheet).not.toMatch(/\n9,"?([=+@]|-[^\d.])/);
      expect(readAnswerSheet(subject.worksheet, sheet)).toEqual([]);
      expect(readAnswerSheet(subject.worksheet, sheet.replace('predicted,', 'predicted,Yes'))).toEqual([
        { problem: '9', answers: { twice } },
      ]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('correcting and approving rows of the answer sheet teaches the student', async () => {
  const cwd = scratch();
  const run = (...args) => tutee(args, { cwd });
  const sheet = join(cwd, 'tutor-answers.csv');
  const rows = ['cat', 'dog', 'hat', 'pen', 'cup', 'book', 'tree', 'girl', 'lamp', 'road'].map(
    (word) => `${word},${word}s`,
  );
  writeFileSync(join(cwd, 'words.csv'), ['one (given),many', ...rows].join('\n'));
  writeFileSync(join(cwd, 'list.txt'), 'cat\nchild\nbird\nfork');
  run('train', 'words.csv', '--out', 's.json');
  const exporting = ['export', 's.json', '--problems', 'list.txt', '--out', 'tutor.html', '--json'];
  run(...exporting);
  expect(readFileSync(sheet, 'utf8')).toContain('cat,cats,checked');
  expect(run('approve', 's.json', sheet, '--out', 's.json').stderr).toContain('no row is corrected or approved');

  const edited = readFileSync(sheet, 'utf8')
    .replace(/^child,\w*/m, 'child,children')
    .replace(/^bird,\w*,([\w ]+),/m, 'bird,birds,$1,yes');
  writeFileSync(sheet, edited);
  expect(run(...exporting).stderr).toContain('tutee approve');
  expect(readFileSync(sheet, 'utf8')).toBe(edited);
  expect(run('export', 's.json', '--problems', sheet, '--out', 'other.html').stderr).toContain('is an answer sheet');
  expect(JSON.parse(run('approve', 's.json', sheet, '--out', 's.json', '--json').stdout).taught.sort()).toEqual([
    'bird',
    'child',
  ]);

  const { problems, predicted } = JSON.parse(run(...exporting).stdout);
  expect(problems.filter((problem) => !predicted.includes(problem))).toEqual(['cat', 'child', 'bird']);
  const { graph } = (await tutorIn(join(cwd, 'tutor.html'))).problems[1];
  expect(graph.edges.map(({ action }) => action.input)).toEqual(['children', DONE.input]);
  const taught = JSON.parse(run('solve', '--student', 's.json', '--problems', 'list.txt', '--json').stdout);
  expect(taught.problems[1].steps[0].input).toBe('children');
});
