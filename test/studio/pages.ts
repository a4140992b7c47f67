// What the studio's browser tests share. Importing it starts the studio and a browser for the file.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished } from 'vitest';
import { loadStudent } from '../../src/catalog/load.ts';
import { isDone } from '../../src/perception/state.ts';
import { chromiumPath, launchStudio, seriousFindings, settled } from '../../testkit/browser.ts';
import { SALE_ROWS } from '../../testkit/sales.ts';
import { bin, scratch } from '../support.ts';

export let studio: Awaited<ReturnType<typeof launchStudio>>;
beforeAll(async () => {
  if (chromiumPath) studio = await launchStudio(bin);
});
beforeEach((context) => {
  if (!chromiumPath) context.skip('there is no chromium on the PATH');
});
afterAll(() => studio?.close());

/** A page in a browser profile of its own. The test fails if a script throws or a dialog opens. */
export async function visit(url = studio.url, options = {}) {
  const context = await studio.browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  context.setDefaultTimeout(60_000);
  const faults = [];
  context.on('weberror', (error) => faults.push(error.error().message));
  context.on('dialog', (dialog) =>
    dialog.type() === 'beforeunload' ? dialog.accept() : faults.push(dialog.message()) && dialog.dismiss(),
  );
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

export const button = (page, name) => page.getByRole('button', { name }).first();
export const eventually = (read) => expect.poll(read, { timeout: 60_000 });
export const box = (page, field) => page.locator(`.sheet [data-field="${field}"]`).first();
export const shows = (page, text) => page.getByText(text).first().waitFor();

export async function press(page, name) {
  await button(page, name).click();
  await settled(page);
}

export async function open(page, tab) {
  await page.getByRole('link', { name: tab, exact: true }).click();
  await page.locator('nav [aria-current]', { hasText: tab }).waitFor();
  await settled(page);
}

export async function enter(page, field, text) {
  await box(page, field).fill(text);
  await box(page, field).press('Enter');
}

export async function pose(page, values) {
  for (const [name, value] of Object.entries(values)) await page.locator(`.pose [name="${name}"]`).fill(value);
  await press(page, 'Start problem');
}

export async function demonstrate(page, field, text) {
  await enter(page, field, text);
  await settled(page);
}

/** Says no to each wrong proposal, and then shows the step. `undefined` is Done. */
export async function teach(page, field, text) {
  const right = text === undefined ? 'Done' : `${text} in ${field}`;
  const wrong = page.locator(`.offer.proposed button.no:not([aria-label="No: ${right}"])`);
  while ((await wrong.count()) > 0) {
    await wrong.first().click();
    await settled(page);
  }
  if (text === undefined) await box(page, 'done').click();
  else await enter(page, field, text);
  await settled(page);
}

export async function save(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  const path = join(scratch(), download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

export async function upload(page, files) {
  await page.locator('input[type=file]').setInputFiles(files);
}

/** Makes a project from a card of the home page. */
export async function begin(page, card, title = undefined) {
  await button(page, card).click();
  if (title) await page.getByLabel('Title').fill(title);
  await button(page, 'Create').click();
  await page.locator('.bar nav').waitFor();
  await settled(page);
}

/** Pastes as a spreadsheet would. The event is made by hand, since the clipboard is shared with other tests. */
export async function paste(target, rows) {
  await target.evaluate(
    (element, text) => {
      const event = new Event('paste', { bubbles: true, cancelable: true });
      element.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => text } }));
    },
    rows.map((cells) => cells.join('\t')).join('\r\n'),
  );
}

/** The inputs of the stored examples. */
export async function taught(page) {
  const { examples } = loadStudent(readFileSync(await save(page, 'Project file'), 'utf8'));
  return examples.map(({ action, correct }) => `${correct ? '' : 'not '}${isDone(action) ? 'Done' : action.input}`);
}

export async function startFractions(page) {
  await begin(page, 'Fraction arithmetic');
  await pose(page, { problem: '2/3*4/5' });
}

export async function expectAccessible(page) {
  expect(await seriousFindings(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
}

/** A worksheet on sale prices, with some of them taught from a table. */
export async function sales(rows) {
  const page = await visit();
  await begin(page, 'Paste a table', 'Sales');
  await paste(page.getByLabel('Heading of column 1'), [
    ['price', 'percent', 'discount', 'sale price'],
    ...SALE_ROWS.slice(0, rows),
  ]);
  await page.getByLabel('Kind of discount').selectOption('Answer');
  await press(page, 'Teach these rows');
  await open(page, 'Teach');
  return page;
}
