import { Worker } from 'node:worker_threads';
import { InputError, type OnProgress, resolvePackagePath, stopWorker } from '../../common/index.ts';
import type { RuntimeOptions, Weights } from '../nn/index.ts';
import type { Prompt } from './config.ts';
import { type Likelihood, QuestionModel, type Wording, type WordingOptions } from './question-model.ts';
import { describeModel, type ModelDescription, readModel } from './storage.ts';

export interface ModelWorkerData {
  description: ModelDescription;
  weights: Weights;
  runtime: RuntimeOptions;
}

export type ModelCall =
  | { method: 'word'; prompts: Prompt[]; options: Omit<WordingOptions, 'onProgress'> }
  | { method: 'score'; examples: (Prompt & { question: string })[] };

/** `isInputError` is separate because structured cloning drops an error's class. */
export type ModelReply = { id: number } & (
  | { progress: Parameters<OnProgress> }
  | { result: unknown }
  | { error: Error; isInputError: boolean }
);

interface PendingCall extends PromiseWithResolvers<unknown> {
  onProgress?: OnProgress;
}

/** The library's QuestionModel. It decodes in a worker thread, so the caller's event loop is not blocked. */
export class ThreadedQuestionModel extends QuestionModel {
  private worker?: Worker;
  private readonly pendingCalls = new Map<number, PendingCall>();
  private nextCallId = 0;

  static override async load(directory: string, runtime?: RuntimeOptions): Promise<ThreadedQuestionModel> {
    return new ThreadedQuestionModel(await readModel(directory), runtime);
  }

  override word(prompts: Prompt[], { onProgress, ...options }: WordingOptions = {}): Promise<Wording[][]> {
    return this.sendCall({ method: 'word', prompts, options }, onProgress);
  }

  override score(examples: (Prompt & { question: string })[]): Promise<Likelihood[]> {
    return this.sendCall({ method: 'score', examples });
  }

  /** Waits for pending calls, and stops the worker. A later call starts another. */
  override async release(): Promise<void> {
    while (this.pendingCalls.size > 0) {
      await Promise.allSettled(this.pendingCalls.values().map(({ promise }) => promise));
    }
    const { worker } = this;
    this.worker = undefined;
    if (worker) await stopWorker(worker);
  }

  private async sendCall<Result>(call: ModelCall, onProgress?: OnProgress): Promise<Result> {
    this.worker ??= this.startWorker();
    const { worker, pendingCalls } = this;
    const id = this.nextCallId++;
    const pendingCall = { ...Promise.withResolvers(), onProgress };
    pendingCalls.set(id, pendingCall);
    worker.ref();
    try {
      worker.postMessage({ id, call });
      return (await pendingCall.promise) as Result;
    } finally {
      pendingCalls.delete(id);
      // An idle model must not keep the process alive.
      if (pendingCalls.size === 0) worker.unref();
    }
  }

  private startWorker(): Worker {
    const { config, weights } = this.stored;
    const workerData: ModelWorkerData = { description: describeModel(config), weights, runtime: this.runtime };
    const worker = new Worker(resolvePackagePath('dist/ml/model/worker.js'), { workerData, execArgv: [] });
    worker.on('message', (reply: ModelReply) => this.receiveReply(reply));
    worker.on('error', (error) => {
      this.worker = undefined;
      for (const { reject } of this.pendingCalls.values()) reject(error);
    });
    return worker;
  }

  private receiveReply(reply: ModelReply): void {
    const pendingCall = this.pendingCalls.get(reply.id);
    try {
      if ('error' in reply) throw reply.isInputError ? new InputError(reply.error.message) : reply.error;
      if ('progress' in reply) pendingCall?.onProgress?.(...reply.progress);
      else pendingCall?.resolve(reply.result);
    } catch (error) {
      pendingCall?.reject(error);
    }
  }
}
