// A teacher's ordinary slips, in a browser: none may teach what was not meant, or lose work.
import { expect, test } from 'vitest';
import { settled } from '../../testkit/browser.ts';
import {
  begin,
  box,
  button,
  demonstrate,
  enter,
  eventually,
  expectAccessible,
  open,
  pose,
  press,
  sales,
  shows,
  startFractions,
  studio,
  taught,
  visit,
} from './pages.ts';

async function secondTab(page, url = page.url()) {
  const second = await page.context().newPage();
  await second.goto(url);
  await settled(second);
  return second;
}

const home = (page) => page.getByRole('link', { name: 'all projects' }).click();
const titles = (page) => page.locator('.projects strong').allInnerTexts();

test('a second window follows the first without being touched, and can undo what it took up', async () => {
  const first = await sales(8);
  await pose(first, { price: '200', percent: '30' });
  const second = await secondTab(first);
  await button(second, 'Yes: 60 in discount').waitFor();
  const before = await taught(first);
  await pose(first, { price: '500', percent: '14' });
  await button(second, 'Yes: 70 in discount').waitFor();
  expect(await button(second, 'Yes: 60').count()).toBe(0);
  await press(second, 'Yes: 70');
  await first.locator('.value.written', { hasText: '70' }).waitFor();
  expect(await taught(first)).toEqual([...before, '70']);
  await press(first, 'Undo');
  await shows(first, 'Undid the changes made in another tab');
  await press(first, 'Undo');
  expect(await box(first, 'price').innerText()).toContain('200');
});

test('boxes that are typed or picked, but not entered, are taught before Done', async () => {
  const page = await sales(0);
  await open(page, 'Layout');
  await page.click('#cell-1-5');
  await page.locator('.kinds button', { hasText: 'Choice' }).click();
  await page.getByLabel('Choice 1', { exact: true }).fill('cheap');
  await press(page, 'Start teaching');
  await pose(page, { price: '80', percent: '25' });
  await box(page, 'discount').click();
  await page.keyboard.type('20');
  await page.keyboard.press('Tab');
  await page.keyboard.type('60');
  await box(page, 'choice').selectOption('cheap');
  await box(page, 'done').click();
  await shows(page, 'Solved.');
  expect(await taught(page)).toEqual(['20', '60', 'cheap', 'Done']);
});

test('a second value for a box is asked about, and a removed one opens its box', async () => {
  const page = await sales(0);
  await pose(page, { price: '80', percent: '25' });
  await demonstrate(page, 'discount', '21');
  await demonstrate(page, 'sale price', '59');
  for (const _ of [1, 2]) await press(page, 'Back a step');
  await enter(page, 'discount', '20');
  await shows(page, 'Which did you mean?');
  await expectAccessible(page);
  await press(page, 'Replace it with 20');
  expect(await taught(page)).toEqual(['20']);
  await open(page, 'Examples');
  await press(page, 'Remove: 20');
  await open(page, 'Teach');
  expect(await box(page, 'discount').isEditable()).toBe(true);
});

test('a double click or a held key is one action', async () => {
  const page = await sales(8);
  const before = await taught(page);
  await pose(page, { price: '200', percent: '30' });
  await button(page, 'Yes: 60').dblclick({ delay: 100 });
  await settled(page);
  expect(await taught(page)).toEqual([...before, '60']);
  await button(page, 'Yes: 140').focus();
  for (let repeats = 0; repeats < 4; repeats++) {
    await page.keyboard.down('y');
    await settled(page);
  }
  await page.keyboard.up('y');
  expect(await taught(page)).toEqual([...before, '60', '140']);
  await open(page, 'Examples');
  await button(page, 'Remove: 140').dblclick({ delay: 100 });
  expect(await taught(page)).toEqual([...before, '60']);
  await home(page);
  await button(page, 'Column addition').dblclick({ delay: 100 });
  await button(page, 'Create').dblclick({ delay: 100 });
  await page.locator('.teach').waitFor();
  await home(page);
  await eventually(() => titles(page)).toEqual(['Column addition', 'Sales']);
});

test('a new layout keeps the rules, its draft outlasts a reload, and undo there undoes the draft', async () => {
  const page = await sales(8);
  const before = await taught(page);
  await open(page, 'Layout');
  await page.getByLabel('Name').fill('cost');
  await page.click('#cell-1-4');
  await press(page, 'A box before');
  await page.locator('.kinds button', { hasText: 'Label' }).click();
  await page.keyboard.type('so');
  await page.locator('#cell-1-5').dragTo(page.locator('#cell-2-5'));
  await page.locator('#cell-2-5', { hasText: 'sale price' }).waitFor();
  await press(page, 'Undo');
  await shows(page, 'Undid moving a box');
  await page.reload();
  await page.locator('#cell-1-5', { hasText: 'sale price' }).waitFor();
  await open(page, 'Teach');
  await shows(page, 'not in use yet');
  await open(page, 'Layout');
  await press(page, 'Use this layout');
  expect(await taught(page)).toEqual(before);
  await pose(page, { cost: '200', percent: '30' });
  await press(page, 'Yes: 60 in discount');
  await button(page, 'Yes: 140 in sale price').waitFor();
});

test('undo never works unseen, and its history outlasts a visit to another project', async () => {
  const page = await visit();
  await startFractions(page);
  const url = page.url();
  await demonstrate(page, 'ans_num', '8');
  await box(page, 'ans_den').click();
  for (const key of ['1', 'Backspace', 'Control+z']) await page.keyboard.press(key);
  expect(await box(page, 'ans_den').inputValue()).toBe('1');
  await page.keyboard.press('Backspace');
  expect(await taught(page)).toEqual(['8']);
  await home(page);
  await begin(page, 'Column addition');
  await page.goto(url.replace('/teach', '/rules'));
  await press(page, 'Undo');
  await shows(page, 'Undid showing 8 in answer numerator');
  expect(await box(page, 'ans_num').isEditable()).toBe(true);
});

test('a half-typed list outlasts a reload, and nothing is exported while it has a typo', async () => {
  const page = await sales(8);
  await open(page, 'Export');
  await page.getByLabel('One to a line').fill('200; 30\n500');
  await settled(page);
  await page.reload();
  await shows(page, 'Line 2');
  await settled(page);
  expect(await page.getByLabel('One to a line').inputValue()).toBe('200; 30\n500');
  expect(await button(page, 'Download the tutor').isDisabled()).toBe(true);
  expect(await page.getByText('will be in the tutor').count()).toBe(0);
});

test('with storage full, a project stays on the home page while another is started', async () => {
  const page = await visit();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: studio.url, quotaSize: 1 });
  await startFractions(page);
  await demonstrate(page, 'ans_num', '8');
  await shows(page, 'would not store your last change');
  await home(page);
  await begin(page, 'Column addition');
  await home(page);
  await page.getByRole('link', { name: /Fraction arithmetic.*Not stored/ }).click();
  expect(await taught(page)).toEqual(['8']);
});

test('projects are renamed, duplicated and deleted, and every tab hears of it', async () => {
  const page = await visit();
  await startFractions(page);
  const other = await secondTab(page, studio.url);
  await page.getByLabel('Title').fill('Oops');
  await page.keyboard.press('Escape');
  expect(await page.getByLabel('Title').inputValue()).toBe('Fraction arithmetic');
  await button(other, 'Rename Fraction').click();
  await other.getByLabel('Title').fill('Year 6');
  await other.keyboard.press('Enter');
  await eventually(() => page.getByLabel('Title').inputValue()).toBe('Year 6');
  await button(other, 'Duplicate Year 6').click();
  await eventually(() => titles(other)).toEqual(['Year 6 (copy)', 'Year 6']);

  await button(other, /^Delete Year 6$/).click();
  await button(other, 'Delete it').click();
  await shows(page, 'deleted in another tab');
  expect(await page.getByText('Saved').count()).toBe(0);
  await press(page, 'Restore it');
  await eventually(() => titles(other)).toEqual(['Year 6', 'Year 6 (copy)']);

  await home(page);
  await button(page, /^Delete Year 6$/).click();
  await button(page, 'Delete it').click();
  await eventually(() => titles(page)).toEqual(['Year 6 (copy)']);
  await page.goBack();
  await shows(page, 'not in this browser');
});
