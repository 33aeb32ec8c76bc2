import type { Graph } from './graph.ts';
import type { Terms } from './terms.ts';
import { XSD } from './vocabulary.ts';

const CHUNK_LENGTH = 2 ** 16;

/** A term as N-Triples and SPARQL write it. */
export function termToNTriples(terms: Terms, id: number): string {
  if (!terms.isLiteral(id)) return `<${terms.value(id)}>`;
  // Every escape that JSON writes means the same in both.
  const text = JSON.stringify(terms.value(id));
  if (terms.language(id)) return `${text}@${terms.language(id)}`;
  return terms.datatype(id) === `${XSD}string` ? text : `${text}^^<${terms.datatype(id)}>`;
}

/** The graph as N-Triples, in chunks of whole lines. */
export function* toNTriples({ terms, forward: { offsets, predicates, targets } }: Graph): Iterable<string> {
  let chunk = '';
  for (let node = 0; node < terms.size; node++) {
    if (offsets[node] === offsets[node + 1]) continue;
    const subject = termToNTriples(terms, node);
    for (let edge = offsets[node]; edge < offsets[node + 1]; edge++) {
      chunk += `${subject} ${termToNTriples(terms, predicates[edge])} ${termToNTriples(terms, targets[edge])} .\n`;
      if (chunk.length < CHUNK_LENGTH) continue;
      yield chunk;
      chunk = '';
    }
  }
  if (chunk) yield chunk;
}
