import { type Command, Option } from 'commander';
import { InputError } from '../../../common/index.ts';
import type { Source } from '../../../generate/index.ts';
import type { ProfileOptions } from '../../../schema/index.ts';
import { collectValues, parseNumber, printNote } from '../terminal.ts';
import { openGraph } from './input.ts';
import { addProfileOptions, type ProfileFlags, readProfileOptions } from './profile-options.ts';

export interface SourceFlags extends ProfileFlags {
  graph?: string[];
  maxRequests?: number;
  rate?: number;
  timeout?: number;
  contact?: string;
}

/** Adds the options for a graph that is in files or on an endpoint. */
export function addSourceOptions(command: Command): Command {
  const options = [
    new Option('--graph <iri>', 'a named graph to use (repeatable)').argParser(collectValues),
    new Option('--max-requests <n>', 'stop after this many (default for generate: 1,000 and 3 a question)').argParser(
      parseNumber,
    ),
    new Option('--rate <n>', 'requests a second (default: 5; no limit on this machine)').argParser(parseNumber),
    new Option('--timeout <seconds>', 'for one request (default: 30)').argParser(parseNumber),
    new Option('--contact <address>', 'your e-mail address or URL for the User-Agent, which Wikidata asks for'),
  ];
  for (const option of options) command.addOption(option.helpGroup('SPARQL endpoints:'));
  return addProfileOptions(command);
}

async function openFilesOrEndpoint(paths: string[], flags: SourceFlags): Promise<Source> {
  const { graph: graphs, maxRequests: budget, rate: requestsPerSecond, timeout, contact } = flags;
  if (!paths.some((path) => /^https?:\/\//i.test(path))) {
    if ([graphs, budget, requestsPerSecond, timeout, contact].every((flag) => flag === undefined))
      return openGraph(paths, flags);
    throw new InputError(
      '--graph, --max-requests, --rate, --timeout and --contact are for a SPARQL endpoint, not for files.',
    );
  }
  if (paths.length > 1) throw new InputError('An endpoint cannot be joined with other graphs. Name it alone.');
  const { openEndpoint } = await import('../../../generate/endpoint/index.ts');
  const { QUERIST_SPARQL_TOKEN: token, QUERIST_SPARQL_USER: user, QUERIST_SPARQL_PASSWORD: password } = process.env;
  const timeoutMs = timeout === undefined ? undefined : timeout * 1000;
  return openEndpoint(paths[0], { graphs, budget, requestsPerSecond, timeoutMs, contact, token, user, password });
}

export async function openSource(paths: string[], flags: SourceFlags): Promise<{ source: Source } & ProfileOptions> {
  const options = await readProfileOptions(flags);
  return { source: await openFilesOrEndpoint(paths, flags), ...options };
}

/** As `openSource`, but files are profiled at once, and the predicates left out as uncertain are reported. */
export async function openProfiledSource(
  paths: string[],
  flags: SourceFlags,
): Promise<{ source: Source } & ProfileOptions> {
  const { formatUncertainNote, prepareSource } = await import('../../../generate/index.ts');
  const { source: opened, ...options } = await openSource(paths, flags);
  const source = await prepareSource(opened, options);
  if (!('predicates' in source)) return { source, ...options };
  const note = formatUncertainNote(source, paths);
  if (note) printNote(note);
  return { source };
}
