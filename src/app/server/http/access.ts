import type { Services } from '../services.ts';

export interface AccessPolicy {
  token: string;
  /** The server listens only on this machine, and its operator set no token. */
  isLocal: boolean;
}

/**
 * A local server needs no token until it has a link for others. A study's link then locks out browsers, and a quiz's
 * link locks out programs too, since even `/api/generate` gives its answers.
 */
export async function requiresToken(
  { isLocal }: AccessPolicy,
  services: Services,
  isBrowser: boolean,
): Promise<boolean> {
  if (!isLocal || (await services.quizzes.store.list()).length > 0) return true;
  return isBrowser && (await services.studies.store.list()).length > 0;
}

/** A page can neither remove nor change these headers. Browsers send the first with every request to a loopback address. */
export function isBrowserRequest({ headers }: Request): boolean {
  return headers.has('sec-fetch-site') || headers.has('origin');
}
