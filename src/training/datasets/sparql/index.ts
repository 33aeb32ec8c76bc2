export { buildMatchedSubgraph, buildPatternSubgraph, NO_MATCH } from './match.ts';
export { type EndpointOptions, type GraphSource, openQuerySource, type QuerySource } from './sources.ts';
