import fc from 'fast-check';
import { expect, test } from 'vitest';
import { induceSyntax, schoolSyntax } from '../../src/grammar/induction/induce.ts';
import { alternatingLetters } from '../../src/grammar/induction/letter-classes.ts';
import { sumsIn } from '../../src/perception/expressions.ts';
import { fieldPaths } from '../../src/perception/field-paths.ts';
import { itemsIn } from '../../src/perception/items.ts';
import { WorkingMemory } from '../../src/perception/memory.ts';
import { powersOf, writePowers } from '../../src/perception/powers.ts';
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

test.each(['^2', '^{2}', '²'])(
  'letters with their powers are read as they are written, after the model x%s',
  (power) => {
    const { syntax } = readerFor([`3x${power}+x`, `y${power}-4`, ...SUMS]);
    const counts = fc.integer({ min: -12, max: 12 }).filter(Boolean);
    expect(syntax.power).toBe(power);
    fc.assert(
      fc.property(fc.dictionary(fc.constantFrom('a', 'x', 'y'), counts), (letters) => {
        expect(Object.fromEntries(powersOf(writePowers(new Map(Object.entries(letters)), syntax)))).toEqual({
          ...letters,
        });
      }),
    );
  },
);

test('a list is cut into the items that it was joined from, whatever they enclose', () => {
  const reader = readerFor(SUMS);
  const number = fc.integer({ min: -99, max: 99 });
  const item = fc.oneof(
    number.map(String),
    fc.array(number, { minLength: 1, maxLength: 3 }).map((all) => `(${all.join(', ')})`),
  );
  fc.assert(
    fc.property(fc.array(item, { maxLength: 6 }), fc.constantFrom(', ', '; ', ' and ', ' × '), (items, separator) => {
      expect(itemsIn(reader.read(items.join(separator)), separator)).toEqual(items);
    }),
  );
});

test('the sums in a sentence are found at any depth, and its prose is left out', () => {
  const reading = readerFor(['$3x+5$', '$x^2$ and $4$', ...SUMS]).read('Solve $(2x+1)(x^2-3) = 7$ today.');
  expect(sumsIn(reading).map((terms) => terms.map(({ amount }) => amount))).toEqual([[2, 1], [1, -3], [7]]);
});
