import { join } from 'node:path';
import { at } from '../../base/errors.ts';
import { describeLeftOut } from '../../formats/datashop/records.ts';
import { writeFile } from '../../io/files.ts';
import { explainErrors } from '../../studies/errors/explain.ts';
import { againstChance, describeErrors, errorsCsv, errorsReport, ranking } from '../../studies/errors/report.ts';
import { type CommonOptions, columns, print } from '../command.ts';
import { withProgress } from '../progress.ts';
import { readWithProgress, titleOf } from './afm.ts';
import { openTutor, type TutorOptions } from './tutor.ts';

const SHOWN = 15;

export async function errors(
  paths: readonly string[],
  options: CommonOptions & TutorOptions & { readonly out?: string },
): Promise<void> {
  const { out, seed } = options;
  const tutor = openTutor(options);
  const log = await readWithProgress(paths);
  const result = await withProgress('Tutoring', (progress) =>
    at(titleOf(paths), () => explainErrors(log, { ...tutor, seed, progress })),
  );
  if (out) {
    writeFile(join(out, 'results.json'), `${JSON.stringify(result, null, 2)}\n`);
    writeFile(join(out, 'errors.csv'), errorsCsv(result));
    writeFile(join(out, 'report.html'), errorsReport(titleOf(paths), result));
  }
  print(options, result, () =>
    [
      `${describeErrors(result)} ${describeLeftOut(result.rows, result.leftOut)}`,
      ...[againstChance(result), ranking(result.errors.slice(0, SHOWN))].map((rows) =>
        columns(rows.map((row) => row.map(String))),
      ),
      ...(out ? [`Report: ${join(out, 'report.html')}`] : []),
    ].join('\n\n'),
  );
}
