import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DOMAINS } from '../../src/catalog/domains.ts';
import { loadStudent } from '../../src/catalog/load.ts';
import { nodesOf } from '../../src/grammar/trees.ts';
import { DONE, write } from '../../src/perception/state.ts';
import { arrange } from '../../src/publishing/arrangement.ts';
import { LOOKS } from '../../src/publishing/looks.ts';
import { stateKey } from '../../src/publishing/position.ts';
import { assessmentOf, trialsOf } from '../../src/studio/teaching/assessment.ts';
import { branchesOf } from '../../src/studio/teaching/branches.ts';
import { advise, regrade, remove } from '../../src/studio/teaching/corrections.ts';
import { explanationsOf } from '../../src/studio/teaching/explanations.ts';
import { forgetPart, namePart } from '../../src/studio/teaching/named-parts.ts';
import { howIn } from '../../src/studio/teaching/offers.ts';
import { nextForTutor, poolFor } from '../../src/studio/teaching/pool.ts';
import { sheetOf } from '../../src/studio/teaching/project.ts';
import { Session } from '../../src/studio/teaching/session.ts';
import { sessionFrom, startSession } from '../../src/studio/teaching/starting.ts';
import { withTutoring } from '../../src/studio/teaching/steps.ts';
import { tableOf } from '../../src/studio/teaching/table.ts';
import { workedSolution } from '../../src/tutoring/loop.ts';
import { rollOut } from '../../src/tutoring/rollout.ts';
import { assessmentFor, teachProblem } from '../../testkit/scripted-teacher.ts';
import { workbook } from '../../testkit/workbook.ts';
import { root } from '../support.ts';

const fractions = () => startSession({ name: 'fractions' });

test('after any teaching, correcting and undoing, the student is the one that the examples alone would give', () => {
  const kinds = fc.constantFrom('tutor', 'tutor', 'regrade', 'remove', 'undo', 'rest');
  const property = fc.property(fc.array(fc.tuple(kinds, fc.nat()), { minLength: 4, maxLength: 9 }), (actions) => {
    const session = fractions();
    const versions = [];
    for (const [action, n] of actions) {
      const { project, student } = session;
      const example = project.examples[n % student.examples.length];
      if (action === 'rest') while (session.students.prepare(project));
      else if (action === 'undo') session.project = versions.pop() ?? project;
      else {
        versions.push(project);
        if (action === 'regrade' && example) session.project = regrade(project, example, !example.correct);
        else if (action === 'remove' && example) session.project = remove(project, example);
        else session.project = session.tutor([nextForTutor(session)]).reduce(withTutoring, project);
      }
    }
    expect(session.save()).toBe(new Session(structuredClone(session.project)).save());
  });
  fc.assert(property, { numRuns: 10 });
});

test('an action that is refused changes nothing', () => {
  const session = fractions();
  session.pose('1/2*3/4');
  const before = session.save();
  expect(() => session.pose('1/0+2/3')).toThrow('a denominator is zero');
  expect(() => session.demonstrate(write('ans_num', '1'.repeat(3000)))).toThrow('the limit is');
  expect(session.save()).toBe(before);
});

test('a typed step is learned as the sheet shows it', () => {
  const session = startSession({ name: 'algebra' });
  session.pose('3X + 4 = 10');
  session.demonstrate(write('op1', 'Subtract  4'));
  session.demonstrate(write('lhs2', '3*X'));
  expect(session.student.examples.map(({ action }) => action.input)).toEqual(['subtract 4', '3x']);
});

test("the teacher may teach a step that the domain's tutor would refuse", () => {
  const session = fractions();
  session.pose('1/4+1/6');
  for (const action of [write('conv_den1', '12'), DONE]) session.demonstrate(action);
  expect(sheetOf(session.project).solved).toBe(true);
  expect(sheetOf(session.project).state.find(({ id }) => id === 'conv_den1').value).toBe('12');
});

test("it suggests the problem of the teacher's list that is unlike those taught", () => {
  const session = fractions();
  for (const problem of ['2/3*4/7', '5/9*3/11', '7/4*6/13']) teachProblem(session, problem);
  session.note({ problems: ['8/5*9/7', '3/7+2/5', '2/3*4/7'] });
  const { suggestions, tried, readiness } = assessmentFor(session);
  expect(suggestions[0].problem).toBe('3/7+2/5');
  expect(tried).toBe(2);
  expect(readiness).toBeLessThan(0.95);
});

test('suggestions keep to the kind of problem that is being taught, and offer one other', () => {
  const session = startSession({ name: 'algebra' });
  for (const problem of ['3x+4=19', '5x-9=26']) teachProblem(session, problem);
  const { problems, beyond } = poolFor(session);
  const isTwoStep = (problem) => /^[^x/(]*x[^x/(]*$/.test(problem) && problem.match(/\d+/g).length === 3;
  expect(problems.length).toBeGreaterThanOrEqual(10);
  expect(problems.filter((problem) => !isTwoStep(problem))).toEqual([]);
  expect(problems.some((problem) => /^\d+-\d+x=/.test(problem))).toBe(true);
  expect(problems).not.toContain(beyond);
  // Both answers were whole, and so are those of the pool.
  const isWhole = (problem) =>
    !workedSolution(session.subject.domain, problem)
      .at(-1)
      .state.some(({ value }) => value.includes('/'));
  expect([problems.every(isWhole), isWhole(beyond)]).toEqual([true, false]);
});

test('readiness is judged on problems arranged as the taught ones are', () => {
  const session = startSession({ name: 'algebra' });
  for (const problem of ['3x+4=19', '5x-9=26']) teachProblem(session, problem);
  const { problems, rearranged } = poolFor(session);
  const counted = problems.filter((problem) => !rearranged.includes(problem));
  expect(counted.length).toBeGreaterThanOrEqual(20);
  expect(counted.filter((problem) => !/^\d+x[-+]\d+=\d+$/.test(problem))).toEqual([]);
});

test('a rise is learned from the parts pointed out, is read in other spellings, and is not tried on vertical lines', () => {
  const fields = [...['A', 'B'].map((name) => ({ name, kind: 'given' })), { name: 'rise', kind: 'input' }];
  const session = startSession({ name: 'worksheet', worksheet: { fields, problems: [] } });
  session.pose('(1, 2); (5, 10)');
  session.demonstrate(write('rise', '8'));
  expect(explanationsOf(session.student, 0).map(({ text }) => text)).toContain('write 10 − 2');
  const parts = [
    { field: 'A', start: 4, end: 5 },
    { field: 'B', start: 4, end: 6 },
  ];
  session.project = advise(session.project, session.project.examples[0], { parts });
  expect(explanationsOf(session.student, 0)[0].text).toBe('write 10 − 2');
  const riseOf = (problem) => session.student.candidates(session.subject.domain.start(problem).state)[0].action.input;
  expect(['(-3,4); (1,12)', '(−3, 4); (1, −12)'].map(riseOf)).toEqual(['8', '-16']);
  const { problems } = poolFor(session);
  expect(problems.length).toBeGreaterThan(50);
  expect(problems.filter((problem) => /\((\d+),.*\(\1,/.test(problem))).toEqual([]);
});

test('an answer of a form that was never shown is asked about', () => {
  const state = (value) => [
    { id: 'n', type: 'TextField', value, locked: true },
    { id: 'part', type: 'TextField', value: '', locked: false },
    { id: 'done', type: 'Button', value: '', locked: false },
  ];
  // It stands in for a student that is sure of everything.
  const student = {
    settings: { preset: { threshold: 0.5 } },
    examples: [{ action: write('part', '20'), correct: true }],
    candidates: ([n, part]) => [
      { action: part.value ? DONE : write('part', n.value), certainty: 1, parts: [], reason: () => '' },
    ],
  };
  const trials = ['35', '99/4'].map((answer) =>
    trialsOf(student)(answer, { state: state(answer), attempt: () => ({}) }),
  );
  expect(trials.map(({ trouble }) => trouble)).toEqual([
    undefined,
    { kind: 'new form', field: 'part', detail: '99/4' },
  ]);
  expect(assessmentOf(trials, [{ error: 0 }, { error: 0 }, { error: 0 }])).toMatchObject({
    tried: 1,
    unlike: 1,
    suggestions: [trials[1]],
  });
});

test('without a list, a worksheet gets new problems from the grammar', () => {
  const fields = [
    { name: 'term', kind: 'given' },
    { name: 'number', kind: 'input' },
  ];
  const session = startSession({ name: 'worksheet', worksheet: { fields, problems: [] } });
  expect(assessmentFor(session).suggestions).toEqual([]);
  for (const [left, right] of [
    [3, 14],
    [25, 6],
    [8, 9],
  ]) {
    session.pose(`${left}@${right}`);
    session.demonstrate(write('number', `${left}`));
    session.demonstrate(DONE);
  }
  const { suggestions } = assessmentFor(session);
  expect(suggestions.length).toBeGreaterThan(0);
  for (const { problem } of suggestions) expect(problem).toContain('@');
});

test.each([
  ['3(x+5)', 2, 5, '-2(4x-1)', '4x-1'],
  ['4x+4', 3, 4, '7x+9', '9'],
  ['4x+4', 0, 1, '7x+9', '7'],
  ['-3x+4', 0, 3, '-5x+2', '-5x'],
  ['4+3x', 2, 4, '2+5x', '5x'],
])('the part of %s from %i to %i is named, is found in %s, and can be forgotten', (text, start, end, other, found) => {
  const named = namePart(startSession({ name: 'algebra' }).project, { text, start, end, name: 'mine' });
  const mine = (project) => {
    const tree = new Session(project).student.notation().parse(other);
    return nodesOf(tree).find(({ feature }) => feature === 'mine')?.text;
  };
  expect(mine(named)).toBe(found);
  expect(mine(forgetPart(named, named.notebook.parts[0]))).toBeUndefined();
});

test("a named item of a list is there for the student's rules to read", () => {
  const { project } = startSession({ name: 'algebra' });
  const session = new Session(namePart(project, { text: '4+3x', start: 2, end: 4, name: 'added term' }));
  session.pose('2+5x=12');
  session.demonstrate(write('op1', '5x'));
  session.project = advise(session.project, session.project.examples[0], { formula: 'FEATURE(lhs1, "added term")' });
  expect(session.student.rules()[0].how).toBe('write the "added term" of lhs1');
});

test('a part that cannot be named is refused in plain words', () => {
  const { project } = startSession({ name: 'algebra' });
  expect(() => namePart(project, { text: '125x', start: 1, end: 2, name: 'middle' })).toThrow('cannot set "2" apart');
  expect(() => namePart(project, { text: '125x', start: 0, end: 3, name: '' })).toThrow('type a name');
});

test('the paths are drawn as one branch for each solution, whatever the order of its steps', () => {
  const algebra = DOMAINS.get('algebra');
  const start = algebra.start('5x+3=2x-9');
  // The tutor stands in for a perfect student.
  const steps = new Map();
  const explore = (step) => {
    steps.set(stateKey(step.state), step);
    for (const { action } of step.demonstrations()) if (action.selection !== 'done') explore(step.attempt(action).next);
  };
  explore(start);
  const propose = (state) =>
    steps
      .get(stateKey(state))
      ?.demonstrations()
      .map(({ action }) => ({ action, parts: [], reason: () => '' })) ?? [];
  const { branches, solutions } = branchesOf(rollOut({ propose }, start), 12);
  const inputs = ({ edges }) => edges.map(({ action }) => action.input);
  const leaves = (branch) => (branch.branches.length > 0 ? branch.branches.flatMap(leaves) : [branch]);
  expect(branches.flatMap(inputs).sort()).toEqual(['add 9', 'subtract 2x', 'subtract 3', 'subtract 5x']);
  expect(branches[0].branches.map(inputs)).toEqual([['3x+3', '-9']]);
  expect(branches.flatMap(leaves).map(inputs)).toEqual(Array(solutions).fill(['-1']));
});

test.each([...DOMAINS.keys()])('the sheet for %s has a look, and a square for each field', (name) => {
  const { state } = DOMAINS.get(name).start(LOOKS.get(name).sample);
  const { cells, signs } = arrange(name, state, () => true);
  expect(cells).toHaveLength(state.length);
  expect(new Set([...cells, ...signs].map(({ row, column }) => `${row} ${column}`)).size).toBe(
    cells.length + signs.length,
  );
  expect(cells.filter((cell) => cell.name.includes('_'))).toEqual([]);
});

test('a project saved by version 1 opens, in the studio and as a student', () => {
  const text = readFileSync(join(root, 'test/fixtures/studio-project-1.json'), 'utf8');
  const { title, project, notebook } = Session.open(text);
  expect([title, sheetOf(project).problem, notebook.problems.length, notebook.hints.length]).toEqual([
    'Year 6',
    '4/5*3/7',
    2,
    1,
  ]);
  expect(loadStudent(text).examples).toHaveLength(4);
  expect(() => Session.open(text.replace('"version":1', '"version":3'))).toThrow('newer version');
});

test('a worksheet project of version 1 keeps its named part, and its problems make a table', () => {
  const session = Session.open(readFileSync(join(root, 'test/fixtures/studio-worksheet-1.json'), 'utf8'));
  const { project } = Session.open(session.save());
  expect(project.notebook.parts).toEqual([{ name: 'fee', text: '3@7#5', start: 4, end: 5 }]);
  expect(tableOf(project).rows).toEqual([
    ['3@7#5', '21', '26'],
    ['6@13#4', '78', '82'],
    ['12@9#17', '108', '125'],
  ]);
});

test("an uploaded workbook's sheets of facts reach the student", async () => {
  const facts = [
    ['element', 'mass'],
    ['C', '12'],
    ['O', '16'],
  ];
  const bytes = workbook({
    work: [
      ['element', 'weight'],
      ['C', '12'],
    ],
    'Facts masses': facts,
  });
  const { project } = await sessionFrom([new File([bytes], 'masses.xlsx')]);
  expect(project.settings.facts).toMatchObject([{ columns: facts[0], rows: facts.slice(1) }]);
});

test.each([
  ['Write 2 × 5, because op is "+". The rule may rest on a coincidence.', 'Write 2 × 5.'],
  ['Write 2.5 × 2. In every example so far a is even, but not here.', 'Write 2.5 × 2.'],
  ['Copy "No. Stay, because it rains", because a is filled in.', 'Copy "No. Stay, because it rains".'],
  ['Write 12 + 8.', 'Write 12 + 8.'],
])('an offer is summed up by the how of: %s', (reason, how) => {
  expect(howIn(reason)).toBe(how);
});
