import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createRandom } from '../../src/base/random.ts';
import { validate } from '../../src/base/validate.ts';
import { ALGEBRA_CURRICULUM } from '../../src/domains/algebra/curriculum.ts';
import { curriculumSchema } from '../../src/grammar/curriculum.ts';
import { learnNotation } from '../../src/grammar/learn.ts';
import { parseGrammar, printGrammar } from '../../src/grammar/text.ts';
import { nodesOf } from '../../src/grammar/trees.ts';
import { recognition } from '../../testkit/and-or.ts';
import { faultOf, lesson, marked, respelt, respeltCurriculum, SHORT, shape, UNMARKED } from './support.ts';

const SUMS = ['-x', '4-2x+5', 'x/6-14', '-8x/5', '-3(x+4)+2', '4-(x+3)', '(7x+7)/14', '3-8/x'];
const shipped = learnNotation(ALGEBRA_CURRICULUM, 1);

describe.each([
  ['as it is', {}],
  ['with other marks', { '+': '&', '-': '~', '(': '[', ')': ']' }],
  ['with long operators', { '+': '<+>', '-': '--', '/': '//', '(': '<<', ')': '>>' }],
  ['with words', { '+': ' plus ', '-': ' neg ', '/': ' over ' }],
  ['with a word and no spaces', { '+': 'plus', '(': '{', ')': '}' }],
  ['with like brackets', { '(': '|', ')': '|' }],
])('algebra %s', (name, spelling) => {
  const curricula = name === 'with like brackets' ? { UNMARKED } : { UNMARKED, ALGEBRA_CURRICULUM };
  test.each(Object.keys(curricula))('gets the shipped trees from %s', (key) => {
    const notation = learnNotation(respeltCurriculum(curricula[key], spelling), 1);
    for (const text of SUMS) {
      const expected = respelt(shape(shipped.parse(text)), spelling)
        .replaceAll(/ +/g, ' ')
        .replaceAll('‹ ', '‹');
      expect(shape(notation.parse(respelt(text, spelling)))).toBe(expected);
    }
  });
});

const ELEMENTS = lesson('element', 'H, O, C, Na, Cl');
const CASES = {
  'three short lessons': [SHORT, { '7-x+2z-1': '‹7 ‹- x› + ‹2 z› ‹- 1››' }],
  'brackets with no marks': [
    [...SHORT, lesson('complex', '3(x+2), 2(x-1)+5')],
    { '1-3(2(a+1)-4)': '‹1 ‹‹- 3› ‹( ‹‹2 ‹( ‹a + 1› )›› ‹- 4›› )›››' },
  ],
  'division that first comes in the last lesson': [
    [...SHORT, lesson('complex', '3(x+2), (x+1)/2, x/4+1, 2x/3-5')],
    { '1+7y/3-(y+1)/2': '‹1 + ‹‹7 y› / 3› ‹- ‹‹( ‹y + 1› )› / 2›››' },
  ],
  'a marked term whose text comes twice': [
    [...SHORT, lesson('more', marked('16x+x', { term: 'x' }))],
    { '10-15': '‹10 ‹- 15››', '3y': '‹3 y›' },
  ],
  'one lesson for everything': [
    [{ name: 'all', examples: UNMARKED.flatMap(({ examples }) => examples) }],
    { '4-2x+x/5': '‹4 ‹‹- 2› x› + ‹x / 5››' },
  ],
  'marks in place of a lesson on numbers': [
    [lesson('term', 'x, 7', marked('-3x', { coefficient: '-3' }), marked('5y', { coefficient: '5' }))],
    { '-12q': '‹‹- 12› q›' },
  ],
  'equations and steps': [
    [...UNMARKED, lesson('equation', '3x+5=11, x=4, 2(x+1)=x-3'), lesson('step', 'add 5, subtract 3x, divide -2')],
    { '5=2x-1': '‹5 = ‹‹2 x› ‹- 1›››', 'add -3x': '‹add ‹‹- 3› x››' },
  ],
  polynomials: [
    [...UNMARKED.slice(0, 3), lesson('polynomial', 'x^2+3x, 2x^2-1, x^3-4x^2+x')],
    { '5x^4-x^2+1': '‹‹5 ‹x ^ 4›› ‹- ‹x ^ 2›› + 1›' },
  ],
  powers: [
    [
      lesson('number', '3, -2'),
      lesson('variable', 'x, y'),
      lesson('power', 'x^2, y^-1'),
      lesson('monomial', '3x^2, x^2y^3, 4x^5y^7, 5xy, 7'),
      lesson('product', '(3x^5 y^4)(2y^4), (2x)(x^3)'),
    ],
    { '6ab^2': '‹6 a ‹b ^ 2››', '(4x^6)(y)': '‹‹( ‹4 ‹x ^ 6›› )› ‹( y )››' },
  ],
  'powers in one lesson': [
    [lesson('monomial', '3x^2, x^2y^3, 4x^5y^7, x^4, 2x, 7')],
    { '9a^8b^5': '‹9 ‹a ^ 8› ‹b ^ 5››' },
  ],
  chemistry: [
    [ELEMENTS, lesson('compound', 'H2O, NaCl, CO2, C6H12O6, O2'), lesson('reaction', '2H2+O2->2H2O, C+O2->CO2')],
    { KBr: '‹K Br›', Fe2SO4: '‹‹Fe 2› S ‹O 4››', '2Na+Cl2->2NaCl': '‹‹2 Na› + ‹Cl 2› -> ‹2 ‹Na Cl›››' },
  ],
  units: [
    [
      lesson('number', '3, 2.5'),
      lesson('unit', 'm, kg, s, mol'),
      lesson('compound unit', 'm/s, g/mol, kg*m/s^2, m^2, kg'),
      lesson('quantity', '5 kg, 9.8 m/s^2'),
    ],
    { '12 km/h': '‹12 ‹km / h››', '3 g/cm^3': '‹3 ‹g / ‹cm ^ 3›››', '7g': '‹7 g›' },
  ],
  'amounts of substances': [
    [
      lesson(
        'amount',
        marked('5 g H2O', { unit: 'g', substance: 'H2O' }),
        marked('2.5 mol NaCl', { unit: 'mol', substance: 'NaCl' }),
        marked('7 L CO2', { unit: 'L', substance: 'CO2' }),
      ),
    ],
    { '12 mL H2SO4': '‹12 mL ‹‹H 2› S ‹O 4›››' },
  ],
  LaTeX: [
    [
      lesson('number', '3, -2'),
      lesson('term', 'x, 3x, -x, 5, x^{2}, \\frac{1}{2}, \\frac{x}{3}, \\sqrt{x}'),
      lesson('expression', 'x+1, 3x-5, x^{2}+2x-1, \\frac{x+1}{2}+3, \\sqrt{x^{2}+1}'),
    ],
    { 'y^{n+1}-\\frac{2x}{5}': '‹‹y ^ ‹{ ‹n + 1› }›› ‹- ‹\\frac ‹{ ‹2 x› }› ‹{ 5 }››››' },
  ],
  fractions: [
    [lesson('number', '3'), lesson('fraction', '3/4, 1/2'), lesson('mixed', '1 1/2'), lesson('sum', '1/2+1/3')],
    { '2 3/4': '‹2 ‹3 / 4››', '5/6+1/9+2/3': '‹‹5 / 6› + ‹1 / 9› + ‹2 / 3››' },
  ],
  logic: [
    [lesson('atom', 'p, q'), lesson('literal', 'p, ~q'), lesson('formula', 'p&q, p|~q&r, (p&q)|~r, ~(p&r)')],
    { '~(a|b)&~c': '‹‹~ ‹( ‹a | b› )›› & ‹~ c››' },
  ],
};

test.each(Object.entries(CASES))('learns %s for every seed', (_, [curriculum, expected]) => {
  for (const seed of [1, 2, 3]) {
    const notation = learnNotation(curriculum, seed);
    for (const [text, tree] of Object.entries(expected)) {
      expect(notation.parse(text).symbol, text).not.toBe('?');
      expect(shape(notation.parse(text))).toBe(tree);
    }
  }
});

describe('features', () => {
  const featuresOf = (curriculum, text) =>
    nodesOf(learnNotation(curriculum, 1).parse(text)).flatMap((node) =>
      node.feature ? `${node.feature} ${node.text}` : [],
    );

  test('one marked example is enough after a lesson on signed numbers', () => {
    expect(featuresOf(SHORT, '8+12k-7z')).toEqual(['coefficient 12', 'coefficient -7']);
  });

  test('two places of one symbol are two features', () => {
    const fractions = [lesson('number', '3'), lesson('fraction', marked('3/4', { top: '3', bottom: '4' }))];
    expect(featuresOf(fractions, '7/8')).toEqual(['top 7', 'bottom 8']);
  });

  test('a text that comes twice is marked where the other examples point', () => {
    const times = [lesson('time', marked('3:3', { minute: '3' }), marked('4:15', { minute: '15' }))];
    expect(featuresOf(times, '7:20')).toEqual(['minute 20']);
  });

  test('a named place makes a fixed form of what could be a list', () => {
    expect(featuresOf([lesson('time', marked('3:07:45', { minute: '07' }))], '9:15:30')).toEqual(['minute 15']);
  });

  test('a later mark renames a feature', () => {
    const renamed = [...ALGEBRA_CURRICULUM, lesson('mine', marked('x/5', { divisor: '5' }))];
    expect(featuresOf(renamed, '3x/7').filter((each) => each.endsWith(' 7'))).toEqual(['divisor 7']);
  });

  test('an operator can be a feature', () => {
    const sums = [lesson('problem', marked('3+4', { operator: '+' }), marked('5*2', { operator: '*' }))];
    expect(featuresOf(sums, '8*9')).toEqual(['operator *']);
  });

  test('a feature is not taught the unmarked items beside it', () => {
    const pairs = [lesson('pair', marked('a! & ? ?', { key: 'a!' }), marked('b! # ? %', { key: 'b!' }))];
    expect(featuresOf(pairs, 'c! & ? ?')).toEqual(['key c!']);
  });

  test('transfer and focus each help on random and-or grammars', () => {
    const rate = (transfer, focus) =>
      Array.from({ length: 20 }, (_, seed) => recognition(seed, { transfer, focus, records: 3 })).reduce(
        (a, b) => a + b,
      ) / 20;
    expect(rate(true, true)).toBeGreaterThan(0.97);
    expect(rate(false, true)).toBeLessThan(0.9);
    expect(rate(true, false)).toBeLessThan(0.9);
  });
});

test('counts carry over from lesson to lesson', () => {
  const signed = (more) => {
    const { rules } = parseGrammar(String(learnNotation([lesson('number', '1, -1'), lesson('term', ...more)], 1)));
    return rules.find(({ body }) => body[0] === '"-"').weight;
  };
  expect(signed(['2x'])).toBeLessThan(0.5);
  expect(signed(['-2x'])).toBeGreaterThan(0.5);
});

test('any curriculum is learned, parses its examples, and prints a grammar that reads back', () => {
  const unit = fc.constantFrom(...'12xyH+-()/^ ,|"\\>', 'Na', 'of', '\\frac', '0.5', '->');
  const text = fc.string({ unit, minLength: 1, maxLength: 9 }).filter((each) => each.trim() !== '');
  const name = fc.constantFrom('a', 'b', 'c', 'group', 'a item', 'number', '<"}>');
  const mark = fc.tuple(name, fc.nat(8), fc.nat(5));
  const example = fc.tuple(text, fc.array(mark, { maxLength: 2 })).map(([whole, marks]) => {
    const parts = marks.map(([key, from, length]) => [key, whole.slice(from, from + length + 1)]);
    return marked(whole, Object.fromEntries(parts));
  });
  const lessons = fc.array(fc.record({ name, examples: fc.array(example, { minLength: 1, maxLength: 6 }) }), {
    maxLength: 4,
  });
  fc.assert(
    fc.property(lessons, text, (curriculum, other) => {
      const notation = learnNotation(curriculum, 1);
      expect(printGrammar(parseGrammar(String(notation)))).toBe(String(notation));
      expect(faultOf(notation.parse(other), other)).toBeUndefined();
      for (const { text } of curriculum.flatMap(({ examples }) => examples)) {
        expect(notation.parse(text).symbol, text).not.toBe('?');
      }
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 500) },
  );
}, 600_000);

test('examples with nothing in common are refused, not ground through', () => {
  const random = createRandom(1);
  const noise = () => Array.from({ length: 200 }, () => random.pick([...'1x+-/()^*,'])).join('');
  const examples = Array.from({ length: 300 }, noise);
  expect(() => learnNotation([{ name: 'noise', examples }], 1)).toThrow('lesson "noise": the examples have too little');
}, 60_000);

describe('the curriculum format', () => {
  test('reads numbers as text, and needs no features', () => {
    expect(validate(curriculumSchema, [{ name: 'n', examples: [3, -0.5, { text: ' 4 ' }] }])).toEqual([
      { name: 'n', examples: ['3', '-0.5', { text: '4', features: {} }] },
    ]);
  });

  test.each([
    [{ name: 'n' }, 'a curriculum is a list of lessons'],
    [[{ name: 'n', examples: [] }], '[0].examples: a lesson needs an example'],
    [[{ name: '', examples: ['1'] }], '[0].name: a name cannot be empty'],
    [[{ name: 'n', examples: ['1', null] }], '[0].examples[1]: '],
    [[lesson('n', marked('13x', { coefficient: '3' }))], '[0].examples[0]: the coefficient "3" cuts into a number'],
    [[lesson('n', marked('walked home', { ending: 'ed' }))], 'cuts into a number or a word of "walked home"'],
    [[lesson('n', marked('3x', { coefficient: '4' }))], 'is not a part of "3x"'],
    [[lesson('n', 'x'.repeat(201))], '200 characters'],
    [[{ name: 'n', examples: Array(2001).fill('1') }], '2000 examples'],
    [[{ name: 'n', examples: [{ text: '3x', feature: { coefficient: '3' } }] }], 'feature'],
  ])('refuses a faulty curriculum (%#)', (value, message) => {
    expect(() => validate(curriculumSchema, value)).toThrow(message);
  });
});
