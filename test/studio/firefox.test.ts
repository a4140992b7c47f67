import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { firefoxPath, launchFirefox, serveStudio, settled } from '../../testkit/browser.ts';
import { bin, scratch } from '../support.ts';

const ROWS = [
  [3, 7],
  [6, 13],
  [12, 9],
  [8, 23],
  [15, 4],
  [7, 11],
  [21, 5],
  [4, 19],
];

test('in Firefox, a typed table and a graded problem become a tutor that a pupil can finish', async (context) => {
  if (!firefoxPath) context.skip('there is no firefox-esr on the PATH');
  const downloads = scratch();
  const { server, url } = await serveStudio(bin);
  onTestFinished(() => void server.kill());
  const browser = await launchFirefox(downloads);
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  await page.setViewport({ width: 1280, height: 900 });
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  const click = (selector) => page.locator(selector).click();
  const press = async (selector) => {
    await click(selector);
    await settled(page);
  };
  const retype = async (selector, text) => {
    await page.locator(selector).click({ count: 3 });
    await page.keyboard.type(text);
  };

  await page.goto(url);
  await click('button ::-p-text(Paste a table)');
  await page.waitForSelector('dialog[open]');
  await page.keyboard.type('Tickets\n');
  await retype('[aria-label="Heading of column 2"]', 'cost');
  await click('[data-place="0 0"]');
  for (const [count, price] of ROWS) {
    await page.keyboard.type(`${count}@${price}`);
    await page.keyboard.press('Tab');
    await page.keyboard.type(`${count * price}\n`);
  }
  await press('button::-p-text(Teach these rows)');
  await press('nav a::-p-text(Teach)');
  await retype('.pose input', '9@14\n');
  await press('[aria-label="Yes: 126 in cost"]');
  await press('.work [data-field=done]');
  await page.reload();
  await page.waitForSelector('::-p-text(Solved.)');

  await press('nav a::-p-text(Export)');
  await page.$eval('textarea', (list) => list.select());
  await page.keyboard.type('5@16');
  await settled(page);
  await click('button::-p-text(Download the tutor)');
  await expect.poll(() => readdirSync(downloads), { timeout: 90_000 }).toEqual(['tickets.html']);
  await page.goto(pathToFileURL(join(downloads, 'tickets.html')).href);
  await retype('[data-field=cost]', '80\n');
  await click('[data-field=done]');
  await page.waitForSelector('::-p-text(Well done)');
  expect(faults).toEqual([]);
});
