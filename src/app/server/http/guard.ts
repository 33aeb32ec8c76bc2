import { hash, timingSafeEqual } from 'node:crypto';
import { hostname, networkInterfaces } from 'node:os';
import type { MiddlewareHandler } from 'hono';
import { HttpError } from '../http-error.ts';

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];

/** As it stands in a URL. */
export function toUrlHost(host: string): string {
  const bracketed = host.includes(':') && !host.startsWith('[') ? `[${host}]` : host;
  return URL.parse(`http://${bracketed}`)?.hostname ?? host;
}

export function isLoopback(host: string): boolean {
  return LOOPBACK_NAMES.includes(toUrlHost(host)) || /^127(?:\.\d+){3}$/.test(host);
}

/** The names by which a server that listens on `host` may be called. */
export function listAllowedHosts(host: string, more: string[]): Set<string> {
  const addresses = (): string[] =>
    Object.values(networkInterfaces()).flatMap((list = []) => list.map(({ address }) => address));
  const outward = isLoopback(host) ? [] : [hostname(), `${hostname()}.local`, ...addresses()];
  return new Set([...LOOPBACK_NAMES, host, ...outward, ...more].map(toUrlHost));
}

/** A foreign Host is how a web page reaches a local server by DNS rebinding; a foreign Origin is its plain request. */
export function rejectCrossOrigin(hosts: Set<string>): MiddlewareHandler {
  return async ({ req }, next) => {
    const host = req.header('host')?.toLowerCase() ?? '';
    if (!hosts.has(host.replace(/:\d+$/, ''))) {
      throw new HttpError(
        403,
        'This server does not go by that host name. Its operator can add one with --allow-host.',
      );
    }
    const origin = req.header('origin');
    // A browser sends no Origin for an image or a link, but it says where the request came from.
    const isFromElsewhere = req.path.startsWith('/api/') && /-site$/.test(req.header('sec-fetch-site') ?? '');
    if (isFromElsewhere || (origin !== undefined && URL.parse(origin)?.host !== host)) {
      throw new HttpError(403, 'Requests from other sites are refused.');
    }
    await next();
  };
}

export function hasToken(token: string, authorization = ''): boolean {
  const computeDigest = (text: string): Buffer => hash('sha256', text, 'buffer');
  return timingSafeEqual(computeDigest(/^Bearer +(\S+)$/i.exec(authorization)?.[1] ?? ''), computeDigest(token));
}
