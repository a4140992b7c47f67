import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/base/random.ts';
import { loadStudent } from '../../src/catalog/load.ts';
import { readGraph } from '../../src/formats/graphs/read.ts';
import { graphDomainFor } from '../../src/formats/graphs/record.ts';
import { readGraphDomain } from '../../src/io/graphs.ts';
import { checkGraphs } from '../../src/studies/check-graphs.ts';
import { workedSolution } from '../../src/tutoring/loop.ts';
import { root, scratch, shared, tutee } from '../support.ts';
import { after, brd, done, edge, formula, shown, startOf } from './build.ts';

const simple = (input, options) => brd([edge(1, 2, 'a', input, options), done(2)]);

function folderOf(files) {
  const folder = scratch();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

test('check goes on past bad files and says what is wrong with each', () => {
  const folder = folderOf({
    '1 good.BRD': `\uFEFF${simple('1').replaceAll('\n', '\r\n')}`,
    '2 cut.brd': simple('1').slice(0, 400),
    '3 other.brd': '<html/>',
    '4 cycle.brd': brd([edge(1, 2, 'a', '1'), edge(2, 1, 'b', '1')]),
    '5 function.brd': simple('1', formula('mystery(input)')),
    '6 binary.brd': Buffer.from([0, 1, 2]),
    '7 empty.brd': brd([]),
    '._1 good.brd': 'junk',
    'notes.txt': Buffer.from([0xff, 0, 0xe9]),
    'sub/10.brd': Buffer.from(`\uFEFF${simple('1')}`, 'utf16le'),
  });
  const { stdout, status } = tutee(['check', folder, join(folder, 'missing.brd'), '--json']);
  const { graphs, solvable, results } = JSON.parse(stdout);
  expect([status, graphs, solvable]).toEqual([0, 9, 2]);
  expect(results.map(({ reason }) => reason)).toEqual([
    undefined,
    expect.stringMatching(/^not well-formed XML.*line \d+/),
    'not a behaviour graph: its root is <html>, not <stateGraph>',
    expect.stringContaining('no cycles'),
    'edge 1 (a): the function mystery is not supported',
    expect.stringContaining('cannot open this kind of file'),
    'the graph has no step that leads to done',
    undefined,
    'no such file or directory',
  ]);
  expect(tutee(['check', folder, '--strict'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('2 of 8 graphs'),
  });
});

test('entity bombs, outside entities and deep nesting are refused', () => {
  const laughs = Array.from({ length: 30 }, (_, i) => `<!ENTITY e${i + 1} "&e${i};&e${i};">`).join('');
  expect(() => readGraph(`<!DOCTYPE a [<!ENTITY e0 "ha">${laughs}]><stateGraph>&e30;</stateGraph>`)).toThrow('entity');
  expect(() => readGraph('<!DOCTYPE a [<!ENTITY e SYSTEM "other.txt">]><stateGraph>&e;</stateGraph>')).toThrow(
    'entity',
  );
  expect(() => readGraph('<a>'.repeat(100_000))).toThrow('nested too deeply');
  expect(() => readGraph('<a/>'.repeat(900_000))).toThrow('900000 tags');
  expect(() => readGraph(' '.repeat(17 * 2 ** 20))).toThrow('limit of 16 MB');
});

test.each(['(a+)+b', '(a|aa)*b', '(.*a){30}b', '((a{900}){900}){900}'])('the pattern %s cannot run away', (pattern) => {
  const input = 'a'.repeat(1500);
  expect(after(startOf(simple('b', { matcher: ['Regex', pattern] })), `a=${input}`)).toBeUndefined();
  expect(after(startOf(simple('b', formula(`regExMatch("${pattern}", input)`))), `a=${input}`)).toBeUndefined();
});

test.each([
  ['tabs', 'Problem Name\tone\ttwo\n%(x)%\t1\ta<b, c\n'],
  ['lone CRs, quotes and a title', 'My table\r\rProblem Name\tone\ttwo\t\r\t\t\t\r%(x)%\t"1"\t"a<b, c"\t'],
  ['commas and braces', '\uFEFFproblem name,one,two\r\n%{x}%,1,"a<b, c"\r\n'],
])('a template is expanded by a table with %s', (_, table) => {
  const folder = folderOf({ 'template.brd': simple('%(x)%'), 'table.txt': table, 'z.brd': simple('%(stray)%') });
  const { domain, problems } = readGraphDomain([folder]);
  expect(problems.map((name) => [name, ...shown(domain.start(name))])).toEqual([
    ['one', 'a=1'],
    ['two', 'a=a<b, c'],
    ['z', 'a=%(stray)%'],
  ]);
});

test('a template without its table is not taken for a problem', () => {
  const folder = folderOf({ 'template.brd': brd([edge(1, 2, 'a', '%(x)%'), edge(2, 3, 'b', '%(y)%'), done(3)]) });
  expect(() => readGraphDomain([folder])).toThrow(
    'template.brd: this is a mass-production template, and no table fills %(x)%, %(y)%.',
  );
});

test('a faulty table stops only a template that has no other', () => {
  const folder = folderOf({
    'a.brd': simple('%(x)%'),
    'b.brd': simple('%(y)%'),
    'c.brd': simple('3'),
    'real.txt': 'Problem Name\tone\n%(x)%\t1',
    'translatable.txt': 'Problem Name\tuno\n%(x)%\t1\n%(x)%\t2\n%(y)%\t3',
  });
  expect(checkGraphs([folder]).results).toMatchObject([
    { name: 'one', solvable: true },
    { name: 'b', reason: expect.stringContaining('translatable.txt: line 3: %(x)% has other values') },
    { name: 'c', solvable: true },
  ]);
});

test('folders are read in natural order, with their layout file, into a record that needs no files', () => {
  const folder = folderOf({
    'b/p10.brd': simple('10'),
    'b/p2.brd': simple('2'),
    'a/p2.brd': simple('3'),
    'a/layout.yaml': 'rows:\n  - [done, ., a]',
  });
  const { problems, record } = readGraphDomain([join(folder, 'b'), join(folder, 'a')]);
  expect(problems).toEqual(['b/p2', 'p10', 'a/p2']);
  const start = graphDomainFor(JSON.parse(JSON.stringify(record))).start('a/p2');
  expect([shown(start), start.state.map(({ box }) => box.x)]).toEqual([['a=3'], [0, 220]]);
  expect(() => graphDomainFor({ ...record, graphs: [{ name: 'p', graph: {} }] })).toThrow('graphs[0].graph');
});

test('a student that was saved with its graphs can still pose them', () => {
  const { settings } = loadStudent(readFileSync(join(root, 'test/fixtures/graph-student.json'), 'utf8'));
  const start = graphDomainFor(settings.domain).start('sum');
  expect(shown(after(start, 'total=2+3'))).toEqual(['done=-1']);
});

test('the real template gives the graphs that CTAT made from it', (context) => {
  const solutions = (folder) => {
    const { domain, problems } = readGraphDomain([shared(context, `data/graphs/${folder}`)]);
    return problems.map((name) => workedSolution(domain, name).map((step) => [step.state, shown(step)]));
  };
  expect(solutions('mass-production')).toEqual(solutions('column-addition'));
});

test('every real graph is solvable, also by steps in random order, and rejects wrong inputs', {
  timeout: 60_000,
}, (context) => {
  const folder = shared(context, 'data/graphs');
  expect(checkGraphs([folder]).results.filter(({ solvable }) => !solvable)).toEqual([]);
  const { domain, problems } = readGraphDomain([folder]);
  const random = createRandom(1);
  for (const problem of problems) {
    for (let step = domain.start(problem); step.demonstrations().length > 0; ) {
      const { action } = random.pick(step.demonstrations());
      const takesAnything = ['done', 'graph'].includes(action.selection);
      expect(step.attempt({ ...action, input: '987654' }).correct && !takesAnything, problem).toBe(false);
      step = step.attempt(action).next;
    }
  }
});
