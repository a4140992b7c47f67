import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { checkJsonSize, MOST_CONTAINERS } from '../src/base/json.ts';
import { LIMITS } from '../src/base/limits.ts';
import { createRandom } from '../src/base/random.ts';
import { parseProblemList } from '../src/formats/problems.ts';
import { ROW_LIMITS } from '../src/formats/row-text.ts';
import { parseTable } from '../src/formats/table.ts';
import { startServer } from './server/support.ts';
import { bin, root, scratch, tutee } from './support.ts';

const { fieldLength, fieldsPerState, nesting, fileBytes, studentBytes, requestBytes } = LIMITS;
const SAVED = join(root, 'test/fixtures/student-v1.json');

beforeAll(() => void vi.stubEnv('NODE_OPTIONS', '--max-old-space-size=512'));
afterAll(() => void vi.unstubAllEnvs());

const nested = (depth, open, inner, close) => open.repeat(depth) + inner + close.repeat(depth);
const numbers = (count, random) => Array.from({ length: count }, () => String(random.int(1, 99_999)));
const longText = (random) =>
  `${numbers(fieldLength, random)
    .join('x + ')
    .slice(0, fieldLength - 1)}y`;

/** A worksheet whose one step copies the first given field. */
function copyingTable(rows) {
  const header = [...rows[0].map((_, i) => `f${i} (given)`), 'copy (from f0)'];
  return [header, ...rows.map((row) => [...row, row[0]])].join('\n');
}

function fileWith(text) {
  const path = join(scratch(), 'input');
  writeFileSync(path, text);
  return path;
}

function expectRefusal({ status, stderr }, message) {
  expect(stderr.trimEnd().split('\n').at(-1)).toMatch(/^tutee: /);
  expect(stderr).toContain(message);
  expect(status).toBe(1);
}

describe('the command line', () => {
  test.each([
    ['a long field', 'train', copyingTable([['x'.repeat(fieldLength + 1)]]), '2001 characters; the limit is 2000'],
    ['many fields', 'train', copyingTable([Array(fieldsPerState - 1).fill(1)]), '2000 fields; the limit is 1999'],
    ['deep YAML', 'train', `fields: ${nested(nesting, '[', '', ']')}`, 'nested more than 100 deep'],
    ['deep JSON', 'rules', nested(nesting + 1, '[', '', ']'), 'nested more than 100 deep'],
    ['dense JSON', 'rules', `[${'{},'.repeat(MOST_CONTAINERS)}0]`, 'over 4000000 lists and objects'],
    ['many lines', 'train', `a,b${'\r\n1,2'.repeat(ROW_LIMITS.lines)}`, 'over the limit of 200000 lines'],
    ['many cells', 'train', `a${',b'.repeat(ROW_LIMITS.separators + 1)}`, 'over the limit of 1000000 commas'],
  ])('refuses a file with %s', (_, command, text, message) => {
    expectRefusal(tutee([command, fileWith(text)]), message);
  });

  test('solves an equation nested to the limit, and refuses a deeper or a longer one', () => {
    const solve = (equation) => tutee(['solve', equation]);
    expect(solve(`${nested(nesting, '(', 'x', ')')}+2=5`).stdout).toContain('x = 3');
    expectRefusal(solve(`${nested(nesting + 1, '(', 'x', ')')}+2=5`), 'nested more than 100 deep');
    expectRefusal(solve('x=1'.padEnd(fieldLength + 1, '+1')), '2001 characters; the limit is 2000');
  });

  test('opens a file of the greatest size, and refuses one byte more', () => {
    const path = fileWith(Buffer.alloc(studentBytes, ' ').fill(readFileSync(SAVED), 0, readFileSync(SAVED).length));
    expect(tutee(['rules', path])).toMatchObject({ status: 0, stdout: tutee(['rules', SAVED]).stdout });
    truncateSync(path, studentBytes + 1);
    expectRefusal(tutee(['rules', path]), `${path}: the file is over the limit of 128 MB`);
    truncateSync(path, fileBytes + 1);
    expectRefusal(tutee(['train', path]), `${path}: the file is over the limit of 64 MB`);
  });

  describe.each(['default', 'extended'])('with the %s student', (preset) => {
    test.each([
      ['the longest field', (random) => [longText(random)]],
      // The step and `done` are fields too.
      ['the most fields', (random) => numbers(fieldsPerState - 2, random)],
    ])('learns from %s and answers', (_, draw) => {
      const random = createRandom(1);
      const [unseen, ...taught] = Array.from({ length: 4 }, () => draw(random));
      const student = join(scratch(), 'student.json');
      expect(tutee(['train', fileWith(copyingTable(taught)), '--preset', preset, '--out', student]).status).toBe(0);
      const solved = tutee(['solve', '--student', student, '--json', unseen.join('; ')]);
      expect(solved.status).toBe(0);
      expect(JSON.parse(solved.stdout).steps[0]).toMatchObject({ selection: 'copy', input: unseen[0] });
    });
  });
});

describe('the server', () => {
  const stateOf = (values) => ({ ...Object.fromEntries(values.map((value, i) => [`f${i}`, { value }])), copy: {} });
  async function client(learner) {
    const url = await startServer();
    const post = async (path, body) => {
      const text = typeof body === 'string' ? body : JSON.stringify(body);
      const response = await fetch(`${url}/${path}/`, { method: 'POST', body: text });
      return { status: response.status, reply: await response.json() };
    };
    return { url, post, student: (await post('create', { agent_args: { learner } })).reply };
  }

  test('refuses what is past each limit, and goes on', async () => {
    const { url, post, student } = await client('default');
    const refusal = (message) => ({ status: 400, reply: { errors: [expect.stringContaining(message)] } });
    const act = (values) => post('act', { ...student, state: stateOf(values) });
    const deep = (depth) => `{"ignored": ${nested(depth - 1, '[', '', ']')}}`;
    expect(await act(['x'.repeat(fieldLength + 1)])).toEqual(refusal('over the limit of 2000 characters'));
    expect(await act(Array(fieldsPerState).fill('1'))).toEqual(refusal('2001 fields; the limit is 2000'));
    expect(await post('create', deep(nesting + 1))).toEqual(refusal('nested more than 100 deep'));

    for (const connection of ['keep-alive', 'close']) {
      const body = '{}'.padEnd(requestBytes + 1);
      const response = await fetch(`${url}/create/`, { method: 'POST', headers: { connection }, body });
      expect([response.status, await response.json()]).toEqual([
        413,
        { errors: ['the body is over the limit of 16 MB'] },
      ]);
    }

    expect((await post('create', deep(nesting))).status).toBe(200);
    expect((await post('create', '{}'.padEnd(requestBytes))).status).toBe(200);
  });

  test.each(['default', 'extended'])('has the %s student learn from the largest state', async (learner) => {
    const { post, student } = await client(learner);
    const random = createRandom(1);
    const draw = () => [longText(random), ...numbers(fieldsPerState - 2, random)];
    const [unseen, ...taught] = Array.from({ length: 4 }, draw);
    for (const values of taught) {
      const step = { selection: 'copy', action_type: 'UpdateTextField', input: values[0], reward: 1 };
      expect((await post('train', { ...student, state: stateOf(values), ...step })).status).toBe(200);
    }
    const { reply } = await post('act', { ...student, state: stateOf(unseen) });
    expect(reply).toMatchObject({ selection: 'copy', input: unseen[0] });
  });
});

test("a spreadsheet's empty last rows do not count as lines", () => {
  const empty = ',,\r\n'.repeat(2 ** 20);
  expect(parseTable(`a,b,c\r\n1,2,\r\n${empty}`).rows).toEqual([{ line: 2, cells: ['1', '2', ''] }]);
  expect(parseProblemList('x=1\r\n'.repeat(ROW_LIMITS.lines) + empty)).toHaveLength(ROW_LIMITS.lines);
});

test('brackets and quotes inside JSON strings do not count as nesting', () => {
  const text = fc.string({ unit: fc.constantFrom(...'[]{}"\\a') });
  fc.assert(
    fc.property(text, text, (before, inner) => {
      const json = (depth) => `[${JSON.stringify(before)},${nested(depth - 1, '[', JSON.stringify(inner), ']')}]`;
      expect(() => checkJsonSize(json(nesting))).not.toThrow();
      expect(() => checkJsonSize(json(nesting + 1))).toThrow('nested more than 100 deep');
    }),
  );
});

describe.skipIf(process.platform === 'win32')('a failed write leaves the earlier file whole', () => {
  const STEPS = join(root, 'examples/simulated-steps.txt');
  const WRITERS = [
    ['train', 'student.json', (file) => ['--domain', 'fractions', '--problems', '5', '--out', file]],
    ['export', '01-cat.brd', (_, folder) => [SAVED, '--format', 'brd', '--out', folder]],
    ['afm', 'results.json', (_, folder) => [STEPS, '--no-cv', '--out', folder]],
  ];

  describe.each(WRITERS)('in %s', (command, name, options) => {
    function expectKept(run, cause) {
      const folder = scratch();
      const file = join(folder, name);
      expect(tutee([command, ...options(file, folder)]).status).toBe(0);
      const [earlier, names] = [`${readFileSync(file, 'utf8')}\n`, readdirSync(folder)];
      writeFileSync(file, earlier);
      chmodSync(folder, 0o755);
      expectRefusal(run([command, ...options(file, folder)], folder), `${file}: ${cause}`);
      expect(readFileSync(file, 'utf8')).toBe(earlier);
      expect(readdirSync(folder)).toEqual(names);
    }

    // With its signal ignored, a size limit acts as a full disk does: one write is cut short, and only the next fails.
    test('when there is no room', () => {
      const ignore = '--import=data:text/javascript,process.on("SIGXFSZ",()=>{})';
      const limited = ['-c', 'ulimit -f 1 && exec "$@"', 'sh', process.execPath, ignore, bin];
      expectKept((args) => spawnSync('sh', [...limited, ...args], { encoding: 'utf8' }), 'file too large');
    });

    test('when the folder is unwritable', (context) => {
      // Permissions do not bind root.
      const user = process.getuid() === 0 ? { uid: 65_534 } : {};
      if (tutee(['--version'], user).status !== 0) context.skip('an ordinary user cannot run this checkout');
      expectKept((args, folder) => {
        chmodSync(folder, 0o555);
        const result = tutee(args, user);
        chmodSync(folder, 0o700);
        return result;
      }, 'permission denied');
    });
  });
});
