// Downloads from the Hugging Face hub, or from the mirror that HF_ENDPOINT names.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, open } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { configureProxy } from '../common/http/index.ts';
import { InputError, isDiskFullError, ServiceError, writeAtomically } from '../common/index.ts';

/** A login or error page. No model or tokenizer file starts with a tag. */
function isHtml(start: Uint8Array): boolean {
  return /^\s*</.test(Buffer.from(start.subarray(0, 64)).toString());
}

/** An earlier release cached whatever the server sent. */
async function isCached(path: string): Promise<boolean> {
  if (!existsSync(path)) return false;
  await using file = await open(path);
  const { buffer, bytesRead } = await file.read();
  return bytesRead > 0 && !isHtml(buffer);
}

/** Throws unless the content has the stated size and, if the ETag is a SHA-256 digest as for LFS files, that digest. */
async function* verifyContent(blob: Blob, { size, etag }: { size: number; etag: string }): AsyncGenerator<Uint8Array> {
  const hash = createHash('sha256');
  let byteCount = 0;
  for await (const chunk of blob.stream()) {
    if (byteCount === 0 && isHtml(chunk)) throw new Error('the server sent a web page');
    byteCount += chunk.length;
    hash.update(chunk);
    yield chunk;
  }
  if (byteCount !== size) throw new Error(`expected ${size} bytes, and received ${byteCount}`);
  const [digest] = /\b[\da-f]{64}\b/.exec(etag) ?? [];
  if (digest && digest !== hash.digest('hex')) throw new Error('its SHA-256 digest does not match');
}

/** The hub's client requires an ETag, which a mirror need not send. The size is then the only check. */
async function fetchWithEtag(...request: Parameters<typeof fetch>): Promise<Response> {
  const response = await fetch(...request);
  if (!response.ok || response.headers.has('etag')) return response;
  const headers = [...response.headers, ['etag', '""']] as [string, string][];
  return new Response(response.body, { status: response.status, headers });
}

/** Returns the path of the cached file. Only the first call needs the network. */
export async function downloadHubFile(repo: string, path: string): Promise<string> {
  const target = join(process.env.HF_HOME ?? join(homedir(), '.cache/huggingface'), 'querist', repo, path);
  if (await isCached(target)) return target;
  const { downloadFile, fileDownloadInfo, HubApiError } = await import('@huggingface/hub');
  const hubUrl = (process.env.HF_ENDPOINT ?? 'https://huggingface.co').replace(/\/$/, '');
  const notFoundMessage = `${repo} is no directory, and no public hub model with ${path}`;
  try {
    configureProxy(hubUrl);
    const downloadInfo = await fileDownloadInfo({ repo, path, hubUrl, fetch: fetchWithEtag });
    const blob = downloadInfo && (await downloadFile({ repo, path, hubUrl, downloadInfo }));
    if (!downloadInfo || !blob) throw new InputError(notFoundMessage);
    await mkdir(dirname(target), { recursive: true });
    await writeAtomically(target, verifyContent(blob, downloadInfo));
    return target;
  } catch (cause) {
    if (cause instanceof InputError || isDiskFullError(cause)) throw cause;
    if (cause instanceof HubApiError && [401, 403, 404].includes(cause.statusCode))
      throw new InputError(notFoundMessage, { cause });
    throw new ServiceError(`Could not download ${path} of ${repo}: ${(cause as Error).message}`, { cause });
  }
}
