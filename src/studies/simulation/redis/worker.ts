// A machine that takes students from the queue and runs them on its own threads.
import { availableParallelism } from 'node:os';
import { deflateSync } from 'node:zlib';
import type { Job as BullJob } from 'bullmq';
import type { SharedPlan } from '../thread.ts';
import { sharePlan, startThreads, TASKS_PER_THREAD } from '../threads.ts';
import { moduleHashOf, openModule } from '../tutors.ts';
import { connect, EXPIRY_SECONDS, keepAlive, planKey, type QueuedJob, queueName, resultKey } from './connection.ts';

/** Students run off the main thread, so a live worker always renews its locks, and a dead one's can lapse soon. */
const RECOVERY = { lockDuration: 4000, stalledInterval: 1000, maxStalledCount: 20 } as const;

export interface WorkerOptions {
  /** Threads. By default, one for each core. */
  readonly workers?: number;
  /** The file of the user's own tutor, for experiments that name the same file. */
  readonly module?: string;
  readonly notify?: (message: string) => void;
}

export interface RunningWorker {
  /** Finishes the students in hand, and says how many it has run. */
  close(): Promise<number>;
}

export async function startWorker(url: string, options: WorkerOptions = {}): Promise<RunningWorker> {
  const { workers = availableParallelism(), notify = () => {} } = options;
  const own = options.module === undefined ? undefined : await openModule(options.module);
  const { redis, bullmq } = await connect(url, notify);
  const threads = startThreads(workers, own?.module);
  let latest: { run: string; plan: SharedPlan } | undefined;
  let students = 0;

  const planOf = async (run: string): Promise<SharedPlan | undefined> => {
    if (!(await redis.expire(planKey(run), EXPIRY_SECONDS))) return undefined;
    if (latest?.run === run) return latest.plan;
    const json = await redis.get(planKey(run));
    if (json === null) return undefined;
    latest = { run, plan: sharePlan(json) };
    return latest.plan;
  };
  const take = async ({ id, data: { run, job } }: BullJob<QueuedJob>): Promise<void> => {
    const plan = await planOf(run);
    if (!plan) return;
    const packed = deflateSync(JSON.stringify(await threads.run({ plan, job })), { level: 1 });
    const replies = await redis.multi().rpush(resultKey(id!), packed).expire(resultKey(id!), EXPIRY_SECONDS).exec();
    const refusal = replies?.find(([error]) => error)?.[0];
    if (refusal) throw refusal;
    students++;
  };

  const takers = [queueName(), ...(own ? [queueName(moduleHashOf(own.record))] : [])].map((name) => {
    const taker = new bullmq.Worker(name, take, {
      connection: redis,
      concurrency: workers * TASKS_PER_THREAD,
      ...RECOVERY,
    });
    // `connect` tells of a lost connection, and BullMQ gives the students to another worker.
    const passOver = (): void => {};
    const renew = (job?: BullJob): Promise<void> => keepAlive(redis, taker, job ? [job.id!] : []).catch(passOver);
    // The check for stalled jobs makes its set anew each time, and BullMQ has no event for that.
    Object.assign(taker, {
      async moveStalledJobsToWait(): Promise<void> {
        await Object.getPrototypeOf(taker).moveStalledJobsToWait.call(taker);
        await renew();
      },
    });
    return taker.on('error', passOver).on('active', renew).on('failed', renew).on('drained', renew);
  });
  return {
    async close() {
      await Promise.all(takers.map((taker) => taker.close(redis.status !== 'ready')));
      redis.disconnect();
      await threads.close();
      return students;
    },
  };
}
