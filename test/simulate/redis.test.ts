import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { scratch, tutee } from '../support.ts';
import {
  DAWDLE,
  digests,
  doublingTutor,
  save,
  simulate,
  start,
  startTutee,
  studentsSaved,
  until,
  VARIED,
} from './support.ts';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function startRedis(port, ...more) {
  const args = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--dir', scratch(), ...more];
  const server = start('redis-server', args);
  await until(() => server.output.stdout.includes('Ready to accept'));
  return server;
}

function client(url) {
  const redis = new Redis(url, { maxRetriesPerRequest: null });
  onTestFinished(() => redis.disconnect());
  return redis;
}

async function startWorker(url, ...args) {
  const worker = startTutee('worker', '--redis', url, '--workers', '1', '--json', ...args);
  await until(() => worker.output.stderr.includes('Waiting'));
  return worker;
}

describe.skipIf(spawnSync('redis-server', ['--version']).error)('with redis-server installed', () => {
  test('workers give the bytes of a local run', async () => {
    const [folder, port] = [scratch(), await freePort()];
    const url = `redis://127.0.0.1:${port}`;
    const file = save(folder, 'experiment.json', { tutor: 'fractions', ...VARIED });
    simulate(file, '--out', join(folder, 'local'));
    await startRedis(port);
    simulate(file, '--out', join(folder, 'joined'), '--redis', url, '--workers', '1');
    const worker = await startWorker(url);
    simulate(file, '--out', join(folder, 'remote'), '--redis', url);
    expect(await worker.kill('SIGTERM')).toBe(0);
    expect(JSON.parse(worker.output.stdout)).toEqual({ students: 12 });
    for (const out of ['joined', 'remote']) expect(digests(join(folder, out))).toEqual(digests(join(folder, 'local')));
  });

  test('nothing is lost when a worker, then Redis, then the run is killed', async () => {
    const [folder, elsewhere, port] = [scratch(), scratch(), await freePort()];
    const url = `redis://127.0.0.1:${port}`;
    const [local, out] = [join(folder, 'local'), join(folder, 'remote')];
    save(folder, 'tutor.mjs', doublingTutor(DAWDLE));
    const copy = save(elsewhere, 'copy.mjs', doublingTutor(DAWDLE));
    const file = save(folder, 'experiment.json', { tutor: 'tutor.mjs', ...VARIED, students: 70 });
    tutee(['simulate', file, '--out', local], { env: { ...process.env, DAWDLE: 'no' } });
    const advance = async () => {
      const before = studentsSaved(out);
      await until(() => studentsSaved(out) > before + 3);
    };

    const redis = await startRedis(port);
    const unfit = await startWorker(url);
    const run = startTutee('simulate', file, '--out', out, '--redis', url);
    await until(() => run.output.stderr.includes('tutee worker --redis URL --module FILE'));
    await unfit.kill('SIGINT');
    expect(JSON.parse(unfit.output.stdout)).toEqual({ students: 0 });

    const first = await startWorker(url, '--module', copy);
    await advance();
    await first.kill();
    await startWorker(url, '--module', copy);
    await advance();
    await redis.kill();
    await startRedis(port);
    await advance();
    await run.kill();
    expect(studentsSaved(out)).toBeLessThan(140);
    simulate(file, '--out', out, '--redis', url, '--workers', '4');
    expect(digests(out)).toEqual(digests(local));
  });

  test('every key that a killed run and a killed worker leave will expire', async () => {
    const [folder, port] = [scratch(), await freePort()];
    const [url, out] = [`redis://127.0.0.1:${port}`, join(folder, 'out')];
    const module = save(folder, 'tutor.mjs', doublingTutor(DAWDLE));
    await startRedis(port);
    const redis = client(url);
    const lasting = async () => {
      const keys = await redis.keys('*');
      expect(keys.length).toBeGreaterThan(50);
      const lives = await Promise.all(keys.map((key) => redis.ttl(key)));
      return keys.filter((_, i) => lives[i] === -1);
    };
    const run = startTutee('simulate', '--domain', module, '--students', '200', '--out', out, '--redis', url);
    await until(() => run.output.stderr.includes('Waiting for a worker'));
    await run.kill();
    expect(await lasting()).toEqual([]);

    const worker = await startWorker(url, '--module', module);
    await until(async () => (await redis.keys('*:result')).length > 3);
    await worker.kill();
    expect(await lasting()).toEqual([]);
  });

  test('a job that fails is tried again, and ends the run only if it goes on failing', async () => {
    const [folder, port] = [scratch(), await freePort()];
    const url = `redis://127.0.0.1:${port}`;
    const args = ['--domain', 'fractions', '--students', '1', '--problems', '2'];
    await startRedis(port);
    const redis = client(url);
    const hopeless = startTutee('simulate', ...args, '--out', join(folder, 'hopeless'), '--redis', url);
    const [, name] = (await until(async () => (await redis.keys('bull:*:wait'))[0])).split(':');
    let failures = 0;
    const fail = async () => {
      // Its fifth failure is the second run's first.
      if (++failures === 5) void faulty.close();
      throw new Error('out of order');
    };
    const faulty = new Worker(name, fail, { connection: redis });
    onTestFinished(() => faulty.close(true));
    expect([await hopeless.ended, failures]).toEqual([1, 4]);
    expect(hopeless.output.stderr).toContain('out of order');

    const run = startTutee('simulate', ...args, '--out', join(folder, 'remote'), '--redis', url);
    await until(() => failures === 5);
    await startWorker(url);
    expect(await run.ended).toBe(0);
    simulate(...args, '--out', join(folder, 'local'));
    expect(digests(join(folder, 'remote'))).toEqual(digests(join(folder, 'local')));
  });

  test('a Redis that is absent or wants another password is reported, without the password', async () => {
    const port = await freePort();
    const attempt = () => tutee(['worker', '--redis', `redis://:secret@127.0.0.1:${port}`]);
    const absent = attempt();
    await startRedis(port, '--requirepass', 'another');
    for (const { status, stderr } of [absent, attempt()]) {
      expect([status, stderr]).toEqual([1, expect.stringContaining(`cannot use Redis at 127.0.0.1:${port}`)]);
      expect(stderr).not.toContain('secret');
    }
  });
});
