import { InvalidArgumentError, Option } from 'commander';
import { parseNumber } from '../terminal.ts';

export function parseWholeNumber(minimum: number, maximum: number): (text: string) => number {
  return (text) => {
    const value = parseNumber(text);
    if (Number.isInteger(value) && value >= minimum && value <= maximum) return value;
    throw new InvalidArgumentError(`Expected an integer from ${minimum} to ${maximum}.`);
  };
}

export const createSeedOption = (): Option =>
  new Option('--seed <number>', 'the seed of all random choices')
    .argParser(parseWholeNumber(0, 2 ** 32 - 1))
    .default(0);

export const createDeviceOption = (): Option =>
  new Option('--device <device>', 'where the model runs').choices(['cpu', 'gpu']).default('cpu');

export const createThreadsOption = (): Option =>
  new Option('--threads <count>', 'threads for the model (default: one a core, up to 8)').argParser(
    parseWholeNumber(1, 256),
  );
