import { MIMEType, TextDecoder } from 'node:util';
import type { ServiceOptions, ServiceReply, Verdict } from './types.ts';

const TRANSIENT_STATUSES = new Set([408, 425, 429, 500, 502, 503, 504]);

/** UTF-8 unless Content-Type names a known charset. */
function createDecoder(headers: Headers): TextDecoder {
  try {
    return new TextDecoder(new MIMEType(headers.get('content-type') ?? '').params.get('charset') ?? 'utf-8');
  } catch {
    return new TextDecoder();
  }
}

/** The body for an error message: of an HTML page, only the text. */
export function extractText({ headers, text }: ServiceReply): string {
  if (!headers.get('content-type')?.includes('text/html')) return text;
  const contentStart = Math.max(0, text.indexOf('<body'), text.indexOf('</style>'));
  return text.slice(contentStart).replace(/<[^<>]*>/g, ' ');
}

/** Returns undefined as soon as the body exceeds `maxBytes`. */
export async function readReply(
  response: Response,
  maxBytes: number,
  signal: AbortSignal,
): Promise<ServiceReply | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  let cutOff = false;
  const sink = new WritableStream<Uint8Array>({
    write(chunk): void {
      size += chunk.length;
      if (size > maxBytes) throw new RangeError('The reply is too large');
      chunks.push(chunk);
    },
  });
  try {
    await response.body?.pipeTo(sink, { signal });
  } catch {
    signal.throwIfAborted();
    if (size > maxBytes) return undefined;
    cutOff = true;
  }
  const text = createDecoder(response.headers).decode(Buffer.concat(chunks));
  return { status: response.status, headers: response.headers, text, cutOff };
}

export function classifyReply(reply: ServiceReply, classify: ServiceOptions['classify']): Verdict {
  const succeeded = reply.status >= 200 && reply.status < 300;
  try {
    const verdict = classify?.(reply);
    if (verdict) return verdict;
  } catch {
    // An error page need not have the service's format, so its status decides.
    if (succeeded && !reply.cutOff) return { kind: 'retry', reason: 'the reply was not in the expected form' };
  }
  if (succeeded) return reply.cutOff ? { kind: 'retry', reason: 'the reply was cut off' } : { kind: 'good' };
  const location = reply.headers.get('location');
  if (location) return { kind: 'fatal', reason: `it redirects to ${location}; if you trust that address, name it` };
  return { kind: TRANSIENT_STATUSES.has(reply.status) ? 'retry' : 'fatal' };
}

/** In milliseconds. The header holds a number of seconds or a date. */
export function parseRetryAfter(headers: Headers): number | undefined {
  const value = headers.get('retry-after');
  if (!value) return undefined;
  const wait = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}
