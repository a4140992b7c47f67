import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/** Debian's browsers, or any others of those names. */
export const [chromiumPath, firefoxPath] = ['chromium', 'firefox-esr'].map((name) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync),
);

/** Firefox over WebDriver BiDi. Playwright needs commands that its extended-support release lacks. */
export async function launchFirefox(downloads = undefined) {
  const { launch } = await import('puppeteer-core');
  const extraPrefsFirefox = downloads ? { 'browser.download.folderList': 2, 'browser.download.dir': downloads } : {};
  return launch({ browser: 'firefox', executablePath: firefoxPath, timeout: 120_000, extraPrefsFirefox });
}

/** The built studio on a free port. */
export async function serveStudio(bin) {
  const server = spawn(process.execPath, [bin, 'studio', '--port', '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  return { server, url: String(await once(server.stdout, 'data')).match(/http\S+/)[0] };
}

/** The built studio, and Chromium to drive it. */
export async function launchStudio(bin) {
  const { server, url } = await serveStudio(bin);
  const browser = await chromium
    .launch({ executablePath: chromiumPath, args: ['--disable-gpu', '--disable-quic'] })
    .catch((error) => {
      server.kill();
      throw error;
    });
  return { url, browser, close: () => browser.close().finally(() => server.kill()) };
}

/** Waits until the last action, and all that is worked out from it, is on the page. */
export async function settled(page) {
  await page.waitForFunction(
    () => document.querySelector('.studio main') && !document.querySelector('[data-busy=true], [aria-busy=true]'),
  );
}
