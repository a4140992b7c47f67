import { extname } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../../base/errors.ts';
import { type CommonOptions, command, print, wholeNumber } from '../command.ts';
import type { ExportOptions, ExportResult } from '../export.ts';

type Options = CommonOptions & Omit<ExportOptions, 'format'> & Partial<Pick<ExportOptions, 'format'>>;

const MOST_PROBLEMS = 10_000;
const FORMATS: Readonly<Record<string, ExportOptions['format']>> = {
  '.html': 'html',
  '.htm': 'html',
  '.zip': 'scorm',
  '.brd': 'brd',
};

export function addExportCommands(program: Command): void {
  command(program, 'export', 'turn a saved student into a tutor: one HTML page, a SCORM package, or CTAT graphs')
    .argument('<student>', 'a saved student, or a project from the studio')
    .requiredOption('--out <path>', 'a .html file, a .zip file for an LMS, or a folder for graphs')
    .option(
      '--problems <file|n>',
      "a list of problems, or how many to draw or make up (default: the project's list, the worked ones, or 20)",
      (text) => (/^\d+$/.test(text) ? wholeNumber(1, MOST_PROBLEMS)(text) : text),
    )
    .addOption(new Option('--format <format>', "default: by --out's extension").choices(['html', 'scorm', 'brd']))
    .option('--title <text>', "the tutor's heading")
    .option('--instructions <text>', 'what the class is told above each problem')
    .option('--feedback <file>', 'your own words for common errors')
    .option('--fixed-list', 'set every problem in order, and not until the skills are mastered')
    .option('--every-step', 'require every step, in its turn (the default for behaviour graphs)')
    .option('--no-every-step', 'accept a later step at once')
    .option('--spellings', 'accept a number in any form, such as 10/4 or 2.5 for 5/2 (the default for algebra)')
    .option('--no-spellings', "ask for a number in its key's form")
    .action(async (student: string, options: Options) => {
      const format = options.format ?? formatOf(options.out);
      const [{ exportTutor }, { withProgress }] = await Promise.all([import('../export.ts'), import('../progress.ts')]);
      const result = await withProgress('Exporting', (report) => exportTutor(student, { ...options, format }, report));
      print(options, { format, ...result }, () => summaryOf(result, { ...options, format }));
    });

  command(program, 'approve', 'teach a student the rows that you corrected or approved on its answer sheet')
    .argument('<student>', 'a saved student, or a project from the studio')
    .argument('<answers>', 'the answer sheet that export wrote')
    .requiredOption('--out <file>', 'where to save the student, which may be where it was')
    .action(async (student: string, answers: string, options: CommonOptions & { out: string }) => {
      const taught = (await import('../approve.ts')).approveAnswers(student, answers, options.out);
      const rows = taught.length === 1 ? '1 row' : `${taught.length} rows`;
      print(
        options,
        { taught },
        () => `Taught ${rows}, and saved ${options.out}. Export it again to update the tutor.`,
      );
    });

  command(program, 'class', "turn pupils' logs into one report: mastery, who is stuck, and the commonest errors")
    .argument('<logs...>', 'the logs that pupils downloaded, or a folder of them')
    .option('--out <file>', 'also write the report as a .html page')
    .action(async (logs: string[], options: CommonOptions & { out?: string }) => {
      const { reportOnClass, classSummary } = await import('../class.ts');
      const report = reportOnClass(logs, options.out);
      print(options, report, () => classSummary(report, options.out));
    });
}

function summaryOf(
  { problems, predicted, leftOut, removed, answerSheet }: ExportResult,
  options: ExportOptions,
): string {
  const total = problems.length + leftOut.length;
  const isShort = typeof options.problems === 'number' && total < options.problems;
  return [
    ...leftOut.map(({ problem, reason }) => `Held back ${problem}: ${reason}`),
    ...(isShort
      ? [`No more than ${total} problems like the taught ones could be made. List others with --problems FILE.`]
      : []),
    `Wrote ${problems.length} of ${total} problems to ${options.out}`,
    ...(removed.length > 0 ? [`Graphs of an earlier export that were removed: ${removed.length}`] : []),
    `${problems.length - predicted.length} checked, ${predicted.length} predicted and ${leftOut.length} held back: read them in ${answerSheet}`,
    ...(options.format === 'brd'
      ? ['To run them in CTAT, add an HTML interface whose component ids are the field names.']
      : []),
  ].join('\n');
}

function formatOf(out: string): ExportOptions['format'] {
  const format = FORMATS[extname(out).toLowerCase()];
  if (format) return format;
  throw new InputError(
    `${out}: end the name in .html for a tutor or .zip for an LMS, or add --format brd for a folder of graphs`,
  );
}
