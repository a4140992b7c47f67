// All the CPU time of `serve`, from a cold start, for one student that the Python agent drives.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { delimiter } from 'node:path';
import { text } from 'node:stream/consumers';
import { createRandom } from '../src/base/random.ts';
import { fractions } from '../src/domains/fractions.ts';
import { createApp } from '../src/server/app.ts';
import { type Post, tutorOverHttp } from '../testkit/wire.ts';
import { BIN, report } from './support.ts';

const RUNS = 5;
const METER = `data:text/javascript,process.on('SIGTERM', () => {
  const { user, system } = process.cpuUsage();
  process.stderr.write(String((user + system) / 1e6), () => process.exit());
});`;

/** The calls of one course. A student of the same seed answers them in the same way again. */
async function record(): Promise<object[]> {
  const app = createApp({ seed: 1, maxStudents: 1 });
  const calls: object[] = [];
  const post: Post = async (path, body) => {
    if (path !== 'create') calls.push(body);
    return (await app.request(`/${path}`, { method: 'POST', body: JSON.stringify(body) })).json();
  };
  const { agent_uid } = await post('create', {});
  await tutorOverHttp(post, agent_uid, fractions, fractions.generate(100, createRandom(5002)));
  return calls;
}

async function serverSeconds(calls: readonly object[]): Promise<number> {
  const server = spawn(process.execPath, ['--import', METER, BIN, 'serve', '--port', '0', '--json']);
  const used = text(server.stderr);
  try {
    const { url } = JSON.parse(String(await once(server.stdout, 'data')));
    const env = { ...process.env, PYTHONPATH: ['python', 'testkit/python'].join(delimiter) };
    execFileSync('python3', ['-B', 'bench/replay.py', url], { input: JSON.stringify(calls), env });
  } finally {
    server.kill();
  }
  return Number(await used);
}

async function median(calls: readonly object[]): Promise<number> {
  const runs: number[] = [];
  while (runs.length < RUNS) runs.push(await serverSeconds(calls));
  return runs.sort((a, b) => a - b)[RUNS >> 1]!;
}

const calls = await record();
report('starting, and making a student (CPU s)', await median([]));
const untaught = calls.map((call) => ({ state: (call as { state: object }).state }));
report(`the same, and ${calls.length} calls to a student with no rules (CPU s)`, await median(untaught));
report('the same calls as a course of 100 fraction problems (CPU s)', await median(calls), { atMost: 0.3 });
