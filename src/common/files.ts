import { randomInt } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { readFile, realpath, rename, rm, stat } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { getSystemErrorMap } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { InputError } from './errors.ts';
import { removeOnExit } from './temporary-files.ts';

export type Chunks = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** The maximum decompressed size of a file that is read into memory. */
export const MAX_WHOLE_FILE_BYTES = 500 * 2 ** 20;

/** A path inside the installed package, such as `assets/x` or `dist/generate/worker.js`. */
export function resolvePackagePath(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

/** The directory under which commands cache replies and annotations. */
export function getCacheDirectory(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'querist');
}

export function getPackageVersion(): string {
  return createRequire(import.meta.url)(resolvePackagePath('package.json')).version;
}

/** Converts a failure to open or decompress `path` to an InputError. */
export function toFileError(path: string, error: unknown): InputError {
  const { errno, syscall, message } = error as NodeJS.ErrnoException;
  const cause = syscall && errno ? getSystemErrorMap().get(errno)?.[1] : message;
  return new InputError(`${path}: ${cause ?? message}`, { cause: error });
}

/** Reads a whole file, decompressing it if its name ends in `.gz`. */
export async function readBytes(path: string): Promise<Buffer> {
  try {
    const bytes = await readFile(path);
    return /\.gz$/i.test(path) ? gunzipSync(bytes, { maxOutputLength: MAX_WHOLE_FILE_BYTES }) : bytes;
  } catch (error) {
    throw toFileError(path, error);
  }
}

export function isDiskFullError(error: unknown): boolean {
  return ['ENOSPC', 'EDQUOT', 'EFBIG'].includes((error as NodeJS.ErrnoException | undefined)?.code ?? '');
}

/** A failure to write `path`. A full disk is not an InputError, and keeps its `code`. */
export function toWriteError(path: string, error: unknown): Error {
  const fileError = toFileError(path, error);
  if (!isDiskFullError(error)) return fileError;
  const { code } = error as NodeJS.ErrnoException;
  return Object.assign(new Error(`${fileError.message}. Make room first.`, { cause: error }), { code });
}

/** Writes a temporary file and renames it to `path`, so that a failure leaves the previous content. */
export async function writeAtomically(path: string, chunks: Chunks): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  // A rename would replace a device or a pipe instead of writing to it.
  const isSpecialFile = existing && !existing.isFile() && !existing.isDirectory();
  const target = existing && !isSpecialFile ? await realpath(path) : path;
  const temporary = `${target}.${randomInt(2 ** 40)}.tmp`;
  using _cleanup = removeOnExit(temporary);
  try {
    await pipeline(chunks, createWriteStream(isSpecialFile ? path : temporary, { mode: existing?.mode }));
    if (!isSpecialFile) await rename(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => {});
    const { syscall, path: failedPath } = error as NodeJS.ErrnoException;
    throw syscall && (failedPath === temporary || isDiskFullError(error)) ? toWriteError(path, error) : error;
  }
}
