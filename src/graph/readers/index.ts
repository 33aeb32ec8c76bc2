export { computeUniqueness, extendKey, haveSameDomain, isTimeColumn, MIN_KEY_UNIQUENESS } from './dependencies.ts';
export { CaseRestorer } from './extracted/letter-case.ts';
export { isGraphFile } from './formats.ts';
export { GRAPH_FORMATS, type GraphFormat, type GraphInput, type ReadOptions } from './options.ts';
export { ROLE_PREDICATES } from './rdf/qualified-relations.ts';
export { readGraph } from './read-graph.ts';
