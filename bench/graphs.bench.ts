import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRandom } from '../src/base/random.ts';
import { createStudent } from '../src/catalog/students.ts';
import { graphDomain } from '../src/formats/graphs/domain.ts';
import { writeGraph } from '../src/formats/graphs/write.ts';
import { findGraphs } from '../src/io/graph-files.ts';
import { readGraphDomain } from '../src/io/graphs.ts';
import { type ProblemResult, tutorCourse } from '../src/tutoring/course.ts';
import { rollOut } from '../src/tutoring/rollout.ts';
import type { Tutor } from '../src/tutoring/tutor.ts';
import { fuzzFormulas } from '../testkit/fuzz-formulas.ts';
import { bracketGraphs } from './bracket-graphs.ts';
import { cpuSeconds, mean, report, runCommand, shared } from './support.ts';

const SEEDS = [1, 2, 3, 4, 5];
/** Ten problems leave only four to measure, so one shuffle differs widely from the next. */
const COLUMN_SEEDS = Array.from({ length: 20 }, (_, i) => i + 1);
const FOLDERS = {
  fractions: 0.95,
  integers: 0.95,
  'column-addition': 0.9,
  'fractions-lcm': undefined,
  'exponent-products': undefined,
};
const EQUATIONS = ['equations-one-step', 'equations-two-step', 'equations-both-sides'];
const FUZZ_CASES = 100_000;

/** A new student's results on each problem when first met. */
function course(
  tutor: Tutor,
  problems: readonly string[],
  seed: number,
  curriculum?: string,
): readonly ProblemResult[] {
  return tutorCourse(
    createStudent({ seed, curriculum }),
    problems.map((problem) => ({ tutor, problem })),
  ).problems;
}

function accuracy(results: readonly ProblemResult[]): number {
  return 1 - mean(results.map(({ missed }) => missed)) / mean(results.map(({ steps }) => steps));
}

function check(folder: string): { graphs: number; solvable: number; seconds: number } {
  const { stdout, cpu } = runCommand('check', folder, '--json');
  return { ...JSON.parse(stdout), seconds: cpu };
}

function checking(root: string): void {
  const { graphs, solvable, seconds } = check(root);
  report(`share of ${graphs} graphs that are solvable`, solvable / graphs, { atLeast: 0.98 });
  report(`tutee check, ${graphs} graphs, CPU s`, seconds, { atMost: 3 });
  const copies = mkdtempSync(join(tmpdir(), 'tutee-'));
  for (const { path } of findGraphs([root])) {
    for (let copy = 0; copy < 10; copy++)
      cpSync(path, join(copies, `${copy}`, path.slice(root.length)), { force: false });
  }
  const large = check(copies);
  rmSync(copies, { recursive: true });
  report(`tutee check, ${large.graphs} graphs, CPU s`, large.seconds);
}

function folders(root: string): void {
  for (const [folder, target] of Object.entries(FOLDERS)) {
    const { domain, problems } = readGraphDomain([join(root, folder)]);
    const seeds = folder === 'column-addition' ? COLUMN_SEEDS : SEEDS;
    const lastThirds = seeds.map((seed) =>
      accuracy(course(domain, createRandom(seed).shuffled(problems), seed).slice(-Math.ceil(problems.length / 3))),
    );
    const worst = `worst ${Math.min(...lastThirds).toFixed(2)}`;
    report(
      `${folder}: first attempts, last third, ${seeds.length} shuffles (${worst})`,
      mean(lastThirds),
      target ? { atLeast: target } : undefined,
    );
  }
}

function equations(root: string): void {
  const real = Array.from(findGraphs(EQUATIONS.map((folder) => join(root, folder))), ({ name, read }) => ({
    name,
    graph: read(),
  }));
  const domain = graphDomain([...real, ...bracketGraphs()]);
  for (const curriculum of ['algebra', undefined]) {
    const runs = SEEDS.slice(0, 3).map((seed) => course(domain, domain.problems, seed, curriculum));
    const share = (from: number, to?: number): number => mean(runs.map((run) => accuracy(run.slice(from, to))));
    const given = curriculum ? 'algebra curriculum' : 'no curriculum';
    report(`equations, ${given}: first attempts, last five`, share(real.length - 5, real.length), { atLeast: 0.85 });
    report(`then brackets (generated stand-in), ${given}: first attempts`, share(real.length), { atLeast: 0.8 });
  }
}

function fractionStudy(root: string, list: string): void {
  const { domain } = readGraphDomain([join(root, 'fractions')]);
  const problems = readFileSync(list, 'utf8').trim().split(/\r?\n/);
  const seconds = SEEDS.map((seed) => cpuSeconds(() => course(domain, createRandom(seed).shuffled(problems), seed)));
  report(`${problems.length}-problem fraction course, CPU s per student`, mean(seconds), { atMost: 0.3 });

  const student = createStudent();
  tutorCourse(
    student,
    problems.map((problem) => ({ tutor: domain, problem })),
  );
  const exporting = cpuSeconds(() => {
    for (const problem of problems) {
      const solution = rollOut(student, domain.start(problem));
      if (!solution.failure) writeGraph(solution, problem);
    }
  });
  report('rolling out and writing a fraction graph, CPU ms', (1000 * exporting) / problems.length);
}

const [root, list] = [shared('data/graphs'), shared('data/fraction-study-problems.txt')];
if (root && list) {
  checking(root);
  folders(root);
  equations(root);
  fractionStudy(root, list);
}
report(
  `${FUZZ_CASES} fuzzed formulas without a crash, CPU s`,
  cpuSeconds(() => fuzzFormulas(FUZZ_CASES)),
);
