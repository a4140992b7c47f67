// The run's side of the queue. Results come back through Redis, so the machines share no disk.
import { randomUUID } from 'node:crypto';
import { inflateSync } from 'node:zlib';
import { InputError } from '../../../base/errors.ts';
import { VERSION } from '../../../base/version.ts';
import type { Job, Plan } from '../plan.ts';
import type { Result } from '../result.ts';
import type { Runner } from '../runner.ts';
import { moduleHashOf } from '../tutors.ts';
import { connect, EXPIRY_SECONDS, keepAlive, planKey, type QueuedJob, queueName, resultKey } from './connection.ts';

const WINDOW = 512;
const PATIENCE_SECONDS = 2;
/** A job fails for a fault of a worker or of Redis, never of the student, so another try may well succeed. */
const RETRIES = 3;

export async function redisRunner(plan: Plan, url: string, notify: (message: string) => void): Promise<Runner> {
  const { redis, bullmq } = await connect(url, notify);
  const moduleHash = moduleHashOf(plan.tutor);
  const queue = new bullmq.Queue<QueuedJob>(queueName(moduleHash), {
    connection: redis,
    defaultJobOptions: { removeOnComplete: true, removeOnFail: { age: EXPIRY_SECONDS } },
  });
  // Waiting for a result blocks a connection.
  const inbox = redis.duplicate();
  // `connect` has already told of a lost connection.
  queue.on('error', () => {});
  inbox.on('error', () => {});

  const run = randomUUID();
  const underWay = new Map<string, Job>();
  let submitted = 0;
  let warned = false;
  const storePlan = (): Promise<unknown> => redis.set(planKey(run), JSON.stringify(plan), 'EX', EXPIRY_SECONDS);
  const enqueue = (jobId: string, job: Job): Promise<unknown> =>
    queue.add('student', { run, job }, { jobId }).then(() => keepAlive(redis, queue, [jobId]));

  const collect = async (jobId: string): Promise<Result> => {
    for (let retries = 0; ; ) {
      const [, packed] = (await inbox.blpopBuffer(resultKey(jobId), PATIENCE_SECONDS)) ?? [];
      if (packed) return JSON.parse(inflateSync(packed).toString());
      const state = await queue.getJobState(jobId);
      if (state === 'failed') {
        const failed = await queue.getJob(jobId);
        if (retries++ === RETRIES) throw new Error(failed?.failedReason);
        await failed?.retry();
      } else if (state === 'unknown' && !(await redis.exists(resultKey(jobId)))) {
        // Redis has restarted, or the plan has expired. Jobs that it still has are not added twice.
        await storePlan();
        await Promise.all([...underWay].map(([id, job]) => enqueue(id, job)));
      } else if (state === 'waiting' && !warned) {
        warned = true;
        const command = `tutee worker --redis URL${moduleHash ? ' --module FILE' : ''}`;
        notify(`Waiting for a worker. Start one with this build of Tutee ${VERSION}: ${command}`);
      }
      await keepAlive(redis, queue, underWay.keys());
    }
  };
  const close = async (): Promise<void> => {
    inbox.disconnect();
    await queue.close();
    // Workers pass over the jobs of a run whose plan is gone.
    await redis.del(planKey(run)).finally(() => redis.disconnect());
  };
  const refused = (error: Error): never => {
    throw new InputError(`the queue failed: ${error.message}. The same command resumes the run`);
  };

  await storePlan().catch((error) => close().finally(() => refused(error)));
  return {
    window: WINDOW,
    submit(job) {
      const jobId = `${run}-${submitted++}`;
      underWay.set(jobId, job);
      // A job that could not be added is missed, and added again, when its turn comes.
      enqueue(jobId, job).catch(() => {});
      return () =>
        collect(jobId)
          .catch(refused)
          .finally(() => underWay.delete(jobId));
    },
    close,
  };
}
