import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { chromium } from 'playwright-core';

/** The first of these programs that is on the PATH. */
function program(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** The shell draws no window round each new profile, so it takes about half the time. */
export const chromiumPath = program('chromium-headless-shell', 'chromium');
export const firefoxPath = program('firefox-esr');

export function launchChromium() {
  return chromium.launch({ executablePath: chromiumPath, args: ['--disable-gpu', '--disable-quic'] });
}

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
  const browser = await launchChromium().catch((error) => {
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

/** What axe finds that is serious or critical. The pages have no frames, so it can run in them at one go. */
export async function seriousFindings(page) {
  const axe = new AxeBuilder({ page }).options({ resultTypes: ['violations'] }).setLegacyMode();
  const { violations } = await axe.analyze();
  return violations.flatMap(({ id, impact, nodes }) =>
    /serious|critical/.test(impact) ? `${id}: ${nodes[0].html}` : [],
  );
}
