// Deletes temporary files when the process exits or is interrupted. The signal listeners exist only while such a file
// does, since a listener delays Ctrl-C until synchronous work ends.
import { rmSync } from 'node:fs';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const paths = new Set<string>();

function removeFiles(): void {
  for (const path of paths) rmSync(path, { force: true });
}

function handleSignal(signal: NodeJS.Signals): void {
  // Another listener decides whether the process ends.
  if (process.listenerCount(signal) > 1) return;
  removeFiles();
  process.off(signal, handleSignal).kill(process.pid, signal);
}

/** Deletes `path` if the process ends before the result is disposed. */
export function removeOnExit(path: string): Disposable {
  if (!paths.size) {
    process.on('exit', removeFiles);
    // First, so that it runs before a `once` listener has removed itself.
    for (const signal of SIGNALS) process.prependListener(signal, handleSignal);
  }
  paths.add(path);
  return {
    [Symbol.dispose](): void {
      paths.delete(path);
      if (paths.size) return;
      process.off('exit', removeFiles);
      for (const signal of SIGNALS) process.off(signal, handleSignal);
    },
  };
}
