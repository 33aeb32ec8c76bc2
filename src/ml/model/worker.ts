// The worker thread of a ThreadedQuestionModel.
import { parentPort, workerData } from 'node:worker_threads';
import { InputError } from '../../common/index.ts';
import { QuestionModel } from './question-model.ts';
import { restoreConfig } from './storage.ts';
import type { ModelCall, ModelReply, ModelWorkerData } from './threaded-model.ts';

const { description, weights, runtime } = workerData as ModelWorkerData;
const model = new QuestionModel({ config: restoreConfig(description), weights }, runtime);
const sendReply = (reply: ModelReply): void => parentPort?.postMessage(reply);

parentPort?.on('message', async ({ id, call }: { id: number; call: ModelCall }) => {
  try {
    const result = await (call.method === 'score'
      ? model.score(call.examples)
      : model.word(call.prompts, { ...call.options, onProgress: (...progress) => sendReply({ id, progress }) }));
    sendReply({ id, result });
  } catch (error) {
    sendReply({ id, error: error as Error, isInputError: error instanceof InputError });
  }
});
