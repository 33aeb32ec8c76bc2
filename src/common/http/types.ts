export interface ServiceRequest {
  url: string | URL;
  /** Added to the URL's own parameters. */
  query?: Record<string, string | number>;
  /** A form or a JSON body makes the request a POST. */
  form?: Record<string, string | number>;
  json?: unknown;
  headers?: Record<string, string>;
  /** Replaces the client's `classify`. */
  classify?: ServiceOptions['classify'];
  /** False fails on the first timeout, for a request that would time out again. Default true. */
  retriesTimeouts?: boolean;
  signal?: AbortSignal;
}

export interface ServiceReply {
  status: number;
  headers: Headers;
  text: string;
  /** The connection closed during the body, so `text` is truncated. */
  cutOff: boolean;
}

/**
 * `good` is returned and cached, `retry` and `timeout` (the server's own) are sent again, and `fatal` becomes a
 * RequestFailedError. `waitMs` applies if there is no Retry-After header.
 */
export type Verdict = { kind: 'good' } | { kind: 'retry' | 'fatal' | 'timeout'; reason?: string; waitMs?: number };

export interface ServiceOptions {
  /** How messages refer to the service. */
  name: string;
  /** For one attempt, from connecting to the body's last byte. Default 30 s. */
  timeoutMs?: number;
  /** Further attempts after the first. Default 3. */
  retries?: number;
  /** The first wait between attempts, doubled each time. Default 500 ms. */
  backoffMs?: number;
  /** Requests in flight. Default 2. */
  concurrency?: number;
  /** At most `requests` start in any `perMs`. Default: no limit. */
  rate?: { requests: number; perMs: number };
  /** The most requests ever to send. Retries count; cached replies do not. */
  budget?: number;
  /** After decompression. Default 16 MiB. */
  maxReplyBytes?: number;
  /** The cache's directory. Without it nothing is cached. */
  cacheFolder?: string;
  /** Default 30 days. */
  cacheMaxAgeMs?: number;
  /** An e-mail address or a URL for the User-Agent header. */
  contact?: string;
  /** Sent with every request. */
  headers?: Record<string, string>;
  /** Keys, wherever they are sent. They are kept out of errors and the cache, and no redirect is followed. */
  secrets?: (string | undefined)[];
  /** Sees every reply. Where it gives no verdict the status decides; if it throws, the reply is retried as malformed. */
  classify?: (reply: ServiceReply) => Verdict | undefined;
  signal?: AbortSignal;
}
