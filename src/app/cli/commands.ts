import type { Command } from 'commander';
import { exploringCommands } from './exploring/index.ts';
import { graphCommands } from './graphs/index.ts';
import { modelCommands } from './models/index.ts';
import { servingCommands } from './serving/index.ts';
import { setCommands } from './sets/index.ts';

/** Every command, under its heading in `querist --help`. */
export const commandGroups: Record<string, Command[]> = {
  'Graphs:': graphCommands,
  'Web page and HTTP API:': servingCommands,
  'Saved question sets:': setCommands,
  'Models:': modelCommands,
  'Web exploration:': exploringCommands,
};
