import { InputError } from '../../base/errors.ts';
import { MOST } from './limits.ts';
import type { Job } from './plan.ts';
import type { Result } from './result.ts';
import { STOPPED } from './time-limit.ts';

/** Somewhere to run the students of one plan: this machine's threads, or workers behind Redis. */
export interface Runner {
  /** How many students to have under way at once. */
  readonly window: number;
  /** Starts a student, and returns the way to collect its result. */
  submit(job: Job): () => Promise<Result>;
  close(): Promise<void>;
}

/** Results in the order of the jobs, however they finish. Only a window of them is ever held. */
export async function* runInOrder(runner: Runner, jobs: Iterable<Job>): AsyncGenerator<[Job, Result]> {
  const underWay: [Job, () => Promise<Result>][] = [];
  const stuck = new Set<string>();
  const next = async (): Promise<[Job, Result]> => {
    const [job, collect] = underWay.shift()!;
    const result = await collect();
    if ('failure' in result && result.failure.endsWith(STOPPED) && stuck.add(result.failure).size > MOST.stuckCalls) {
      throw new InputError(`the tutor stuck on ${stuck.size} problems, so the run ends. ${result.failure}`);
    }
    return [job, result];
  };
  for (const job of jobs) if (underWay.push([job, runner.submit(job)]) >= runner.window) yield await next();
  while (underWay.length > 0) yield await next();
}
