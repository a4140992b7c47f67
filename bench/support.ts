import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

/** The built command line. Suites run from the repository's root. */
export const BIN = resolve('dist/cli/main.js');

/** A path in the reference data beside the repository, or `undefined`, with a note, when it is absent. */
export function shared(path: string): string | undefined {
  const full = resolve('../shared', path);
  if (existsSync(full)) return full;
  console.log(`skipped: ../shared/${path} is absent`);
  return undefined;
}

/** The Apprentice Learner's CPU seconds per student for 100 problems, warm and at its fastest settings, scaled to this processor. */
export function scaledBaselines(): { fractions: number; columns: number } | undefined {
  const script = shared('calibrate.mjs');
  if (!script) return undefined;
  const scale = Number(execFileSync(process.execPath, [script], { encoding: 'utf8' })) / 0.155;
  return { fractions: 3.5 * scale, columns: 3.5 * scale };
}

const METER = `data:text/javascript,import { writeSync } from 'node:fs'; import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

/** Runs a command from a cold start. `cpu` is the seconds of all its threads, which depend less on load than wall time does. */
export function runCommand(...args: readonly (string | number)[]): { cpu: number; megabytes: number; stdout: string } {
  const { status, stdout, stderr, output } = spawnSync(
    process.execPath,
    ['--import', METER, BIN, ...args.map(String)],
    {
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
      maxBuffer: Number.POSITIVE_INFINITY,
    },
  );
  if (status !== 0) throw new Error(stderr);
  const usage: NodeJS.ResourceUsage = JSON.parse(output[3]!);
  return { cpu: (usage.userCPUTime + usage.systemCPUTime) / 1e6, megabytes: usage.maxRSS / 1024, stdout };
}

export function cpuSeconds(work: () => void): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** One line of results, with its target if it has one. */
export function report(measure: string, value: number, target?: { atLeast: number } | { atMost: number }): void {
  const met = target && ('atLeast' in target ? value >= target.atLeast : value <= target.atMost);
  const aim = target && ('atLeast' in target ? `>= ${target.atLeast}` : `<= ${target.atMost}`);
  const verdict = target ? `  target ${aim}: ${met ? 'met' : 'MISSED'}` : '';
  console.log(`${measure.padEnd(72)} ${String(Number(value.toPrecision(4))).padStart(8)}${verdict}`);
}

/** Seeds kept for reporting. Nothing is tuned on them. `SEEDS=5` takes the first five, for a shorter run. */
export const FRESH_SEEDS: readonly number[] = Array.from(
  { length: Number(process.env.SEEDS ?? 20) },
  (_, i) => 7001 + i,
);
