// Cohorts through the command line, with their logs written.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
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
import { BIN, report, scaledBaselines } from './support.ts';

const SEED = 5001;
const folder = mkdtempSync(join(tmpdir(), 'tutee-bench-'));
const meter = join(folder, 'meter.cjs');
writeFileSync(
  meter,
  `if (require('node:worker_threads').isMainThread)
    process.on('exit', () => require('node:fs').writeSync(3, JSON.stringify(process.resourceUsage())));`,
);

function simulate(...args: (string | number)[]): { seconds: number; cpu: number; megabytes: number; summary: Summary } {
  const out = join(folder, 'out');
  const command = ['--require', meter, BIN, 'simulate', ...args.map(String), '--out', out, '--json'];
  const start = performance.now();
  const run = spawnSync(process.execPath, command, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe', 'pipe'] });
  const seconds = (performance.now() - start) / 1000;
  if (run.status !== 0) throw new Error(run.stderr);
  rmSync(out, { recursive: true });
  const usage: NodeJS.ResourceUsage = JSON.parse(run.output[3]!);
  const cpu = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  return { seconds, cpu, megabytes: usage.maxRSS / 1024, summary: JSON.parse(run.stdout) };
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
  report('1 student of 1 problem, with the report (s)', cohort('fractions', 1, 1, 1).seconds);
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
  report('10,000 students of 20 problems, two threads (s)', large.seconds);
}

function fractionStudy(): void {
  const { seconds, summary } = simulate('examples/blocked-vs-interleaved.yaml');
  const [blocked, interleaved] = [summary.conditions.blocked!, summary.conditions.interleaved!];
  const [practice, posttest] = summary.differences;
  const jump = (problem: number): number => blocked.errorByProblem[problem - 1]! - blocked.errorByProblem[problem - 2]!;
  report('fraction study (s)', seconds, { atMost: 30 });
  report('interleaved: RMSE by opportunity, fitted', interleaved.rmse!);
  report('blocked: RMSE by opportunity, predicted', blocked.rmse!, { atMost: 0.05 });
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
