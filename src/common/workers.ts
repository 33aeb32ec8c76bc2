// Ending a thread while it is inside the tensor runtime aborts the whole process. So such calls are counted, and no
// new one starts while a thread is being ended. The count is the process's, since a thread's own threads end with it.
import { setTimeout } from 'node:timers/promises';
import { getEnvironmentData, isMainThread, setEnvironmentData, type Worker } from 'node:worker_threads';

const KEY = 'querist.nativeCalls';
const [CALLS, PAUSED_UNTIL] = [0, 1];
/** Both are times, not locks, so that a thread that dies cannot hold up the others for good. */
const PAUSE_MS = 250;
const STOP_TIMEOUT_MS = 5000;

const shared = (getEnvironmentData(KEY) as BigInt64Array | undefined) ?? new BigInt64Array(new SharedArrayBuffer(16));
setEnvironmentData(KEY, shared);

// The runtime reports its use to Microsoft unless this is set. Only the main thread can set it, and its threads inherit it.
if (isMainThread) process.env.ORT_DISABLE_TELEMETRY ||= '1';

/** Runs a call into a native addon so that `stopWorker` never interrupts it. */
export async function runUninterrupted<Result>(call: () => Promise<Result>): Promise<Result> {
  if (isMainThread) return call();
  for (;;) {
    Atomics.add(shared, CALLS, 1n);
    try {
      if (Atomics.load(shared, PAUSED_UNTIL) < Date.now()) return await call();
    } finally {
      Atomics.sub(shared, CALLS, 1n);
    }
    await setTimeout(PAUSE_MS / 10);
  }
}

export async function stopWorker(worker: Worker): Promise<void> {
  const pause = (): unknown => Atomics.store(shared, PAUSED_UNTIL, BigInt(Date.now() + PAUSE_MS));
  const pausing = setInterval(pause, PAUSE_MS / 10).unref();
  const deadline = Date.now() + STOP_TIMEOUT_MS;
  for (pause(); Atomics.load(shared, CALLS) > 0n && Date.now() < deadline; pause()) await setTimeout(1);
  await worker.terminate();
  clearInterval(pausing);
}

/** `process.exit` stops workers too, and an exit listener can only wait synchronously. */
function waitForNativeCalls(): void {
  const deadline = Date.now() + STOP_TIMEOUT_MS;
  Atomics.store(shared, PAUSED_UNTIL, BigInt(deadline + STOP_TIMEOUT_MS));
  while (Date.now() < deadline) {
    const callCount = Atomics.load(shared, CALLS);
    if (callCount === 0n) return;
    Atomics.wait(shared, CALLS, callCount, 1);
  }
}

if (isMainThread) process.on('exit', waitForNativeCalls);
