// The default student's accuracy, on seeds that it was not developed on.
import { readFileSync } from 'node:fs';
import { createRandom, type Random } from '../src/base/random.ts';
import { DOMAINS, domainFor } from '../src/catalog/domains.ts';
import { createStudent } from '../src/catalog/students.ts';
import { generateHarder, studySets } from '../src/domains/algebra/generate.ts';
import type { Student } from '../src/student/student.ts';
import { countMistakes, type TutoringOptions, tutorProblem, workedSolution } from '../src/tutoring/loop.ts';
import { type Accuracy, testStudent } from '../src/tutoring/measures.ts';
import type { Domain } from '../src/tutoring/tutor.ts';
import { NOTATIONS } from '../testkit/notations.ts';
import { respelledAlgebra } from '../testkit/respelled.ts';
import { FRESH_SEEDS, mean, report, shared } from './support.ts';

const SURE = 0.95;
/** Sure proposals, and the right ones among them: first attempts in training, and every proposal in tests. */
const sure = { training: { all: 0, right: 0 }, tests: { all: 0, right: 0 } };

const domain = (name: string): Domain => DOMAINS.get(name)!;
const overSeeds = <T>(run: (random: Random) => T): T[] => FRESH_SEEDS.map((seed) => run(createRandom(seed, 'bench')));

function train(
  tutor: Domain,
  problems: readonly string[],
  options?: TutoringOptions,
): { student: Student; mistakes: number } {
  const student = createStudent({ curriculum: tutor.curriculum });
  const steps = problems.flatMap((problem) => tutorProblem(student, tutor, problem, options));
  for (const { proposal, outcome } of steps.flatMap(({ transactions }) => transactions)) {
    if (!proposal || proposal.certainty < SURE) continue;
    sure.training.all++;
    sure.training.right += Number(outcome === 'correct');
  }
  return { student, mistakes: countMistakes(steps) };
}

function test(student: Student, tutor: Domain, problems: readonly string[]): Accuracy {
  for (const step of problems.flatMap((problem) => workedSolution(tutor, problem))) {
    for (const { action } of student.propose(step.state).filter(({ certainty }) => certainty >= SURE)) {
      sure.tests.all++;
      sure.tests.right += Number(step.attempt(action).correct);
    }
  }
  return testStudent(student, tutor, problems);
}

function study(label: string, tutor: Domain, targets: readonly number[], options?: TutoringOptions): void {
  const runs = overSeeds((random) => {
    const sets = studySets(random);
    const { student } = train(tutor, sets.training, options);
    const hard = sets.test.filter(({ category }) => category === 4).map(({ equation }) => equation);
    const { firstAttempt, allAttempt } = test(
      student,
      tutor,
      sets.test.map(({ equation }) => equation),
    );
    return [firstAttempt, allAttempt, testStudent(student, tutor, hard).allAttempt];
  });
  for (const [i, measure] of ['first attempt', 'all attempts', 'all attempts, hard'].entries()) {
    report(`${label}: ${measure}`, mean(runs.map((run) => run[i]!)), targets[i] ? { atLeast: targets[i] } : undefined);
  }
}

function firstAttempts(
  label: string,
  target: number,
  tutor: Domain,
  draw: (random: Random) => [string[], string[]],
  tested = tutor,
): void {
  const runs = overSeeds((random) => {
    const [training, unseen] = draw(random);
    return test(train(tutor, training).student, tested, unseen).firstAttempt;
  });
  report(`${label}: first attempt`, mean(runs), { atLeast: target });
}

const algebra = domain('algebra');
study('algebra, 47 problems', algebra, [0.99, 0.96, 0.95]);
study('respelled algebra, no labels', respelledAlgebra(), [0.97, 0.93]);
study('algebra, no curriculum, foci or labels', { ...algebra, curriculum: [] }, [], { foci: false, labels: false });
for (const [name, tutor] of Object.entries(NOTATIONS)) study(`algebra in the notation "${name}"`, tutor, [0.98, 0.95]);

const classroom = shared('data/classroom-equations.txt');
if (classroom) {
  const equations = readFileSync(classroom, 'utf8').trim().split('\n');
  firstAttempts('classroom equations, 47 for training', 0.97, algebra, (random) => {
    const shuffled = random.shuffled(equations);
    return [shuffled.slice(0, 47), shuffled.slice(47)];
  });
}
firstAttempts('long decimals and a/x+b=c, 47 for training', 0.97, algebra, (random) => [
  generateHarder(47, random),
  generateHarder(30, random),
]);

for (const [name, withFoci, without, complete] of [
  ['fractions', 16, 29, 0.995],
  ['columns', 15, 48, 0.95],
] as const) {
  const tutor = domain(name);
  const mistakes = (foci: boolean): number =>
    mean(overSeeds((random) => train(tutor, tutor.generate(100, random), { foci }).mistakes));
  report(`${name}: mistakes in 100 problems, with foci`, mistakes(true), { atMost: withFoci });
  report(`${name}: mistakes in 100 problems, without foci`, mistakes(false), { atMost: without });
  for (const foci of [true, false]) {
    const runs = overSeeds((random) =>
      test(train(tutor, tutor.generate(20, random), { grade: 'all', foci }).student, tutor, tutor.generate(50, random)),
    );
    const label = `${name}: completeness after 20 problems, all graded, ${foci ? 'with' : 'without'} foci`;
    report(label, mean(runs.map(({ completeness }) => completeness)), foci ? { atLeast: complete } : undefined);
  }
}

const sixDigits = domainFor({ name: 'columns', digits: 6 });
firstAttempts(
  'columns, 40 of 3 digits, tested on 6 digits',
  0.99,
  domain('columns'),
  (random) => [domain('columns').generate(40, random), sixDigits.generate(20, random)],
  sixDigits,
);
for (const [name, target] of [
  ['fraction-addition', 0.95],
  ['stoichiometry', 0.95],
  ['articles', 0.9],
] as const) {
  firstAttempts(`${name}, 40 problems`, target, domain(name), (random) => [
    domain(name).generate(40, random),
    domain(name).generate(60, random),
  ]);
}

for (const [where, { all, right }] of Object.entries(sure)) {
  report(`precision of the ${all} proposals at ${SURE} or more in the ${where} above`, right / all, { atLeast: 0.99 });
}
