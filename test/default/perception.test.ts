import fc from 'fast-check';
import { expect, test } from 'vitest';
import { induceSyntax, schoolSyntax } from '../../src/grammar/induction/induce.ts';
import { alternatingLetters } from '../../src/grammar/induction/letter-classes.ts';
import { fieldPaths } from '../../src/perception/field-paths.ts';
import { WorkingMemory } from '../../src/perception/memory.ts';
import { Reader } from '../../src/perception/reading.ts';
import { writeNumber, writeTerms } from '../../src/perception/spelling.ts';
import { cellBox } from '../../src/perception/state.ts';
import { termsOf } from '../../src/perception/terms.ts';
import { stateOf } from './support.ts';

const readerFor = (strings) => new Reader(induceSyntax([strings], schoolSyntax()));
const termsIn = (reader, text) =>
  termsOf(reader.read(text), reader.syntax.countings[0]).map(({ amount, unit }) => [amount, unit]);

const SUMS = ['3x+5', '4-2x', 'x/6', 'x-7', '9+8y', 'x/3-1', '2(x+1)', '5x-2', 'x', '-4', '-3x', 'x+2'];

test.each(['+', '&', ' + '])(
  'a list with the separator "%s" is read as terms, their amounts written or not',
  (mark) => {
    const respell = (sum) => sum.replaceAll('+', mark);
    expect(termsIn(readerFor(SUMS.map(respell)), respell('-x+12-3.5x/2'))).toEqual([
      [-1, 'x'],
      [12, ''],
      [-1.75, 'x'],
    ]);
  },
);

test('a sign, a decimal comma and a ratio are read as the strings use them', () => {
  const reader = readerFor(['~3,5', '12,25', '~7', '0,5', '4', '~12', '3,75']);
  expect(reader.read('~2,5 and 1/4').quantities.map(({ value }) => value)).toEqual([-2.5, 0.25]);
});

test('terms that are written are read back', () => {
  const reader = readerFor(SUMS);
  const amount = fc.integer({ min: -99, max: 99 }).filter(Boolean);
  const term = fc.record({ amount, unit: fc.constantFrom('', 'x', 'y', '(x+1)') });
  fc.assert(
    fc.property(fc.array(term, { minLength: 1, maxLength: 5 }), (terms) => {
      const text = writeTerms(terms, reader.syntax.countings[0], '', { reader, hasDecimal: false });
      expect(termsIn(reader, text), text).toEqual(terms.map(({ amount, unit }) => [amount, unit]));
    }),
    { numRuns: 500 },
  );
});

test('a number that is written is read back', () => {
  const reader = readerFor(SUMS);
  const style = fc.constantFrom('', 'ratios', 'ratios; mixed', 'ratios; \\frac{□}{□}');
  fc.assert(
    fc.property(fc.integer({ min: -999, max: 999 }), fc.integer({ min: 1, max: 40 }), style, (top, bottom, style) => {
      const text = writeNumber(top / bottom, style, { reader, hasDecimal: false });
      expect(
        reader.read(text).quantities.map(({ value }) => value),
        text,
      ).toEqual([expect.closeTo(top / bottom, 9)]);
    }),
    { numRuns: 500 },
  );
});

test('without boxes, numbered names give rows and columns', () => {
  const { layout } = new WorkingMemory(stateOf({ left1: 1, right1: 2 }, 'left2', 'right2'));
  const place = (id) => layout.places[layout.find(id)];
  expect([place('right2').row - place('left1').row, place('right2').column - place('left1').column]).toEqual([1, 1]);
});

test('every path to a field finds it', () => {
  const cell = fc.record({ row: fc.nat(4), column: fc.nat(3), value: fc.constantFrom('', '7'), boxed: fc.nat(5) });
  fc.assert(
    fc.property(fc.array(cell, { minLength: 2, maxLength: 12 }), (cells) => {
      const memory = new WorkingMemory(
        cells.map(({ row, column, value, boxed }, i) => ({
          id: `f${i}`,
          type: 'TextField',
          value,
          locked: false,
          box: boxed ? cellBox(row, column) : undefined,
        })),
      );
      for (let field = 1; field < cells.length; field++) {
        for (const path of fieldPaths(memory, 0, field)) expect(path.find(memory, 0), path.key).toBe(field);
      }
    }),
  );
});

test('letters that alternate with the rest form a class', () => {
  const words = [...'bdklmnprst'].flatMap((first, i) =>
    [...'aeiou'].map((vowel, j) => `${first}${vowel}${'mnrst'[(i + j) % 5]}${'aeiou'[(2 * i + j) % 5]}`),
  );
  expect(alternatingLetters(words)).toBe('aeiou');
  expect(alternatingLetters(words.slice(0, 5))).toBe('');
});
