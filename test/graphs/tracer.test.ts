import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DONE, write } from '../../src/perception/state.ts';
import { after, brd, done, edge, formula, reveal, shown, startOf, valueIn } from './build.ts';

const chain = (...fields) => [...fields.map((id, i) => edge(i + 1, i + 2, id, `${i + 1}`)), done(fields.length + 1)];

describe('order', () => {
  test('an ordered graph takes its steps in path order, and then done', () => {
    const start = startOf(brd(chain('a', 'b')));
    expect(after(start, 'b=2')).toBeUndefined();
    expect(after(start, 'a=1').attempt(DONE).correct).toBe(false);
    expect(after(start, 'a=1', 'b=2').attempt(DONE).next.demonstrations()).toEqual([]);
  });

  test('done waits for the rest even in an unordered graph', () => {
    const start = startOf(brd(chain('a', 'b'), { unordered: true }));
    expect(shown(start)).toEqual(['a=1', 'b=2']);
    expect(shown(after(start, 'b=2'))).toEqual(['a=1']);
  });

  test('a step commits to the branches that hold it, and the preferred branch is shown first', () => {
    const edges = [
      edge(1, 2, 'a', '1'),
      edge(2, 4, 'b', '2'),
      edge(1, 3, 'a', '10', { preferred: true }),
      edge(3, 4, 'b', '20'),
      done(4),
    ];
    const start = startOf(
      brd(edges, {
        groups: [
          ['unordered', 1, 2],
          ['unordered', 3, 4],
        ],
      }),
    );
    expect(shown(start)).toEqual(['a=10', 'b=20', 'a=1', 'b=2']);
    expect(shown(after(start, 'b=2'))).toEqual(['a=1']);
  });

  test('a step that matches two branches keeps both', () => {
    const start = startOf(
      brd([edge(1, 2, 'a', '1'), edge(2, 4, 'b', '2'), edge(1, 3, 'a', '1'), edge(3, 4, 'b', '3'), done(4)]),
    );
    expect(shown(after(start, 'a=1'))).toEqual(['b=2', 'b=3']);
  });

  test('an optional edge can be skipped but not gone back to, and one that is switched off never matches', () => {
    const start = startOf(
      brd([
        edge(1, 2, 'a', '1', { counts: [0, 1] }),
        edge(2, 3, 'b', '2', { counts: [0, 0] }),
        edge(3, 4, 'c', '3'),
        done(4),
      ]),
    );
    expect(shown(start)).toEqual(['a=1', 'c=3']);
    expect(after(start, 'c=3', 'a=1')).toBeUndefined();
  });

  test('a closed branch and a dead end are never accepted', () => {
    const edges = [
      edge(1, 2, 'a', '1'),
      edge(2, 4, 'b', '2', { counts: [1, 0] }),
      edge(1, 7, 'a', '7'),
      edge(1, 4, 'a', '3'),
      done(4),
    ];
    expect(shown(startOf(brd(edges)))).toEqual(['a=3']);
  });

  test('an edge can be required twice', () => {
    const start = startOf(brd([edge(1, 2, 'a', '1', { counts: [2, 2] }), done(2)]));
    expect(shown(after(start, 'a=1'))).toEqual(['a=1']);
    expect(shown(after(start, 'a=1', 'a=1'))).toEqual(['done=-1']);
  });

  test('a group that is not re-enterable is finished before it is left', () => {
    const start = startOf(brd(chain('a', 'b', 'c'), { unordered: true, groups: [['sealed', 1, 2]] }));
    expect(shown(after(start, 'b=2'))).toEqual(['a=1']);
    expect(shown(after(start, 'b=2', 'a=1'))).toEqual(['c=3']);
  });

  test('a graph without a done edge ends with its path', () => {
    expect(after(startOf(brd([edge(1, 2, 'a', '1')])), 'a=1').demonstrations()).toEqual([]);
  });

  test('sixty branchings in a row are traced without listing their paths', () => {
    const edges = Array.from({ length: 60 }, (_, i) =>
      ['x', 'y'].map((input) => edge(i + 1, i + 2, `f${i}`, input)),
    ).flat();
    const end = after(startOf(brd([...edges, done(61)])), ...Array.from({ length: 60 }, (_, i) => `f${i}=y`));
    expect(shown(end)).toEqual(['done=-1']);
  });

  test('nested groups open exactly the steps that their rules allow, in any shuffle, and no wrong input', () => {
    const { tree } = fc.letrec((tie) => ({
      tree: fc.tuple(fc.constantFrom('ordered', 'unordered'), fc.array(tie('member'), { minLength: 1, maxLength: 3 })),
      member: fc.oneof({ maxDepth: 3 }, fc.constant(null), tie('tree')),
    }));
    fc.assert(
      fc.property(tree, fc.infiniteStream(fc.nat()), (shape, choices) => {
        let count = 0;
        const number = (member) => (member ? [member[0], ...member[1].map(number)] : ++count);
        const group = number(shape);
        const taken = new Set();
        const expected = (member) => {
          if (!Array.isArray(member)) return taken.has(member) ? [] : [member];
          const open = member.slice(1).map(expected);
          return member[0] === 'ordered' ? (open.find(({ length }) => length > 0) ?? []) : open.flat();
        };
        const all = Array.from({ length: count }, (_, i) => i + 1);
        let step = startOf(brd(chain(...all.map((n) => `f${n}`)).with(-1, done(count + 1, 999)), { groups: [group] }));
        while (taken.size < count) {
          const open = expected(group);
          expect(all.filter((n) => after(step, `f${n}=${n}`))).toEqual(open);
          expect(open.some((n) => after(step, `f${n}=${n + 1}`)) || step.attempt(DONE).correct).toBe(false);
          const n = open[choices.next().value % open.length];
          taken.add(n);
          step = after(step, `f${n}=${n}`);
        }
        expect(step.attempt(DONE).correct).toBe(true);
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});

describe("the tutor's own steps", () => {
  test('givens that arrive as edges are there at the start', () => {
    const start = startOf(brd([edge(1, 2, 'given', '7', { actor: 'Tutor' }), edge(2, 3, 'a', '1'), done(3)]));
    expect(start.state[0]).toMatchObject({ id: 'given', value: '7', locked: true });
  });

  test.each([false, true])('one after an unordered pair waits for both (link-triggered: %s)', (linked) => {
    const edges = [
      edge(1, 2, 'a', '1'),
      edge(2, 3, 'b', '2'),
      reveal(3, 4, 'c', { linked }),
      edge(4, 5, 'c', '3'),
      done(5),
    ];
    const start = startOf(brd(edges, { groups: [['unordered', 1, 2]] }));
    expect(valueIn(after(start, 'b=2'), 'c')).toBeUndefined();
    expect(valueIn(after(start, 'b=2', 'a=1'), 'c')).toBe('');
  });

  test('a link-triggered one follows its edge at once in an unordered graph', () => {
    const echo = { actor: 'Tutor', linked: true, ...formula('b * 2', '=') };
    const start = startOf(
      brd([edge(1, 2, 'a', '1'), edge(2, 3, 'b', '2'), edge(3, 4, 'c', '', echo), done(4)], { unordered: true }),
    );
    expect(valueIn(after(start, 'b=2'), 'c')).toBe('4');
  });

  test('one behind a switched-off edge fires, unless that would close a branch', () => {
    const off = [
      edge(1, 2, 'a', '1', { counts: [0, 0] }),
      edge(2, 3, 'b', '2', { actor: 'Tutor', linked: true }),
      done(3),
    ];
    expect(shown(startOf(brd(off)))).toEqual(['done=-1']);
    expect(shown(startOf(brd([...off, edge(1, 3, 'a', '5')])))).toEqual(['a=5']);
  });
});

describe('matchers', () => {
  const accepts = (options, input, graph) =>
    after(startOf(brd([edge(1, 2, 'a', 'Ab', options), done(2)], graph)), `a=${input}`) !== undefined;

  test.each([
    [{}, ' aB ', 'abc'],
    [{ matcher: ['Regex', '\\d+x'] }, '12X', '12xy'],
    [{ matcher: ['Regex', '*'] }, '*', 'x'],
    [{ matcher: ['Wildcard', 'a*(c)'] }, 'abb(c)', 'abc'],
    [{ matcher: ['Range', '1', '2.5'] }, '2.5', '2.6'],
    [formula('14 * 50 / 100', '='), '7.0', '70'],
    [formula('"yes"', '='), 'Yes', 'no'],
    [formula('3', '!='), '4', '3'],
    [formula('3', '<='), '3', '4'],
    [formula('polyTermsEqual(input, "5+4")'), '4 + 5', '9'],
  ])('%j accepts %s and rejects %s', (options, right, wrong) => {
    expect([accepts(options, right), accepts(options, wrong)]).toEqual([true, false]);
  });

  test('case counts where the graph says so', () => {
    expect(accepts({}, 'ab', { caseInsensitive: false })).toBe(false);
  });

  test('an unknown function never matches, even under a not', () => {
    expect(accepts(formula('not(mystery(input))'), '1')).toBe(false);
  });

  test('the older form of matcher decides over the message', () => {
    const parameters = Object.entries({ selection: 'b', action: 'UpdateTextArea', input: '2', actor: 'Student' })
      .map(([name, value]) => `<matcherParameter name="${name}">${value}</matcherParameter>`)
      .join('');
    const text = brd(chain('a')).replace(
      /<matchers>.*?<\/matchers>/s,
      `<matcher><matcherType>ExactMatcher</matcherType>${parameters}</matcher>`,
    );
    expect(shown(startOf(text))).toEqual(['b=2']);
  });

  test('edges that take any of several fields fill each once', () => {
    const loose = { selection: ['Regex', 'box\\d'] };
    const start = startOf(brd([edge(1, 2, 'box1', '3', loose), edge(2, 3, 'box2', '6', loose), done(3)]));
    expect(shown(after(start, 'box2=3'))).toEqual(['box1=6']);
  });

  test('formulas read earlier entries, and a replacement decides what is shown', () => {
    const edges = [
      edge(1, 2, 'v', 'm', { matcher: ['Regex', '[a-z]'] }),
      edge(2, 3, 'e', 'm-1', formula('expressionMatches(input, concat(link1.input, "-1"))')),
      edge(3, 4, 'cost', '3', {
        ...formula('expressionMatches(input, 3.5)'),
        replacement: 'fmtDollar(calc(input), "d")',
      }),
      done(4),
    ];
    const start = startOf(brd(edges));
    expect(shown(after(start, 'v=k'))).toEqual(['e=k-1']);
    expect(valueIn(after(start, 'v=k', 'e=-1+k', 'cost=7/2'), 'cost')).toBe('$3.50');
  });
});

describe('feedback', () => {
  test('a buggy edge gives its message, after the correct edges and before a catch-all', () => {
    const edges = [
      edge(1, 8, 'a', '', { matcher: ['Any'], bug: 'Not <%=input%>.' }),
      edge(1, 9, 'a', '5', { bug: 'You added.' }),
      edge(1, 2, 'a', '6', { hints: ['', 'Multiply.', 'It is <%= 2 * 3 %>.'], skill: 'times tables' }),
      done(2),
    ];
    const start = startOf(brd(edges));
    expect(['5', '4', '6'].map((input) => start.attempt(write('a', input)).message)).toEqual([
      'You added.',
      'Not 4.',
      undefined,
    ]);
    expect(start.demonstrations()).toEqual([
      { action: write('a', '6'), skill: 'times', hints: ['Multiply.', 'It is 6.'] },
    ]);
  });

  test('a suboptimal edge is accepted, but shown last', () => {
    const edges = [edge(1, 2, 'a', 'long', { type: 'Fireable Buggy Action' }), edge(1, 2, 'a', 'short'), done(2)];
    expect(shown(startOf(brd(edges)))).toEqual(['a=short', 'a=long']);
  });

  test.each([
    ['10-Sep', formula('fractionEquals(input, "18/20")'), '9/10'],
    ['', formula('equals("the cost", input)'), 'the cost'],
    ['%(answer)%', formula('expressionMatches(input, 3 * 4)'), '12'],
    ['simplify(6/4)', formula('input > 1 && input < 2 && !isInteger(input)'), '1.5'],
    ['bbb', formula('and(includes(input, "/"), matchWithoutPrecision(2.3/0.1, calc(input)))'), '2.3/0.1'],
    ['', formula('and(expressionMatches(input, 1/5), rationalEquals(getDivisor(input), 5))'), '1/5'],
    ['', formula('regExMatch("(number of )?(students|pupils)", input, "i")'), 'students'],
    ['', formula('["miles", "mile"].includes(input.toLowerCase())'), 'miles'],
    ['', formula('and(isFactor(input, 21), isFactor(input, 35))'), '7'],
    ['x\\^5|x\\^\\(5\\)', { matcher: ['Regex', 'x\\^5|x\\^\\(5\\)'] }, 'x^5'],
    ['', { matcher: ['Regex', '^1?[a-z]\\s*\\+ *(?:2|two){2}\\d$'] }, 'x+221'],
    ['', { matcher: ['Range', '3', '4'] }, '3'],
  ])('an edge that shows "%s" under %j is demonstrated as %s', (input, options, expected) => {
    expect(shown(startOf(brd([edge(1, 2, 'a', input, options), done(2)])))).toEqual([`a=${expected}`]);
  });

  test('a graph that cannot go on says why, and does not pass for solved', () => {
    const stuck = (options) => () => startOf(brd([edge(1, 2, 'a', '1', options), done(2)])).demonstrations();
    expect(stuck(formula('mystery(input)'))).toThrow('edge 1 (a): the function mystery is not supported');
    expect(stuck(formula('expressionMatches(input,-)'))).toThrow('unexpected ) at character 26');
    expect(stuck(formula('input != input'))).toThrow('neither "1" nor any other input');
  });
});

test('a step in a long graph makes new objects only for the fields that it changes', () => {
  const edges = Array.from({ length: 200 }, (_, i) => edge(i + 1, i + 2, `f${i}`, `${i}`));
  let step = startOf(brd([...edges, done(201, 202)]));
  for (let i = 0; i < 200; i++) {
    expect(shown(step)).toEqual([`f${i}=${i}`]);
    const next = after(step, `f${i}=${i}`);
    expect(next.state.filter((field, at) => field !== step.state[at])).toMatchObject([{ value: `${i}`, locked: true }]);
    step = next;
  }
});
