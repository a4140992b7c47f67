import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createRandom } from '../../src/base/random.ts';
import { loadStudent } from '../../src/catalog/load.ts';
import { PRESETS } from '../../src/catalog/presets.ts';
import { algebra } from '../../src/domains/algebra/domain.ts';
import { createApp } from '../../src/server/app.ts';
import { readState } from '../../src/server/states.ts';
import { tutorOverHttp } from '../../testkit/wire.ts';

function client(maxStudents = 2000) {
  const app = createApp({ seed: 1, maxStudents });
  const send = (path, body) =>
    app.request(`/${path}/`, { method: 'POST', body: typeof body === 'string' ? body : JSON.stringify(body) });
  const post = async (path, body) => {
    const response = await send(path, body);
    const reply = await response.json();
    expect(response.status, JSON.stringify(reply)).toBe(200);
    return reply;
  };
  const create = async (agent_args = {}) => (await post('create', { agent_args })).agent_uid;
  return { app, send, post, create };
}

const copying = (given, copy = '') => ({
  given: { type: 'TextField', value: given, locked: true },
  copy: { type: 'TextField', value: copy, locked: copy !== '' },
  done: { type: 'Button' },
});
const copy = (given) => ({
  state: copying(given),
  selection: 'copy',
  action_type: 'UpdateTextField',
  input: given,
  reward: 1,
  is_demo: true,
  arg_foci: ['given'],
  skill_label: 'copy',
});

describe.each(PRESETS.map(({ name }) => name))('the %s student', (learner) => {
  test('asks at first, acts once taught, and drops a rejected action', async () => {
    const { post, create } = client();
    const agent_uid = await create({ learner, curriculum: 'algebra' });
    const state = copying('7');
    expect(await post('act', { agent_uid, state })).toBeNull();
    expect(await post('train', { agent_uid, ...copy('7') })).toBe(true);
    const action = await post('act', { agent_uid, state });
    expect(action).toMatchObject({ selection: 'copy', action_type: 'UpdateTextField', input: '7' });
    expect(Object.keys(action).slice(3)).toEqual(['skill_label', 'args', 'when_pred']);
    expect((await post('act_all', { agent_uid, state }))[0]).toEqual(action);
    await post('train', { agent_uid, state, ...action, reward: -1 });
    const reordered = Object.fromEntries(Object.entries(state).reverse());
    expect(await post('act_all', { agent_uid, state: reordered })).toEqual([]);
  });

  test.each([
    ['input change', 'PressButton', -1],
    ['UpdateTextArea', 'ButtonPressed', '-1'],
    ['UpdateTextField', 'PressButton', null],
  ])('repeats %s, and %s with %j, even after being saved', async (typing, pressing, input) => {
    const { post, create } = client();
    const first = await create({ learner });
    const done = { state: copying('7', '7'), selection: 'done', action_type: pressing, input, reward: 1 };
    await post('train_all', { agent_uid: first, training_set: [{ ...copy('7'), action_type: typing }, done] });
    const { agent_uid: second } = await post('load', await post('save', { agent_uid: first }));
    for (const agent_uid of [first, second]) {
      expect(await post('act', { agent_uid, state: copying('7') })).toMatchObject({ action_type: typing, input: '7' });
      expect(await post('act', { agent_uid, state: done.state })).toMatchObject({ action_type: pressing, input });
    }
  });
});

test('two students with one seed learn alike, and a saved one opens in the library', async () => {
  const { post, create } = client();
  const problems = algebra.generate(6, createRandom(1));
  const ids = [await create({ curriculum: 'algebra', seed: 5 }), await create({ curriculum: 'algebra', seed: 5 })];
  const [first, second] = await Promise.all(ids.map((id) => tutorOverHttp(post, id, algebra, problems)));
  expect(second).toEqual(first);
  const [file, twin] = await Promise.all(ids.map((agent_uid) => post('save', { agent_uid })));
  expect(twin).toEqual(file);
  expect(loadStudent(JSON.stringify(file)).propose(algebra.start(problems[0]).state)).not.toEqual([]);
});

test('takes what older clients send', async () => {
  const { app, post } = client();
  const lessons = [{ name: 'number', examples: [3, '-2'] }];
  const body = JSON.stringify({ agent_type: 'any', args: { seed: null, curriculum: lessons } });
  const { agent_uid } = await (await app.request('/create', { method: 'POST', body })).json();
  const { input, ...item } = { ...copy('7'), state: 's1', arg_foci: null, skill_label: null, more: 1 };
  await post('train_all', {
    agent_uid,
    states: { s1: copying(7) },
    training_set: [{ ...item, inputs: { value: input } }],
  });
  expect((await post('act', { agent_uid, state: copying('7') })).input).toBe('7');
});

test('a step that a set shows to be right is not also learned as wrong', async () => {
  const { post, create } = client();
  const agent_uid = await create();
  const wrong = (input) => ({ ...copy('7'), input, reward: -1, is_demo: false });
  await post('train_all', { agent_uid, training_set: [wrong('7'), wrong('8'), { ...copy('7'), how_help: 'Copy(a)' }] });
  expect((await post('save', { agent_uid })).examples).toMatchObject([
    { action: ['copy', 'UpdateTextField', '8'], correct: false },
    { correct: true, formula: 'Copy(a)' },
  ]);
});

test('holds 1,000 students apart, and makes room when one is deleted', async () => {
  const { send, post, create } = client(1000);
  const ids = [];
  for (let i = 0; i < 1000; i++) ids.push(await create({ curriculum: 'algebra', seed: i }));
  await post('train', { agent_uid: ids[0], ...copy('7') });
  expect(await post('act', { agent_uid: ids[0], state: copying('7') })).not.toBeNull();
  expect(await post('act', { agent_uid: ids[999], state: copying('7') })).toBeNull();
  expect((await send('create', {})).status).toBe(429);
  await post('delete', { agent_uid: ids[0] });
  expect((await send('act', { agent_uid: ids[0], state: {} })).status).toBe(400);
  await create();
}, 60_000);

test.each([
  ['create', '{"agent_args":', 'not JSON'],
  ['create', { agent_args: { learner: 'nobody' } }, 'no preset "nobody"'],
  ['create', { agent_args: { curriculum: '/some/file.yaml' } }, 'no curriculum'],
  ['create', { agent_args: { curriculum: [{ name: 'n' }] } }, 'curriculum: [0].examples'],
  ['create', { agent_args: { seed: -1 } }, 'agent_args.seed'],
  ['act', { agent_uid: '__proto__', state: {} }, 'there is no student'],
  ['act', {}, 'state: expected a state'],
  ['act', { state: { a: 3 } }, 'state: a: expected an element'],
  ['act', { state: { a: { value: {} } } }, 'state: a: value: '],
  ['act', { state: copying('9'.repeat(2001)) }, 'limit of 2000 characters'],
  ['act', { state: Array.from({ length: 2001 }, (_, id) => ({ id })) }, 'the limit is 2000'],
  ['act', { state: [{ id: 'a' }, { id: 'a' }] }, 'an id of its own'],
  ['train', { ...copy('7'), reward: 0 }, 'reward: expected 1 or -1'],
  ['train', { ...copy('7'), input: undefined }, 'input: '],
  ['train', { ...copy('7'), selection: 'other' }, 'selection: "other" is not a field'],
  ['train', { ...copy('7'), arg_foci: ['other'] }, 'arg_foci: "other" is not a field'],
  [
    'train_all',
    { training_set: [copy('7'), { ...copy('8'), state: 'constructor' }] },
    'training_set[1]: there is no state',
  ],
  ['train_all', { training_set: Array(200_000).fill({}) }, 'training_set[0]: '],
  ['train', { ...copy('7'), arg_foci: Array(200_000).fill({}) }, 'limit of 2000 items'],
  ['load', { format: 'tutee-student', version: 99 }, 'newer version'],
])('/%s/ refuses a faulty request (%#), and learns nothing', async (path, body, message) => {
  const { send, post, create } = client();
  const agent_uid = await create();
  const response = await send(path, typeof body === 'string' ? body : { agent_uid, ...body });
  expect(response.status).toBe(400);
  expect((await response.json()).errors[0]).toContain(message);
  expect((await post('save', { agent_uid })).examples).toEqual([]);
});

test('no value in any place makes it fail', async () => {
  const { send, create } = client(10_000);
  const agent_uid = await create();
  const keys = [...Object.keys(copy('7')), 'inputs', 'agent_args', 'training_set', 'states', 'agent_uid'];
  const paths = fc.constantFrom('create', 'act', 'train', 'train_all', 'save', 'load');
  const part = fc.constantFrom('value', 'type', 'locked', 'x', 'options', 'id');
  await fc.assert(
    fc.asyncProperty(
      paths,
      fc.constantFrom('none', ...keys),
      part,
      fc.jsonValue({ maxDepth: 3 }),
      async (path, key, name, value) => {
        const item = copy('7');
        if (key === 'none') item.state.given[name] = value;
        const { status } = await send(path, { agent_uid, ...item, training_set: [item], [key]: value });
        expect([200, 400]).toContain(status);
      },
    ),
    { numRuns: 300 },
  );
}, 60_000);

test('describes every call in OpenAPI', async () => {
  const { app } = client();
  const { openapi, paths } = await (await app.request('/openapi.json')).json();
  expect(openapi).toBe('3.1.0');
  expect(Object.keys(paths).join(' ')).toBe('/create/ /act/ /act_all/ /train/ /train_all/ /save/ /load/ /delete/');
  const { required, properties } = paths['/act/'].post.requestBody.content['application/json'].schema;
  expect(required).toEqual(['agent_uid', 'state']);
  expect(properties.state.additionalProperties.properties).toHaveProperty('locked');
  expect(JSON.stringify(paths['/create/'])).toContain('examples');
  expect((await app.request('/act/')).status).toBe(405);
  expect((await app.request('/other/', { method: 'POST' })).status).toBe(404);
});

describe('states', () => {
  test('fill in what is missing', () => {
    const wire = JSON.parse(`{"__proto__": {"value": 3}, "b": {"value": null, "x": "10px", "y": 0},
      "c": {"type": "label", "value": "="}, "d": {"value": "5", "locked": false, "options": [1]}, "done": {}}`);
    expect(readState(wire, [])).toEqual([
      { id: '__proto__', type: 'TextField', value: '3', locked: true },
      { id: 'b', type: 'TextField', value: '', locked: false, box: { x: 10, y: 0, width: 0, height: 0 } },
      { id: 'c', type: 'Label', value: '=', locked: true },
      { id: 'd', type: 'TextField', value: '5', locked: false, options: ['1'] },
      { id: 'done', type: 'Button', value: '', locked: false },
    ]);
  });

  test('keep the objects of what has not changed', () => {
    const first = readState(copying('7'), []);
    expect(readState(copying('7'), first)).toBe(first);
    expect(readState(copying('7', '7'), first).map((field, i) => field === first[i])).toEqual([true, false, true]);
  });
});
