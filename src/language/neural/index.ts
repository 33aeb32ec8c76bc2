export { Rephrasings } from './rephrasings.ts';
export { resolveModelDirectory } from './shipped.ts';
export { withDraft, wordExamples } from './subgraphs.ts';
export { NeuralWriter, type Use } from './writer.ts';
