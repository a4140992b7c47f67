import type { Command } from 'commander';
import { command } from '../command.ts';

const DOMAIN_NAMES = 'algebra, fractions, columns, fraction-addition, stoichiometry or articles';

export function addStudentCommands(program: Command): void {
  command(program, 'train', 'tutor a student in a built-in domain, on a worksheet, or on behaviour graphs')
    .argument('[paths...]', 'a worksheet (YAML or CSV), or folders and files of behaviour graphs (.brd)')
    .option('--domain <name>', DOMAIN_NAMES)
    .option('--problems <file|n>', 'a list of problems, or how many to draw (default: 47, or all that the files have)')
    .option('--curriculum <name|file>', `lessons on the notation, or "none" (default: the domain's own, if any)`)
    .option('--preset <name>', 'the kind of student (default: "default")')
    .option('--student <file>', 'go on teaching this saved student')
    .option(
      '--facts <file>',
      'a table for rules to look things up in; may be repeated',
      (file: string, files: string[] = []) => [...files, file],
    )
    .option('--layout <file>', "rows and columns for the graphs' fields")
    .option('--out <file>', 'save the student here')
    .action(async (paths, options) => (await import('../students/train.ts')).train(paths, options));

  // `-3x=6` looks like an option, and `-V=6` like the program's own.
  program.enablePositionalOptions();
  command(program, 'solve', 'have a student work a problem, step by step')
    .argument('[problem...]', 'such as -3x+4=10, or "a=3; b=4" for a worksheet')
    .option('--student <file>', 'a saved student (default: train a new one first)')
    .option('--domain <name>', `${DOMAIN_NAMES} (default: the student's own, or algebra)`)
    .option('--problems <file>', 'work every problem in a list or table')
    .allowUnknownOption()
    .action(async (words: string[], options, solve: Command) => {
      const unknown = words.find((word) => /^--[a-z]{2}/i.test(word));
      if (unknown) solve.error(`error: unknown option '${unknown}'`);
      await (await import('../students/solve.ts')).solve(words.join(' '), options);
    });

  command(program, 'rules', "print a saved student's rules")
    .argument('<file>', 'a saved student')
    .action(async (file, options) => (await import('../students/rules.ts')).rules(file, options));
}
