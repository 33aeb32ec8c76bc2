// Node has no flock(), but SQLite takes the same operating-system lock. Acquiring it is atomic, and the kernel releases
// it when the process dies, so there is no stale lock to detect.
import { mkdirSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../common/index.ts';

const DATABASE_FILE = 'lock.db';
/** Holds the owner's process id and host name, for the error message only. */
const OWNER_FILE = 'lock';
export const LOCK_FILES: readonly string[] = [DATABASE_FILE, OWNER_FILE];

/** A process that was just killed holds its lock until the kernel has freed its memory. */
const MAX_ATTEMPTS = 20;
const MEAN_RETRY_DELAY_MS = 50;
const SQLITE_BUSY = 5;

function getFileIdentity(path: string): string | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.birthtimeNs}`;
}

/** Undefined if another connection holds the lock, or if its owner deleted the file during this call. */
function tryLock(path: string): DatabaseSync | undefined {
  let database: DatabaseSync | undefined;
  let identity: string | undefined;
  try {
    // Creates the file, so that its identity is known before the connection that locks it is opened.
    new DatabaseSync(path).close();
    identity = getFileIdentity(path);
    database = new DatabaseSync(path);
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    if (identity && identity === getFileIdentity(path)) return database;
  } catch (error) {
    const wasDeleted = identity ? identity !== getFileIdentity(path) : !getFileIdentity(join(path, '..'));
    if ((error as { errcode?: number }).errcode !== SQLITE_BUSY && !wasDeleted) throw error;
  }
  database?.close();
  return undefined;
}

function ignoreErrors(codes: string[], action: () => void): void {
  try {
    action();
  } catch (error) {
    if (!codes.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
  }
}

/** Creates `directory` if necessary and locks it. Disposal releases the lock, and removes the directory if it is empty. */
export async function lockDirectory(directory: string, mode: number): Promise<Disposable> {
  const [databaseFile, ownerFile] = LOCK_FILES.map((name) => join(directory, name));
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    ignoreErrors(['EEXIST'], () => mkdirSync(directory, { mode }));
    const database = tryLock(databaseFile);
    if (!database) {
      await sleep(2 * MEAN_RETRY_DELAY_MS * Math.random());
      continue;
    }
    // A full disk is reported by the caller's first write.
    await writeFile(ownerFile, `${process.pid} ${hostname()}`).catch(() => {});
    return {
      [Symbol.dispose](): void {
        rmSync(ownerFile, { force: true });
        // POSIX: unlink first, or a process could lock the file just before it is deleted. Windows cannot delete an
        // open file, which prevents the same race.
        if (process.platform === 'win32') database.close();
        ignoreErrors(['EBUSY', 'EPERM'], () => rmSync(databaseFile, { force: true }));
        if (database.isOpen) database.close();
        ignoreErrors(['ENOTEMPTY', 'ENOENT'], () => rmdirSync(directory));
      },
    };
  }
  const [pid] = (await readFile(ownerFile, 'utf8').catch(() => '')).split(' ');
  throw new InputError(
    `${directory}: ${pid ? `process ${pid}` : 'another process'} is writing the same output. Wait for it, or name another output.`,
  );
}
