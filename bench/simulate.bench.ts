import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseExperiment } from '../src/studies/simulation/experiment.ts';
import { jobsOf } from '../src/studies/simulation/plan.ts';
import { planExperiment } from '../src/studies/simulation/planner.ts';
import { simulateStudent } from '../src/studies/simulation/result.ts';
import { type Summary, summarise } from '../src/studies/simulation/summary.ts';
import { addStudent, emptyTally } from '../src/studies/simulation/tally.ts';
import { domainOf } from '../src/studies/simulation/tutors.ts';
import { excludesZero } from '../src/studies/statistics.ts';
import { report, runCommand, scaledBaselines } from './support.ts';

const SEED = 5001;
const folder = mkdtempSync(join(tmpdir(), 'tutee-bench-'));

function simulate(...args: (string | number)[]): { cpu: number; megabytes: number; summary: Summary } {
  const out = join(folder, 'out');
  const { stdout, ...used } = runCommand('simulate', ...args, '--out', out, '--json');
  rmSync(out, { recursive: true });
  return { ...used, summary: JSON.parse(stdout) };
}

function cohort(domain: string, students: number, problems: number, workers: number): ReturnType<typeof simulate> {
  return simulate(
    '--domain',
    domain,
    '--students',
    students,
    '--problems',
    problems,
    '--workers',
    workers,
    '--seed',
    SEED,
  );
}

function speed(): void {
  const baselines = scaledBaselines();
  report('1 student of 1 problem, with the report (CPU s)', cohort('fractions', 1, 1, 1).cpu);
  for (const domain of ['fractions', 'columns'] as const) {
    const each = cohort(domain, 100, 100, 1).cpu / 100;
    report(`${domain}, 100 students of 100 problems: CPU per student (ms)`, 1000 * each);
    if (baselines)
      report(`${domain}: times faster than the scaled baseline`, baselines[domain] / each, { atLeast: 70 });
  }
  report('fractions, 10 students of 1,000 problems: CPU per student (ms)', 100 * cohort('fractions', 10, 1000, 1).cpu);
}

function scale(): void {
  const usual = cohort('fractions', 1000, 20, 2);
  report('1,000 students of 20 problems, two threads: peak memory (MB)', usual.megabytes);
  const large = cohort('fractions', 10_000, 20, 2);
  report('10,000 students of 20 problems, two threads: peak memory (MB)', large.megabytes, { atMost: 400 });
  report('10,000 students of 20 problems, two threads (CPU s)', large.cpu);
}

function fractionStudy(): void {
  const { cpu, summary } = simulate('examples/blocked-vs-interleaved.yaml');
  const [blocked, interleaved] = [summary.conditions.blocked!, summary.conditions.interleaved!];
  const [practice, posttest] = summary.differences;
  const jump = (problem: number): number => blocked.errorByProblem[problem - 1]! - blocked.errorByProblem[problem - 2]!;
  report('fraction study (CPU s)', cpu, { atMost: 30 });
  report('interleaved: RMSE by opportunity, fitted', interleaved.rmse!);
  report('blocked: RMSE by opportunity, not fitted', blocked.rmse!, { atMost: 0.05 });
  report('practice error, interleaved less blocked (people 0.031)', practice!.value, { atLeast: 0 });
  report('post-test accuracy, interleaved less blocked (people 0.11)', posttest!.value, { atLeast: 0 });
  report('blocked: rise in error at problem 11 (people 0.37)', jump(11), { atLeast: 0 });
  report('blocked: rise in error at problem 25 (people 0.17)', jump(25), { atLeast: 0 });
}

async function falseAlarms(): Promise<void> {
  const runs = 200;
  let alarms = 0;
  for (let seed = SEED; seed < SEED + runs; seed++) {
    const variation = { earlierPractice: 1, slips: 0.05, forgetting: 0.05 };
    const settings = { tutor: 'fractions', seed, students: 8, problems: 3, posttest: 2, conditions: { a: {}, b: {} } };
    const { plan } = await planExperiment(parseExperiment(settings), '.');
    const domain = await domainOf(plan.tutor, undefined);
    const tallies = plan.conditions.map(emptyTally);
    for (const job of jobsOf(plan, variation, 0))
      addStudent(tallies[job.condition]!, simulateStudent(plan, domain, job));
    alarms += summarise(plan, { tallies, done: 16, failures: [] }, variation).differences.filter(excludesZero).length;
  }
  report(`identical conditions, ${runs} runs: share of intervals that exclude zero`, alarms / (2 * runs), {
    atMost: 0.05,
  });
}

try {
  speed();
  scale();
  fractionStudy();
  await falseAlarms();
} finally {
  rmSync(folder, { recursive: true });
}
