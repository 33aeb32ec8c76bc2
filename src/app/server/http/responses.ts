import { HttpError, toHttpError } from '../http-error.ts';

/** What the client is told. A fault of the server's own goes to the operator's log instead. */
export function toClientError(error: unknown, signal: AbortSignal): HttpError {
  const httpError = toHttpError(error);
  if (!httpError && !signal.aborted) console.error(error);
  return httpError ?? new HttpError(500, 'The server failed. Its log says why.');
}

export const toJsonLine = (value: unknown): string => `${JSON.stringify(value)}\n`;

interface StreamOptions {
  headers: Record<string, string>;
  signal: AbortSignal;
  /** Ends the body, if a failure comes after the status was sent. */
  closeWith?: (error: string) => string;
}

/** Waits for the first piece, so that an early failure still gets its own status. */
export async function createStreamResponse(pieces: AsyncGenerator<string>, options: StreamOptions): Promise<Response> {
  const { headers, signal, closeWith = (error): string => toJsonLine({ error }) } = options;
  signal.addEventListener('abort', () => pieces.return(undefined).catch(console.error));
  const first = await pieces.next();
  async function* body(): AsyncGenerator<Buffer> {
    try {
      // An empty piece would stall a Response's stream for good.
      if (first.value) yield Buffer.from(first.value);
      for await (const piece of pieces) if (piece) yield Buffer.from(piece);
    } catch (error) {
      yield Buffer.from(closeWith(toClientError(error, signal).message));
    }
  }
  return new Response(body(), { headers });
}

export function createDownloadResponse(
  content: Blob | string,
  mediaType: string,
  title: string,
  extension: string,
): Response {
  const name = `${title.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'querist'}${extension}`;
  const disposition = `attachment; filename*=UTF-8''${encodeURIComponent(name)}`;
  return new Response(content, { headers: { 'content-type': mediaType, 'content-disposition': disposition } });
}
