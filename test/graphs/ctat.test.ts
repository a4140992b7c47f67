// Where CTAT's own tracer was seen to differ from a plain reading of the format.
import { expect, test } from 'vitest';
import { warningsOf } from '../../src/formats/graphs/check.ts';
import { matchesPart } from '../../src/formats/graphs/match.ts';
import { readGraph } from '../../src/formats/graphs/read.ts';
import { graphDomainFor, graphRecord } from '../../src/formats/graphs/record.ts';
import { writeGraph } from '../../src/formats/graphs/write.ts';
import { rollOut } from '../../src/tutoring/rollout.ts';
import { after, brd, done, edge, formula, shown, startOf, valueIn } from './build.ts';
import { scripted, stateOf } from './students.ts';

const WORKED = [
  edge(1, 2, 'a', 'other'),
  edge(1, 2, 'a', '6', { preferred: true }),
  edge(2, 3, 'off', '0', { counts: [0, 0] }),
  edge(3, 4, 'b', '', formula('2*a', '=')),
  edge(4, 5, 'note', 'Your turn', { actor: 'Tutor (unevaluated)', linked: true }),
  edge(5, 6, 'c', '', formula('a+b', '=')),
  done(6),
];

test.each([false, true])(
  'the student starts at the named node, after the preferred path (unordered: %s)',
  (unordered) => {
    const graph = readGraph(brd(WORKED, { startAt: 'state4', unordered }));
    const step = graphDomainFor(JSON.parse(JSON.stringify(graphRecord([{ name: 'p', graph }])))).start('p');
    expect(['a', 'b', 'note'].map((id) => valueIn(step, id))).toEqual(['6', '12', 'Your turn']);
    expect(shown(step)).toEqual(['c=18']);
    expect(after(step, 'a=6')).toBeUndefined();
  },
);

test('a start that names no node, or the end, is the first node', () => {
  for (const startAt of ['nowhere', 'state99']) expect(shown(startOf(brd(WORKED, { startAt })))[0]).toBe('a=6');
  expect(warningsOf(readGraph(brd(WORKED, { startAt: 'state99' })))).toEqual([
    expect.stringContaining('startStateNodeName'),
  ]);
});

test.each([
  ['50*2', '=', ['100', '100.0', ' 100 '], ['200/2']],
  ['1/2', '=', ['0.5', '1/2'], ['1']],
  ['polyTermsEqual(input, "3x")', 'boolean', ['3x', 'x*3'], ['3X']],
  ['algEquiv(input, "24*pi*cost")', 'boolean', ['24pi cost', 'cost*pi*24'], ['24cost']],
  ['algEquiv(input, "3X")', 'boolean', ['X+2X'], ['3x']],
  ['and(getDivisor(input)==100, rationalEquals(input, "9/40"))', 'boolean', ['22.5/100'], ['9/40', '22.6/100']],
])('%s %s takes %j and not %j', (text, relation, right, wrong) => {
  const step = startOf(brd([edge(1, 2, 'a', '', formula(text, relation)), done(2)]));
  expect([...right, ...wrong].filter((input) => after(step, `a=${input}`))).toEqual(right);
});

test('a written graph takes an entry from any text widget, and uses no method that CTAT lacks', () => {
  const state = [{ id: 'title', type: 'Label', value: 'Add', locked: true }, ...stateOf({ given: '7' }, ['a'])];
  const text = writeGraph(rollOut(scripted([['a', '1']]), state), 'p');
  const { edges, setup } = readGraph(text);
  for (const actionType of ['UpdateTextField', 'UpdateTextArea']) {
    const action = { selection: 'a', actionType, input: '1' };
    expect(matchesPart(edges[0], 'action', action, { variables: new Map(), caseInsensitive: false })).toBe(true);
  }
  expect(setup.map(({ actionType }) => actionType)).toEqual(['UpdateTextField', 'UpdateTextField']);
  expect(startOf(text).state.find(({ id }) => id === 'title')).toMatchObject({
    type: 'Label',
    value: 'Add',
    locked: true,
  });
});

test('check warns of a field whose edges need different action names', () => {
  const edges = [edge(1, 2, 'a', '1'), edge(1, 2, 'a', '2', { action: 'UpdateTextArea' }), done(2)];
  expect(warningsOf(readGraph(brd(edges)))).toEqual([expect.stringContaining('in CTAT it can send only one')]);
});
