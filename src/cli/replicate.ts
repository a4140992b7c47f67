import { accessSync, constants, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { algebra } from '../domains/algebra/domain.ts';
import { onFile, writeFile } from '../io/files.ts';
import { readProblems } from '../io/sources.ts';
import { replicate } from '../studies/replication/replicate.ts';
import {
  ACCURACY_TITLES,
  accuracyRows,
  describeSets,
  LINES_TITLES,
  linesRows,
  overlapWarning,
} from '../studies/replication/summary.ts';
import { type CommonOptions, columns, print } from './command.ts';
import { withProgress } from './progress.ts';

interface ReplicateOptions extends CommonOptions {
  readonly out: string;
  readonly train?: readonly string[];
  readonly test?: string;
}

export async function runReplication(options: ReplicateOptions): Promise<void> {
  const { seed, out } = options;
  const training = options.train?.map((path) => readProblems(path, algebra));
  const test = options.test === undefined ? undefined : readProblems(options.test, algebra);
  // A folder that cannot be written should be known before the work, not after it.
  onFile(out, () => {
    mkdirSync(out, { recursive: true });
    accessSync(out, constants.W_OK);
  });
  const { result, rules } = await withProgress('Tutoring', (progress) => replicate({ seed, training, test, progress }));
  const { replicationReport } = await import('../studies/replication/report.ts');
  const report = join(out, 'report.html');
  writeFile(join(out, 'results.json'), `${JSON.stringify(result, null, 2)}\n`);
  writeFile(report, replicationReport(result, rules));
  print(options, result, () =>
    [
      describeSets(result),
      overlapWarning(result),
      `Accuracy (success), with the paper's in brackets. The categories are by all attempt.\n${columns([ACCURACY_TITLES, ...accuracyRows(result)])}`,
      `Lines of hand-written code, with the paper's in brackets.\n${columns([LINES_TITLES, ...linesRows(result)])}`,
      `Report: ${report}`,
    ]
      .filter(Boolean)
      .join('\n\n'),
  );
}
