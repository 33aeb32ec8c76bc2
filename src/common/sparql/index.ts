export { type BatchResult, type Probe, runProbes, selectInBatches } from './batches.ts';
export { type Select, SparqlClient, type SparqlOptions } from './client.ts';
export { COMMON_LABEL_PREDICATES } from './naming.ts';
export type { Row, SparqlTerm } from './responses.ts';
