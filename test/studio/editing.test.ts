import { expect, test } from 'vitest';
import { DONE, write } from '../../src/perception/state.ts';
import { approve } from '../../src/studio/teaching/approval.ts';
import { advise, regrade, remove } from '../../src/studio/teaching/corrections.ts';
import { withFacts } from '../../src/studio/teaching/facts.ts';
import { applyLayout, boxesOf, consequencesOf } from '../../src/studio/teaching/layout.ts';
import { pasted, pasteInTable } from '../../src/studio/teaching/pasting.ts';
import { faultInList, typeProblems } from '../../src/studio/teaching/problem-list.ts';
import { sheetOf, subjectIn, withDrafts } from '../../src/studio/teaching/project.ts';
import { confirmStep, correctStep, untaughtRows } from '../../src/studio/teaching/row-edits.ts';
import { rowsOf } from '../../src/studio/teaching/rows.ts';
import { Session } from '../../src/studio/teaching/session.ts';
import { startSession } from '../../src/studio/teaching/starting.ts';
import {
  demonstrate,
  demonstrateInstead,
  goTo,
  grade,
  pose,
  rivalsOf,
  withTutoring,
} from '../../src/studio/teaching/steps.ts';
import { applyTable, tableOf } from '../../src/studio/teaching/table.ts';
import { solveProblem } from '../../src/tutoring/solve.ts';
import { SALE_ROWS } from '../../testkit/sales.ts';

const given = (name) => ({ name, kind: 'given' });
const input = (name, choices) => ({ name, kind: 'input', ...(choices && { choices }) });
const sheet = (...fields) => startSession({ name: 'worksheet', worksheet: { fields, problems: [] } }).project;
const sale = () => sheet(given('price'), given('percent'), input('discount'), input('sale price'));
const SALES = SALE_ROWS.slice(0, 7);
const HEADINGS = { row: -1, column: 0 };

const work = (project, problem, values) =>
  [...Object.entries(values).map(([name, value]) => write(name, `${value}`)), DONE].reduce(
    demonstrate,
    pose(project, problem),
  );
const taughtSales = () =>
  SALES.reduce(
    (project, [a, b, discount, rest]) => work(project, `${a}; ${b}`, { discount, 'sale price': rest }),
    sale(),
  );
const redrawn = (project, change) =>
  withDrafts(project, { layout: change(boxesOf(subjectIn(project).worksheet.fields)) });
const steps = ({ examples }) => examples.map(({ action, correct }) => `${correct ? '' : 'not '}${action.input}`);
const solution = (project, problem) =>
  solveProblem(new Session(project).student, subjectIn(project).domain, problem).steps.map(
    ({ action }) => `${action.selection}=${action.input}`,
  );

function teachTable(drafted) {
  const project = applyTable(drafted);
  return new Session(project).tutor(untaughtRows(project)).reduce(withTutoring, project);
}

function retyped(project, change) {
  const table = tableOf(project);
  return withDrafts(project, { table: { ...table, ...change(table) } });
}

test('rules follow the names when a box is inserted, moved or renamed', () => {
  const project = applyLayout(
    redrawn(typeProblems(taughtSales(), '120; 30'), ([price, percent, discount, rest]) => [
      { ...price, text: 'cost', column: 2 },
      { ...percent, column: 1 },
      discount,
      { row: 1, column: 4, kind: 'input', text: 'note', choices: [] },
      { ...rest, column: 5 },
    ]),
  );
  expect(project.notebook.problems).toEqual(['percent=30; cost=120']);
  expect(solution(project, 'cost=120; percent=30')).toEqual(['discount=36', 'sale price=84', 'done=-1']);
});

test('rewording a choice rewords the teaching, and dropping one that was taught is refused', () => {
  const project = work(sheet(given('n'), input('kind', ['odd', 'even'])), '4', { kind: 'even' });
  const withChoices = (change) =>
    applyLayout(redrawn(project, ([n, kind]) => [n, { ...kind, choices: change(kind.choices) }]));
  const reworded = withChoices(([odd, even]) => [odd, { ...even, text: 'Even number' }]);
  expect(steps(reworded)).toEqual(['Even number', '-1']);
  expect(sheetOf(reworded).state[1].value).toBe('Even number');
  expect(() => withChoices(([odd]) => [odd, { text: 'prime' }])).toThrow('“even” has been taught');
});

test('clearing a box, or turning an answer into a question, is announced and keeps the other values', () => {
  const cleared = redrawn(taughtSales(), (boxes) => boxes.toSpliced(2, 1));
  expect(consequencesOf(cleared)).toEqual(['What was taught in “discount” will be removed.']);
  expect(tableOf(applyLayout(cleared)).rows[0]).toEqual(['80', '25', '60']);
  const turned = applyLayout(redrawn(taughtSales(), (boxes) => boxes.with(2, { ...boxes[2], kind: 'given' })));
  expect(untaughtRows(turned)).toHaveLength(SALES.length);
  expect(untaughtRows(turned)[0]).toBe('price=80; percent=25; discount=20');
});

test('a second value for a box has the first as its rival, and can replace it with all that was built on it', () => {
  const project = goTo(work(sale(), '80; 25', { discount: 21, 'sale price': 59 }), []);
  expect(rivalsOf(project, write('discount', '21'))).toEqual([]);
  expect(rivalsOf(project, write('discount', '20'))).toEqual([project.examples[0]]);
  expect(rivalsOf(pose(project, '90; 25'), write('discount', '20'))).toEqual([]);
  expect(steps(demonstrateInstead(project, write('discount', '20')))).toEqual(['20']);
});

test('the same box on another way through a problem has no rival', () => {
  const start = pose(startSession({ name: 'algebra' }).project, '5x+3=2x-9');
  const first = [write('op1', 'subtract 3'), write('lhs2', '5x')].reduce(demonstrate, start);
  expect(rivalsOf(demonstrate(goTo(first, []), write('op1', 'subtract 2x')), write('lhs2', '3x+3'))).toEqual([]);
});

test('removing a step, or marking it wrong, opens its box and drops what stood on it', () => {
  const project = work(work(sale(), '150; 10', { discount: 15, 'sale price': 135 }), '80; 25', {
    discount: 15,
    'sale price': 65,
  });
  for (const [next, left] of [
    [remove(project, project.examples[3]), []],
    [regrade(project, project.examples[3], false), ['not 15']],
  ]) {
    expect(steps(next)).toEqual(['15', '135', '-1', ...left]);
    expect([sheetOf(next).problem, next.notebook.steps]).toEqual(['price=80; percent=25', []]);
  }
});

test('steps that are approved together are both taken, and two values for one box are not', () => {
  const project = pose(sale(), '80; 25');
  const approve = (...actions) => {
    const offers = actions.map((action) => ({ action, status: 'proposed' }));
    return grade(project, { state: sheetOf(project).state, offers }, actions, true).notebook.steps;
  };
  expect(approve(write('discount', '20'), write('sale price', '60'))).toHaveLength(2);
  expect(approve(write('discount', '20'), write('discount', '20.00'), DONE)).toEqual([write('discount', '20')]);
});

const SALES_TEXT = ['Price\tpercent\tdiscount\tsale price', ...SALES.map((each) => each.join('\t')), ''].join('\r\n');

test('a pasted table is taught at once, and a changed row is untaught first', () => {
  const drafted = pasteInTable(sheet(given('question'), input('answer')), SALES_TEXT, HEADINGS);
  const project = teachTable(
    retyped(drafted, ({ columns }) => ({ columns: columns.with(2, { ...columns[2], given: false }) })),
  );
  expect(solution(project, '120; 30')).toEqual(['discount=36', 'sale price=84', 'done=-1']);

  const changed = applyTable(
    retyped(project, ({ rows }) => ({ rows: [['80', '50', '40', '40'], ...rows.slice(2), ['10', '10', '', '']] })),
  );
  expect(untaughtRows(changed)).toEqual(['Price=80; percent=50']);
  expect(changed.examples.filter(({ state }) => ['80', '150'].includes(state[0].value))).toEqual([]);
  expect(tableOf(changed).rows.map(([price]) => price)).toEqual(['80', '60', '240', '40', '320', '180']);
  expect(changed.notebook.problems.at(-1)).toBe('Price=10; percent=10');
});

test('a table says which row is at fault, and leaves alone what was taught since it was drafted', () => {
  const project = taughtSales();
  expect(() => applyTable(retyped(project, ({ rows }) => ({ rows: [...rows, ['80', '25', '1', '2']] })))).toThrow(
    'rows 1 and 8',
  );
  expect(() => applyTable(retyped(project, ({ rows }) => ({ rows: [...rows, ['', '', '1', '2']] })))).toThrow(
    'row 8: nothing is given',
  );
  const later = work(
    retyped(project, ({ rows }) => ({ rows: rows.slice(1) })),
    '10; 10',
    { discount: 1, 'sale price': 9 },
  );
  expect(rowsOf(applyTable(later)).map(({ values }) => values.price)).toEqual([
    '150',
    '60',
    '240',
    '40',
    '320',
    '180',
    '10',
  ]);
});

test('a worked row stops being the answer key once the teacher says otherwise, and a correction reaches it', () => {
  const project = teachTable(pasteInTable(sale(), 'price\tpercent\tdiscount\tsale price\n80\t25\t21\t60', HEADINGS));
  const slip = project.examples.find(({ action }) => action.input === '21');
  expect(subjectIn(regrade(project, slip, false)).solved).toEqual([]);
  expect(subjectIn(remove(project, slip)).solved).toEqual([]);
  const corrected = correctStep(project, slip, '20');
  expect([tableOf(corrected).rows, corrected.examples]).toEqual([[['80', '25', '20', '60']], []]);
});

test('a block is laid over cells, and commas split only a table with headings', () => {
  const grid = { names: ['point', 'sum'], rows: [['(9, 9)', '18']] };
  expect(pasted(grid, '(1, 2)\n(3, 4)\n', { row: 0, column: 0 }).rows).toEqual([
    ['(1, 2)', '18'],
    ['(3, 4)', ''],
  ]);
  expect(pasted(grid, 'Sum,point\n3,"(1, 2)"', HEADINGS).rows).toEqual([
    ['(9, 9)', '18'],
    ['(1, 2)', '3'],
  ]);
  const noted = pasteInTable(sale(), 'n (given),kind (choices odd|even)\n4,even', HEADINGS);
  expect(subjectIn(noted).worksheet.fields[1].choices).toEqual(['odd', 'even']);
});

test('a list with a typo is kept as typed, and is at fault until it is mended', () => {
  const project = typeProblems(typeProblems(sale(), '10; 20'), '10; 20\n30');
  const reopened = Session.open(new Session(project).save()).project;
  expect([reopened.drafts.problems, faultInList(reopened).message]).toEqual([
    '10; 20\n30',
    expect.stringContaining('line 2'),
  ]);
  expect(typeProblems(project, '10; 20\n30; 5').notebook.problems).toHaveLength(2);
});

test('facts reach the student without their empty rows, and are saved', () => {
  const project = withFacts(sale(), [
    {
      name: 'units',
      columns: ['unit', ''],
      rows: [
        ['km', ' 1000'],
        ['', ''],
      ],
    },
  ]);
  expect(Session.open(new Session(project).save()).student.settings.facts).toEqual([
    { name: 'units', columns: ['unit', 'column 2'], rows: [['km', '1000']] },
  ]);
});

test('what the command line adds to a project does not pass for work on the problem on the sheet', () => {
  const project = demonstrate(pose(sale(), '80; 25'), write('discount', '20'));
  const added = work(sale(), '150; 10', { discount: 15, 'sale price': 135 }).examples;
  const reopened = Session.open(new Session({ ...project, examples: [...project.examples, ...added] }).save()).project;
  expect(tableOf(reopened).rows).toEqual([
    ['80', '25', '20', ''],
    ['150', '10', '15', '135'],
  ]);
  expect(sheetOf(reopened).state).toEqual(sheetOf(project).state);
});

test("a list's answers and the teacher's wording follow a renamed box, until the row is corrected", () => {
  const listed = typeProblems(taughtSales(), 'price,percent,discount\n200,30,61');
  const hints = [{ skill: 'discount', level: 0, text: 'Mine' }];
  const renamed = applyLayout(
    redrawn({ ...listed, notebook: { ...listed.notebook, hints } }, (boxes) =>
      boxes.with(2, { ...boxes[2], text: 'saving' }),
    ),
  );
  const problem = 'price=200; percent=30';
  expect([renamed.notebook.answers, renamed.notebook.hints[0].skill]).toEqual([
    { [problem]: { saving: '61' } },
    'saving',
  ]);
  const corrected = approve(renamed, [{ problem, answers: { saving: '60', 'sale price': '140' } }]);
  expect([corrected.notebook.answers, tableOf(corrected).rows.at(0)]).toEqual([{}, ['200', '30', '60', '140']]);
});

test('a formula follows a renamed box, and a confirmed value stays so until it is changed', () => {
  const taught = teachTable(pasteInTable(sale(), 'price\tpercent\tdiscount\tsale price\n80\t25\t21\t59', HEADINGS));
  const confirmed = confirmStep(taught, taught.examples[0]);
  const project = advise(confirmed, confirmed.examples[1], { formula: 'Price - [discount] & "price"' });
  const renamed = applyLayout(redrawn(project, (boxes) => boxes.with(0, { ...boxes[0], text: 'list price' })));
  expect(renamed.examples[1].formula).toBe('[list price] - [discount] & "price"');
  const flagAfter = (step, input) =>
    subjectIn(correctStep(project, project.examples[step], input)).worksheet.problems[0].steps[0][0].confirmed;
  expect([flagAfter(1, '58'), flagAfter(0, '20')]).toEqual([true, undefined]);
});
