import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/base/random.ts';
import { DOMAINS } from '../../src/catalog/domains.ts';
import { readGraph } from '../../src/formats/graphs/read.ts';
import { graphRecord } from '../../src/formats/graphs/record.ts';
import { parseWorksheet } from '../../src/formats/worksheet/read.ts';
import { worksheetRecord } from '../../src/formats/worksheet/record.ts';
import { DONE, write } from '../../src/perception/state.ts';
import { stretchesOf } from '../../src/publishing/latex.ts';
import { newProblems } from '../../src/publishing/new-problems.ts';
import { suspend, unsuspend } from '../../src/publishing/player/lms.ts';
import { nextProblem, progressOf, resume, topicsOf } from '../../src/publishing/player/practice.ts';
import { withTracing } from '../../src/publishing/player/tracing.ts';
import { afterStep, judge } from '../../src/publishing/player/work.ts';
import { rollProblem, tutorOf } from '../../src/publishing/publish.ts';
import { startSession } from '../../src/studio/teaching/starting.ts';
import { tutorProblem } from '../../src/tutoring/loop.ts';
import { brd, done, edge, formula } from '../graphs/build.ts';
import { root } from '../support.ts';

function tutorFor(record, problems, notes = {}) {
  const session = startSession(record);
  session.note(notes);
  const rolled = problems.map((problem) => rollProblem(session, problem));
  return withTracing(tutorOf(session, rolled));
}

/** The verdicts on some steps, written `field input` or `done`, and the work after them. */
function attempt(tutor, ...steps) {
  let work = resume(tutor, tutor.problems[0].name, []);
  const judged = steps.map((step) => {
    const action = step === 'done' ? DONE : write(...step.split(/ (.*)/).slice(0, 2));
    const verdict = judge(work, action);
    work = afterStep(work, action);
    return verdict;
  });
  return { verdicts: judged.map(({ verdict }) => verdict), message: judged.at(-1)?.message, work };
}

test.each([...DOMAINS.keys()])('an untaught student exports %s with every step that its tutor allows', (name) => {
  const [domain, random] = [DOMAINS.get(name), createRandom(1, name)];
  const problems = [...new Set(domain.generate(40, random))];
  const tutor = tutorFor({ name }, problems, { everyStep: true });
  expect(tutor.problems).toHaveLength(problems.length);
  for (const problem of [...problems, ...problems]) {
    let [step, work] = [domain.start(problem), resume(tutor, problem, [])];
    while (step.demonstrations().length > 0) {
      const actions = step.demonstrations().map(({ action }) => action);
      expect(
        actions.filter((action) => judge(work, action).verdict !== 'right'),
        problem,
      ).toEqual([]);
      const action = random.pick(actions);
      [step, work] = [step.attempt(action).next, afterStep(work, action)];
    }
    expect(work.due).toEqual([]);
  }
});

const graphTutor = (...edges) => tutorFor(graphRecord([{ name: 'p', graph: readGraph(brd(edges)) }]), ['p']);

test("a graph's tutor takes whatever the graph takes, goes on from it, and gives the author's messages", () => {
  const tutor = graphTutor(
    edge(1, 2, 'factor', '6', formula('isFactor(input, 12)')),
    edge(1, 9, 'factor', '24', { bug: 'That is a multiple.' }),
    edge(2, 3, 'other', '2', { ...formula('12 / factor', '='), hints: ['Divide 12 by <%= factor %>.', 'Type it.'] }),
    edge(3, 4, 'unit', 'miles', { matcher: ['Regex', 'miles?|mi'] }),
    done(4),
  );
  expect(attempt(tutor, 'factor 24').message).toBe('“24” is not right. That is a multiple.');
  expect(attempt(tutor, 'factor 6', 'other 2', 'unit mi', 'done').work.due).toEqual([]);
  expect(attempt(tutor, 'factor 3').work.due[0].hints.slice(1)).toEqual(['Divide 12 by 3.', 'Type “4” in other.']);
  const { verdicts, work } = attempt(
    tutor,
    'factor 5',
    'factor 3',
    'other 2',
    'other 8/2',
    'done',
    'other 4.0',
    'unit mile',
    'done',
  );
  expect(verdicts).toEqual(['wrong', 'right', 'wrong', 'not yet', 'wrong', 'right', 'right', 'right']);
  expect([work.due, work.state.slice(0, 3).map(({ value }) => value)]).toEqual([[], ['3', '4.0', 'mile']]);
});

test('a graph of exact inputs needs no tracing', () => {
  expect(graphTutor(edge(1, 2, 'sum', '6'), done(2)).source).toBeUndefined();
});

test('working may be skipped, but no part of the answer', () => {
  const columns = tutorFor({ name: 'columns' }, ['47+8']);
  expect(attempt(columns, 'out2 5', 'done', 'out1 5', 'done').verdicts).toEqual(['right', 'wrong', 'right', 'right']);
  const algebra = tutorFor({ name: 'algebra' }, ['3x+5=11']);
  expect(attempt(algebra, 'lhs3 x', 'done', 'rhs2 2', 'rhs3 2', 'done').verdicts).toEqual([
    'right',
    'wrong',
    'not yet',
    'right',
    'right',
  ]);
});

test('an author can require every step', () => {
  const tutor = tutorFor({ name: 'columns' }, ['47+8'], { everyStep: true });
  expect(attempt(tutor, 'out2 5', 'carry1 1', 'out1 5', 'out2 5').verdicts).toEqual([
    'not yet',
    'right',
    'right',
    'right',
  ]);
});

test('a later step rules out the paths that do not lead to it', () => {
  const tutor = tutorFor({ name: 'algebra' }, ['2(x+3)=10']);
  expect(attempt(tutor, 'rhs2 5', 'lhs2 2x+6', 'lhs2 3+x').verdicts).toEqual(['right', 'wrong', 'right']);
});

test("the sheet keeps the pupil's own writing, and hints take the easiest way", () => {
  const { state } = attempt(tutorFor({ name: 'algebra' }, ['0.5x=4']), 'op1 multiply 2').work;
  expect(state.find(({ id }) => id === 'op1').value).toBe('multiply 2');
  const [easiest] = attempt(tutorFor({ name: 'algebra' }, ['2x+9=5x+3'])).work.due;
  expect(['subtract 2x', 'subtract 3']).toContain(easiest.action.input);
});

test.each([
  ['algebra', '11=5+3x', 'op1 add 5', 'chose to add'],
  ['algebra', '-3x+5=11', 'op1 add 3', 'worked with -3'],
  ['algebra', '7-2x=1', 'op1 add 7', 'chose to add'],
  ['algebra', 'x/4=6', 'op1 divide 4', 'chose to divide'],
  ['algebra', '54/x=6', 'op1 multiply 54', 'worked with 54'],
  ['fractions', '1/2+1/3', 'ans_den 5', 'added the denominators'],
  ['fraction-addition', '1/4+1/6', 'sum_den 10', 'added the denominators'],
  ['columns', '567+289', 'out2 4', 'left out the 1 (carry'],
])('in %s, %s answers "%s" with what it suggests', (name, problem, step, cause) => {
  expect(attempt(tutorFor({ name }, [problem]), step)).toMatchObject({
    verdicts: ['wrong'],
    message: expect.stringContaining(cause),
  });
});

test('an author can reword a common error, or remove it', () => {
  const said = (text) =>
    attempt(tutorFor({ name: 'columns' }, ['567+289'], { feedback: [{ kind: 'operand left out', text }] }), 'out2 4')
      .message;
  expect([said('Mind the carry!'), said('')]).toEqual([
    '“4” is not right. Mind the carry!',
    '“4” is not right. Try again, or ask for a hint.',
  ]);
});

test('a worksheet gives its own instructions and hints', () => {
  const text =
    'instructions: Double it.\nfields: [{name: n, given: true}, {name: twice, from: n, hint: "Add {parts} to itself."}]\nproblems: [{n: 2, twice: 4}]';
  const tutor = tutorFor(worksheetRecord(parseWorksheet(text)), ['2']);
  expect([tutor.instructions, attempt(tutor).work.due[0].hints[1]]).toEqual(['Double it.', 'Add 2 to itself.']);
  expect(parseWorksheet('n (given),twice (hint: Double it)\n2,4').fields[1]).toMatchObject({
    name: 'twice',
    hint: 'Double it',
  });
});

test.each([...DOMAINS.keys()])('a pupil who makes no mistake masters %s', (name) => {
  const tutor = tutorFor({ name }, [...new Set(DOMAINS.get(name).generate(20, createRandom(2)))]);
  const practice = { log: [], at: undefined };
  for (let count = 0; count < 40; count++) {
    practice.at = nextProblem(tutor, practice);
    if (!practice.at) break;
    for (let work = resume(tutor, practice.at.problem, []); work.due.length > 0; ) {
      const [{ action, topic }] = work.due;
      practice.log.push({ ...practice.at, action, topic, outcome: 'correct' });
      work = afterStep(work, action);
    }
  }
  expect(progressOf(tutor, practice).share).toBe(1);
});

test("the largest tutor resumes within SCORM's limit", () => {
  const small = tutorFor({ name: 'fractions' }, ['1/2+1/3']);
  const problems = Array.from({ length: 10_000 }, (_, i) => ({ ...small.problems[0], name: `p${i}` }));
  const tutor = { ...small, problems };
  const at = { problem: 'p9999', problemView: 1 };
  const solved = problems.filter((_, i) => i % 3 === 0).map(({ name }) => name);
  const log = ['8', 'é'.repeat(1000)].map((input, i) => ({
    ...at,
    outcome: 'correct',
    action: write(`f${i}`, input),
    topic: '',
  }));
  const earlier = { solved, knowledge: topicsOf(tutor).map((topic) => [topic, 0.5]) };
  const text = suspend(tutor, { log, at, earlier });
  expect(text).toMatch(/^[ -~]{1,4096}$/);
  expect(unsuspend(tutor, text)).toMatchObject({ at, earlier, log: [{ action: { input: '8' } }] });
});

test('new problems are like the taught ones in their givens and their answers', () => {
  const sheet = parseWorksheet(readFileSync(join(root, 'examples/fraction-of.yaml'), 'utf8'));
  const { student, subject, notebook } = startSession(worksheetRecord(sheet));
  for (const problem of subject.solved) tutorProblem(student, subject.domain, problem);
  const made = newProblems({ student, subject, notebook, title: '' }, subject.solved, 30, createRandom(1));
  expect(new Set(made).size).toBe(30);
  const unlike = made.filter((problem) => {
    const [n, whole, d] = problem.match(/\d+/g).map(Number);
    return n >= d || whole % d !== 0 || whole > 120 || subject.solved.includes(problem);
  });
  expect(unlike).toEqual([]);
});

test.each([
  ['54/x', ['\\frac{54}{x}']],
  ['(x+1)/2 = 3x^(2)', ['\\frac{x+1}{2}=3{x}^{2}']],
  ['\\sqrt{2}', ['\\sqrt{2}']],
  ['Is $235$ composite?', ['235']],
  ['$4 + $5', []],
  ['3/4/2020', []],
  ['well-known', []],
  ['5.65 m/s', []],
])('the mathematics in %s', (text, latex) => {
  expect(stretchesOf(text).flatMap((stretch) => stretch.latex?.replace(/ /g, '') ?? [])).toEqual(latex);
});
