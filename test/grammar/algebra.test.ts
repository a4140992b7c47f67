import { describe, expect, test } from 'vitest';
import { createRandom } from '../../src/base/random.ts';
import { ALGEBRA_CURRICULUM, UNSIGNED_CURRICULUM } from '../../src/domains/algebra/curriculum.ts';
import { algebra } from '../../src/domains/algebra/domain.ts';
import { learnNotation } from '../../src/grammar/learn.ts';
import { drawExpression, finds } from '../../testkit/expressions.ts';
import { drawn, faultOf, shape } from './support.ts';

const notation = learnNotation(ALGEBRA_CURRICULUM, 1);

describe('the algebra curriculum', () => {
  test.each([
    ['x', 'x'],
    ['-x', '‹- x›'],
    ['2.5y', '‹2.5 y›'],
    ['-5/4', '‹‹- 5› / 4›'],
    ['x/6-14', '‹‹x / 6› ‹- 14››'],
    ['-8x/5', '‹‹‹- 8› x› / 5›'],
    ['3-8/x', '‹3 ‹‹- 8› / x››'],
    ['-3(x+4)+2', '‹‹‹- 3› ‹( ‹x + 4› )›› + 2›'],
    ['-(x+3)', '‹- ‹( ‹x + 3› )››'],
    ['(7x+7)/14', '‹‹( ‹‹7 x› + 7› )› / 14›'],
    ['4-2x+5-x+9q', '‹4 ‹‹- 2› x› + 5 ‹- x› + ‹9 q››'],
    ['3x + 5', '‹‹3 x› + 5›'],
  ])('parses %s', (text, expected) => {
    expect(notation.parse(text).symbol).toBe('expression');
    expect(shape(notation.parse(text))).toBe(expected);
  });

  test('names symbols after the lessons, and sets features', () => {
    expect(drawn(notation.parse('4-2x'))).toBe(
      'expression[term[signed number[4]{constant}] term[signed number[- 2]{coefficient} x{variable}]]',
    );
  });

  test('puts (x+4) in -3(x+4) where x is in -3x (section 4.2.4)', () => {
    const places = ['-3x', '-3(x+4)'].map((text) =>
      notation.parse(text).children[0].children.map(({ feature, text }) => `${feature} ${text}`),
    );
    expect(places).toEqual([
      ['coefficient -3', 'variable x'],
      ['coefficient -3', 'variable (x+4)'],
    ]);
  });

  test.each([
    ['subtract -3x', 'word subtract, expression -3x'],
    ['add a', 'word add, expression a'],
    ['3x+5=11', 'expression 3x+5, = =, expression 11'],
    ['3x5', 'expression 3x, expression 5'],
    ['mol H2O', 'word mol, ? H2O'],
    ['', ''],
  ])('gives partial parses of "%s"', (text, expected) => {
    const { symbol, children } = notation.parse(text);
    expect(symbol).toBe('?');
    expect(children.map((child) => `${child.symbol} ${child.text}`).join(', ')).toBe(expected);
  });

  test.each(['term', 'coefficient', 'constant'])('finds every %s in 99 of 100 unseen expressions', (kind) => {
    const random = createRandom(7, kind);
    const unseen = Array.from({ length: 1000 }, () => drawExpression(random, random.int(1, 6)));
    expect(unseen.filter((each) => finds(notation, each, kind)).length).toBeGreaterThanOrEqual(990);
  });

  test('parses every side that the tutor shows', () => {
    for (const problem of algebra.generate(200, createRandom(3))) {
      for (let step = algebra.start(problem); step.demonstrations().length > 0; ) {
        const sides = step.state.filter(({ id, value }) => /^[lr]hs/.test(id) && value);
        for (const { value } of sides) expect(notation.parse(value).symbol, value).toBe('expression');
        step = step.attempt(step.demonstrations()[0].action).next;
      }
    }
  });

  test.each([
    ['a sum', `${'3x+'.repeat(666)}1`, 'expression'],
    ['brackets', `${'('.repeat(999)}x${')'.repeat(999)}`, 'expression'],
    ['signs', `${'-'.repeat(1999)}x`, 'expression'],
    ['strokes', `${'1/'.repeat(999)}1`, '?'],
  ])('parses a full field of %s', (_, text, symbol) => {
    expect(notation.parse(text).symbol).toBe(symbol);
    expect(faultOf(notation.parse(text), text)).toBeUndefined();
  });

  test('is shared by students of every seed', () => {
    expect(learnNotation(structuredClone(ALGEBRA_CURRICULUM), 99)).toBe(notation);
  });

  test('generates strings of the same shape, keeping equal numbers equal', () => {
    const random = createRandom(1);
    const made = Array.from({ length: 20 }, () => notation.generateLike('-3(x+12)-3', random));
    for (const text of made) expect(text).toMatch(/^-([2-9])\(x\+[1-9]{2}\)-\1$/);
    expect(new Set(made).size).toBeGreaterThan(10);
  });
});

test('without signed numbers, the coefficient of -3x is 3 (Figure 3)', () => {
  const tree = learnNotation(UNSIGNED_CURRICULUM, 1).parse('-3x');
  expect(shape(tree)).toBe('‹- ‹3 x››');
  expect(drawn(tree)).toBe('expression[term[- term[unsigned number[3]{coefficient} x{variable}]]]');
});

test('an empty curriculum knows only numbers', () => {
  expect(drawn(learnNotation([], 1).parse('-3x+1/2'))).toBe(
    '?[signed number[- 3] x + signed number[signed number[1] / 2]]',
  );
});
