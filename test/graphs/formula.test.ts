import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { evaluate as reference } from 'mathjs/number';
import { expect, test } from 'vitest';
import { calculate } from '../../src/formats/graphs/formula/algebra.ts';
import { compileFormula, evaluate, scopeOf } from '../../src/formats/graphs/formula/evaluate.ts';
import { FUNCTIONS } from '../../src/formats/graphs/formula/functions.ts';
import { toText } from '../../src/formats/graphs/formula/values.ts';
import { fuzzFormulas } from '../../testkit/fuzz-formulas.ts';
import { root } from '../support.ts';

const run = (source) =>
  evaluate(
    source,
    scopeOf(
      new Map([
        ['n', '12'],
        ['T.R0C0', '4'],
      ]),
      { input: 'Miles' },
    ),
  );

const CASES = String.raw`
1 + 2 * 3 - -4 % 3 → 8
n + 3 → 15
n + "3" → 123
[typeof n, typeof input, typeof missing] → number,string,undefined
T.R0C0 / 8 → 0.5
missing ? 1 : n == 12 ? 2 : 3 → 2
p = [], p.push({x: 2, "y": 6}), p.length == 1 && hasPoint(p, {x: 2, y: 6}) → true
["miles", "mile"].includes(input.toLowerCase()) → true
Math.floor(7 / 2) + floor(1.5) → 4
polyTermsEqual("3x+2-2", "2 - 2 + x*3") → true
polyTermsEqual("3x+2-2", "3x") → false
polyTermsEqual("3x-5", "1", "-5+3x") → true
polyTermsEqual("3x-5", "(3x)+-5") → true
polyTermsEqual("6/3", "3/6") → false
polyTermsEqual("2(x+3)", "2x+6") → false
polyTermsEqual("2(x+3)/2", "((3+x)*2)/2") → true
polyTermsEqual("-(x+3)", "-x+3") → false
polyTermsEqual("x+3/2", "(x+3)/2") → false
rm1coeff("1x+11y-2.1z") → x+11y-2.1z
expressionMatches("(x+1)^2", "x^2+2x+1") → true
expressionMatches("x+y", "2x") → false
expressionMatches("y=3x", "x*3 = y") → true
expressionMatches("1 1/2", 1.5) → true
expressionMatches("0.333", 1/3) → false
expressionMatches("2 3", 6) → false
expressionMatches(missing, "") → false
algEquiv("9+2x+2x", "4x+9") && algEqual(9, "3*3") && algebraicEqual("46/10", "23/5") → true
algPartiallyEquivalent("x*3", "(3 * x) ") → true
algEquivTermsSameOrder("9+4x", "4x+9") → false
patternMatches("46/10 + -59/10", "23/5+-59/10") → true
patternMatches("-13/10", "23/5+-59/10") → false
calc("2.3/0.1") → 23
calc("BC") → BC
eval("1/5") + simplify(100/100*10) → 10.2
matchWithoutPrecision("2.50", 2.5) → true
matchWithoutPrecision(1/3, "0.33") → true
matchWithoutPrecision(2.5, "2.51") → false
equals("1.0", 1) && !equals("a", "A") && !equals(missing, 0) → true
and(1, or(0, not(0))) → true
ifThen(isVar("k"), concat("k", "+", 1), "no") → k+1
valueOrZero(missing, n) + valueOrZero(missing) → 12
hasValue(n) && !hasValue(missing) → true
regExMatch(".*[\+\-].*", "1+2") && regExMatch("\d+ miles", "3 MILES", "i") && !regExMatch("a", "ab") → true
fractionsimplify(fractionMake(60, 100)) → 3/5
fractionsimplify("100/100") → 1
getDivisor("5/100") → 100
evaluateFraction("-1 1/2") → -1.5
fractionEquals("2/6", "1/3") && rationalEquals("0.5", "1/2") → true
isSimplified("-13/10") && !isSimplified("46/10") && !isSimplified("x+2x") → true
isSimplifiedMixed("4 3/5") && !isSimplifiedMixed("3 8/5") → true
dollarEquals("$1.5", "1.50") && !dollarEquals("a", "b") → true
constantsDollar("3*1.50") && !constantsDollar("3*1.5") → true
concat(fmtDollar(90, "I"), " ", fmtDollar(1.5, "d"), " ", fmtDecimal(1.005, 2), " ", fmtNormal(2.50)) → 90 $1.50 1.01 2.5
IEEEremainder(12, 3) → 0
isFactor(5, 100) && !isFactor(1, 100) && isMultiple(100, 5) && isUnit(1) && isAny(8, 4) && !isAny(3, 4) → true
[givenValue(1370, 1), givenValue(1370, 2), givenValue(1370, 3)] → 1,3,7
preferredValue(370, missing, missing, 17, missing, 2) → 2
validValue(1, 370, 0, missing, 17, missing, 2) && !validValue(3, 370, 0, missing, 17, missing, 2) → true
validValue(5, 370, 0, 2, 17, missing, 4) → false
pointInRange('{"x":2.4,"y":6}', 2, 6, 0.5, 0.5) && !pointInRange("(3,6)", 2, 6, 0.5, 0.5) → true
`;

test.each(
  CASES.trim()
    .split('\n')
    .map((line) => line.split(' → ')),
)('%s is %s', (source, expected) => {
  expect(compileFormula(source)).not.toBeTypeOf('string');
  expect(toText(run(source))).toBe(expected);
});

test('arithmetic agrees with mathjs, as a formula and as typed algebra', () => {
  const { sum } = fc.letrec((tie) => ({
    sum: fc.oneof(
      { maxDepth: 4 },
      fc.integer({ min: 1, max: 99 }).map(String),
      fc.tuple(tie('sum'), fc.constantFrom('+', '-', '*', '/', '*-'), tie('sum')).map((parts) => parts.join('')),
      tie('sum').map((inner) => `(${inner})`),
    ),
  }));
  fc.assert(
    fc.property(sum, (text) => {
      fc.pre(Math.abs(reference(text)) < 1e9);
      expect(run(text)).toBeCloseTo(reference(text), 4);
      expect(calculate(text)).toBeCloseTo(reference(text), 4);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a formula cannot reach JavaScript', () => {
  expect(compileFormula('constructor("return process")')).toBe('the function constructor is not supported');
  expect(['process', 'input.constructor', '({}).__proto__', 'globalThis.process'].map(run)).toEqual([
    null,
    null,
    null,
    null,
  ]);
  expect(run('eval("process.exit(1)")')).toBe('process.exit(1)');
});

test('huge, deep and self-doubling formulas are refused', () => {
  expect(compileFormula('1+'.repeat(6000))).toMatch('the limit is 10000');
  for (const piece of ['(', '-', 'not(', '[', 'a=', 'a.'])
    expect(compileFormula(piece.repeat(500))).toMatch('nested over 100 deep');
  expect(run(`a="x"${',a=a+a'.repeat(60)}`)).toBeUndefined();
  expect(run(`a=[1]${',a.push(a)'.repeat(60)}`)).toBeUndefined();
  expect(run(`calc("${'('.repeat(900)}")`)).toHaveLength(900);
});

test('fuzzed formulas never crash', () => {
  expect(fuzzFormulas(3000)).toBeGreaterThan(1000);
});

test('the reference lists every function', () => {
  const page = readFileSync(join(root, 'docs/reference/behaviour-graphs.md'), 'utf8');
  expect([...FUNCTIONS.keys()].filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});
