import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createRandom } from '../../src/base/random.ts';
import { DOMAINS } from '../../src/catalog/domains.ts';
import { loadStudent } from '../../src/catalog/load.ts';
import { EXTENDED, PAPER_PRESETS, paperPreset } from '../../src/catalog/paper-presets.ts';
import { createStudent } from '../../src/catalog/students.ts';
import { algebra } from '../../src/domains/algebra/domain.ts';
import { studySets } from '../../src/domains/algebra/generate.ts';
import { readGraphDomain } from '../../src/io/graphs.ts';
import { cellBox, write } from '../../src/perception/state.ts';
import { formatRules } from '../../src/student/format-rules.ts';
import { saveStudent } from '../../src/student/saved.ts';
import { countMistakes, tutorProblem } from '../../src/tutoring/loop.ts';
import { testStudent } from '../../src/tutoring/measures.ts';
import { shared } from '../support.ts';

const PRESETS = PAPER_PRESETS.map(({ name }) => name);
const { training, test: unseen } = studySets(createRandom(7));

function taught(problems, options = {}) {
  const student = createStudent({ preset: 'extended', curriculum: 'algebra', ...options });
  for (const problem of problems) tutorProblem(student, algebra, problem);
  return student;
}

const inputs = (proposals) => proposals.map(({ action }) => action.input);
const firstSteps = (student, equation) => inputs(student.propose(algebra.start(equation).state));

/** One row: the given values, and then an open field. */
const row = (...values) =>
  [...values, ''].map((value, i) => ({
    id: i < values.length ? `given${i}` : 'out',
    type: 'TextField',
    value,
    locked: i < values.length,
    box: cellBox(0, i),
  }));

function show(student, values, input, details = {}) {
  const foci = values.map((_, i) => `given${i}`);
  student.learn({
    state: row(...values),
    action: write('out', input),
    correct: true,
    demonstrated: true,
    foci,
    ...details,
  });
}

test('divide transfers from -3x=6 to -3(x+4)=6 (section 4.2.4)', () => {
  expect(firstSteps(taught(['-3x=6']), '-3(x+4)=6')).toEqual(['divide -3']);
  const easy = training.filter((equation) => !equation.includes('('));
  const student = taught(easy);
  expect(firstSteps(student, '-3(x+4)=6')).toEqual(['divide -3']);
  expect(firstSteps(student, '-3x+4=6')).not.toContain('divide -3');
});

test('a grammar without signed numbers makes the human error, divide 3 on -3x=6 (section 3)', () => {
  const problems = ['x+2=5', '3x=12', '2x+1=7', '5x=10'];
  expect(firstSteps(taught(problems, { curriculum: 'algebra-unsigned' }), '-3x=6')).toEqual(['divide 3']);
  expect(firstSteps(taught(problems), '-3x=6')).toEqual(['divide -3']);
});

describe('Table 1', () => {
  const student = () => createStudent({ preset: 'extended' });

  test('a rule takes the sequence that explains all its examples', () => {
    const learner = student();
    show(learner, ['2', '2'], '4');
    show(learner, ['3', '5'], '15');
    expect(learner.rules().map(({ how }) => how)).toEqual(['write multiply(?a, ?b)']);
  });

  test('a step that no sequence fits becomes a disjunct, and a negative example of the other rule', () => {
    const learner = student();
    show(learner, ['7', 'plus', '5'], '12');
    show(learner, ['9', 'times', '4'], '36');
    expect(learner.rules().map(({ examples, counterexamples }) => [examples, counterexamples])).toEqual([
      [[0], [1]],
      [[1], [0]],
    ]);
    expect(inputs(learner.propose(row('6', 'times', '8')))).toEqual(['48']);
    expect(inputs(learner.candidates(row('6', 'times', '8')))).toEqual(['48', '14']);
  });

  test('a wrong attempt narrows the precondition', () => {
    const learner = student();
    show(learner, ['7', 'plus', '5'], '12');
    expect(inputs(learner.propose(row('6', 'minus', '8')))).toEqual(['14']);
    learner.learn({ state: row('9', 'minus', '4'), action: write('out', '13'), correct: false });
    expect(learner.propose(row('6', 'minus', '8'))).toEqual([]);
  });

  test('an attempt that the tutor respells counts for the rule that made it', () => {
    const learner = taught(['5x=2x+9', '7x=4x+6']);
    const transactions = tutorProblem(learner, algebra, '4x=3x+8').flatMap((step) => step.transactions);
    const { proposal } = transactions.find(({ action, outcome }) => action.input === '1x' && outcome === 'correct');
    const { examples } = learner.rules().find(({ id }) => id === proposal.rule);
    expect(learner.examples[examples.at(-1)].action.input).toBe('x');
  });
});

describe('explaining itself', () => {
  test('rules print as in Figure 2', () => {
    const student = taught(['-3x=6', 'x+4=9', '2x+1=7']);
    const divide = formatRules(student.rules().slice(0, 1), student.examples);
    expect(divide).toMatch(/^Skill divide .*\n {2}Perceptual information:\n[\s\S]*signed number of \?b \(-3\)/);
    expect(divide).toMatch(/Precondition:\n {4}\S.*\(.*\?a[\s\S]*Operator sequence:\n {4}write "divide", then \?c/);
  });

  test('a teacher can choose another explanation, or point at the parts', () => {
    const student = createStudent({ preset: 'extended' });
    show(student, ['6', '3'], '3');
    const [inUse, ...others] = student.explanations(0);
    expect(inUse.text).toBe('3 of given1');
    const { id } = others.find(({ text }) => text === 'subtract(6 of given0, 3 of given1)');
    for (const details of [{ explanation: id }, { parts: [{ field: 'given0', start: 0, end: 1 }] }]) {
      const corrected = student.retaught([{ ...student.examples[0], ...details }]);
      expect(inputs(corrected.propose(row('9', '2')))).toEqual(['7']);
    }
  });

  test('says why it does not propose a step', () => {
    const student = taught(['-3x=6', 'x+4=9', '2x+1=7']);
    const why = (equation, field, input) =>
      student.whyNot(algebra.start(equation).state, write(field, input)).join(' ');
    expect(why('5x+2=7', 'op1', 'divide 5')).toMatch(/^Rule r1 \(divide\) would do it, but needs /);
    expect(why('5x=10', 'op1', 'square')).toMatch(/No operator sequence gives "square".*"divide 5"/);
    expect(why('5x=10', 'lhs2', 'x')).toMatch(/No rule finds/);
    expect(why('5x=10', 'op1', 'divide 5')).toBe('');
  });

  test('reports a number that it can only recite', () => {
    const student = createStudent({ preset: 'extended' });
    show(student, ['2', '3'], '5');
    show(student, ['2', '4'], '9173');
    expect(student.anomalies()).toMatchObject([{ example: 1, kind: 'unexplained' }]);
  });
});

test("a researcher's own when-learner takes FOIL's place", () => {
  const preset = paperPreset({ ...EXTENDED, name: 'timid', when: () => [] });
  const student = taught(['-3x=6'], { preset });
  expect(firstSteps(student, '-3x=6')).toEqual([]);
  expect(inputs(student.candidates(algebra.start('4x=8').state))).toEqual(['divide 4']);
});

describe.each(PRESETS)('%s', (preset) => {
  test('is saved and loaded to behave and go on learning identically, whatever it was asked between', () => {
    const original = taught(training.slice(0, 30), { preset });
    const equations = unseen.map(({ equation }) => equation);
    testStudent(original, algebra, equations);
    for (const position of original.examples.keys()) if (position % 9 === 0) original.explanations(position);
    const loaded = loadStudent(saveStudent(original));
    const onward = (student) => {
      const mistakes = training.slice(30, 40).map((problem) => countMistakes(tutorProblem(student, algebra, problem)));
      return [mistakes, formatRules(student.rules()), testStudent(student, algebra, equations), saveStudent(student)];
    };
    expect(onward(loaded)).toEqual(onward(original));
  });

  test.each([true, false])('learns fractions, with foci, labels and boxes: %s', (helped) => {
    const fractions = DOMAINS.get('fractions');
    const bare = (step) => ({
      ...step,
      state: step.state.map(({ box, ...field }) => field),
      attempt(action) {
        const feedback = step.attempt(action);
        return feedback.correct ? { correct: true, next: bare(feedback.next) } : feedback;
      },
    });
    const tutor = helped ? fractions : { start: (problem) => bare(fractions.start(problem)) };
    const student = createStudent({ preset });
    for (const problem of fractions.generate(40, createRandom(1)))
      tutorProblem(student, tutor, problem, { foci: helped, labels: helped });
    expect(testStudent(student, tutor, fractions.generate(20, createRandom(2))).firstAttempt).toBeGreaterThan(0.85);
  });

  test('makes fewer mistakes as it goes through real behaviour graphs', (context) => {
    const { domain, problems } = readGraphDomain([shared(context, 'data/graphs/fractions')]);
    const student = createStudent({ preset });
    const mistakes = problems.slice(0, 12).map((problem) => countMistakes(tutorProblem(student, domain, problem)));
    expect(mistakes.at(-1)).toBeLessThan(mistakes[0]);
  });

  test('takes any examples, and can then think of the last step that it was shown', () => {
    const text = fc.string({ unit: fc.constantFrom(...'0123.xy+-/() ', 'add'), maxLength: 7 });
    const example = fc.record({
      values: fc.array(text, { maxLength: 9 }),
      input: text,
      correct: fc.boolean(),
      focused: fc.boolean(),
    });
    fc.assert(
      fc.property(fc.array(example, { minLength: 1, maxLength: 5 }), (examples) => {
        const student = createStudent({ preset, curriculum: 'algebra' });
        for (const [position, { values, input, correct, focused }] of examples.entries()) {
          const [state, action] = [row(...values), { selection: 'out', actionType: 'input change', input }];
          student.learn({
            state,
            action,
            correct,
            demonstrated: true,
            foci: focused ? state.map(({ id }) => id) : undefined,
          });
          const candidates = student.candidates(state);
          if (correct) expect(candidates.map((each) => each.action)).toContainEqual(action);
          const said = [
            formatRules(student.rules()),
            student.whyNot(state, action),
            candidates.map((each) => each.reason()),
            student.explanations(position),
          ];
          expect(JSON.stringify(said)).not.toMatch(/undefined|NaN/);
        }
      }),
      { numRuns: 40 },
    );
  });
});
