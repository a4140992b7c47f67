import fc from 'fast-check';
import { expect, test } from 'vitest';
import { induceSyntax, schoolSyntax } from '../../src/grammar/induction/induce.ts';
import { notationFor } from '../../src/grammar/induction/notation.ts';
import { BLANK } from '../../src/grammar/induction/syntax.ts';
import { faultOf, respelt, shape } from './support.ts';

const MET = 'x+4, 9, subtract 4, x, -7, 3x, divide 3, 5-2x, -2x, x/6+1, -x, 4x/3, 2(x+1), 2x+3x-1, 7+2x'.split(', ');
const induced = (strings, base = schoolSyntax()) => notationFor(induceSyntax([strings], base));

test.each([
  ['sums', MET, { '4-2y+y/5': '‹4 ‹‹- 2› y› + ‹y / 5››', 'add -3(x+4)': '‹add ‹‹- 3› ‹( ‹x + 4› )›››' }],
  ['respelt sums', MET.map((text) => respelt(text, { '+': '&', '-': '~' })), { '4~2x&1': '‹4 ‹‹~ 2› x› & 1›' }],
  ['powers', ['x^8', '4x^5y^7', '(3x^5 y^4)(2y^4)', '20x^8y^5'], { '2a^3b^4': '‹2 ‹a ^ 3› ‹b ^ 4››' }],
  ['formulas', ['H2O', 'NaCl', 'H2SO4', '5 mL'], { '2 C6H12': '‹2 ‹C 6 H 12››' }],
  ['points', ['(3, 4)', '(-1, 2)'], { '(5, -6)': '‹( ‹5 , ‹- 6›› )›' }],
  ['LaTeX', ['\\frac{1}{2}', '\\frac{3}{4}+\\frac{1}{2+3}'], { '\\frac{5}{6}+7': '‹‹\\frac ‹{ 5 }› ‹{ 6 }›› + 7›' }],
  ['sentences', ['I saw an owl.', 'A cat met the FBI.'], { 'The FBI saw a bat.': '‹The FBI saw a ‹bat .››' }],
])('learns %s from bare strings', (_, strings, expected) => {
  const notation = induced(strings);
  for (const [text, tree] of Object.entries(expected)) expect(shape(notation.parse(text))).toBe(tree);
});

test('with no schooling, marks that no keyboard has are given their roles by where they stand', () => {
  const strange = { '+': '⊕', '-': '¬', '(': '⟦', ')': '⟧' };
  const strings = [...MET, '3(x+2)', '4(y-1)+2', '(x+5)/2', '-4', '-12'].map((text) => respelt(text, strange));
  const syntax = induceSyntax([strings], BLANK);
  expect(syntax.signs).toEqual(['¬']);
  expect(syntax.enclosures).toEqual([['⟦', '⟧']]);
  expect(syntax.countings[0]).toEqual({ term: '№□', list: '□⊕□' });
});

test('a tree keeps its shape as more strings come', () => {
  const trees = [10, 12, MET.length].map((count) => shape(induced(MET.slice(0, count)).parse('x/6+3x')));
  expect(new Set(trees).size).toBe(1);
});

test('learns from any strings, with or without schooling', () => {
  const text = fc.string({ unit: fc.constantFrom(...'12xyH+-()/^ ,|"\\', 'Na', 'of', '\\frac'), maxLength: 10 });
  fc.assert(
    fc.property(fc.array(text, { minLength: 1 }), fc.boolean(), (strings, isSchooled) => {
      const notation = induced(strings, isSchooled ? schoolSyntax() : BLANK);
      for (const each of strings) expect(faultOf(notation.parse(each), each)).toBeUndefined();
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 500) },
  );
});
