import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/base/random.ts';
import { algebra } from '../../src/domains/algebra/domain.ts';
import { parseLog } from '../../src/formats/datashop/read.ts';
import { guessLike, plainSpelling } from '../../src/studies/errors/chance.ts';
import { explainErrors } from '../../src/studies/errors/explain.ts';
import { feedbackPredictions } from '../../src/studies/errors/predictions.ts';
import { weighCauses } from '../../src/studies/errors/weigh.ts';
import { wrongInputs } from '../../src/studies/errors/wrong-inputs.ts';
import { Naming } from '../../src/studies/logs/shapes.ts';
import { DROPPED_SIGN, MATSUDA_ERRORS, mixedErrorLog, WRONG_RESULTS } from '../../testkit/error-log.ts';
import { root, scratch, tutee } from '../support.ts';

const HEAD = 'Anon Student Id\tProblem Name\tStep Name\tSelection\tInput\tOutcome\n';

test('the errors that are reported of people are explained with none coded in, and wild guesses are not', () => {
  const folder = scratch();
  const result = JSON.parse(
    tutee(['errors', join(root, 'examples/simulated-errors.txt'), '--out', folder, '--json']).stdout,
  );
  const byForm = Object.fromEntries(result.errors.map((error) => [error.form, error]));
  for (const form of [...Object.keys(MATSUDA_ERRORS), DROPPED_SIGN])
    expect(byForm[form].explained, form).toBe(byForm[form].count);
  const grammar = byForm[DROPPED_SIGN].diagnoses.find(({ cause }) => cause === 'weaker grammar');
  expect(grammar.parses[0]).toMatch(/- (term\[)?unsigned number/);
  expect(grammar.rule.how).toContain('divide');
  expect(result.unexplained).toBe(byForm['divide ? on Av=B'].count);
  expect(result.shareUnexplained).toBe(result.unexplained / result.wrongInputs);
  const counts = result.errors.map(({ count }) => count);
  expect(counts).toEqual(counts.toSorted((a, b) => b - a));
  expect(result.shareExplained).toBeGreaterThan(2 * result.chanceRate);
  const report = readFileSync(join(folder, 'report.html'), 'utf8');
  for (const text of [DROPPED_SIGN, 'Against chance']) expect(report).toContain(text);
});

test('wrong results are explained in unsimplified states, and guesses beside them seldom are', () => {
  const table = mixedErrorLog(1, 300, 0.5);
  const { causes, wrongInputs: all, unexplained, chanceRate } = explainErrors(parseLog([table]));
  expect(causes.map(({ cause }) => cause)).toEqual(expect.arrayContaining(Object.keys(WRONG_RESULTS)));
  const planted = table.match(/\tError .*INCORRECT/g).length;
  expect(all - unexplained).toBeGreaterThanOrEqual(planted);
  expect((all - unexplained - planted) / (all - planted)).toBeLessThan(2 * chanceRate);
});

test('a log of guesses is given no cause', () => {
  expect(explainErrors(parseLog([mixedErrorLog(2, 300, 1)]))).toMatchObject({ shareExplained: 0, causes: [] });
});

test.each([
  ['6Y - (-3)', '6y+3'],
  ['(-2)', '-2'],
  ['x/5+(-5)', 'x/5-5'],
  ['Subtract  -3X', 'add 3x'],
  ['+ 5', 'add 5'],
  ['2(-3)', '2(-3)'],
])('%s is plainly %s', (typed, plain) => {
  expect(plainSpelling(typed)).toBe(plain);
});

test("a guess is of the wrong input's kind", () => {
  const [operation, result] = ['add 5', '8x'].map((input) => guessLike(input, ['3x+5', '11']));
  expect(['divide 3', 'divide 4', '5'].map(operation.chanceOf)).toEqual([1 / 11, 0, 0]);
  expect(['-x', '12x', '8', 'add 3x'].map(result.chanceOf)).toEqual([1 / 20, 0, 0, 0]);
});

/** The same rows by each of so many students. */
const byEach = (students, rows) =>
  parseLog([
    HEAD +
      Array.from({ length: students }, (_, i) => rows.map((row) => `S${i}\t${row.join('\t')}\n`))
        .flat()
        .join(''),
  ]);

test('where steps are named after fields, each student is followed to the state of the error', () => {
  const rows = [
    ['op1', 'subtract 5', 'CORRECT'],
    ['lhs2', 'x/3', 'CORRECT'],
    ['rhs2', '6', 'CORRECT'],
    ['op2', 'Divide  3', 'INCORRECT'],
  ].map(([field, ...rest]) => ['x/3+5=11', `${field} UpdateTextField`, field, ...rest]);
  expect(explainErrors(byEach(5, rows)).errors).toMatchObject([{ form: 'divide A in op2 on v/A, B', explained: 5 }]);
  // One guess in seven would be this input, so one student's making it shows nothing.
  expect(explainErrors(byEach(1, rows)).errors).toMatchObject([{ explained: 0 }]);
});

test('a result may follow its operation in one state, and may be typed as a whole equation', () => {
  const rows = [
    ['subtract 5', 'CORRECT'],
    ['3x = 16', 'INCORRECT'],
  ].map((row) => ['p', '3x+5 = 11', '', ...row]);
  const [{ example, diagnoses }] = explainErrors(byEach(5, rows)).errors;
  expect(example).toEqual({ input: '16', on: '3x+5 = 11, subtract 5' });
  expect(diagnoses[0]).toMatchObject({ cause: 'wrong operator', right: '6' });
});

test("with no tutor, students learn from the log's correct inputs", () => {
  const right = [2, 3, 4, 5, 6].flatMap((n) => [
    [`${n} & 17`, String(n + 17)],
    [`${n} & 17 & 1`, String(n + 18)],
  ]);
  const rows = [
    ['20 & 30 & 4', '50', 'INCORRECT'],
    ['20 & 30', '977', 'INCORRECT'],
    ...[...right, ['20 & 30 & 4', '54'], ['20 & 30', '50']].map((row) => [...row, 'CORRECT']),
  ];
  const { errors, learnedFrom } = explainErrors(
    byEach(
      4,
      rows.map(([step, ...rest]) => ['p', step, '', ...rest]),
    ),
  );
  expect(learnedFrom).toBe("the log's correct inputs");
  expect(errors).toMatchObject([
    { form: '|A+B| on A&B&C', explained: 4 },
    { form: '? on A&B', explained: 0 },
  ]);
  expect(errors[0].diagnoses.map(({ cause }) => cause)).toEqual(
    expect.arrayContaining(['operand left out', 'less practice']),
  );
});

test('no cause is named for choices whose question the log does not show, however popular one is', () => {
  const random = createRandom(1);
  const options = ['mitosis', 'meiosis', 'osmosis', 'fission', 'fusion'];
  const rows = Array.from({ length: 12 }, (_, i) => {
    const right = i % 3 ? options[0] : random.pick(options.slice(1));
    const wrong = right === options[0] ? options[1] : options[0];
    return [
      [wrong, 'INCORRECT'],
      [right, 'CORRECT'],
    ].map((row) => [`Question ${i}`, 'choice', 'choice', ...row]);
  });
  expect(explainErrors(byEach(10, rows.flat()))).toMatchObject({ shareExplained: 0, kinds: [{ kind: 'choice' }] });
});

test('a table with no wrong inputs is refused', () => {
  expect(() => explainErrors(parseLog([`${HEAD}A\tp\t3x=6\t\t\tINCORRECT\n`]))).toThrow('no wrong inputs');
});

test('whatever is typed, each wrong input is counted, and each chance is a probability', () => {
  const text = fc.string({ unit: fc.constantFrom(...'0127xY-+*/().= ', 'add ', '−'), minLength: 1, maxLength: 8 });
  const rows = fc.array(fc.tuple(text, text, text), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(rows, (steps) => {
      const log = byEach(
        3,
        steps.flatMap(([step, wrong, right]) => [
          ['p', `a${step}`, '', `${wrong}1`, 'INCORRECT'],
          ['p', `a${step}`, '', right, 'CORRECT'],
        ]),
      );
      const naming = new Naming(log.step);
      const wrongs = wrongInputs(log, naming, algebra, []);
      for (const { chances } of weighCauses(wrongs, (wrong) => feedbackPredictions(wrong, String))) {
        for (const chance of chances.values()) expect(chance > 0 && chance <= 1).toBe(true);
      }
      expect(wrongs.reduce((sum, { count }) => sum + count, 0)).toBe(3 * steps.length);
    }),
  );
});
