import { statSync } from 'node:fs';
import { join } from 'node:path';
import { at, InputError } from '../../base/errors.ts';
import { domainFor } from '../../catalog/domains.ts';
import { loadStudent } from '../../catalog/load.ts';
import { fillTemplate, parseTemplate, tableWithModel } from '../../formats/datashop/annotate.ts';
import { onFile, readStudent, writeFile } from '../../io/files.ts';
import { textPieces, writeLines } from '../../io/log-files.ts';
import { logFiles, withLogRows } from '../../io/log-folders.ts';
import { DISCOVERED, discoverSkills } from '../../studies/discovery/discover.ts';
import { describeMatches, describeSplit, studentsPart, verdict } from '../../studies/discovery/summary.ts';
import { withProgress } from '../progress.ts';
import { type AfmCommandOptions, printFit, readWithProgress, titleOf, writeFit } from './afm.ts';
import { openTutor, type TutorOptions } from './tutor.ts';

const SPLITS_SHOWN = 5;

interface DiscoverOptions extends AfmCommandOptions, TutorOptions {
  readonly student?: string;
  readonly template?: string;
}

export async function discover(paths: readonly string[], options: DiscoverOptions): Promise<void> {
  const { out, model: models, seed, template: templateFile } = options;
  if (templateFile && !out) throw new InputError('--template needs --out, the folder for the filled template');
  const [files, title] = [logFiles(paths), titleOf(paths)];
  const pipe = out && files.find((file) => onFile(file, () => statSync(file).isFIFO()));
  if (pipe) throw new InputError(`${pipe}: the table is read twice, so it must be a file and not a pipe`);
  const template = templateFile && onFile(templateFile, () => parseTemplate(textPieces(templateFile)));
  const student = options.student === undefined ? undefined : readStudent(options.student, loadStudent);
  const record = student?.settings.domain;
  const { domain = record && domainFor(record), curriculum } = openTutor(options);
  const log = await readWithProgress(files);
  const folds = options.cv ? options.folds : 0;
  const { result, model, predicted } = await withProgress('Discovering', (progress) =>
    at(title, () => discoverSkills(log, { models, folds, seed, progress, domain, curriculum, student })),
  );
  const splits = result.discovery.splits.toSorted((a, b) => b.gain - a.gain);
  const findings = [
    verdict(result),
    studentsPart(result),
    ...describeMatches(result),
    ...splits.slice(0, SPLITS_SHOWN).map(describeSplit),
  ];
  if (splits.length > SPLITS_SHOWN) findings.push(`The report and the JSON have all ${splits.length} splits.`);
  if (out) {
    const { discoveryReport } = await import('../../studies/discovery/report.ts');
    writeFit(out, result, discoveryReport(title, result));
    withLogRows(files, (rows) =>
      writeLines(join(out, 'table.txt'), tableWithModel(rows, log, DISCOVERED, model, predicted)),
    );
    if (template) {
      const { text, filled, blank } = fillTemplate(template, log, DISCOVERED, model);
      if (filled === 0) throw new InputError(`${templateFile}: none of its problems and steps is in ${title}`);
      writeFile(join(out, 'kc-model.txt'), text);
      findings.push(
        `kc-model.txt gives ${filled} steps a skill${blank ? `, and leaves blank ${blank} that are not in the log` : ''}.`,
      );
    }
  }
  printFit(options, result, findings, [DISCOVERED]);
}
