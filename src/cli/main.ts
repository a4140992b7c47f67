#!/usr/bin/env node
import { Command } from 'commander';
import { InputError } from '../base/errors.ts';
import { VERSION } from '../base/version.ts';
import { addCheckCommands } from './commands/check.ts';
import { addDataCommands } from './commands/data.ts';
import { addExportCommands } from './commands/export.ts';
import { addGrammarCommands } from './commands/grammar.ts';
import { addReplicateCommands } from './commands/replicate.ts';
import { addServeCommands } from './commands/serve.ts';
import { addSimulateCommands } from './commands/simulate.ts';
import { addStudentCommands } from './commands/students.ts';
import { addStudioCommands } from './commands/studio.ts';

const program = new Command('tutee')
  .description('A simulated student that learns from demonstrations and feedback.')
  .version(VERSION)
  .showHelpAfterError('(add --help for usage)');

for (const add of [
  addStudentCommands,
  addGrammarCommands,
  addReplicateCommands,
  addStudioCommands,
  addExportCommands,
  addCheckCommands,
  addServeCommands,
  addSimulateCommands,
  addDataCommands,
]) {
  add(program);
}

program.hook('preAction', async () => (await import('./engine.ts')).tuneEngine());

// One guard for every command with `--out`. Any other word on its command line may name an input.
program.hook('preAction', async (_program, command) => {
  const { out, ...options } = command.opts();
  if (out === undefined) return;
  const words = [...command.args, ...Object.values(options).flat()].filter((word) => typeof word === 'string');
  (await import('../io/outputs.ts')).checkOutput(command.name(), out, words, options.format);
});

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

try {
  await program.parseAsync();
} catch (error) {
  // Errors from worker threads keep their name but lose their class.
  const expected =
    error instanceof InputError || (error instanceof Error && (error.name === 'InputError' || 'syscall' in error));
  if (!expected) throw error;
  process.stderr.write(`tutee: ${error.message}\n`);
  process.exitCode = 1;
}
