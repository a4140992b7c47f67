import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { parseLog } from '../../src/formats/datashop/read.ts';
import { settled } from '../../testkit/browser.ts';
import { shared, tutee } from '../support.ts';
import {
  begin,
  box,
  button,
  demonstrate,
  enter,
  eventually,
  expectAccessible,
  open,
  paste,
  pose,
  press,
  sales,
  save,
  shows,
  startFractions,
  studio,
  taught,
  teach,
  upload,
  visit,
} from './pages.ts';

test('a blank grid becomes a tutor that solves a new problem offline', async () => {
  const page = await visit();
  await begin(page, 'Blank grid', 'Tickets');
  await page.getByLabel('Name').fill('order');
  await page.click('#cell-1-2');
  await button(page, 'Clear this square').click();
  for (const [cell, kind, text] of [
    ['2-1', 'Label', 'Tickets cost'],
    ['2-2', 'Answer', 'cost'],
    ['3-2', 'Answer', 'total'],
  ]) {
    await page.click(`#cell-${cell}`);
    await page.locator('.kinds button', { hasText: kind }).click();
    await page.keyboard.type(text);
  }
  await expectAccessible(page);
  await button(page, 'Start teaching').click();

  const work = async ([count, price, fee]) => {
    await pose(page, { order: `${count}@${price}#${fee}` });
    await teach(page, 'cost', `${count * price}`);
    await teach(page, 'total', `${count * price + fee}`);
    await teach(page, 'done', undefined);
  };
  for (const order of [
    [3, 7, 5],
    [6, 13, 4],
    [12, 9, 17],
  ])
    await work(order);
  await page.reload();
  await shows(page, 'Solved.');
  expect(await box(page, 'total').innerText()).toContain('125');
  for (const order of [
    [8, 23, 6],
    [15, 4, 9],
    [7, 11, 20],
  ])
    await work(order);

  await open(page, 'Export');
  await page.getByLabel('One to a line').fill('9@14#8\nno numbers here\n5@16#3');
  await page.keyboard.press('Tab');
  await shows(page, '2 of 3 problems will be in the tutor');
  expect(await page.getByRole('region', { name: 'Answer sheet' }).innerText()).toContain('no numbers here');
  await settled(page);
  await page.locator('.wording summary').first().click();
  await page.getByLabel('How').first().fill('Multiply to fill in the {field}.');
  const file = await save(page, 'Download the tutor');
  expect(readFileSync(file).length).toBeLessThan(1e6);

  const tutor = await visit(pathToFileURL(file).href, { offline: true });
  await enter(tutor, 'cost', '23');
  await shows(tutor, '“23” is not right');
  await button(tutor, 'Hint').click();
  await button(tutor, 'Next hint').click();
  await shows(tutor, 'Multiply to fill in the cost.');
  await button(tutor, 'Next hint').click();
  expect(await tutor.locator('.hints li').nth(2).innerText()).toContain('126');
  await expectAccessible(tutor);
  await enter(tutor, 'cost', '126');
  await tutor.reload();
  await enter(tutor, 'total', '134');
  await button(tutor, 'Done').click();
  await shows(tutor, 'Solved. Well done!');

  const log = readFileSync(await save(tutor, 'Download log'), 'utf8');
  const [header, ...rows] = log
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));
  expect(rows.map((row) => row[header.indexOf('Outcome')]).join()).toBe(
    'INCORRECT,HINT,HINT,HINT,CORRECT,CORRECT,CORRECT',
  );
  expect(() => parseLog([log])).not.toThrow();
});

test('markup stays text, in the studio and in the exported tutor', async () => {
  const markup = (n) => `</script><script>alert(${n})</script><img src=x onerror=alert(${n})>`;
  const worksheet = {
    title: markup(0),
    fields: [{ name: 'text', given: true }, { label: markup(1) }, 'copy'],
    problems: [2, 3, 4].map((n) => ({ text: markup(n), copy: markup(n) })),
  };
  const page = await visit();
  await upload(page, {
    name: 'sheet.json',
    mimeType: 'application/json',
    buffer: Buffer.from(JSON.stringify(worksheet)),
  });
  await press(page, 'Teach these rows');
  await open(page, 'Teach');
  expect(await box(page, 'text').innerText()).toContain('<script>');
  for (const tab of ['Rules', 'Examples', 'Notation', 'Export']) await open(page, tab);
  expect(await page.locator('#root script, #root img[src=x]').count()).toBe(0);

  const tutor = await visit(pathToFileURL(await save(page, 'Download the tutor')).href);
  expect(await tutor.locator('h1').innerText()).toBe(markup(0));
  for (let level = 0; level < 3; level++) await button(tutor, /hint/i).click();
  expect(await tutor.locator('.hints').innerText()).toContain(markup(2));
  expect(await tutor.locator('#root script, #root img').count()).toBe(0);
});

test('a problem is taught and graded by keyboard alone', async () => {
  const page = await sales(8);
  const { keyboard } = page;
  const tabTo = async (locator, key = 'Tab') => {
    await locator.waitFor();
    for (let presses = 0; !(await locator.evaluate((element) => element === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(60);
      await keyboard.press(key);
    }
  };
  const type = async (locator, text, key) => {
    await tabTo(locator, key);
    await keyboard.type(text);
    await keyboard.press('Enter');
    await settled(page);
  };
  await tabTo(page.locator('.pose [name=price]'));
  await keyboard.type('200');
  await type(page.locator('.pose [name=percent]'), '30');
  await tabTo(button(page, 'Yes: 60 in discount'));
  await keyboard.press('n');
  await shows(page, 'Marked wrong');
  await keyboard.press('Control+z');
  await settled(page);
  await type(box(page, 'discount'), '60', 'Shift+Tab');
  await keyboard.press('Escape');
  await keyboard.press('y');
  await page.locator('.value.written', { hasText: '140' }).waitFor();
  await type(page.getByText('Why not this step?'), '');
  await type(page.getByLabel('The step'), '99');
  await page.locator('.why-not li').first().waitFor();
});

test('the teacher corrects an explanation, regrades, removes and undoes', async () => {
  const page = await visit();
  await begin(page, 'Fraction arithmetic');
  // 12 is both 2 * 6 and 3 * 4.
  await pose(page, { problem: '2/3*6/4' });
  await demonstrate(page, 'ans_num', '12');
  await page.getByText('Not how you did it?').click();
  for (const parts of [
    ['3 in denominator 1', '4 in denominator 2'],
    ['2 in numerator 1', '6 in numerator 2'],
  ]) {
    await button(page, 'Point out the parts').click();
    for (const chosen of (await page.locator('.token[aria-pressed=true]').all()).reverse()) await chosen.click();
    for (const part of parts) await button(page, part).click();
    await press(page, 'Use these parts');
    await page.mouse.move(0, 0);
    expect(await page.locator('.work mark').allInnerTexts()).toEqual(parts.map((part) => part[0]));
    if (!(await button(page, 'Point out the parts').isVisible())) await page.getByText('Not how you did it?').click();
  }
  await open(page, 'Rules');
  expect(await page.locator('.rule').count()).toBe(1);
  await open(page, 'Examples');
  await press(page, 'Wrong: 12');
  await open(page, 'Rules');
  await shows(page, 'There are no rules yet');
  await open(page, 'Examples');
  await press(page, 'Remove: 12');
  await shows(page, '0 examples');
  await press(page, 'Undo');
  await press(page, 'Undo');
  expect(await button(page, 'Right: 12').getAttribute('aria-pressed')).toBe('true');
  await press(page, 'Redo');
  expect(await button(page, 'Right: 12').getAttribute('aria-pressed')).toBe('false');
});

test('every page is accessible and fits a tablet, after the built-in tutor has taught', async () => {
  const page = await visit(studio.url, { viewport: { width: 768, height: 1024 } });
  await button(page, 'Solving equations').waitFor();
  await expectAccessible(page);
  await begin(page, 'Solving equations');
  await button(page, 'Let the built-in tutor teach').click();
  await page.locator('.curve circle').nth(9).waitFor({ state: 'attached' });
  await pose(page, { problem: '-7X = 21' });
  await page.locator('.paths button').first().waitFor();
  await expectAccessible(page);
  for (const tab of ['Rules', 'Examples', 'Export', 'Notation']) {
    await open(page, tab);
    await expectAccessible(page);
    expect(await page.locator('main').textContent()).not.toMatch(/typein|[◇№¦]/);
  }
  expect(await page.locator('.pair .notice strong').allInnerTexts()).toEqual(['divide -3', 'divide 3']);

  await page.getByLabel('Text to read').fill('3(x+5)');
  for (const key of ['ArrowLeft', ...Array(3).fill('Shift+ArrowLeft')]) await page.keyboard.press(key);
  await page.getByLabel('is called').fill('inside');
  await press(page, 'Teach this name');
  await page.getByRole('figure', { name: 'Parse tree of 3(x+5)' }).getByText('inside').waitFor();
});

test('a damaged file destroys no work, and the command line reads the project', async () => {
  const first = await visit();
  await startFractions(first);
  await demonstrate(first, 'ans_num', '8');
  const files = [await save(first, 'Project file'), await save(first, 'Project file')];
  expect(tutee(['rules', files[0]]).status).toBe(0);

  const text = readFileSync(files[0], 'utf8');
  await first.getByRole('link', { name: 'all projects' }).click();
  for (const [damaged, message] of [
    [text.slice(0, text.length / 2), 'cut short'],
    [text.replace(/"version": \d+/, '"version": 99'), 'newer version'],
  ]) {
    writeFileSync(files[1], damaged);
    await upload(first, files[1]);
    await first.getByRole('alert').getByText(message).waitFor();
  }
  await upload(first, files[0]);
  await first.locator('.value.written', { hasText: '8' }).waitFor();
  await settled(first);
  await first.goto(studio.url);
  await first.locator('.projects li').first().waitFor();
  expect(await first.locator('.projects li').count()).toBe(2);
});

test('behaviour graphs open as a project', async (context) => {
  const folder = shared(context, 'data/graphs/fractions');
  const page = await visit();
  await upload(
    page,
    readdirSync(folder)
      .slice(0, 3)
      .map((name) => join(folder, name)),
  );
  await button(page, 'Teach from the file').click();
  await page.locator('.curve circle').nth(2).waitFor({ state: 'attached' });
  await shows(page, 'Solved.');
});

test('the answer sheet is approved and corrected, feedback is reworded, and the log becomes a report', async () => {
  const page = await sales(8);
  await open(page, 'Table');
  expect(await page.locator('.verdicts h3').allInnerTexts()).toEqual(['discount', 'sale price']);
  await open(page, 'Export');
  await page.getByLabel('One to a line').fill('200; 30\n500; 14');
  await page.getByLabel('Set every problem').check();
  await page.getByLabel('Require every step').check();
  await settled(page);
  const statuses = () => page.locator('.answer-sheet .badge').allInnerTexts();
  expect(await statuses()).not.toContain('checked');
  await press(page, 'Approve 200; 30');
  await button(page, 'Correct 500; 14').click();
  await page.getByRole('dialog').getByLabel('sale price').fill('429.99');
  await press(page, 'Teach these answers');
  expect(await statuses()).toEqual(['checked', 'checked']);
  expect((await taught(page)).slice(-6)).toEqual(['60', '140', 'Done', '70', '429.99', 'Done']);
  expect(readFileSync(await save(page, 'Answers as a table'), 'utf8')).toContain('500,14,70,429.99,checked');
  expect(readFileSync(await save(page, 'SCORM package'), 'latin1')).toContain('imsmanifest.xml');

  for (const summary of await page.locator('.common-errors summary').all()) await summary.click();
  for (const wording of await page.getByLabel(/^Feedback on:/).all()) await wording.fill('Look at it again, Sam.');
  await settled(page);
  await expectAccessible(page);
  const tutor = await visit(pathToFileURL(await save(page, 'Download the tutor')).href);
  await enter(tutor, 'discount', '60');
  await enter(tutor, 'sale price', '260');
  await shows(tutor, 'Look at it again, Sam.');
  await page.getByLabel('Choose the logs').setInputFiles(await save(tutor, 'Download log'));
  await page.getByRole('cell', { name: '260', exact: true }).waitFor();

  for (const tab of ['Table', 'Facts', 'Layout']) {
    await open(page, tab);
    if (tab === 'Facts') await press(page, 'Add a table');
    await expectAccessible(page);
  }
});

test('a slip in a table is named, and is corrected or confirmed', async () => {
  const page = await visit();
  await begin(page, 'Paste a table');
  const rows = Array.from({ length: 20 }, (_, i) => [3 + ((i * 7) % 19), 4 + ((i * 5) % 23)]).map(([a, b], i) => [
    a,
    b,
    a * b + (i === 11 || i === 16 ? 10 : 0),
  ]);
  await paste(page.getByLabel('Heading of column 1'), [['width', 'height', 'area'], ...rows]);
  await press(page, 'Teach these rows');
  expect(await page.locator('.slip p').allInnerTexts()).toEqual([
    'Row 12: 62 in area may be a slip. The rule gives 52.',
    'Row 17: 310 in area may be a slip. The rule gives 300.',
  ]);
  expect(await page.locator('td.suspect').count()).toBe(2);
  await expectAccessible(page);
  await press(page, `Change ${rows[11][2]} in area to ${rows[11][2] - 10}`);
  await eventually(() => page.locator('.slip').count()).toBe(1);
  await settled(page);
  expect(await page.getByLabel('area, row 12').inputValue()).toBe(`${rows[11][2] - 10}`);
  await open(page, 'Export');
  await shows(page, '19 of 20 problems');
  await open(page, 'Table');
  await press(page, `Confirm ${rows[16][2]} in area`);
  await open(page, 'Export');
  await shows(page, '20 of 20 problems');
});

test('a typed formula is used, and one that cannot be read is refused with its reason', async () => {
  const page = await sales(0);
  await pose(page, { price: '80', percent: '25' });
  await demonstrate(page, 'discount', '20');
  await page.getByText('Not how you did it?').click();
  const type = async (formula) => {
    await page.getByLabel('Type the formula').fill(formula);
    await page.keyboard.press('Enter');
    await settled(page);
  };
  await type('prize - 60');
  await page.getByRole('alert').getByText('prize').waitFor();
  await type('price - 2 * percent - 10');
  await pose(page, { price: '500', percent: '14' });
  await button(page, 'Yes: 462 in discount').waitFor();
});
