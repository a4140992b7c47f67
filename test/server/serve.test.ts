import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { serveLoopback } from '../../src/io/loopback.ts';
import { root, scratch, tutee } from '../support.ts';
import { startServer } from './support.ts';

async function statusOf(url, headers, body = '{}') {
  const [response] = await once(request(`${url}/create/`, { method: 'POST', headers }).end(body), 'response');
  response.destroy();
  return response.statusCode;
}

test('answers this computer, and refuses other sites and large bodies', async () => {
  const url = await startServer();
  const { port } = new URL(url);
  expect(url).toBe(`http://127.0.0.1:${port}`);
  expect(await statusOf(url, {})).toBe(200);
  expect(await statusOf(url, { host: `localhost:${port}`, origin: `http://localhost:${port}` })).toBe(200);
  for (const origin of ['https://site.example', 'null', 'http://127.0.0.1:1']) {
    expect(await statusOf(url, { origin }), origin).toBe(403);
  }
  for (const host of ['site.example', `localhost.site.example:${port}`]) {
    expect(await statusOf(url, { host }), host).toBe(403);
  }
  expect(await statusOf(url, { 'content-length': 17 * 2 ** 20 })).toBe(413);
  expect(await statusOf(url, {})).toBe(200);

  const second = tutee(['serve', '--port', port], { timeout: 20_000 });
  expect(second.status).toBe(1);
  expect(second.stderr).toBe(`tutee: port ${port}: address already in use. Choose another with --port\n`);
}, 60_000);

test('is a TutorGym agent through the Python file', async (context) => {
  if (spawnSync('python3', ['--version']).error) context.skip('python3 is absent');
  const url = await startServer();
  const { status, stderr } = spawnSync('python3', ['-B', join(import.meta.dirname, 'tutorgym_check.py')], {
    encoding: 'utf8',
    cwd: scratch(),
    env: {
      ...process.env,
      PYTHONPATH: [join(root, 'python'), join(root, 'testkit/python')].join(delimiter),
      TUTEE_URL: url,
    },
  });
  expect(stderr).toMatch(/Ran [1-9]\d* tests.*\n\nOK/);
  expect(status).toBe(0);
}, 120_000);

test('a client that waits behind a slow request keeps its connection', async () => {
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  const get = async (path, options) => {
    const [response] = await once(request(`${server.url}${path}`, options).end(), 'response');
    await once(response.resume(), 'end');
    return response;
  };
  let waiting: Promise<unknown> | undefined;
  const server = await serveLoopback(
    {
      async fetch({ url }) {
        if (url.endsWith('/slow')) {
          waiting = get('/', { agent });
          await new Promise((sent) => process.nextTick(sent));
          // Longer than Node keeps an idle connection by default.
          Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 6500);
        }
        return new Response('');
      },
    },
    0,
  );
  await get('/', { agent });
  await get('/slow', { agent: false });
  expect(await waiting).toMatchObject({ statusCode: 200, req: { reusedSocket: true } });
  await server.close();
});
