import type { Command } from 'commander';
import { classifyCommand } from './classify.ts';
import { exploreCommand } from './explore.ts';

export const exploringCommands: Command[] = [exploreCommand, classifyCommand];
