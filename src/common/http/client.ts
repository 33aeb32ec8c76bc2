import { setTimeout as sleep } from 'node:timers/promises';
import PQueue from 'p-queue';
import { InputError } from '../index.ts';
import { ReplyCache } from './cache.ts';
import { BudgetSpentError, RequestFailedError } from './errors.ts';
import { fetchResponse } from './fetch.ts';
import { classifyReply, extractText, parseRetryAfter, readReply } from './reply.ts';
import { formatUserAgent, type PreparedRequest, prepareRequest } from './request.ts';
import { Secrets } from './secrets.ts';
import type { ServiceOptions, ServiceReply, ServiceRequest } from './types.ts';

const DAY_MS = 86_400_000;
/** A longer Retry-After is a failure instead of a wait. */
const MAX_WAIT_MS = 300_000;
const MAX_REASON_LENGTH = 500;

type RequestPolicy = Pick<ServiceRequest, 'classify' | 'retriesTimeouts'> & { signal: AbortSignal };

interface Failure {
  kind: 'retry' | 'fatal' | 'timeout';
  reason: string;
  status?: number;
  /** Resolves when the wait that the service requested has elapsed. */
  pause?: Promise<void>;
}

/**
 * All requests to one service go through one client, so that its limits hold across them.
 *
 * @example
 * const client = new ServiceClient({ name: 'Search', rate: { requests: 1, perMs: 1000 }, secrets: [key] });
 * const { text } = await client.request({ url, query: { q: 'oslo', key } });
 */
export class ServiceClient {
  requestsSent = 0;
  readonly #options: ServiceOptions;
  readonly #secrets = new Secrets();
  readonly #queue: PQueue;
  readonly #cache: ReplyCache | undefined;
  #pauseCount = 0;

  constructor(options: ServiceOptions) {
    const { concurrency = 2, rate, cacheFolder, cacheMaxAgeMs = 30 * DAY_MS, secrets = [] } = options;
    // Validates `contact` before the first request.
    formatUserAgent(options.contact);
    this.#options = options;
    this.#queue = new PQueue({
      concurrency,
      ...(rate && { intervalCap: rate.requests, interval: rate.perMs, strict: true }),
    });
    this.#cache = cacheFolder ? new ReplyCache(cacheFolder, cacheMaxAgeMs) : undefined;
    for (const secret of secrets) this.#secrets.add(secret);
  }

  /** Rejects with a ServiceError, or with the reason of the signal that aborted the request. */
  async request(request: ServiceRequest): Promise<ServiceReply> {
    const signal = AbortSignal.any([this.#options.signal, request.signal].filter((given) => given !== undefined));
    signal.throwIfAborted();
    const prepared = prepareRequest(request, this.#options, this.#secrets);
    const key = this.#secrets.redact(JSON.stringify(prepared));
    const cached = await this.#cache?.get(key);
    if (cached) return cached;
    const reply = await this.#sendWithRetries(prepared, { ...request, signal });
    if (this.#cache && !reply.cutOff && !this.#secrets.occurIn(`${[...reply.headers]} ${reply.text}`)) {
      await this.#cache.set(key, reply);
    }
    return reply;
  }

  async #sendWithRetries(prepared: PreparedRequest, policy: RequestPolicy): Promise<ServiceReply> {
    const { name, retries = 3, backoffMs = 500 } = this.#options;
    const { signal, retriesTimeouts = true } = policy;
    for (let attempt = 0; ; attempt++) {
      this.#checkBudget();
      const isLast = attempt === retries;
      const outcome = await this.#queue.add(() => this.#attemptRequest(prepared, isLast, policy), {
        signal,
        priority: attempt,
      });
      if (!('kind' in outcome)) return outcome;
      const isTimeout = outcome.kind === 'timeout';
      if (outcome.kind === 'fatal' || isLast || (isTimeout && !retriesTimeouts)) {
        // Redacted before truncation, which could leave part of a secret.
        const reason = this.#secrets.redact(outcome.reason).replace(/\s+/g, ' ').trim().slice(0, MAX_REASON_LENGTH);
        const attempts = attempt > 0 ? ` after ${attempt + 1} attempts` : '';
        const message = `${name} (${new URL(prepared.url).host}) failed${attempts}: ${reason}`;
        throw new RequestFailedError(message, outcome.status, isTimeout);
      }
      await (outcome.pause ?? sleep(backoffMs * 2 ** attempt, undefined, { signal })).catch(() =>
        signal.throwIfAborted(),
      );
    }
  }

  #checkBudget(): void {
    const { name, budget = Infinity } = this.#options;
    if (this.requestsSent >= budget) throw new BudgetSpentError(`${name}: the budget of ${budget} requests is spent`);
  }

  async #attemptRequest(
    prepared: PreparedRequest,
    isLast: boolean,
    { signal, classify = this.#options.classify }: RequestPolicy,
  ): Promise<ServiceReply | Failure> {
    this.#checkBudget();
    this.requestsSent++;
    const reply = await this.#sendRequest(prepared, signal);
    if ('kind' in reply) return reply;
    const verdict = classifyReply(reply, classify);
    if (verdict.kind === 'good') return reply;
    const { status, headers } = reply;
    const reason = verdict.reason ?? `status ${status} ${extractText(reply)}`;
    const waitMs = verdict.kind === 'retry' ? (parseRetryAfter(headers) ?? verdict.waitMs) : undefined;
    if (waitMs === undefined) return { kind: verdict.kind, reason, status };
    if (waitMs > MAX_WAIT_MS)
      return { kind: 'fatal', status, reason: `it asks for a wait of ${Math.ceil(waitMs / 1000)} s (${reason})` };
    return { kind: 'retry', reason, status, pause: isLast ? undefined : this.#pauseQueue(waitMs, signal) };
  }

  /** Retry-After applies to the client, not to one request, so all requests wait. */
  async #pauseQueue(durationMs: number, signal: AbortSignal): Promise<void> {
    this.#pauseCount++;
    this.#queue.pause();
    // An abort ends the wait, and the request's next attempt reports it.
    await sleep(durationMs, undefined, { signal }).catch(() => undefined);
    if (--this.#pauseCount === 0) this.#queue.start();
  }

  async #sendRequest(prepared: PreparedRequest, outerSignal: AbortSignal): Promise<ServiceReply | Failure> {
    const { timeoutMs = 30_000, maxReplyBytes = 16 * 2 ** 20 } = this.#options;
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), timeoutMs);
    const signal = AbortSignal.any([outerSignal, deadline.signal]);
    try {
      const response = await fetchResponse(prepared, this.#secrets.isEmpty, signal);
      const reply = await readReply(response, maxReplyBytes, signal);
      return reply ?? { kind: 'fatal', reason: `the reply is larger than ${maxReplyBytes.toLocaleString('en')} bytes` };
    } catch (error) {
      outerSignal.throwIfAborted();
      if (error instanceof InputError) throw error;
      if (deadline.signal.aborted) return { kind: 'timeout', reason: `no whole reply within ${timeoutMs / 1000} s` };
      const { message, cause } = error as Error & { cause?: NodeJS.ErrnoException };
      return { kind: 'retry', reason: cause?.message || cause?.code || message };
    } finally {
      clearTimeout(timer);
    }
  }
}
