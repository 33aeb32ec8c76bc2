export { inferredLexicon } from '../../schema/index.ts';
export { formatUncertainNote } from '../index.ts';
export { formatLexicon } from './lexicon.ts';
export { describeLlmPrompt, formatLlmPrompt } from './prompt.ts';
export { type GraphReport, inspect, type PredicateReport } from './report.ts';
export { formatGraphReport } from './text.ts';
