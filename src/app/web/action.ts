import { signal } from '@preact/signals';
import { useMemo } from 'preact/hooks';

/** The state of an asynchronous operation that the user started: busy, failed or cancelled. */
export class Action {
  readonly busy = signal(false);
  readonly error = signal('');
  #current?: AbortController;

  /** Cancels the previous run. */
  async run(work: (signal: AbortSignal) => Promise<unknown>): Promise<void> {
    this.cancel();
    const controller = new AbortController();
    this.#current = controller;
    this.busy.value = true;
    this.error.value = '';
    try {
      await work(controller.signal);
    } catch (error) {
      if (!controller.signal.aborted) this.error.value = (error as Error).message;
    } finally {
      if (this.#current === controller) this.busy.value = false;
    }
  }

  /** A handler for a click or a form, which ignores a second event while the first is being handled. */
  on(work: (signal: AbortSignal) => Promise<unknown>): (event: Event) => void {
    return (event) => {
      event.preventDefault();
      if (!this.busy.value) void this.run(work);
    };
  }

  readonly cancel = (): void => this.#current?.abort();
}

export function useAction(): Action {
  return useMemo(() => new Action(), []);
}
