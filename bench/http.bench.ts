import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { createRandom } from '../src/base/random.ts';
import { algebra } from '../src/domains/algebra/domain.ts';
import { cellBox, type Field } from '../src/perception/state.ts';
import { type Post, tutorOverHttp, wireState } from '../testkit/wire.ts';
import { BIN, report } from './support.ts';

const server = spawn(process.execPath, [BIN, 'serve', '--port', '0', '--json'], {
  stdio: ['ignore', 'pipe', 'inherit'],
});
process.on('exit', () => server.kill());
const { url } = JSON.parse(String(await once(server.stdout, 'data')));
const agent = new Agent({ keepAlive: true });

/** Wall milliseconds from request to reply, by path, over one kept connection. */
const times = new Map<string, number[]>();
const post: Post = async (path, body) => {
  const json = JSON.stringify(body);
  const start = performance.now();
  const [response] = await once(request(`${url}/${path}/`, { method: 'POST', agent }).end(json), 'response');
  const reply = await text(response);
  times
    .set(path, times.get(path) ?? [])
    .get(path)!
    .push(performance.now() - start);
  if (response.statusCode !== 200) throw new Error(reply);
  return JSON.parse(reply);
};

/** Every call, on a course of equations. `size` says what is larger than usual. */
async function measure(size: string, problems: number, fields: number, students: number): Promise<void> {
  times.clear();
  const ids: string[] = [];
  for (let seed = 0; seed < students; seed++) {
    ids.push((await post('create', { agent_args: { curriculum: 'algebra', seed } })).agent_uid);
  }
  const [agent_uid, other] = ids as [string, string];
  const course = algebra.generate(problems, createRandom(5000));
  const spare = Array.from({ length: fields - algebra.start(course[0]!).state.length }, (_, i): Field => {
    return { id: `note${i}`, type: 'TextField', value: '', locked: false, box: cellBox(20 + Math.floor(i / 3), i % 3) };
  });
  await tutorOverHttp(post, agent_uid, algebra, course, spare);
  for (const problem of algebra.generate(30, createRandom(5001))) {
    const step = algebra.start(problem);
    const state = wireState([...step.state, ...spare]);
    await post('act_all', { agent_uid, state });
    const training_set = step.demonstrations().map(({ action: { selection, actionType, input }, foci }) => {
      return { state: 'start', selection, action_type: actionType, input, reward: 1, is_demo: true, arg_foci: foci };
    });
    await post('train_all', { agent_uid: other, training_set, states: { start: state } });
  }
  ids.push((await post('load', await post('save', { agent_uid }))).agent_uid);
  for (const id of ids) await post('delete', { agent_uid: id });
  for (const [path, all] of times) {
    const median = all.sort((a, b) => a - b)[all.length >> 1]!;
    report(`/${path}/ median, ${size} (ms)`, median, path === 'act' && size === 'usual' ? { atMost: 2 } : undefined);
  }
}

await measure('usual', 47, 28, 100);
await measure('470 problems, 1,000 students', 470, 28, 1000);
await measure('280 fields', 47, 280, 100);
process.exit();
