import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, readText } from '../common/index.ts';
import { openSession } from '../ml/nn/index.ts';
import { addScaled, type Embedder, normalizeVector } from './embedder.ts';
import { downloadHubFile } from './hub.ts';

const MODEL_FILES = ['onnx/model.onnx', 'tokenizer.json', 'tokenizer_config.json'];
const MAX_TOKENS = 128;
const BATCH_SIZE = 32;

async function resolveModelFiles(model: string): Promise<string[]> {
  if (existsSync(model)) return MODEL_FILES.map((file) => join(model, file));
  // A mistyped path must not be sent to the hub.
  if (!/^\w[\w.-]*\/\w[\w.-]*$/.test(model)) {
    throw new InputError(`${model} is neither a directory nor a hub name such as Xenova/all-MiniLM-L6-v2`);
  }
  return Promise.all(MODEL_FILES.map((file) => downloadHubFile(model, file)));
}

/** Texts of one length share a batch, so that none is padded. */
function batchByLength(tokens: number[][]): number[][] {
  const batches: number[][] = [];
  const order = [...tokens.keys()].sort((a, b) => tokens[a].length - tokens[b].length);
  for (const index of order) {
    const last = batches.at(-1);
    if (last && last.length < BATCH_SIZE && tokens[last[0]].length === tokens[index].length) last.push(index);
    else batches.push([index]);
  }
  return batches;
}

/** A BERT-like sentence encoder in ONNX form, by hub name or directory. A text's vector is the mean of its tokens'. */
export async function loadEncoder(model: string): Promise<Embedder> {
  const [weights, ...tokenizerFiles] = await resolveModelFiles(model);
  const [definition, settings] = await Promise.all(tokenizerFiles.map(async (f) => JSON.parse(await readText(f))));
  const { Tokenizer } = await import('@huggingface/tokenizers');
  const tokenizer = new Tokenizer(definition, settings);
  const session = await openSession(weights);

  function tokenize(text: string): number[] {
    const { ids } = tokenizer.encode(text);
    return ids.length > MAX_TOKENS ? [...ids.slice(0, MAX_TOKENS - 1), ...ids.slice(-1)] : ids;
  }

  async function encode(rows: number[][]): Promise<Float32Array[]> {
    const length = rows[0].length;
    const ids = BigInt64Array.from(rows.flat(), BigInt);
    const feeds = session.inputNames.map((name) => {
      const values = name === 'input_ids' ? ids : ids.map(() => (name === 'attention_mask' ? 1n : 0n));
      return [name, { data: values, shape: [rows.length, length] }];
    });
    const states = (await session.run(Object.fromEntries(feeds)))[session.outputNames[0]]; // [batch, length, width]
    const width = states.shape[2];
    return rows.map((_, row) => {
      const sum = new Float32Array(width);
      for (let tokenIndex = row * length; tokenIndex < (row + 1) * length; tokenIndex++) {
        addScaled(sum, states.data.subarray(tokenIndex * width), 1);
      }
      return normalizeVector(sum);
    });
  }

  return {
    name: model,
    async embed(texts, onProgress): Promise<Float32Array[]> {
      const tokens = texts.map(tokenize);
      const vectors = new Array<Float32Array>(texts.length);
      let done = 0;
      for (const batch of batchByLength(tokens)) {
        const encoded = await encode(batch.map((index) => tokens[index]));
        for (const [row, index] of batch.entries()) vectors[index] = encoded[row];
        done += batch.length;
        onProgress?.('Encoding', done, texts.length);
      }
      return vectors;
    },
  };
}
