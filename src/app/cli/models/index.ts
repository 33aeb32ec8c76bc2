import type { Command } from 'commander';
import { datasetCommand } from './dataset.ts';
import { embedCommand } from './embed.ts';
import { evaluateCommand } from './evaluate.ts';
import { ngramCommand } from './ngram.ts';
import { skipGramCommand } from './skipgram.ts';
import { trainCommand } from './train.ts';
import { writeCommand } from './write.ts';

export const modelCommands: Command[] = [
  trainCommand,
  writeCommand,
  evaluateCommand,
  datasetCommand,
  embedCommand,
  skipGramCommand,
  ngramCommand,
];
