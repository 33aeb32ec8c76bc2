import { splitLines } from './format.ts';
import { needsToken, token } from './token.ts';

interface Options {
  method?: string;
  /** Sent as JSON, unless it is a form. */
  body?: object;
  signal?: AbortSignal;
  /** It is sent after the earlier queued requests have finished, so that writes keep their order. */
  isQueued?: boolean;
}

let lastWrite: Promise<unknown> = Promise.resolve();

/** Resolves once the callers of all queued requests have received their results. */
export async function waitForWrites(): Promise<void> {
  await lastWrite;
  await new Promise((resolve) => setTimeout(resolve));
}

export async function request(
  path: string,
  { body, method = body ? 'POST' : 'GET', signal }: Options = {},
): Promise<Response> {
  const isJson = body && !(body instanceof FormData);
  const response = await fetch(`api/${path}`, {
    method,
    signal,
    body: isJson ? JSON.stringify(body) : body,
    headers: {
      ...(isJson && { 'content-type': 'application/json' }),
      ...(token.value && { authorization: `Bearer ${token.value}` }),
    },
  }).catch((error) => {
    throw signal?.aborted ? error : new Error('Querist does not answer. Is it still running?');
  });
  if (response.ok) return response;
  if (response.status === 401) needsToken.value = true;
  const failure = await response.json().catch(() => ({}));
  throw new Error(failure.error ?? `The server answered with status ${response.status}.`);
}

export function requestJson<Result>(path: string, options: Options = {}): Promise<Result> {
  const send = async (): Promise<Result> => (await request(path, options)).json();
  if (!options.isQueued) return send();
  const result = lastWrite.then(send);
  lastWrite = result.catch(() => {});
  return result;
}

/** The records of a JSON Lines body, as many at a time as have arrived. */
export async function* readJsonLines<Line extends object>({ body }: Response): AsyncGenerator<Line[]> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let read = await reader?.read(); read && !read.done; read = await reader?.read()) {
    const lines = (unfinished + read.value).split('\n');
    unfinished = lines.pop() ?? '';
    const parsed = lines.map((line) => JSON.parse(line) as Line | { error: string });
    yield parsed.filter((record): record is Line => !('error' in record));
    for (const record of parsed) if ('error' in record) throw new Error(record.error);
  }
}

/** `file.text()` would garble another encoding unnoticed. */
export async function readFileText(file: File): Promise<string> {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${file.name}: the text is not UTF-8. Save the file as UTF-8.`);
  }
}

/** Uses a blob, since a plain link cannot carry the token. Returns the server's notes on the file. */
export async function downloadFile(path: string): Promise<string[]> {
  const response = await request(path);
  const link = document.createElement('a');
  link.download = decodeURIComponent(response.headers.get('content-disposition')?.split("''")[1] ?? '');
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return splitLines(decodeURIComponent(response.headers.get('querist-notes') ?? ''));
}
