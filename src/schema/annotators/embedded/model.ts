// The fine-tuned encoder and its heads. The weights load on first use.
import { Encoder, MAX_TOKENS } from '../../../ml/encoder/index.ts';
import {
  buildColumnInput,
  buildNounInput,
  buildStatementInput,
  buildTableInput,
  type ColumnSample,
  listOwnNouns,
  type TableSample,
} from './inputs.ts';
import { HEAD_CLASSES, type HeadName } from './labels.ts';
import { MODEL_DIRECTORY, type Segment, tokenizeInput } from './tokenizer.ts';

/** A probability for each class of a head. */
export type Probabilities<Head extends HeadName> = Record<(typeof HEAD_CLASSES)[Head][number], number>;
export type ColumnPrediction = { [Head in 'role' | 'columnType' | 'frame']: Probabilities<Head> };

export interface TablePrediction {
  kind: Probabilities<'kind'>;
  /** The likeliest first. `isOwn` marks a noun from the table's name or headers. */
  nouns: { noun: string; probability: number; isOwn: boolean }[];
}

/** As in training. */
const NOUN_LOGIT_SCALE = 20;

let loadedEncoder: Encoder | undefined;

function getEncoder(): Encoder {
  loadedEncoder ??= new Encoder(['embeddings', 'encoder'].map((name) => `${MODEL_DIRECTORY}/${name}.safetensors`));
  return loadedEncoder;
}

function encodeInput(segments: Segment[]): Float32Array {
  return getEncoder().encode(tokenizeInput(segments).slice(0, MAX_TOKENS));
}

function multiplyRow(matrix: Float32Array, row: number, vector: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < vector.length; i++) sum += matrix[row * vector.length + i] * vector[i];
  return sum;
}

function computeSoftmax(logits: number[]): number[] {
  const maximum = Math.max(...logits);
  const weights = logits.map((logit) => Math.exp(logit - maximum));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

function applyHead<Head extends HeadName>(head: Head, state: Float32Array): Probabilities<Head> {
  const [weights, biases] = ['weight', 'bias'].map((part) => getEncoder().getFloats(`heads.${head}.${part}`));
  const logits = Array.from(biases, (bias, row) => bias + multiplyRow(weights, row, state));
  const values = head === 'uses' ? logits.map((logit) => 1 / (1 + Math.exp(-logit))) : computeSoftmax(logits);
  return Object.fromEntries(HEAD_CLASSES[head].map((name, index) => [name, values[index]])) as Probabilities<Head>;
}

export function classifyColumn(column: ColumnSample): ColumnPrediction {
  const state = encodeInput(buildColumnInput(column));
  return {
    role: applyHead('role', state),
    columnType: applyHead('columnType', state),
    frame: applyHead('frame', state),
  };
}

/** For each use, the probability that a question made from `statement` is one that an editor would keep. */
export function scoreStatement(header: string, statement: string): Probabilities<'uses'> {
  return applyHead('uses', encodeInput(buildStatementInput(header, statement)));
}

function normalizeVector(vector: Float32Array): Float32Array {
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}

/** The column that names the rows, if any, comes first in `table`. */
export function classifyTable(table: TableSample): TablePrediction {
  const encoder = getEncoder();
  const state = encodeInput(buildTableInput(table));
  const direction = normalizeVector(state);
  const sharedNouns: string[] = JSON.parse(encoder.metadata.nouns);
  const ownNouns = listOwnNouns(table);
  const nouns = [...new Set([...sharedNouns, ...ownNouns])];
  const logits = nouns.map((noun, index) => {
    const similarity =
      index < sharedNouns.length
        ? multiplyRow(encoder.getFloats('nouns'), index, direction)
        : multiplyRow(normalizeVector(encodeInput(buildNounInput(noun))), 0, direction);
    return NOUN_LOGIT_SCALE * (similarity + (ownNouns.includes(noun) ? encoder.getFloats('own_noun_bonus')[0] : 0));
  });
  const scored = computeSoftmax(logits).map((probability, index) => ({
    noun: nouns[index],
    probability,
    isOwn: ownNouns.includes(nouns[index]),
  }));
  return { kind: applyHead('kind', state), nouns: scored.sort((a, b) => b.probability - a.probability) };
}
