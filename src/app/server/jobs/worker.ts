import { once } from 'node:events';
import { type MessagePort, parentPort } from 'node:worker_threads';
import * as z from 'zod';
import { parseLexicon, parseReply } from '../../../schema/index.ts';
import { type Status, toHttpError } from '../http-error.ts';
import { describeIssue } from '../validation.ts';
import * as exploring from './exploring.ts';
import {
  type AnnotationMessage,
  describeGraph,
  getLexicon,
  getPrompt,
  prepareGraph,
  sharedAnnotations,
} from './graphs.ts';
import {
  drawDistractor,
  drawReplacement,
  exportSet,
  findRewordings,
  generateBatches,
  selectQuizQuestions,
} from './questions.ts';
import * as studies from './studies.ts';
import { storeUpload } from './uploads.ts';

const TASKS = {
  describeGraph,
  getLexicon,
  getPrompt,
  drawDistractor,
  drawReplacement,
  selectQuizQuestions,
  parseLexiconText: ({ text, isReply }: { text: string; isReply: boolean }) =>
    isReply ? parseReply(text) : parseLexicon(text, 'The wording file'),
  prepareGraph,
  storeUpload,
  generateBatches,
  findRewordings,
  exportSet,
  ...studies,
  ...exploring,
};

export type Tasks = typeof TASKS;
export type Reply =
  AnnotationMessage | { piece: unknown } | { httpError?: { status: Status; message: string }; fault?: unknown };

// The library's validation errors reach the page too.
z.config({ customError: describeIssue });

const port = parentPort as MessagePort;

async function runTask({ name, input }: { name: keyof Tasks; input: never }): Promise<Reply> {
  try {
    const result = TASKS[name](input);
    for await (const piece of result instanceof Promise ? [result] : result) {
      port.postMessage({ piece });
      await once(port, 'message');
    }
    return {};
  } catch (fault) {
    const httpError = toHttpError(fault);
    return httpError ? { httpError: { status: httpError.status, message: httpError.message } } : { fault };
  }
}

port.on('message', async (message) => {
  if (message === 'more') return;
  sharedAnnotations.clear();
  for (const [key, annotations] of message.annotations) sharedAnnotations.set(key, annotations);
  port.postMessage(await runTask(message));
});
