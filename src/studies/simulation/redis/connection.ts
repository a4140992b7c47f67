// What a run and its workers agree on. BullMQ and ioredis are optional, so they are loaded here and only when asked for.
import type * as BullMQ from 'bullmq';
import type { Redis } from 'ioredis';
import { InputError } from '../../../base/errors.ts';
import { VERSION } from '../../../base/version.ts';
import { learnerHash } from '../code-hash.ts';
import type { Job } from '../plan.ts';

/** All that a queued job holds. The plan is stored once, under the run's key. */
export interface QueuedJob {
  readonly run: string;
  readonly job: Job;
}

/** Runs and workers keep their keys alive. Whatever they leave when they are killed is gone after this. */
export const EXPIRY_SECONDS = 3600;

/** BullMQ gives its keys no expiry, and makes them anew as it needs them. So this follows each use of a queue. */
export async function keepAlive(redis: Redis, queue: BullMQ.QueueBase, jobIds: Iterable<string> = []): Promise<void> {
  // That one is a timer, by which the jobs of a dead worker are found.
  const { 'stalled-check': _timer, ...lasting } = queue.keys;
  const keys = [...Object.values(lasting), ...[...jobIds].map((id) => queue.toKey(id))];
  await redis.pipeline(keys.map((key) => ['expire', key, EXPIRY_SECONDS])).exec();
}

/** Only a worker with the same learner, and the same module if there is one, would give the same bytes. */
export function queueName(moduleHash?: string): string {
  return `tutee-${VERSION}-${learnerHash()}${moduleHash ? `-${moduleHash}` : ''}`;
}

export function planKey(run: string): string {
  return `tutee:${run}:plan`;
}

export function resultKey(jobId: string): string {
  return `tutee:${jobId}:result`;
}

/** Fails at once if Redis is not there. A connection that drops later is tried again without end. */
export async function connect(
  url: string,
  notify: (message: string) => void,
): Promise<{ redis: Redis; bullmq: typeof BullMQ }> {
  const address = URL.canParse(url) ? new URL(url) : undefined;
  if (!address?.hostname || !/^rediss?:$/.test(address.protocol)) {
    throw new InputError('the address of Redis must look like redis://HOST:PORT or rediss://USER:PASSWORD@HOST:PORT');
  }
  const [{ Redis }, bullmq] = await Promise.all([import('ioredis'), import('bullmq')]).catch((error) => {
    if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error;
    throw new InputError('Redis needs two more packages. Install them beside Tutee: npm install bullmq ioredis');
  });
  const redis = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null });
  let cause: Error | undefined;
  redis.on('error', (error) => {
    cause = error;
  });
  // The host alone is named, since the address may hold a password.
  await redis.connect().catch((error: Error) => {
    redis.disconnect();
    throw new InputError(`cannot use Redis at ${address.host}: ${(cause ?? error).message || 'connection refused'}`);
  });
  redis.on('reconnecting', (): void => {
    if (!cause) notify(`Lost Redis at ${address.host}. Trying again.`);
  });
  redis.on('ready', () => {
    cause = undefined;
  });
  return { redis, bullmq };
}
