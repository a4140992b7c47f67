// Programs in words, for a teacher and for a pupil. They are given as formulas, so that no search is tested here.
import { expect, test } from 'vitest';
import { createRandom } from '../../src/base/random.ts';
import { blank, filled } from '../../src/domains/fields.ts';
import { hintFor } from '../../src/skills/default/describe/hint.ts';
import { mistakesOf } from '../../src/skills/default/describe/mistakes.ts';
import { partsRead, textAt } from '../../src/skills/default/describe/parts.ts';
import { inWords, withValues } from '../../src/skills/default/describe/wording.ts';
import { CONSTRUCTS, languageWith } from '../../src/skills/default/language/language.ts';
import { converted, parseFormula } from '../../src/skills/default/language/parse.ts';
import { FIELD } from '../../src/skills/default/language/places.ts';
import { printFormula } from '../../src/skills/default/language/print.ts';
import { call, constant, evaluate } from '../../src/skills/default/language/program.ts';
import { NotationLearner } from '../../src/skills/default/notation.ts';
import { blankRule } from '../../src/skills/default/rule.ts';
import { Scene } from '../../src/skills/default/scene.ts';

const notation = new NotationLearner({ seed: 1, curriculum: [], operators: [] });
const program = (formula) => parseFormula(formula, languageWith([], []), ['a', 'answer']);
const scopeOf = (text) => ({
  scene: new Scene(filled([blank('a', 0, 0), blank('answer', 0, 1)], new Map([['a', text]])), notation),
  target: 1,
});
const hint = (formula, text, rules = []) =>
  hintFor(blankRule('r', program(formula), undefined), scopeOf(text), rules, []);
const TERMS = 'TERMS(a, "№□", "□+□")';
const spelled = (terms) => `SPELL(${terms}, "№□", "□+□", "")`;
const REWRITE = 'REWRITE(a, {"№ × №", "( № + № ) ¦ № + №"}, FOLD(EACH(), {"+", "×"}, {"+", "*"}))';

test.each([
  ['"$" & NUMBER(a, 2) * NUMBER(a, 1)', '6 at $3', 'Work out 6 × 3.'],
  ['SUM(NUMBERS(a)) * 6 / 2', '1, 4', 'Work out (1 + 4) × 6 ÷ 2.'],
  ['SUM(LIST(a, 1) * LIST(a, 2))', '[1, 2] . [3, -4]', 'Work out 1 × 3 + 2 × (-4).'],
  ['TEXT(SQRT(NUMBER(a, 1)^2 + 9), "0.0")', '-5 cm', 'Work out “√((-5)² + 9)”, rounded to 1 decimal place.'],
  [
    'NUMBER(a, 1) & "x=" & NUMBER(a, -1) - SIGNED(a, 2)',
    '8x-12=4',
    'Work out 4 + 12. Your answer should look like “8x=□”.',
  ],
  [
    '"\\frac{" & NUMBER(a, 1) * NUMBER(a, 3) & "}{" & NUMBER(a, 2) * NUMBER(a, 4) & "}"',
    '\\frac{1}{5} \\times \\frac{3}{9}',
    'Work out 1 × 3. Then work out 5 × 9. Your answer should look like “\\frac{□}{□}”.',
  ],
  [
    spelled('APPEND(TERM(NUMBER(a, 1) * NUMBER(a, 2), "x"), TERM(NUMBER(a, 1) * NUMBER(a, 3), ""))'),
    '4(3x+5)',
    'Work out 4 × 3. Then work out 4 × 5. Your answer should look like “□x+□”.',
  ],
  [spelled(`COMBINE(${TERMS})`), '2x+8+3x', 'Rewrite “2x+8+3x” with like terms combined.'],
  ['VALUE(a)', '6/8', 'Simplify “6/8”.'],
  ['BASE(DECIMAL(a, 2), 8, 1)', '1101', 'The value of the base 2 number “1101” is 13. Then give 13 in base 8.'],
  [REWRITE, '9 + 2 × 15', 'Work out “2 × 15” first, and keep the rest as it is.'],
  [
    'JOIN(MAP(CHARACTERS(a), LETTER(PLACE(EACH()) + 1)), "")',
    'ship',
    'Take one letter at a time. The first, “s”, gives “t”.',
  ],
  ['DROPRIGHT(a, 1) & "ies"', 'city', 'Rewrite “city” without its last letter. Then put “ies” on the end.'],
  [
    '"subtract " & NUMBER(a, 2)',
    '9x+8=26',
    'Your answer should look like “subtract □”. Fill in the blank from what you looked at.',
  ],
  ['a^2 + 2 * a^3 + 3 * a^4 + 4 * a^5', '7', undefined],
  ['SIGNED(a, 1)', '-5x+14=0', 'There is nothing to work out. Copy the number, with any minus sign.'],
  ['SIGNED(a, 1)', '-x+14=0', undefined],
  ['"odd"', '7', undefined],
])('the hint of %s on %s', (formula, text, expected) => {
  expect(hint(formula, text)).toBe(expected);
});

test('a choice is hinted by the condition of any rule for its box', () => {
  const even = { ...blankRule('even', program('"even"'), undefined), examples: [0, 1, 2] };
  even.clauses = [[{ tests: [program('MOD(a, 2) = 0')], cost: 0 }]];
  expect(hint('"odd"', '7', [even])).toBe('The answer depends on whether 7 is a multiple of 2.');
});

test.each([
  ['SUM(NUMBERS(a)) * 6', '1, 4', '(the sum of the numbers in a) × 6', '(1 + 4) × 6'],
  [
    'TEXT(a / 3, "0.00") & " L"',
    '2',
    'a ÷ 3, rounded to 2 decimal places, then " L"',
    '2 ÷ 3, rounded to 2 decimal places, then " L"',
  ],
  [
    '"(" & a + 1 & ", " & a * 2 & ")"',
    '3',
    '"(□, □)", filled in with a + 1; then a × 2',
    '"(□, □)", filled in with 3 + 1; then 3 × 2',
  ],
  [spelled(`${TERMS} * 2`), 'x+1', 'a × 2', '(x+1) × 2'],
  [`REPEATS(${TERMS}) = 0`, 'x+1', 'a has no like terms to combine', '"x+1" has no like terms to combine'],
  ['REST(a)', 'add 3', 'a without its "add"', '"3"'],
  [
    REWRITE,
    '9 + 2 × 15',
    'a with the first part like "□ × □", or else "(□ + □)" or "□ + □" replaced by it worked out',
    '"9 + 2 × 15" with "2 × 15" replaced by "2 × 15" worked out',
  ],
])("%s in a teacher's words", (formula, text, general, particular) => {
  const scope = scopeOf(text);
  expect([inWords(program(formula), [scope]), withValues(program(formula), scope)]).toEqual([general, particular]);
});

test.each([
  ['SIGNED(a, 2)', '3x - 24 = 0', ['- 24']],
  ['SUM(NUMBERS(a))', 'sides 15 and 15', ['15', '15']],
  [REWRITE, '9 + 2 × 15', ['2 × 15']],
])('%s reads just its parts of %s', (formula, text, parts) => {
  const scope = scopeOf(text);
  expect(partsRead(program(formula), scope).map((part) => textAt(part, scope))).toEqual(parts);
});

test('a mistake is put as the pupil made it', () => {
  expect(mistakesOf(program('"" & NUMBER(a, -1) - SIGNED(a, 2)'), scopeOf('8x-12=4'))).toContainEqual({
    input: '-8',
    cause: 'subtracted 12 from 4 instead of adding',
  });
});

/** Programs that give a value in a scope, grown at random from every construct. */
function* workingPrograms(scope, random) {
  const found = [call(FIELD, 'a'), constant(2), constant(3)];
  for (let tries = 0; tries < 1500; tries++) {
    const construct = random.pick(CONSTRUCTS.filter(({ control }) => !control));
    const inputs = construct.inputs.slice(0, construct.inputs.length - (construct.settings?.count ?? 0));
    const options = inputs.map((type) => found.filter((each) => each.construct.output === type));
    if (options.some(({ length }) => length === 0) || (construct.topDown && construct.inputs.length > 1)) continue;
    const args = options.map((all) => random.pick(all.slice(0, random.int(1, all.length))));
    const settings = construct.settings?.suggest([evaluate(args[0], scope)], scope) ?? [{ constants: [] }];
    if (settings.length === 0) continue;
    const grown = { construct, args: [...args, ...random.pick(settings).constants.map(constant)] };
    if (evaluate(grown, scope) === undefined) continue;
    found.push(grown);
    yield grown;
  }
}

test.each(['3x^2-5x+2=4(x+1)', 'Ann has 12, 7 and 30 pears', '\\frac{3}{4}', 'H2O', '1101'])(
  'whatever can be worked out from %s can be put into words',
  (text) => {
    const scope = scopeOf(text);
    for (const grown of workingPrograms(scope, createRandom(1, text))) {
      const written = converted(grown, 'text');
      const step = written && evaluate(written, scope) !== undefined && blankRule('r', written, undefined);
      const said = [
        inWords(grown, [scope]),
        withValues(grown, scope),
        ...partsRead(grown, scope).map((part) => textAt(part, scope)),
        ...(step ? [hintFor(step, scope, [], []) ?? '', ...mistakesOf(written, scope).map(({ cause }) => cause)] : []),
      ];
      expect(said.join('\n'), printFormula(grown)).not.toMatch(/undefined|NaN|\[object|\{[#n]\d|[№¦]/);
    }
  },
);
