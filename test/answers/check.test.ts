import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkAnswer } from '../../src/answers/check.ts';
import { readTypedAnswers } from '../../testkit/typed-answers.ts';

test.each(['cases.txt', 'later-cases.txt'])('each typed answer of %s gets its verdict', (file) => {
  const rows = readTypedAnswers(join(import.meta.dirname, file));
  const misjudged = rows.flatMap(({ key, typed, verdict, setting }) => {
    const got = checkAnswer(key, typed, setting).verdict;
    return got === verdict ? [] : `${typed} for ${key}: ${got}, not ${verdict}`;
  });
  expect(rows.length).toBeGreaterThanOrEqual(100);
  expect(misjudged).toEqual([]);
});

test('numbers may take any form where the author allows it, but work must be finished', () => {
  const verdict = (key, typed) => checkAnswer(key, typed, { anyNumbers: true }).verdict;
  expect([verdict('5/2', '10/4'), verdict('5/2', '2.5'), verdict('x/2+1', '1+0.5x')]).toEqual(Array(3).fill('right'));
  expect([verdict('5', '15/3'), verdict('5/2', '5/2+0x'), verdict('5/2', '2/5')]).toEqual([
    'not yet',
    'not yet',
    'wrong',
  ]);
});

test('an exact step takes only the spelling of its key', () => {
  expect(['3x+5', '5+3x'].map((typed) => checkAnswer('3x+5', typed, { exact: true }).verdict)).toEqual([
    'right',
    'not yet',
  ]);
});

test('no expression of another value is accepted', () => {
  const { sum } = fc.letrec((tie) => ({
    atom: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom('1', '2', 'x', '(-2)'),
      tie('sum').map((text) => `(${text})`),
    ),
    sum: fc
      .tuple(tie('atom'), fc.array(fc.tuple(fc.constantFrom('+', '-', '*', '/'), tie('atom')), { maxLength: 2 }))
      .map(([first, rest]) => first + rest.flat().join('')),
  }));
  const texts = fc.sample(sum, { seed: 1, numRuns: 200 }).filter(({ length }) => length < 12);
  const computed = (text) => new Function('x', `return ${text}`)(0.7131);
  const accepted = texts.flatMap((key) =>
    texts.flatMap((typed) =>
      key !== typed && checkAnswer(key, typed, { anyNumbers: true }).verdict === 'right' ? [[key, typed]] : [],
    ),
  );
  expect(accepted.length).toBeGreaterThan(20);
  expect(accepted.filter(([key, typed]) => Math.abs(computed(key) - computed(typed)) > 1e-9)).toEqual([]);
});

test('any typing gets a verdict', () => {
  const piece = fc.constantFrom(...'0 1 . , x ( ) { } [ | ^ / - ± ! = $ % \\frac sqrt log _ add m'.split(' '), ' ');
  const text = fc.array(piece, { maxLength: 10 }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(text, text, (key, typed) => {
      expect(checkAnswer(key, typed, { anyNumbers: true, seen: [typed] }).verdict).toMatch(/right|wrong|not yet/);
    }),
    { seed: 1, numRuns: 3000 },
  );
  expect(checkAnswer('5', '('.repeat(1500)).verdict).toBe('not yet');
});
