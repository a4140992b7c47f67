// The exported page, used as a pupil would use it, on a phone.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { strFromU8, unzipSync } from 'fflate';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { DOMAINS } from '../../src/catalog/domains.ts';
import { readGraph } from '../../src/formats/graphs/read.ts';
import { graphRecord } from '../../src/formats/graphs/record.ts';
import { parseWorksheet } from '../../src/formats/worksheet/read.ts';
import { worksheetRecord } from '../../src/formats/worksheet/record.ts';
import { templateFor, tutorPage } from '../../src/publishing/exported-tutor.ts';
import { rollProblem, tutorOf } from '../../src/publishing/publish.ts';
import { startSession } from '../../src/studio/teaching/starting.ts';
import { withTutoring } from '../../src/studio/teaching/steps.ts';
import { chromiumPath, firefoxPath, launchChromium, launchFirefox, seriousFindings } from '../../testkit/browser.ts';
import { followHints, PHONE } from '../../testkit/pupil.ts';
import { brd, done as doneEdge, edge, formula } from '../graphs/build.ts';
import { root, scratch, shared, tutee } from '../support.ts';

const CORPUS = [
  'apprentice/exponents-quotient',
  'apprentice/quadratic-square-root-property',
  'apprentice/logarithmic-solve-algebraically',
  'course/circle-area',
  'course/depreciation',
  'course/elimination',
  'course/subtract-polynomials',
  'nested/brackets-first',
  'one-step/int-matrix-22-determinant',
  'one-step/mean-median',
];
/** The longest and widest of their kinds. */
const PROBLEMS = {
  algebra: '3(x+2)-4=7x/2+12',
  fractions: '11/14+13/15',
  columns: '98567+47289',
  'fraction-addition': '11/12+13/4',
  stoichiometry: '4 g H2 to g H2O in 2 H2 + O2 -> 2 H2O',
  articles: 'She drew ___ old clock.',
};

/** The page of a tutor with one problem, by a student that has been taught it, or else every worked row. */
async function pageFor(record, problem = undefined) {
  const session = startSession(record);
  const taught = session.subject.solved ?? [problem];
  session.project = session.tutor(taught).reduce(withTutoring, session.project);
  const tutor = tutorOf(session, [rollProblem(session, taught[0])]);
  const file = join(scratch(), 'tutor.html');
  writeFileSync(file, await tutorPage(readFileSync(join(root, 'dist/studio/site', templateFor(tutor)), 'utf8'), tutor));
  return file;
}

const worksheetPage = (text) => pageFor(worksheetRecord(parseWorksheet(text)));

/** Through the command line: trains a student on a built-in domain's problems, and exports its tutor of them. */
function exported(domain, problems) {
  const cwd = scratch();
  const run = (...args) => {
    const result = tutee(args, { cwd });
    expect(result.status, result.stderr).toBe(0);
    return result;
  };
  writeFileSync(join(cwd, 'list.txt'), problems.join('\n'));
  run('train', '--domain', domain, '--problems', 'list.txt', '--out', 's.json');
  const again = (...more) => run('export', 's.json', '--problems', 'list.txt', '--out', 'tutor.html', ...more);
  again();
  return { cwd, run, again, file: join(cwd, 'tutor.html') };
}

describe.skipIf(!chromiumPath)('in Chromium', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  async function open(file) {
    const context = await browser.newContext({ viewport: PHONE, offline: true });
    onTestFinished(() => context.close());
    const page = await context.newPage();
    await page.goto(pathToFileURL(file).href);
    const box = (name) => page.locator('.sheet').getByLabel(name, { exact: true });
    const type = async (name, text, key = 'Enter') => {
      await box(name).fill(text);
      await box(name).press(key);
      return page.locator('.feedback [role=status]').innerText();
    };
    const done = () => page.getByRole('button', { name: 'Done' }).click();
    return { page, box, type, done };
  }

  async function finishesByHints(name, file) {
    const { page } = await open(file);
    const shots = process.env.SCREENSHOTS;
    let count = 0;
    const { hints, faults } = await followHints(page, async () => {
      if (shots) await page.screenshot({ path: join(shots, `${name.replace(/\W/g, '-')}-${count++}.png`) });
    });
    if (shots) writeFileSync(join(shots, `${name.replace(/\W/g, '-')}.txt`), hints.join('\n'));
    expect(faults).toEqual([]);
    expect(hints.filter((hint) => /\\[a-z]|^Hint 2 Write |quotient\(/.test(hint))).toEqual([]);
    expect(await page.locator('.sheet').innerText()).not.toMatch(/\\[a-z]/);
    // The rest of the 1 MB is for problems.
    expect(readFileSync(file).length).toBeLessThan(550e3);
  }

  test.each([...DOMAINS.keys()])('a pupil who follows only the hints finishes %s', async (name) =>
    finishesByHints(name, await pageFor({ name }, PROBLEMS[name])),
  );

  test.each(['plurals.csv', 'fraction-of.yaml'])('and the example %s', async (name) =>
    finishesByHints(name, await worksheetPage(readFileSync(join(root, 'examples', name), 'utf8'))),
  );

  test.for(CORPUS)('and the skill %s', async (name, context) => {
    const lines = readFileSync(shared(context, `data/skills/${name}.csv`), 'utf8').split('\n');
    await finishesByHints(name, await worksheetPage(lines.slice(0, 11).join('\n')));
  });

  test('and a behaviour graph, after an input that it does not demonstrate', async () => {
    const edges = [
      edge(1, 2, 'factor', '6', formula('isFactor(input, 12)')),
      edge(2, 3, 'other', '2', formula('12 / factor', '=')),
      doneEdge(3),
    ];
    const { page, type } = await open(await pageFor(graphRecord([{ name: 'p', graph: readGraph(brd(edges)) }])));
    expect(await type('factor', '3')).toBe('Correct.');
    await page.reload();
    expect((await followHints(page)).hints).toContain('Hint 3 Type “4” in other.');
  });

  test('answers are judged, kept as typed, and survive a reload and a new export', async () => {
    const { file, again, cwd } = exported('algebra', ['3x+5=11', 'x/2=4']);
    const { page, box, type, done } = await open(file);
    await page.getByLabel('Problem', { exact: false }).first().selectOption({ index: 1 });
    expect(await type('operation 1', 'divide 2')).toContain('It looks as if you');
    expect(await type('operation 1', 'Times 2', 'Tab')).toBe('Correct.');
    expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe('left side 2');
    expect(await type('right side 2', '16/2')).toContain('right value');
    expect(await page.locator('.entry .typeset mfrac').count()).toBe(1);
    expect(await seriousFindings(page)).toEqual([]);

    writeFileSync(join(cwd, 'list.txt'), '5x=10\n3x+5=11\nx/2=4');
    again('--instructions', 'New words');
    await page.reload();
    expect(await page.locator('.player').innerText()).toMatch(/New words.*Times 2/s);
    await box('right side 2').fill('8');
    await box('left side 2').fill('x');
    await done();
    expect(await page.locator('.feedback').innerText()).toContain('Solved');
  });

  test('mastery ends the practice, and named logs make a class report', async () => {
    const problems = ['1/2*3/5', '2/3*4/7', '5/9*2/3', '3/4*5/7', '2/5*2/9'];
    const { file, cwd, run } = exported('fractions', problems);
    const work = async (name, count, slip) => {
      const { page, box, type, done } = await open(file);
      expect(await box('answer numerator').getAttribute('inputmode')).toBe('numeric');
      for (let i = 0; i < count; i++) {
        if (i > 0) await page.getByRole('button', { name: 'Next problem' }).click();
        const [a, b, c, d] = (await page.locator('.player select').inputValue()).split(/\D/).map(Number);
        if (slip) await type('answer denominator', `${b + d}`);
        await type('answer denominator', `${b * d}`);
        await type('answer numerator', `${a * c}`);
        await done();
      }
      await page.getByLabel('Your name').fill(name);
      const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download log').click()]);
      await download.saveAs(join(cwd, 'logs', download.suggestedFilename()));
      return page.locator('.feedback').innerText();
    };
    expect(await work('Ada', 3, false)).toContain('mastered every skill');
    expect(await work('<b>Ben', 4, true)).toContain('Next problem');
    writeFileSync(join(cwd, 'logs', 'notes.txt'), 'buy milk');
    const { tutors, skipped } = JSON.parse(run('class', 'logs', '--out', 'class.html', '--json').stdout);
    expect(tutors[0].pupils).toMatchObject([
      { name: '<b>Ben', solved: 4, stuck: ['multiply: answer denominator'], mastered: ['multiply: answer numerator'] },
      { name: 'Ada', solved: 3, stuck: [], rightFirstTime: 1 },
    ]);
    expect(tutors[0].wrongAnswers[0]).toMatchObject({ input: '7', feedback: expect.stringContaining('added') });
    expect(skipped).toHaveLength(1);
    expect(readFileSync(join(cwd, 'class.html'), 'utf8')).toContain('&lt;b&gt;Ben');
    expect(run('class', 'logs', '--out', 'class.html').stdout).toContain('Commonest wrong answers');
  });

  test('a SCORM package reports to scorm-again, and resumes from it', async () => {
    const { cwd, run } = exported('fractions', ['1/2*3/5', '2/3*4/7']);
    for (const _ of [1, 2]) run('export', 's.json', '--problems', 'list.txt', '--fixed-list', '--out', 'tutor.zip');
    const files = unzipSync(readFileSync(join(cwd, 'tutor.zip')));
    const [, href] = /adlcp:scormtype="sco" href="([^"]+)"/.exec(strFromU8(files['imsmanifest.xml']));
    const runtime = readFileSync(join(root, 'node_modules/scorm-again/dist/scorm12.min.js'), 'utf8');

    const session = async (saved, steps) => {
      const page = await browser.newPage();
      onTestFinished(() => page.close());
      await page.setContent('<iframe width="800" height="700"></iframe>');
      await page.addScriptTag({ content: runtime });
      await page.evaluate(
        ([cmi, html]) => {
          window.errors = [];
          window.API = new window.Scorm12API({ logLevel: 5 });
          window.API.loadFromJSON({ cmi });
          const set = window.API.LMSSetValue.bind(window.API);
          window.API.LMSSetValue = (name, value) => (set(name, value) === 'true' ? 'true' : window.errors.push(name));
          document.querySelector('iframe').srcdoc = html;
        },
        [saved, strFromU8(files[href])],
      );
      const frame = page.frameLocator('iframe');
      for (const [name, text] of steps) {
        if (text === undefined) await frame.getByRole('button', { name }).click();
        else {
          await frame.getByLabel(name, { exact: true }).fill(text);
          await page.keyboard.press('Enter');
        }
      }
      await page.evaluate(() => document.querySelector('iframe').remove());
      const { cmi, errors, ended } = await page.evaluate(() => ({
        cmi: window.API.renderCMIToJSONObject().cmi,
        errors: window.errors,
        ended: window.API.isTerminated(),
      }));
      expect({ errors, ended }).toEqual({ errors: [], ended: true });
      return { suspend_data: cmi.suspend_data, core: { lesson_status: cmi.core.lesson_status, score: cmi.core.score } };
    };
    const [top, bottom] = ['answer numerator', 'answer denominator'];
    const first = await session({}, [[top, '3'], [bottom, '10'], ['Done'], ['Next problem'], [top, '8']]);
    expect(first.core).toMatchObject({ lesson_status: 'incomplete', score: { raw: '50' } });
    const second = await session(first, [[bottom, '21'], ['Done']]);
    expect(second.core).toMatchObject({ lesson_status: 'completed', score: { raw: '100' } });
  });
});

test.skipIf(!firefoxPath)('in Firefox, a pupil errs, takes a hint, reloads and finishes', async () => {
  const file = await pageFor({ name: 'algebra' }, '54/x=6');
  const browser = await launchFirefox();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.setViewport(PHONE);
  await page.goto(pathToFileURL(file).href);
  const feedback = () => page.$eval('.feedback', ({ textContent }) => textContent);
  const type = async (field, text) => {
    await page.locator(`input[data-field=${field}]`).fill(text);
    await page.keyboard.press('Enter');
    return feedback();
  };
  expect(await type('op1', 'multiply 54')).toContain('It looks as if you worked with 54');
  expect(await page.$$('.sheet mfrac')).toHaveLength(1);
  await page.click('.feedback button');
  expect(await feedback()).toContain('Hint 1');
  expect(await type('op1', 'multiply by x')).toContain('Correct');
  await page.reload();
  for (const step of ['lhs2 54', 'rhs2 6x', 'op2 /6', 'lhs3 9', 'rhs3 x']) await type(...step.split(' '));
  await page.click('[data-field=done]');
  expect(await feedback()).toContain('Solved');
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
});
