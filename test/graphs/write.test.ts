import fc from 'fast-check';
import { expect, test } from 'vitest';
import { graphFiles, writeGraph } from '../../src/formats/graphs/write.ts';
import { readGraphDomain } from '../../src/io/graphs.ts';
import { isDone } from '../../src/perception/state.ts';
import { workedSolution } from '../../src/tutoring/loop.ts';
import { rollOut } from '../../src/tutoring/rollout.ts';
import { shared } from '../support.ts';
import { startOf } from './build.ts';
import { scripted, stateOf } from './students.ts';

const entries = (items) =>
  items.map(({ action }) => (isDone(action) ? 'done' : `${action.selection}=${action.input}`)).sort();
const contents = (state) => state.map(({ id, value, locked }) => [id, value, locked]).sort();

test("the tracer accepts exactly the student's steps on its written graph, along any path", () => {
  const step = fc.record({
    needs: fc.array(fc.nat(6), { maxLength: 2 }),
    rival: fc.nat(5),
    input: fc.constantFrom('1', 'a<b&"c"', 'X', '%(v)%', '−é'),
  });
  fc.assert(
    fc.property(fc.array(step, { minLength: 1, maxLength: 7 }), fc.infiniteStream(fc.nat()), (plan, choices) => {
      const script = plan.flatMap(({ needs, rival, input }, i) =>
        [input, ...(rival === 0 ? ['other'] : [])].map((text) => [
          `f${i}`,
          text,
          needs.filter((j) => j < i).map((j) => `f${j}`),
        ]),
      );
      const student = scripted(script);
      const state = stateOf({ given: '7' }, [...plan.map((_, i) => `f${i}`), 'spare']);
      let at = startOf(writeGraph(rollOut(student, state), 'a & b'));
      expect(contents(at.state)).toEqual(contents(state));
      const tries = [...script, ['f0', 'x'], ['spare', '1']].map(([selection, input]) => ({
        action: { selection, input, actionType: 'UpdateTextField' },
      }));
      for (let taken = 0; taken <= plan.length; taken++) {
        const proposals = student.propose(at.state);
        expect(entries(at.demonstrations())).toEqual(entries(proposals));
        const accepted = tries.filter(({ action }) => at.attempt(action).correct);
        expect(entries(accepted)).toEqual(entries(proposals).filter((entry) => entry !== 'done'));
        at = at.attempt(proposals[choices.next().value % proposals.length].action).next;
      }
      expect(at.demonstrations()).toEqual([]);
    }),
    { seed: 1, numRuns: 80 },
  );
});

test('skills and hints are kept, and a hint stays plain text', () => {
  const graph = rollOut(scripted([['a', '<%=1+1%><b>']]), stateOf({ given: '7' }, ['a']));
  expect(startOf(writeGraph(graph, 'p')).demonstrations()[0]).toMatchObject({
    skill: 'fill-a',
    hints: ['Work on a next. Look at "7".', 'It is in the script.', 'Enter "< %=1+1%>< b>" in a.'],
  });
});

test('fields that the tutor reveals are revealed by the written graph too', (context) => {
  const { domain } = readGraphDomain([shared(context, 'data/graphs/equations-two-step')]);
  const steps = workedSolution(domain, 'two1');
  const key = (state) => JSON.stringify(contents(state));
  const known = new Map(steps.map((step) => [key(step.state), step.demonstrations()[0].action]));
  const student = {
    propose: (state) => [
      { action: known.get(key(state)), certainty: 1, rule: 'r', skill: 's', parts: [], reason: () => 'Recalled.' },
    ],
  };
  const written = workedSolution({ start: () => startOf(writeGraph(rollOut(student, steps[0]), 'two1')) }, 'two1');
  expect(written.map(({ state }) => contents(state))).toEqual(steps.map(({ state }) => contents(state)));
});

test('each problem that the rules finish gets a safely named file', () => {
  const problems = ['../x/3=2', 'stuck', 'CON'].map((name) => ({
    name,
    graph: rollOut(scripted([['a', '1']]), stateOf({ given: name }, name === 'stuck' ? [] : ['a'])),
  }));
  expect(graphFiles(problems).map(({ name }) => name)).toEqual(['01-.._x_3=2.brd', '03-CON.brd']);
  expect(() => writeGraph(problems[1].graph, 'stuck')).toThrow('no rule gives a first step');
});
