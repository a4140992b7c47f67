import type { OnProgress } from '../base/progress.ts';

/** Often enough to show life in a log, and seldom enough that quick work prints nothing. */
const LINE_MILLISECONDS = 2000;

/** Runs long work with its progress on stderr: a bar on a terminal, a line every few seconds elsewhere. */
export async function withProgress<T>(label: string, work: (report: OnProgress) => T | Promise<T>): Promise<T> {
  if (!process.stderr.isTTY) return work(lines(label));
  const { SingleBar } = await import('cli-progress');
  const bar = new SingleBar({ format: `${label} {bar} {value}/{total}`, clearOnComplete: true, barsize: 30 });
  try {
    return await work((done, total) => {
      if (!bar.isActive) bar.start(total, done);
      bar.setTotal(total);
      bar.update(done);
    });
  } finally {
    bar.stop();
  }
}

/** Lines are written as the work reports, since a timer cannot fire while the work holds the thread. */
function lines(label: string): OnProgress {
  let last = performance.now();
  let shown = false;
  return (done, total) => {
    if (performance.now() - last < LINE_MILLISECONDS && !(shown && done === total)) return;
    process.stderr.write(`${label} ${done}/${total}\n`);
    [last, shown] = [performance.now(), done < total];
  };
}
