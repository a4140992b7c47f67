// The experiment of the 2012 paper, section 5.
import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { DEFAULT_SEED, deriveSeed } from '../../base/random.ts';
import { VERSION } from '../../base/version.ts';
import { PAPER_PRESETS } from '../../catalog/paper-presets.ts';
import { DEFAULT_PRESET } from '../../catalog/presets.ts';
import { type Accuracy, meanAccuracy } from '../../tutoring/measures.ts';
import { type LineCounts, lineCounts } from './line-counts.ts';
import { PUBLISHED, type Published } from './published.ts';
import type { Run, RunSettings } from './run.ts';
import { isHard, overlapOf, type ProblemSets, problemSets } from './sets.ts';

export interface ReplicationOptions extends Partial<ProblemSets> {
  readonly seed?: number;
  progress?(done: number, total: number): void;
}

/** Shares of success, averaged over the training sets. `null` where the test set has no such problem. */
export interface Scores {
  readonly firstAttempt: number;
  readonly allAttempt: number;
  readonly easyFirstAttempt: number | null;
  readonly easyAllAttempt: number | null;
  readonly hardFirstAttempt: number | null;
  readonly hardAllAttempt: number | null;
}

export interface StudentResult extends Scores {
  /** Wrong attempts plus demonstrations in one course of training. */
  readonly mistakes: number;
  readonly linesOfCode?: LineCounts;
  readonly paper?: Published;
  readonly byTrainingSet: readonly Scores[];
  readonly curve: readonly (Scores & { readonly problems: number })[];
}

export interface Replication extends ProblemSets {
  readonly version: string;
  readonly seed: number;
  readonly hardTestProblems: number;
  readonly testProblemsInTraining: number;
  /** The paper's four, and then `default`, which is not the paper's. */
  readonly students: Readonly<Record<string, StudentResult>>;
}

/** Each student's rules after the first training set. */
export type LearnedRules = Readonly<Record<string, Run['rules']>>;

/** A course poses at most this many test equations. Past it the tests are spaced out, or time would grow as a square. */
const MOST_POSED = 10_000;
/** Each thread holds its own copy of the learners, and more would pass 500 MB. */
const MOST_THREADS = 2;
/** Far more than a course needs. Given a limit, the engine collects garbage sooner, and the peak falls by a third. */
const HEAP = { maxYoungGenerationSizeMb: 16, maxOldGenerationSizeMb: 1500 };

export async function replicate(
  options: ReplicationOptions = {},
): Promise<{ result: Replication; rules: LearnedRules }> {
  const { seed = DEFAULT_SEED, progress } = options;
  const sets = problemSets(seed, options);
  const presets = [...PAPER_PRESETS, DEFAULT_PRESET].map(({ name }) => name);
  const longest = Math.max(...sets.training.map(({ length }) => length));
  const tests = Math.min(longest, Math.floor(MOST_POSED / sets.test.length));
  const checkpoints = Array.from({ length: tests + 1 }, (_, i) => Math.round((i * longest) / tests));
  const settingsByPreset = presets.map((preset) =>
    sets.training.map(
      (training, set): RunSettings => ({
        preset,
        seed: deriveSeed(seed, 'student', set),
        training,
        test: sets.test,
        checkpoints: checkpoints.map((count) => Math.min(count, training.length)),
      }),
    ),
  );

  const threads = Math.min(MOST_THREADS, availableParallelism());
  const filename = new URL('./run.js', import.meta.url).href;
  const pool = new Piscina<RunSettings, Run>({
    filename,
    minThreads: threads,
    maxThreads: threads,
    resourceLimits: HEAP,
  });
  const total = settingsByPreset.flat().length;
  let done = 0;
  progress?.(done, total);
  const run = (settings: RunSettings): Promise<Run> => pool.run(settings).finally(() => progress?.(++done, total));
  const runs = await Promise.all(settingsByPreset.map((own) => Promise.all(own.map(run)))).finally(() =>
    pool.destroy(),
  );

  const students = presets.map((preset, i) => [preset, resultOf(preset, runs[i]!, checkpoints)]);
  return {
    result: {
      version: VERSION,
      seed,
      students: Object.fromEntries(students),
      hardTestProblems: sets.test.filter(isHard).length,
      testProblemsInTraining: overlapOf(sets),
      ...sets,
    },
    rules: Object.fromEntries(presets.map((preset, i) => [preset, runs[i]![0]!.rules])),
  };
}

function resultOf(preset: string, runs: readonly Run[], checkpoints: readonly number[]): StudentResult {
  const last = runs.map(({ tests }) => tests.at(-1)!);
  return {
    ...scoresOf(last),
    mistakes: runs.reduce((sum, { mistakes }) => sum + mistakes, 0) / runs.length,
    linesOfCode: lineCounts(preset),
    paper: PUBLISHED[preset],
    byTrainingSet: last.map((test) => scoresOf([test])),
    curve: checkpoints.map((problems, i) => ({ problems, ...scoresOf(runs.map(({ tests }) => tests[i]!)) })),
  };
}

export function scoresOf(tests: Run['tests']): Scores {
  const easy = meanAccuracy(tests.map((test) => test.easy));
  const hard = meanAccuracy(tests.map((test) => test.hard));
  const { firstAttempt, allAttempt } = meanAccuracy([easy, hard]);
  const of = (part: Accuracy, measure: keyof Accuracy): number | null => (part.steps ? part[measure] : null);
  return {
    firstAttempt,
    allAttempt,
    easyFirstAttempt: of(easy, 'firstAttempt'),
    easyAllAttempt: of(easy, 'allAttempt'),
    hardFirstAttempt: of(hard, 'firstAttempt'),
    hardAllAttempt: of(hard, 'allAttempt'),
  };
}
