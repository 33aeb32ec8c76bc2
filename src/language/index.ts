export { deriveOppositeVoice, type Frame, parseFrame } from './en/frame.ts';
export { listFrames, satisfiesRestriction } from './en/frames.ts';
export { englishPack } from './en/index.ts';
export { toKeywords } from './keywords.ts';
export { type End, getLexeme } from './lexeme.ts';
export type { LanguagePack, RefusalReason, WriteOptions, WriteResult } from './pack.ts';
export { getLanguagePack, selectLanguagePack } from './packs.ts';
export type { FactRequest, Mention, QuestionRequest, SetFeatures } from './request.ts';
export { type SubgraphOptions, wordSubgraph } from './subgraph.ts';
