import { setGlobalProxyFromEnv } from 'node:http';
import { InputError } from '../index.ts';
import type { PreparedRequest } from './request.ts';

const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);
const MAX_REDIRECTS = 10;
const LOOPBACK_HOSTS = 'localhost,127.0.0.1,[::1]';

let isProxyConfigured = false;

export function isLoopbackUrl(url: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);
}

/** Makes `fetch` use HTTP_PROXY, HTTPS_PROXY and NO_PROXY before its first remote request. Loopback is never proxied. */
export function configureProxy(url: string): void {
  if (isProxyConfigured || isLoopbackUrl(url)) return;
  const excluded = process.env.no_proxy || process.env.NO_PROXY || '';
  try {
    setGlobalProxyFromEnv({ ...process.env, no_proxy: excluded === '*' ? '*' : `${LOOPBACK_HOSTS},${excluded}` });
  } catch {
    // The error's message may contain the proxy's password.
    throw new InputError('HTTP_PROXY and HTTPS_PROXY must be URLs such as http://proxy.example.org:3128.');
  }
  isProxyConfigured = true;
}

/** Like `fetch`, but a 301 or 302 keeps the method and the body, where `fetch` would send a GET with no query. */
export async function fetchResponse(
  { url, headers, body }: PreparedRequest,
  followsRedirects: boolean,
  signal: AbortSignal,
): Promise<Response> {
  for (let redirectCount = 0; ; redirectCount++) {
    configureProxy(url);
    const method = body === undefined ? 'GET' : 'POST';
    const response = await fetch(url, { method, headers, body, signal, redirect: 'manual' });
    const location = REDIRECT_STATUSES.has(response.status) ? response.headers.get('location') : null;
    const target = location && followsRedirects ? URL.parse(location, url) : null;
    if (!target || !/^https?:$/.test(target.protocol) || redirectCount === MAX_REDIRECTS) return response;
    await response.body?.cancel();
    url = target.href;
    if (response.status === 303) body = undefined;
  }
}
