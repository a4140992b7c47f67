import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../../base/errors.ts';
import type { OnProgress } from '../../base/progress.ts';
import { writeFile } from '../../io/files.ts';
import { parseExperiment, type Variation } from './experiment.ts';
import { conditionToFit, fitVariation } from './fit.ts';
import { OutputFolder, RESULTS, type RunState, runOfAnotherLearner } from './folder.ts';
import { failureLines } from './logs.ts';
import { jobsOf, type Plan, studentId } from './plan.ts';
import { planExperiment } from './planner.ts';
import { type Runner, runInOrder } from './runner.ts';
import { type Summary, summarise } from './summary.ts';
import { addStudent, emptyTally } from './tally.ts';
import { threadRunner } from './threads.ts';

const CHECKPOINT_MILLISECONDS = 1000;
const FAILURES_KEPT = 20;
/** The release that first made fingerprints this way. It stays, so that its folders are still known. */
const FINGERPRINT_FORMAT = '0.1.0';

export interface SimulateOptions {
  /** The output folder. If it holds an unfinished run of this experiment, that run goes on. */
  readonly out: string;
  /** Where the experiment's paths start from. By default, the working folder. */
  readonly base?: string;
  /** Threads on this machine. By default, one for each core, or none with `redis`. */
  readonly workers?: number;
  /** The address of a Redis server on which to queue the students. */
  readonly redis?: string;
  /** A condition with an observed curve. The levels under `variation` are first fitted to it. */
  readonly fit?: string;
  readonly progress?: OnProgress;
  readonly notify?: (message: string) => void;
}

/** Runs an experiment, given as the content of an experiment file, and writes its logs and its report. */
export async function simulate(content: unknown, options: SimulateOptions): Promise<Summary> {
  const { out, base = '.', fit, progress = () => {}, notify = () => {} } = options;
  const experiment = parseExperiment(content);
  const { plan, module } = await planExperiment(experiment, base);
  const toFit = fit === undefined ? undefined : conditionToFit(plan, experiment.variation, fit);
  const fingerprint = fingerprintOf(plan, experiment.variation, fit);
  const total = plan.students * plan.conditions.length;
  const finish = async (state: RunState, write: (name: string, text: string) => void): Promise<Summary> => {
    const summary = summarise(plan, state, state.fitted ?? experiment.variation, fit);
    if (summary.failed === total) {
      throw new InputError(`every student failed. The first: ${summary.failures[0]!.message}`);
    }
    const { simulationReport } = await import('./report.ts');
    write(RESULTS.summary, `${JSON.stringify(summary, null, 2)}\n`);
    write(RESULTS.report, simulationReport({ experiment, plan, fingerprint, tallies: state.tallies, summary }));
    return summary;
  };

  const earlier = runOfAnotherLearner(out, [
    fingerprint,
    fingerprintOf(asFirstPlanned(plan), experiment.variation, fit),
  ]);
  if (earlier && earlier.done < total) {
    throw new InputError(
      `${out} holds ${earlier.done} of the ${total} students, from another version of Tutee whose students may learn differently. It is left as it is. Finish it with that version, or choose another folder`,
    );
  }
  if (earlier) {
    notify(
      `Another version of Tutee ran these students, and these are its results. To run this version, choose another folder.`,
    );
    return finish(earlier, (name, text) => existsSync(join(out, name)) || writeFile(join(out, name), text));
  }

  const folder = new OutputFolder(out, fingerprint, {
    done: 0,
    tallies: plan.conditions.map(emptyTally),
    failures: [],
  });
  const state = folder.progress;
  try {
    if (state.done > 0) notify(`${state.done} of ${total} students are already done.`);
    if (state.done < total) {
      const runner = await startRunner(plan, module, options);
      try {
        if (toFit !== undefined && !state.fitted) {
          notify(`Fitting the levels to "${fit}".`);
          state.fitted = await fitVariation(plan, toFit, experiment.variation, runner, progress);
        }
        await runCohort(plan, state.fitted ?? experiment.variation, runner, folder, (done) => progress(done, total));
      } finally {
        await runner.close();
      }
    }
    folder.trim();
  } finally {
    folder.close();
  }
  return finish(state, (name, text) => folder.write(name, text));
}

function fingerprintOf(plan: Plan, variation: Variation, fit: string | undefined): string {
  return createHash('sha256')
    .update(JSON.stringify([FINGERPRINT_FORMAT, plan, variation, fit]))
    .digest('hex')
    .slice(0, 16);
}

/** The first release judged mastery by a streak, of 3 unless another was given. */
function asFirstPlanned(plan: Plan): Plan {
  const conditions = plan.conditions.map((each) => ({
    ...each,
    mastery: each.mastery && { streak: 3, ...each.mastery },
  }));
  return { ...plan, conditions };
}

async function startRunner(plan: Plan, module: string | undefined, options: SimulateOptions): Promise<Runner> {
  const { redis, workers, notify = () => {} } = options;
  if (redis === undefined) {
    const threads = Math.min(workers ?? availableParallelism(), plan.students * plan.conditions.length);
    return threadRunner(plan, threads, module);
  }
  const [{ redisRunner }, { startWorker }] = await Promise.all([
    import('./redis/runner.ts'),
    import('./redis/worker.ts'),
  ]);
  const runner = await redisRunner(plan, redis, notify);
  if (!workers) return runner;
  const worker = await startWorker(redis, { workers, module });
  return { ...runner, close: () => runner.close().finally(worker.close) };
}

async function runCohort(
  plan: Plan,
  variation: Variation,
  runner: Runner,
  folder: OutputFolder,
  progress: (done: number) => void,
): Promise<void> {
  const state = folder.progress;
  let saved = performance.now();
  progress(state.done);
  for await (const [job, result] of runInOrder(runner, jobsOf(plan, variation, state.done))) {
    if ('failure' in result) {
      folder.add(failureLines(plan, job, result.failure));
      const condition = plan.conditions[job.condition]!.name;
      const failure = { student: studentId(plan, job), condition, message: result.failure };
      if (state.failures.length < FAILURES_KEPT) state.failures.push(failure);
    } else {
      folder.add(result.lines);
      addStudent(state.tallies[job.condition]!, result);
    }
    progress(++state.done);
    if (performance.now() - saved < CHECKPOINT_MILLISECONDS) continue;
    await folder.save();
    saved = performance.now();
  }
  await folder.save();
}
