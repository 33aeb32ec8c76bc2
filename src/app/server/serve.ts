import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { hostname } from 'node:os';
import { getRequestListener } from '@hono/node-server';
import { InputError } from '../../common/index.ts';
import { requiresToken } from './http/access.ts';
import { createApp } from './http/app.ts';
import { isLoopback, listAllowedHosts, toUrlHost } from './http/guard.ts';
import { type ServiceOptions, Services } from './services.ts';

export interface ServeOptions extends ServiceOptions {
  /** 0 takes any free port. Default: 8420. */
  port?: number;
  /** Default: 127.0.0.1. */
  host?: string;
  /** Required on every request if set. Otherwise one is generated, and required once others have access. */
  token?: string;
  /** More names that the server goes by, such as a proxy's. */
  allowHosts?: string[];
}

export interface RunningServer {
  url: string;
  token: string;
  /** Whether a browser needs `token` at start-up. */
  requiresToken: boolean;
  /** Whether only this machine can connect. */
  isPrivate: boolean;
  /** Stops the jobs, and waits until what they had is stored. */
  close(): Promise<void>;
}

const DEFAULT_PORT = 8420;
const EVERY_ADDRESS = ['0.0.0.0', '::'];

/**
 * Starts the page and the HTTP API.
 *
 * @example
 * const profile = profileGraph(await readGraph('films.ttl'));
 * const { url, close } = await serve({ graph: { name: 'Films', profile } });
 */
export async function serve(options: ServeOptions = {}): Promise<RunningServer> {
  const { port = DEFAULT_PORT, host = '127.0.0.1', allowHosts = [] } = options;
  if (!Number.isInteger(port) || port < 0 || port > 65535)
    throw new InputError('A port is a whole number up to 65535.');
  if (!host) throw new InputError('The host is empty. Name an address, such as 127.0.0.1.');
  if (options.token && !/^[!-~]+$/.test(options.token)) throw new InputError('A token is ASCII, with no spaces.');
  const isPrivate = [host, ...allowHosts].every(isLoopback);
  const token = options.token || randomBytes(24).toString('base64url');
  const policy = { token, isLocal: isPrivate && !options.token };

  const services = new Services(options);
  await Promise.all(services.stores.map((store) => store.list())).catch(({ message }) => {
    throw new InputError(message);
  });
  const app = createApp(services, listAllowedHosts(host, allowHosts), policy);
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  await once(server.listen(port, host), 'listening').catch(({ code, message }) => {
    const cause = code === 'EADDRINUSE' ? 'it is in use. Choose another with --port' : message;
    throw new InputError(`Cannot listen on ${host}, port ${port}: ${cause}.`);
  });
  // The first request then finds a thread that has the graph's profile. If this fails, so will that request.
  if (options.graph) {
    const { source } = await services.graphs.open();
    services.pool.run('prepareGraph', source).catch(() => {});
  }

  const name = EVERY_ADDRESS.includes(host) ? hostname() : host;
  return {
    url: `http://${toUrlHost(name)}:${(server.address() as AddressInfo).port}`,
    token,
    requiresToken: await requiresToken(policy, services, true),
    isPrivate,
    async close(): Promise<void> {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await services.pool.close();
      await Promise.all([closed, ...services.stores.map((store) => store.waitUntilIdle())]);
    },
  };
}
