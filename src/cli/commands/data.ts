import type { Command } from 'commander';
import { command, wholeNumber } from '../command.ts';

export function addDataCommands(program: Command): void {
  withModels(onLog(program, 'afm', 'fit the Additive Factors Model to each skill model of a DataShop table')).action(
    async (paths, options) => (await import('../data/afm.ts')).afm(paths, options),
  );

  withTutor(withModels(onLog(program, 'discover', 'find a skill model for a DataShop table, with simulated students')))
    .option('--student <file>', 'label the steps with the rules of this saved student')
    .option('--template <file>', 'a KC-model export from DataShop, to fill in (needs --out)')
    .action(async (paths, options) => (await import('../data/discover.ts')).discover(paths, options));

  withTutor(onLog(program, 'errors', 'trace the wrong inputs in a DataShop table to what a student may lack')).action(
    async (paths, options) => (await import('../data/errors.ts')).errors(paths, options),
  );
}

function withTutor(declared: Command): Command {
  return declared
    .option(
      '--domain <name|path>',
      "the log's tutor: a built-in one, a folder of graphs or a worksheet (default: from the log)",
    )
    .option('--curriculum <name|file>', 'lessons on the notation, or "none" (default: a shipped one, if it fits)');
}

function onLog(program: Command, name: string, description: string): Command {
  return command(program, name, description)
    .argument('<tables...>', 'transaction or student-step tables, or folders of them')
    .option('--out <dir>', 'the folder for the report and its tables');
}

function withModels(declared: Command): Command {
  return declared
    .option('--model <name>', "only this one of the table's models (may be repeated)", repeated)
    .option('--folds <n>', 'folds of cross-validation', wholeNumber(2, 20), 3)
    .option('--no-cv', 'skip cross-validation');
}

function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}
