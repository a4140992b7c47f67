import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Browser, Locator } from 'playwright-core';
import { createRandom } from '../src/base/random.ts';
import { isDone } from '../src/perception/state.ts';
import { nextForTutor } from '../src/studio/teaching/pool.ts';
import { startSession } from '../src/studio/teaching/starting.ts';
import { withTutoring } from '../src/studio/teaching/steps.ts';
import { chromiumPath, launchStudio, settled } from '../testkit/browser.ts';
import { teachCourse } from '../testkit/scripted-teacher.ts';
import { BIN, mean, report } from './support.ts';

const SEEDS = Array.from({ length: 20 }, (_, i) => 1001 + i);
const MOST_PROBLEMS = 20;
const folder = mkdtempSync(join(tmpdir(), 'tutee-'));

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

function scriptedTeacher(): void {
  for (const choice of ['suggested', 'random'] as const) {
    const courses = SEEDS.map((seed) => teachCourse('fractions', seed, choice, MOST_PROBLEMS));
    // A course that never gets there counts as one problem more than it was given.
    const needed = courses.map(
      (course) => course.findIndex(({ completeness }) => completeness >= 0.99) + 1 || MOST_PROBLEMS + 1,
    );
    const aimed = choice === 'suggested';
    report(
      `fractions, ${choice} problems: problems to 99% complete, mean`,
      mean(needed),
      aimed ? { atMost: 10 } : undefined,
    );
    report('  the same, worst seed', Math.max(...needed));
    report(
      '  completeness after 10 problems',
      mean(courses.map((course) => course[9]!.completeness)),
      aimed ? { atLeast: 0.99 } : undefined,
    );
    report("  the studio's own estimate of it", mean(courses.map((course) => course[9]!.estimate)));
  }
}

function projectWith(name: string, examples: number): string {
  const session = startSession({ name });
  while (session.project.examples.length < examples) {
    session.project = session.tutor([nextForTutor(session)]).reduce(withTutoring, session.project);
  }
  const file = join(folder, `${name}-${examples}.json`);
  writeFileSync(file, session.save());
  return file;
}

function exporting(name: string): void {
  const student = projectWith(name, 500);
  for (const count of [20, 200]) {
    const out = join(folder, 'tutor.html');
    const start = performance.now();
    execFileSync(process.execPath, [BIN, 'export', student, '--problems', `${count}`, '--out', out], {
      stdio: 'ignore',
    });
    report(`tutee export, ${name}, ${count} problems: seconds`, (performance.now() - start) / 1000);
    report('  size in kB', statSync(out).size / 1000, { atMost: 1000 });
  }
}

/** Milliseconds from the click until the frame in which its result is shown and stored. */
function timeClick(button: Locator): Promise<number> {
  return button.evaluate(async (element: HTMLElement) => {
    const start = performance.now();
    element.click();
    do await new Promise(requestAnimationFrame);
    while (document.querySelector('[data-busy=true]'));
    return performance.now() - start;
  });
}

async function actions(browser: Browser, url: string, name: string, examples: number): Promise<void> {
  const page = await browser.newPage();
  page.setDefaultTimeout(600_000);
  const button = (label: string | RegExp): Locator => page.getByRole('button', { name: label }).first();
  // On a busy machine, only the page's own processor time says what an action costs.
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const spent = async (): Promise<number> =>
    1000 * (await devtools.send('Performance.getMetrics')).metrics.find((each) => each.name === 'TaskDuration')!.value;
  const times = new Map<string, { shown: number; learned: number; processor: number }[]>();
  const time = async (action: string, target: Locator): Promise<void> => {
    await settled(page);
    // A teacher needs at least this long to read the last result.
    await page.waitForTimeout(300);
    const before = await spent();
    const shown = await timeClick(target);
    const [processor, start] = [(await spent()) - before, performance.now()];
    await page.waitForFunction(() => !document.querySelector(':is(.teach, .explained, .page)[aria-busy=true]'));
    const elapsed = { shown, processor, learned: shown + performance.now() - start };
    times.set(action, [...(times.get(action) ?? []), elapsed]);
  };
  const file = projectWith(name, examples);
  await page.goto(url);
  const opening = performance.now();
  await page.locator('input[type=file]').setInputFiles(file);
  await page.waitForSelector('.teach');
  report(`${name}, ${examples} examples: open the project, ms`, performance.now() - opening);

  // As a teacher does, it looks the page over first.
  await page.waitForTimeout(2000);
  const { domain } = startSession({ name }).subject;
  for (const problem of domain.generate(3, createRandom(1, 'timed'))) {
    await page.locator('[name=problem]').fill(problem);
    await time('pose', button('Start problem'));
    await time('grade', button(/^(Yes:|Go on)/));
    await time('undo', button('Undo'));
    const { action } = domain
      .start(problem)
      .demonstrations()
      .find((each) => !isDone(each.action))!;
    await page.locator(`.work [data-field="${action.selection}"]`).fill(action.input);
    await time('demonstrate', button(/^Enter /));
    await page.getByText('Not how you did it?').click();
    await button('Point out the parts').click();
    await page.locator('.token').first().click();
    await time('point out parts', button('Use these parts'));
    await button('Undo').click();
  }
  await page.getByRole('link', { name: 'Examples' }).click();
  const regrade = page
    .locator('.examples > li')
    .last()
    .getByRole('button', { pressed: false, name: /^(Right|Wrong):/ });
  for (const [action, pages] of [
    ['regrade the 30th last', 0],
    ['regrade the 480th last', 15],
  ] as const) {
    for (let turned = 0; turned < pages; turned++) await button('Earlier').click();
    for (let i = 0; i < 3; i++) {
      await time(action, regrade);
      await button('Undo').click();
    }
  }
  for (const [action, values] of times) {
    report(
      `  ${action}: median ms until shown and stored`,
      median(values.map(({ shown }) => shown)),
      examples === 500 ? { atMost: 100 } : undefined,
    );
    report("    the page's processor time", median(values.map(({ processor }) => processor)));
    report("    until the student's response", median(values.map(({ learned }) => learned)));
  }
  await page.close();
}

/** Everything fetched up to the first problem on the sheet. */
async function firstLoad(browser: Browser, url: string): Promise<void> {
  const page = await browser.newPage();
  const paths = new Set<string>();
  page.context().on('request', (request) => paths.add(new URL(request.url()).pathname.replace(/^\/$/, 'index.html')));
  await page.goto(url);
  await page.getByRole('button', { name: 'Fraction arithmetic' }).click();
  await page.getByRole('button', { name: 'Create' }).click();
  await page.locator('.suggestions button').first().click();
  await page.waitForSelector('.paths');
  const sizes = [...paths].map((path) => gzipSync(readFileSync(join('dist/studio/site', path))).length);
  report(`first load, ${sizes.length} files: kB gzipped`, sizes.reduce((sum, size) => sum + size) / 1000, {
    atMost: 400,
  });
  await page.close();
}

try {
  scriptedTeacher();
  for (const name of ['fractions', 'algebra']) exporting(name);
  if (chromiumPath) {
    const { browser, url, close } = await launchStudio(BIN);
    try {
      await firstLoad(browser, url);
      await actions(browser, url, 'fractions', 500);
      await actions(browser, url, 'algebra', 500);
      await actions(browser, url, 'fractions', 5000);
    } finally {
      await close();
    }
  } else console.log('skipped: there is no chromium on the PATH');
} finally {
  rmSync(folder, { recursive: true });
}
