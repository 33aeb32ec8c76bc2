import type { Command } from 'commander';
import { convertCommand } from './convert.ts';
import { corpusCommand } from './corpus.ts';
import { generateCommand } from './generate.ts';
import { inspectCommand } from './inspect.ts';
import { indexCommand } from './save-index.ts';
import { verifyCommand } from './verify.ts';
import { workerCommand } from './worker.ts';

export const graphCommands: Command[] = [
  generateCommand,
  inspectCommand,
  corpusCommand,
  convertCommand,
  indexCommand,
  verifyCommand,
  workerCommand,
];
