import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll } from 'vitest';
import { CLI_PATH, createTempDirectory, PROJECT_ROOT } from '../support/index.ts';

export const world = join(PROJECT_ROOT, 'examples/world.ttl');

export const COUNTRIES = `Country,Capital,Currency,Highest peak,Website
Norway,Oslo,krone,Galdhøpiggen,https://example.org/no
Japan,Tokyo,yen,Fuji,https://example.org/jp
Peru,Lima,sol,Huascarán,https://example.org/pe
Ghana,Accra,cedi,Afadja,https://example.org/gh
Poland,Warsaw,złoty,Rysy,https://example.org/pl
Thailand,Bangkok,baht,Doi Inthanon,https://example.org/th
`;

const stoppers: (() => Promise<unknown>)[] = [];
afterAll(() => Promise.all(stoppers.map((stop) => stop())));

/** Starts the built `querist serve` on a free port. */
export async function startServer(args: string[] = [], data = createTempDirectory(), wrapper: string[] = []) {
  const [command, ...rest] = [...wrapper, process.execPath, CLI_PATH, 'serve', '--port', '0', '--data', data, ...args];
  const child = spawn(command, rest, {
    env: { ...process.env, XDG_CACHE_HOME: createTempDirectory() },
  });
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const exited = once(child, 'exit');
  const stop = (signal: NodeJS.Signals = 'SIGTERM') => {
    child.kill(signal);
    return exited;
  };
  stoppers.push(stop);
  const [link] = await Promise.race([
    once(createInterface(child.stdout), 'line'),
    exited.then(() => Promise.reject(new Error(log))),
  ]);
  const { port, hash } = new URL(link);
  const url = `http://127.0.0.1:${port}`;
  const send = (method: string, path: string, body?: unknown, init: RequestInit = {}) =>
    fetch(`${url}/api/${path}`, { method, body: body instanceof FormData ? body : JSON.stringify(body), ...init });
  const json = async (method: string, path: string, body?: unknown) => (await send(method, path, body)).json();
  return {
    link,
    url,
    data,
    token: hash.replace('#token=', ''),
    log: () => log,
    stop,
    send,
    json,
    upload(files: Record<string, string | Uint8Array>, query = '') {
      const form = new FormData();
      for (const [name, content] of Object.entries(files)) form.append('files', new Blob([content]), name);
      return send('POST', `graphs${query}`, form);
    },
    async makeSet(options: object, init?: RequestInit) {
      const response = await send('POST', 'sets', options, init);
      return { id: response.headers.get('location')?.split('/').pop(), questions: parseLines(await response.text()) };
    },
    /** For what fetch will not send: another Host, a path with dots, or a length that is not true. */
    raw: (path: string, headers = {}, method = 'GET') =>
      new Promise<number | undefined>((resolve, reject) => {
        const call = request({ host: '127.0.0.1', port, path, method, headers }, (response) => {
          resolve(response.statusCode);
          call.destroy();
        });
        call.on('error', reject).flushHeaders();
      }),
  };
}

export type Server = Awaited<ReturnType<typeof startServer>>;

export const parseLines = (text: string) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
