import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/**
 * Aborts `work` gracefully on SIGINT or SIGTERM, and returns the exit status if so. A second signal exits at
 * once.
 */
export async function runInterruptibly(work: (signal: AbortSignal) => Promise<void>): Promise<number | undefined> {
  const controller = new AbortController();
  let status: number | undefined;
  const stop = (name: NodeJS.Signals): void => {
    status = 128 + constants.signals[name];
    controller.abort();
  };
  for (const name of SIGNALS) process.once(name, stop);
  try {
    await work(controller.signal);
    return undefined;
  } catch (error) {
    if (!status) throw error;
    return status;
  } finally {
    for (const name of SIGNALS) process.off(name, stop);
  }
}
