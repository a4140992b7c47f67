// The default student's speed against the Apprentice Learner's, tutor included, and its cost over a long course.
import { execFileSync } from 'node:child_process';
import { createRandom, type Random } from '../src/base/random.ts';
import { DOMAINS } from '../src/catalog/domains.ts';
import { createStudent } from '../src/catalog/students.ts';
import { generateCategory } from '../src/domains/algebra/generate.ts';
import { tutorProblem } from '../src/tutoring/loop.ts';
import { cpuSeconds, FRESH_SEEDS, mean, report, scaledBaselines } from './support.ts';

const COURSES = {
  fractions: {
    domain: 'fractions',
    draw: (count: number, random: Random) => DOMAINS.get('fractions')!.generate(count, random),
  },
  columns: {
    domain: 'columns',
    draw: (count: number, random: Random) => DOMAINS.get('columns')!.generate(count, random),
  },
  equations: {
    domain: 'algebra',
    draw: (count: number, random: Random) => generateCategory(2, count, random),
  },
};
type Course = keyof typeof COURSES;
/** The baseline leaves out start-up and compilation, so these students are not timed either. */
const WARM_UP_SEEDS = Array.from({ length: 10 }, (_, i) => i + 1);

/** CPU seconds for each hundred problems. */
function run(course: Course, hundreds: number, seed: number): number[] {
  const tutor = DOMAINS.get(COURSES[course].domain)!;
  const problems = COURSES[course].draw(100 * hundreds, createRandom(seed, 'bench'));
  const student = createStudent({ seed, curriculum: tutor.curriculum });
  return Array.from({ length: hundreds }, (_, i) =>
    cpuSeconds(() => {
      for (const problem of problems.slice(100 * i, 100 * i + 100)) tutorProblem(student, tutor, problem);
    }),
  );
}

const [alone] = process.argv.slice(2) as [Course?];
if (alone) {
  run(alone, 10, FRESH_SEEDS[0]!);
  console.log(process.resourceUsage().maxRSS / 1024);
} else {
  const baselines = scaledBaselines();
  for (const course of Object.keys(COURSES) as Course[]) {
    for (const seed of WARM_UP_SEEDS) run(course, 1, seed);
    const seconds = mean(FRESH_SEEDS.map((seed) => run(course, 1, seed)[0]!));
    report(`${course}: CPU ms per student for 100 problems`, 1000 * seconds);
    if (baselines && course !== 'equations')
      report(`${course}: times the speed of the scaled baseline, both warm`, baselines[course] / seconds);
    const long = FRESH_SEEDS.map((seed) => run(course, 10, seed));
    report(
      `${course}: cost of problems 901 to 1,000 against 1 to 100`,
      mean(long.map((each) => each[9]!)) / mean(long.map((each) => each[0]!)),
      { atMost: 2 },
    );
    const peak = Number(execFileSync(process.execPath, [import.meta.filename, course], { encoding: 'utf8' }));
    report(`${course}: peak MB of a process with one student of 1,000 problems`, peak, { atMost: 150 });
  }
}
