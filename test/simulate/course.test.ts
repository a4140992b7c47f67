import fc from 'fast-check';
import { expect, test } from 'vitest';
import { at } from '../../src/base/errors.ts';
import { createRandom } from '../../src/base/random.ts';
import { write } from '../../src/perception/state.ts';
import { parseExperiment } from '../../src/studies/simulation/experiment.ts';
import { FalliblePupil } from '../../src/studies/simulation/fallible.ts';
import { runStudent } from '../../src/studies/simulation/history.ts';
import { planExperiment } from '../../src/studies/simulation/planner.ts';
import { asFired } from '../../src/studies/simulation/practice.ts';
import { runInOrder } from '../../src/studies/simulation/runner.ts';
import { testProblems } from '../../src/studies/simulation/sequence.ts';
import { withTimeLimit } from '../../src/studies/simulation/time-limit.ts';
import { drawTraits } from '../../src/studies/simulation/traits.ts';
import { domainOf } from '../../src/studies/simulation/tutors.ts';
import { isMastered, traceKnowledge } from '../../src/tutoring/mastery.ts';
import { scratch } from '../support.ts';
import { save } from './support.ts';

async function course(condition, rest = {}, student = 1) {
  const experiment = parseExperiment({ tutor: 'fractions', posttest: 0, conditions: { a: condition }, ...rest });
  const { plan } = await planExperiment(experiment, '.');
  return runStudent(plan, await domainOf(plan.tutor), { condition: 0, student, variation: experiment.variation });
}
const texts = ({ problems }) => problems.map(({ text }) => text);
const outcomes = ({ steps }) => steps.flatMap(({ attempts }) => attempts.map(({ outcome }) => outcome));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const problems = ['1/2*2/3', '1/5+2/5', '3/4*1/5', '1/2+1/3', '2/7+3/7'];

test('problems come as listed, in blocks, or shuffled for each student', async () => {
  expect(texts(await course({ problems }))).toEqual(problems);
  expect(texts(await course({ problems, order: 'blocked' }))).toEqual([0, 2, 1, 4, 3].map((i) => problems[i]));
  const generated = await course({ problems: 12, order: 'Blocked', blocks: ['M', 'AS', 'AD'] });
  expect(generated.problems.map(({ type }) => type).join(' ')).toMatch(/^(M )+(AS )+(AD ?)+$/);
  const [first, second] = await Promise.all(
    [1, 2].map((student) => course({ problems, order: 'shuffled' }, {}, student)),
  );
  expect(texts(first)).not.toEqual(texts(second));
  expect(texts(first).sort()).toEqual(problems.toSorted());
});

test('mastery repeats problems until each skill has its streak, or the limit is reached', async () => {
  const two = problems.slice(0, 2);
  const { mastered, skills } = await course({ problems: two, mastery: { streak: 4 } });
  expect(mastered).toBe(true);
  for (const errors of skills.values()) expect(errors.slice(-4)).toEqual([0, 0, 0, 0]);
  expect([...skills.values()].some((errors) => errors.at(-5) === 1)).toBe(true);
  const hopeless = await course({ problems: two, feedback: 'none', mastery: { mostProblems: 7 } });
  expect([hopeless.mastered, hopeless.problems.length]).toEqual([false, 7]);
});

test('with no streak, knowledge tracing chooses the problems and says when to stop', async () => {
  const { mastered, skills, problems: taken } = await course({ problems, mastery: true });
  const traced = (some) =>
    traceKnowledge(some.flatMap(({ steps }) => steps.map(({ skill, error }) => ({ skill, correct: !error }))));
  const allMastered = (some) => [...skills.keys()].every((skill) => isMastered(traced(some), skill));
  expect([mastered, allMastered(taken), allMastered(taken.slice(0, -1))]).toEqual([true, true, false]);
  expect(new Set(taken.slice(0, 5).map(({ text }) => text)).size).toBe(5);
});

test('worked examples teach, and practice without feedback and tests do not', async () => {
  const same = Array(5).fill('3/5*7/11');
  const tests = { pretest: same, posttest: same };
  const shown = await course({ problems: same, feedback: 'examples' }, tests);
  expect([shown.pretestAccuracy, shown.posttestAccuracy]).toEqual([0, 1]);
  expect(outcomes(shown.problems[0])).toEqual(['incorrect', 'incorrect', 'incorrect']);
  expect(outcomes(shown.problems[4])).toEqual(['correct', 'correct', 'correct']);
  expect((await course({ problems: same, feedback: 'none' }, tests)).posttestAccuracy).toBe(0);
});

test("Done is not scored unless it is the answer, and a worksheet's types name its skills and its blocks", async () => {
  const tutor = save(
    scratch(),
    'areas.csv',
    'kind (type),side (given),area\nsquare,3,9\ncube,2,24\nsquare,4,16\npoint,0,\n',
  );
  const { skills, problems: taken } = await course({ order: 'blocked' }, { tutor });
  expect(taken.map(({ text }) => text)).toEqual(['3', '4', '2', '0']);
  expect([...skills].map(([skill, errors]) => [skill, errors.length])).toEqual([
    ['square: area', 2],
    ['cube: area', 1],
    ['done', 1],
  ]);
});

test.each([
  ['write [den1] × [den2]', ['num1', 'num2'], 'write [num1] × [num2]'],
  ['write [den1] × [den2]', ['den2', 'den1'], 'write [den1] × [den2]'],
  ['double den1', ['num1', 'num2'], 'work from num1, num2'],
  ['write multiply(?a, ?b)', ['num1', 'num2'], 'write multiply(?a, ?b)'],
])('the rule "%s", fired on %j, is reported as "%s"', (how, read, expected) => {
  const state = ['num1', 'num2', 'den1', 'den2', 'den', 'a'].map((id) => ({ id }));
  expect(asFired(how, state, read)).toBe(expected);
});

test('a tutor that loops is stopped, and a run ends when it has stuck too often', async () => {
  const attempt = () => {
    while (true);
  };
  const tutor = withTimeLimit({ start: () => ({ state: [], attempt }) }, 0.5);
  const failure = (problem) => {
    try {
      at(problem, () => tutor.start(problem).attempt(write('a', '1')));
    } catch (error) {
      return { failure: error.message };
    }
  };
  const runner = { window: 1, submit: (problem) => async () => failure(problem) };
  const seen = [];
  const run = async () => {
    for await (const [problem] of runInOrder(runner, 'aaabcde')) seen.push(problem);
  };
  await expect(run()).rejects.toThrow("stuck on 4 problems, so the run ends. d: the tutor's attempt() took over");
  expect(seen.join('')).toBe('aaabc');
});

test('generated test problems are new to the student while the tutor has new ones', () => {
  const digits = { generate: (count, random) => Array.from({ length: count }, () => String(random.int(0, 9))) };
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const drawn = testProblems(digits, 3, new Set('012'), createRandom(seed));
      expect(new Set(drawn.filter((digit) => digit > 2)).size).toBe(3);
      expect(testProblems(digits, 3, new Set('0123456789'), createRandom(seed))).toHaveLength(3);
    }),
  );
});

test('traits are off unless asked for, and average their levels', () => {
  const draw = (variation) =>
    Array.from({ length: 4000 }, (_, seed) => drawTraits(variation, 2, ['add', 'copy'], createRandom(seed)));
  for (const traits of draw({})) {
    expect(traits).toEqual({ earlierProblems: 0, lessons: 2, withoutOperators: [], slip: 0, forgetting: 0 });
  }
  const cohort = draw({ earlierPractice: 2.5, missedLessons: 0.5, missingOperators: 0.2, slips: 0.1, forgetting: 0.3 });
  const near = (of, level) => expect(mean(cohort.map(of)) / level).toBeCloseTo(1, 1);
  near(({ earlierProblems }) => earlierProblems, 2.5);
  near(({ lessons }) => lessons, 0.75);
  near(({ withoutOperators }) => withoutOperators.length, 0.4);
  near(({ slip }) => slip, 0.1);
  near(({ forgetting }) => forgetting, 0.3);
});

const known = { action: write('a', '19'), rule: 'r', certainty: 1 };

test('a slip mistypes the step, and the learner does not hear of it', () => {
  const heard = [];
  const inner = { propose: () => [known], learn: (example) => heard.push(example) };
  const pupil = new FalliblePupil(inner, { slip: 1, forgetting: 0 }, createRandom(1));
  const [{ action }] = pupil.propose([]);
  expect(action.input).toMatch(/^1[08]$/);
  pupil.learn({ state: [], action, correct: false });
  expect(heard).toEqual([]);
});

test('a rule fades with time, more slowly after more use, and returns when it is shown', () => {
  const recalled = (uses, lag, lesson = 0) =>
    mean(
      Array.from({ length: 2000 }, (_, seed) => {
        const inner = { propose: () => [known], learn: () => {} };
        const pupil = new FalliblePupil(inner, { slip: 0, forgetting: 0.2 }, createRandom(seed));
        const show = () => pupil.learn({ state: [], action: known.action, correct: true, demonstrated: true });
        for (let i = 0; i < uses; i++) show();
        for (let i = 0; i < lag; i++) pupil.endProblem(1);
        pupil.beginLesson();
        for (let i = 0; i < lesson; i++) pupil.endProblem(1);
        const { length } = pupil.propose([]);
        show();
        expect(pupil.propose([])).toEqual([known]);
        return length;
      }),
    );
  expect(recalled(1, 1)).toBeCloseTo(0.8, 1);
  expect(recalled(1, 6)).toBeCloseTo(0.8 ** 6, 1);
  expect(recalled(1, 1, 20)).toBe(recalled(1, 1));
  expect(recalled(3, 6)).toBeCloseTo(0.8 ** 2, 1);
});
