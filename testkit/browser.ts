import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/** Debian's browser, or any other of that name. */
export const chromiumPath = (process.env.PATH ?? '')
  .split(delimiter)
  .map((folder) => join(folder, 'chromium'))
  .find(existsSync);

/** The built studio on a free port, and a browser to drive it. */
export async function launchStudio(bin) {
  const server = spawn(process.execPath, [bin, 'studio', '--port', '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  const url = String(await once(server.stdout, 'data')).match(/http\S+/)[0];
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
