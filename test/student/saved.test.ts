import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/base/random.ts';
import { DOMAINS, domainFor } from '../../src/catalog/domains.ts';
import { loadStudent } from '../../src/catalog/load.ts';
import { PRESETS } from '../../src/catalog/presets.ts';
import { createStudent } from '../../src/catalog/students.ts';
import { write } from '../../src/perception/state.ts';
import { parseSavedStudent, saveStudent } from '../../src/student/saved.ts';
import { packStates, unpackStates } from '../../src/student/saved-states.ts';
import { tutorProblem } from '../../src/tutoring/loop.ts';
import { root } from '../support.ts';
import { doublingPreset, taught } from './support.ts';

const algebra = DOMAINS.get('algebra');
const state = algebra.start('3x=6').state;

test.each(PRESETS.map(({ name }) => name))('a loaded %s student behaves and goes on learning identically', (preset) => {
  const problems = algebra.generate(12, createRandom(1));
  const original = createStudent({ preset, seed: 5, curriculum: 'algebra' });
  for (const problem of problems.slice(0, 8)) tutorProblem(original, algebra, problem);
  const loaded = loadStudent(saveStudent(original));
  for (const student of [original, loaded])
    for (const problem of problems.slice(8)) tutorProblem(student, algebra, problem);
  expect(JSON.stringify(loaded.rules())).toBe(JSON.stringify(original.rules()));
  expect(saveStudent(loaded)).toBe(saveStudent(original));
});

test('every key of an example, and the project, are kept', () => {
  const student = createStudent({ domain: { name: 'columns', digits: 6 } });
  student.learn({
    state,
    action: write('op1', 'divide 3'),
    correct: true,
    demonstrated: true,
    foci: ['lhs1'],
    parts: [{ field: 'lhs1', start: 0, end: 1 }],
    skill: 'divide',
    explanation: 'chosen',
  });
  const saved = parseSavedStudent(saveStudent(student, { hints: { r1: 'Look left.' } }));
  expect(saved.examples).toEqual(student.examples);
  expect(saved).toMatchObject({ domain: { digits: 6 }, project: { hints: { r1: 'Look left.' } } });
});

test('any states survive packing', () => {
  const field = fc.record({
    id: fc.constantFrom('a', 'b'),
    type: fc.constant('TextField'),
    value: fc.constantFrom('', '1', '"'),
    locked: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(fc.array(field, { maxLength: 2 }), { maxLength: 30 }), (states) => {
      const { packed, positions } = packStates(states);
      const unpacked = unpackStates(JSON.parse(JSON.stringify(packed)));
      expect(packed).toHaveLength(new Set(states.map((each) => JSON.stringify(each))).size);
      expect(JSON.stringify(positions.map((at) => unpacked[at]))).toBe(JSON.stringify(states));
    }),
  );
});

test("the user's operators must be supplied again", () => {
  const twice = { name: 'twice', inputs: ['text'], output: 'text', apply: (text) => text + text };
  const text = saveStudent(createStudent({ operators: [twice] }));
  expect(() => loadStudent(text)).toThrow('custom operator "twice"');
  expect(loadStudent(text, { operators: [twice] }).settings.operators).toEqual([twice]);
});

test('a student loads without learning again, and still knows what was wrong', () => {
  const counts = { learned: 0 };
  const preset = doublingPreset(counts);
  const { student, domain } = taught('a,b\n1,2\n2,4\n3,7');
  const text = saveStudent(student);
  const loaded = loadStudent(text, { preset });
  expect([counts.learned, saveStudent(loaded)]).toEqual([0, text]);
  expect(loaded.anomalies()).toEqual(student.anomalies());
  expect(loaded.candidates(domain.start('3').state)).toEqual([]);
  expect(() => loadStudent(text.replace('"seen":', '"seen":9'), { preset })).toThrow('learned: it saw other');
  loadStudent(text, { preset: { ...preset, restoreLearner: undefined } });
  expect(counts.learned).toBe(student.examples.length);
});

test('a long text is stored once, and any text comes back', () => {
  const text = fc.oneof(fc.constantFrom('§0', '§1', '§', '§01'), fc.string({ minLength: 100, maxLength: 101 }));
  const { student } = taught('a,b\n1,2');
  const roundTrip = (texts) => {
    const saved = saveStudent(student, { texts, again: { texts } });
    expect(parseSavedStudent(saved).project).toEqual({ texts, again: { texts } });
    for (const long of texts.filter(({ length }) => length > 9))
      expect(saved.split(JSON.stringify(long))).toHaveLength(2);
  };
  fc.assert(fc.property(fc.array(text), roundTrip), { seed: 1 });
});

test('what could not be opened is not saved', () => {
  const deep = JSON.parse(`${'['.repeat(100)}${']'.repeat(100)}`);
  expect(() => saveStudent(createStudent(), { deep })).toThrow(/cannot be saved.*nested more than 100/);
});

const fixture = () => readFileSync(join(root, 'test/fixtures/student-v1.json'), 'utf8');

test('a file of format 1 still opens', () => {
  const student = loadStudent(fixture());
  const start = domainFor(student.settings.domain).start('cat');
  expect(student.candidates(start.state)[0].action).toEqual(write('plural', 'cats'));
});

test.each([
  ['newer version', (text) => text.replace('"version": 1', '"version": 3')],
  ['damaged', (text) => text.slice(0, -20)],
  ['not a saved student', () => '{"version": 1}'],
  ['examples[0]: there is no state 99', (text) => text.replace('"state":0', '"state":99')],
  ['examples[0].correct', (text) => text.replace('"correct":true', '"correct":1')],
  [
    'curriculum[0].examples[0]',
    (text) => text.replace('"curriculum": []', '"curriculum": [{"name": "n", "examples": [""]}]'),
  ],
  ['no preset "other"', (text) => text.replace('"default"', '"other"')],
  ['nested more than 100', () => '['.repeat(100_000) + ']'.repeat(100_000)],
])('a file is refused: %s', (message, damage) => expect(() => loadStudent(damage(fixture()))).toThrow(message));
