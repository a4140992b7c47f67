import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadStudent } from '../../src/catalog/load.ts';
import { parseSavedStudent, saveStudent } from '../../src/student/saved.ts';
import { root } from '../support.ts';

// Saved by the first release. Each example's skill is the wording of the explanation that was chosen for it.
const TEXT = readFileSync(join(root, 'test/fixtures/explanations-v1.json'), 'utf8');
const { examples } = parseSavedStudent(TEXT);
const chosen = (wording) => examples.find(({ skill }) => skill === wording);

test.each([
  ['write 2 + 2', '[a] + [b]'],
  ['write 2 × 2', '[a] * [b]'],
  ['write "4"', '"4"'],
  ['write 12 ÷ 3', '[first part] / [part]'],
  ['write ones digit of (8 + 7)', 'MOD(([a] + [b]), 10)'],
  ['write 10 ÷ 3 to 2 decimal places', '[a] / [b]'],
  ['write -5 − 3', '[a] - [b]'],
  ['write upper case("abc")', 'UPPER([word])'],
  ['write "King", then ", ", then "Ada"', '[last] & ", " & [first]'],
])('%s becomes %s', (wording, formula) => expect(chosen(wording).formula).toBe(formula));

test('one with no formula keeps its parts', () => {
  expect(chosen('write "subtract ", then 4')).toMatchObject({ parts: [{ field: 'lhs', start: 3, end: 4 }] });
});

test('no wording is left, and saving again loses nothing', () => {
  expect(examples).toHaveLength(JSON.parse(TEXT).examples.length);
  expect(examples.filter(({ explanation }) => explanation)).toEqual([]);
  expect(parseSavedStudent(saveStudent(loadStudent(TEXT))).examples).toEqual(examples);
});

test("another preset's explanations are left alone", () => {
  expect(parseSavedStudent(TEXT.replace('"default"', '"extended"')).examples[0].explanation).toContain('write');
});
