import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/base/errors.ts';
import { DOMAINS } from '../../src/catalog/domains.ts';
import { loadStudent } from '../../src/catalog/load.ts';
import { nodesOf } from '../../src/grammar/trees.ts';
import { DONE, write } from '../../src/perception/state.ts';
import { arrange } from '../../src/publishing/arrangement.ts';
import { LOOKS } from '../../src/publishing/looks.ts';
import { stateKey } from '../../src/publishing/subject.ts';
import { branchesOf } from '../../src/studio/teaching/branches.ts';
import { forgetFeature, nameFeature } from '../../src/studio/teaching/features.ts';
import { nextForTutor } from '../../src/studio/teaching/outlook.ts';
import { Session } from '../../src/studio/teaching/session.ts';
import { startSession } from '../../src/studio/teaching/starting.ts';
import { viewOf } from '../../src/studio/teaching/view.ts';
import { rollOut } from '../../src/tutoring/rollout.ts';
import { outlookFor, teachProblem } from '../../testkit/scripted-teacher.ts';
import { root } from '../support.ts';

const fractions = () => startSession({ name: 'fractions' });

test('after any actions, the project reopens as it stands, and undo leads back through every version', () => {
  const actions = fc.array(fc.tuple(fc.constantFrom('tutor', 'grade', 'regrade', 'remove', 'undo', 'rest'), fc.nat()), {
    minLength: 4,
    maxLength: 9,
  });
  fc.assert(
    fc.property(actions, (list) => {
      const session = fractions();
      const versions = [session.save()];
      for (const [action, n] of list) {
        const { examples } = session.student;
        const at = n % examples.length;
        if (action === 'rest') {
          while (session.rehearse());
          continue;
        }
        if (action === 'undo' && session.canUndo) {
          session.undo();
          versions.pop();
          continue;
        }
        const offer = viewOf(session).sheet?.offers[0];
        if (action === 'regrade' && examples[at]) session.amend(at, { correct: !examples[at].correct });
        else if (action === 'remove' && examples[at]) session.remove(at);
        else if (action === 'grade' && offer) session.grade([offer.action], n % 2 === 0);
        else if (action === 'grade') session.pose(`${(n % 9) + 1}/4+2/7`);
        else session.handOver(nextForTutor(session));
        versions.push(session.save());
      }
      expect(viewOf(Session.open(session.save()))).toEqual({ ...viewOf(session), canUndo: false, canRedo: false });
      for (const version of versions.reverse()) {
        expect(session.save()).toBe(version);
        session.undo();
      }
    }),
    { numRuns: 10 },
  );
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
  expect(session.solved).toBe(true);
  expect(session.position.state.find(({ id }) => id === 'conv_den1').value).toBe('12');
});

test("it suggests the problem of the teacher's list that is unlike those taught", () => {
  const session = fractions();
  for (const problem of ['2/3*4/7', '5/9*3/11', '7/4*6/13']) teachProblem(session, problem);
  session.note({ problems: ['8/5*9/7', '3/7+2/5', '2/3*4/7'] });
  const { suggestions, tried, sureness } = outlookFor(session);
  expect(suggestions.map(({ problem }) => problem)).toEqual(['3/7+2/5', '8/5*9/7']);
  expect(tried).toBe(2);
  expect(sureness).toBeLessThan(0.95);
});

test('without a list, a worksheet gets new problems from the grammar', () => {
  const fields = [
    { name: 'term', kind: 'given' },
    { name: 'number', kind: 'input' },
  ];
  const session = startSession({ name: 'worksheet', worksheet: { fields, problems: [] } });
  expect(outlookFor(session).suggestions).toEqual([]);
  for (const [left, right] of [
    [3, 14],
    [25, 6],
    [8, 9],
  ]) {
    session.pose(`${left}@${right}`);
    session.demonstrate(write('number', `${left}`));
    session.demonstrate(DONE);
  }
  const { suggestions } = outlookFor(session);
  expect(suggestions).toHaveLength(3);
  for (const { problem } of suggestions) expect(problem).toContain('@');
});

test('a named part is found in other strings, and can be forgotten', () => {
  const session = startSession({ name: 'algebra' });
  const mark = { text: '3(x+5)', part: 'x+5', name: 'inside' };
  const inside = () =>
    [...nodesOf(session.student.notation().parse('-2(4x-1)'))].find(({ feature }) => feature === 'inside')?.text;
  nameFeature(session, mark);
  expect(inside()).toBe('4x-1');
  forgetFeature(session, mark);
  expect(inside()).toBeUndefined();
  expect(() => nameFeature(session, { text: '125x', part: '2', name: 'middle' })).toThrow(InputError);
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
  const { title, sheet, notebook } = viewOf(Session.open(text));
  expect([title, sheet.problem, notebook.problems.length, notebook.hints.length]).toEqual(['Year 6', '4/5*3/7', 2, 1]);
  expect(loadStudent(text).examples).toHaveLength(4);
  expect(() => Session.open(text.replace('"version":1', '"version":2'))).toThrow('newer version');
});
