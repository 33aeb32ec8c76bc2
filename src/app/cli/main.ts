#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import {
  InputError,
  isDiskFullError,
  resolvePackagePath,
  TooFewQuestionsError,
  toWriteError,
} from '../../common/index.ts';
import { commandGroups } from './commands.ts';
import { clearProgress, printNote } from './terminal.ts';

const { version, description } = createRequire(import.meta.url)(resolvePackagePath('package.json')) as Record<
  string,
  string
>;

function getExitStatus(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  // The reader closed the pipe, as `| head` does.
  if ((error as NodeJS.ErrnoException).code === 'EPIPE') return 0;
  const { syscall, path = 'cannot write the output' } = error as NodeJS.ErrnoException;
  const reported = syscall && isDiskFullError(error) ? toWriteError(path, error) : error;
  printNote(`querist: ${reported instanceof Error ? reported.message : String(reported)}`);
  if (process.env.QUERIST_DEBUG) console.error(error);
  if (error instanceof TooFewQuestionsError) return 3;
  return error instanceof InputError ? 2 : 1;
}

const program = new Command('querist').description(description).version(version).exitOverride();
for (const [heading, commands] of Object.entries(commandGroups)) {
  for (const command of commands) program.addCommand(command.helpGroup(heading).exitOverride());
}

try {
  await program.parseAsync();
  clearProgress();
} catch (error) {
  process.exitCode = getExitStatus(error);
}
