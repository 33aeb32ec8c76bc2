// Real servers on 127.0.0.1, for tests and benchmarks.
import { type ChildProcess, execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

const run = promisify(execFile);

/** The first of these programs that is installed. */
export const findProgram = (...names: string[]) => names.find((name) => !spawnSync(name, ['--help']).error);

export async function findFreePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await promisify(server.close.bind(server))();
  return port;
}

export async function waitUntil(condition: () => unknown, description: string) {
  for (const deadline = Date.now() + 100_000; !(await condition()); await sleep(20))
    if (Date.now() > deadline) throw new Error(`Timed out waiting for ${description}`);
}

export async function killProcess(child: ChildProcess, signal: NodeJS.Signals = 'SIGKILL') {
  if (child.exitCode === null && child.signalCode === null && child.kill(signal)) await once(child, 'exit');
}

async function startServer(program: string, args: string[], cwd: string, port: number) {
  const child = spawn(program, args, { cwd, stdio: 'ignore' });
  const isListening = () =>
    new Promise((resolve) => {
      if (child.exitCode !== null) throw new Error(`${program} ended with status ${child.exitCode}`);
      const socket = connect(port, '127.0.0.1', () => resolve(socket.destroy())).on('error', () => resolve(false));
    });
  await waitUntil(isListening, program);
  return () => killProcess(child);
}

export interface SparqlServer {
  url: string;
  /** Adds an N-Triples file to a named graph. */
  load(file: string, graph: string): Promise<void>;
  stop(): Promise<void>;
}

export async function startVirtuoso(directory: string, rowLimit = 10_000): Promise<SparqlServer> {
  const [sql, http] = [await findFreePort(), await findFreePort()];
  writeFileSync(
    join(directory, 'virtuoso.ini'),
    `[Database]
DatabaseFile = virtuoso.db
ErrorLogFile = virtuoso.log
TransactionFile = virtuoso.trx
xa_persistent_file = virtuoso.pxa
[Parameters]
ServerPort = 127.0.0.1:${sql}
DisableUnixSocket = 1
DirsAllowed = ., ${directory}
NumberOfBuffers = 20000
[HTTPServer]
ServerPort = 127.0.0.1:${http}
ServerThreads = 8
[SPARQL]
ResultSetMaxRows = ${rowLimit}
`,
  );
  const stop = await startServer('virtuoso-t', ['+foreground', '+configfile', 'virtuoso.ini'], directory, http);
  const url = `http://127.0.0.1:${http}/sparql`;
  await waitUntil(async () => (await fetch(`${url}?query=ASK{}`)).ok, 'Virtuoso');
  return {
    url,
    stop,
    async load(file, graph) {
      const copy = join(directory, 'loading.nt');
      copyFileSync(file, copy);
      // A new database has the login dba, dba.
      const command = `exec=DB.DBA.TTLP_MT(file_to_string_output('${copy}'), '', '${graph}', 0);`;
      const { stderr } = await run('isql-vt', [`127.0.0.1:${sql}`, 'dba', 'dba', command]);
      if (stderr.includes('Error')) throw new Error(stderr);
    },
  };
}

export async function startOxigraph(directory: string): Promise<SparqlServer> {
  const port = await findFreePort();
  const stop = await startServer('oxigraph', ['serve', '--bind', `127.0.0.1:${port}`], directory, port);
  return {
    url: `http://127.0.0.1:${port}/query`,
    stop,
    async load(file, graph) {
      const response = await fetch(`http://127.0.0.1:${port}/store?graph=${encodeURIComponent(graph)}`, {
        method: 'POST',
        headers: { 'content-type': 'application/n-triples' },
        body: readFileSync(file),
      });
      if (!response.ok) throw new Error(await response.text());
    },
  };
}

export async function startRedis(program: string, directory: string, extra: string[] = []) {
  const port = await findFreePort();
  const stop = await startServer(
    program,
    ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', ...extra],
    directory,
    port,
  );
  return { url: `redis://127.0.0.1:${port}`, stop };
}

/** Keeps the end of each message, so that a long prompt takes milliseconds on one core. */
const TRUNCATING_TEMPLATE =
  '{% for message in messages %}<|im_start|>{{ message.role }}\n{{ message.content[-120:] }}<|im_end|>\n{% endfor %}<|im_start|>assistant\n';

/** llama.cpp's server, with the GGUF model at `modelPath`. It requires the bearer token `key`. */
export async function startLlamaServer(modelPath: string, key: string, directory: string) {
  const port = await findFreePort();
  const options = `--host 127.0.0.1 --port ${port} --ctx-size 1024 --parallel 1 --threads 1 --flash-attn off --temp 0 --no-warmup`;
  const args = [...options.split(' '), '--model', modelPath, '--api-key', key, '--chat-template', TRUNCATING_TEMPLATE];
  const stop = await startServer('llama-server', args, directory, port);
  const url = `http://127.0.0.1:${port}`;
  await waitUntil(async () => (await fetch(`${url}/health`)).ok, 'llama-server');
  return { url, stop };
}
