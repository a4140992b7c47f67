import { expect, onTestFinished, test, vi } from 'vitest';
import { withProgress } from '../../src/cli/progress.ts';

/** What reaches a pipe from work that never yields, and takes a second for each item. */
async function piped(items) {
  let now = 0;
  const written = [];
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  vi.spyOn(process.stderr, 'write').mockImplementation((text) => written.push(text));
  onTestFinished(() => vi.restoreAllMocks());
  await withProgress('Working', (report) => {
    for (let done = 1; done <= items; done++) {
      now += 1000;
      report(done, items);
    }
  });
  return written.join('');
}

test('long work shows its progress in a pipe, and quick work shows none', async () => {
  expect(await piped(5)).toBe('Working 2/5\nWorking 4/5\nWorking 5/5\n');
  expect(await piped(1)).toBe('');
});
