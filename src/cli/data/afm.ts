import { basename, join, resolve } from 'node:path';
import type { Log } from '../../formats/datashop/read.ts';
import { describeLeftOut } from '../../formats/datashop/records.ts';
import { writeFile } from '../../io/files.ts';
import { readLogs } from '../../io/log-folders.ts';
import { type AfmResult, fitSkillModels } from '../../studies/afm/afm.ts';
import { comparison, skillsCsv } from '../../studies/afm/summary.ts';
import { type CommonOptions, columns, print } from '../command.ts';
import { withProgress } from '../progress.ts';

export interface AfmCommandOptions extends CommonOptions {
  readonly out?: string;
  readonly model?: readonly string[];
  readonly folds: number;
  readonly cv: boolean;
}

/** A log of up to this many steps is fitted too soon to need a progress bar. */
const QUICK_STEPS = 50_000;
const FLAGS_SHOWN = 3;

export async function afm(paths: readonly string[], options: AfmCommandOptions): Promise<void> {
  const { out, model: models, seed } = options;
  const log = await readWithProgress(paths);
  const folds = options.cv ? options.folds : 0;
  const result = await withProgress('Fitting', (progress) =>
    fitSkillModels(log, { models, folds, seed, progress: log.size > QUICK_STEPS ? progress : undefined }),
  );
  if (out) {
    const { afmReport } = await import('../../studies/afm/report.ts');
    writeFit(out, result, afmReport(titleOf(paths), result));
  }
  printFit(options, result, []);
}

export function readWithProgress(paths: readonly string[]): Promise<Log> {
  return withProgress('Reading (MB)', (progress) => readLogs(paths, progress));
}

/** What to call the files and folders that make up a log. */
export function titleOf([first, ...others]: readonly string[]): string {
  return basename(resolve(first!)) + (others.length > 0 ? ` and ${others.length} more` : '');
}

export function writeFit(out: string, result: AfmResult, report: string): void {
  writeFile(join(out, 'results.json'), `${JSON.stringify(result, null, 2)}\n`);
  writeFile(join(out, 'skills.csv'), skillsCsv(result));
  writeFile(join(out, 'report.html'), report);
}

export function printFit(
  options: AfmCommandOptions,
  result: AfmResult,
  findings: readonly string[],
  flagsOf: readonly string[] = Object.keys(result.models),
): void {
  const flags = flagsOf.flatMap((model) => {
    const flagged = Object.entries(result.models[model]!.skills).flatMap(([name, { flag }]) =>
      flag ? [`"${name}" (${flag})`] : [],
    );
    const more = flagged.length > FLAGS_SHOWN ? ` and ${flagged.length - FLAGS_SHOWN} more` : '';
    return flagged.length > 0 ? [`Flagged in ${model}: ${flagged.slice(0, FLAGS_SHOWN).join(', ')}${more}.`] : [];
  });
  print(options, result, () =>
    [
      `${result.steps} steps by ${result.students} students. ${describeLeftOut(result.rows, result.leftOut)}`,
      columns(comparison(result)),
      [...findings, ...flags, ...result.notes].join('\n'),
      options.out && `Report: ${join(options.out, 'report.html')}`,
    ]
      .filter(Boolean)
      .join('\n\n'),
  );
}
