import { extname } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../../base/errors.ts';
import { type CommonOptions, command, print, wholeNumber } from '../command.ts';
import type { ExportOptions } from '../export.ts';

type Options = CommonOptions & Omit<ExportOptions, 'format'> & Partial<Pick<ExportOptions, 'format'>>;

const MOST_PROBLEMS = 10_000;

export function addExportCommands(program: Command): void {
  command(program, 'export', 'turn a saved student into a tutor: one HTML page, or CTAT behaviour graphs')
    .argument('<student>', 'a saved student, or a project from the studio')
    .requiredOption('--out <path>', 'a .html file, or a folder for graphs')
    .option(
      '--problems <file|n>',
      "a list of problems, or how many to draw (default: the project's list, or 20)",
      (text) => (/^\d+$/.test(text) ? wholeNumber(1, MOST_PROBLEMS)(text) : text),
    )
    .addOption(new Option('--format <format>', "default: by --out's extension").choices(['html', 'brd']))
    .option('--title <text>', "the tutor's heading")
    .option('--spellings', 'accept other spellings of a right answer, such as 10/4 for 5/2 (the default for algebra)')
    .option('--no-spellings', 'accept only the exact answer')
    .action(async (student: string, options: Options) => {
      const format = options.format ?? formatOf(options.out);
      const [{ exportTutor }, { withProgress }] = await Promise.all([import('../export.ts'), import('../progress.ts')]);
      const result = await withProgress('Exporting', (report) => exportTutor(student, { ...options, format }, report));
      const { problems, leftOut } = result;
      print(options, { format, ...result }, () =>
        [
          ...leftOut.map(({ problem, reason }) => `Left out ${problem}: ${reason}`),
          `Wrote ${problems.length} of ${problems.length + leftOut.length} problems to ${options.out}`,
          ...(format === 'brd' ? ['Graphs written by Tutee have not been tried in CTAT itself.'] : []),
        ].join('\n'),
      );
    });
}

function formatOf(out: string): ExportOptions['format'] {
  const extension = extname(out).toLowerCase();
  if (extension === '.html' || extension === '.htm') return 'html';
  if (extension === '.brd') return 'brd';
  throw new InputError(`${out}: end the name in .html for a tutor, or add --format brd for a folder of graphs`);
}
