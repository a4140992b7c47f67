import { readFileSync } from 'node:fs';
import { unpackTutor } from '../src/publishing/exported-tutor.ts';

export const PHONE = { width: 390, height: 664 };

export const tutorIn = (file) => unpackTutor(readFileSync(file, 'utf8').match(/type="text\/plain">([^<]*)/)[1]);

/**
 * Asks for every hint and does what the last one says, until the problem on the page is solved. It knows nothing but
 * the page. Returns the hints, and whatever was out of view or too wide on the way.
 */
export async function followHints(page, atHint = async () => {}) {
  const [hints, faults] = [[], new Set()];
  for (let said = ''; !said.startsWith('Solved'); ) {
    if (hints.length > 600) throw new Error('the hints never end');
    const shown = await page.locator('.feedback button').evaluate(allHints);
    hints.push(...shown);
    await atHint();
    for (const fault of await page.evaluate(layoutFaults)) faults.add(fault);
    const [, verb, answer, name] = /^Hint 3 (Type|Choose|Press) (?:“(.*)” in )?(.*)\.$/s.exec(shown[2]);
    const box = page.locator('.sheet').getByLabel(name, { exact: true });
    if (verb === 'Press') await page.locator('.sheet').getByRole('button', { name, exact: true }).click();
    else {
      await (verb === 'Choose' ? box.selectOption(answer) : box.fill(answer));
      await box.press('Enter');
    }
    said = await page.evaluate(() => document.querySelector('.feedback').textContent);
    if (!/^(Correct|Solved)/.test(said)) throw new Error(`after "${shown[2]}": ${said}`);
  }
  return { hints, faults: [...faults] };
}

async function allHints(button) {
  // Each wait lets the page show the hint before.
  for (let level = 0; level < 3; level++) await Promise.resolve(button.click());
  return [...document.querySelectorAll('.hints li')].map(({ textContent }) => textContent);
}

function layoutFaults() {
  const sheet = document.querySelector('.sheet');
  const feedback = document.querySelector('.feedback').getBoundingClientRect();
  const box = document.querySelector('.sheet .hinted').getBoundingClientRect();
  return [
    document.documentElement.scrollWidth > innerWidth && 'the page scrolls sideways',
    sheet.scrollWidth > sheet.clientWidth && 'the sheet scrolls sideways',
    (feedback.top < 0 || feedback.bottom > innerHeight + 1) && 'the feedback is out of view',
    (box.top < 0 || box.bottom > feedback.top + 1) && 'the box to fill is out of view',
  ].filter(Boolean);
}
