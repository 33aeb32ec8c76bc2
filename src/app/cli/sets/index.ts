import type { Command } from 'commander';
import { exportCommand } from './export.ts';
import { gradeCommand } from './grade.ts';
import { rateCommand } from './rate.ts';
import { runCommand } from './run.ts';

export const setCommands: Command[] = [exportCommand, runCommand, gradeCommand, rateCommand];
