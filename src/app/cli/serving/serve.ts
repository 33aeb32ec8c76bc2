import { once } from 'node:events';
import { basename, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { InputError } from '../../../common/index.ts';
import type { ServeOptions } from '../../server/index.ts';
import { addProfileOptions, openProfile, type ProfileFlags } from '../graphs/profile-options.ts';
import { collectValues, parseNumber, printNote } from '../terminal.ts';

interface Flags extends ProfileFlags, Pick<ServeOptions, 'port' | 'host' | 'token' | 'search'> {
  data?: string;
  allowHost?: string[];
  budget?: number;
  open: boolean;
}

/** Opens each source once, so that an invalid one fails at start-up. */
async function checkedSourceOptions({ search, lang, budget }: Flags): Promise<ServeOptions['sourceOptions']> {
  if (!search) return undefined;
  const { openSource } = await import('../../../explore/index.ts');
  const { getDefaultCacheDirectory } = await import('../../../common/http/index.ts');
  const options = { lang, budget, cacheFolder: getDefaultCacheDirectory() };
  await Promise.all(search.map((source) => openSource(source, options)));
  return options;
}

async function run(paths: string[], flags: Flags): Promise<void> {
  if (!paths.length && flags.lexicon) throw new InputError('--lexicon needs a graph');
  const { DEFAULT_DATA_FOLDER, serve } = await import('../../server/index.ts');
  const { port, host, search, allowHost: allowHosts, data: dataFolder = DEFAULT_DATA_FOLDER } = flags;
  const sourceOptions = await checkedSourceOptions(flags);
  const name = paths.map((path) => basename(resolve(path))).join(', ');
  const graph = paths.length ? { name, profile: await openProfile(paths, flags) } : undefined;
  const server = await serve({ graph, port, host, token: flags.token, allowHosts, dataFolder, search, sourceOptions });

  // A fragment never leaves the browser, so the token stays out of logs.
  const tokenLink = `${server.url}/#token=${encodeURIComponent(server.token)}`;
  const link = server.requiresToken ? tokenLink : server.url;
  const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  printNote(`Querist is ready. Work is kept in ${resolve(dataFolder)}. Stop with Ctrl+C.`);
  console.log(link);
  if (!server.requiresToken) printNote(`Once a quiz or a study is shared, open it as ${tokenLink}`);
  if (flags.open && process.stdout.isTTY && server.isPrivate && !flags.token) {
    const { default: open } = await import('open');
    await open(link).catch(() => printNote('Open that address in a browser.'));
  }
  await stopped;
  await server.close();
}

export const serveCommand: Command = addProfileOptions(
  new Command('serve')
    .description('open a web page to load, generate, review, play, explore and rate, with an HTTP API behind it')
    .argument('[graph...]', 'the graph to start with; the page can load others')
    .option('--port <n>', '0 takes any free port (default: 8420)', parseNumber)
    .option('--data <directory>', 'where work is kept (default: querist-data)')
    .option('--no-open', 'do not open a browser')
    .option('--search <source>', 'a source that the page may explore, as for `explore`; may be repeated', collectValues)
    .option('--budget <n>', 'the most requests that one exploration may send to a service', parseNumber)
    .optionsGroup('Letting others in:')
    .option('--host <address>', 'where to listen (default: 127.0.0.1); beyond this machine a token is required')
    .addOption(new Option('--token <token>', 'default: made up when one is required').env('QUERIST_TOKEN'))
    .option('--allow-host <name>', "another name for this server, such as a proxy's; may be repeated", collectValues),
).action(run);
