import type { GraphBuilder, RdfQuad } from '../../store/index.ts';
import type { Source } from '../source.ts';

/** For the syntaxes in which a few bytes can stand for a long IRI. */
export function addExpandedQuad(builder: GraphBuilder, source: Source, quad: RdfQuad): void {
  const { subject, predicate, object } = quad;
  source.expandBy(subject.value.length + predicate.value.length + object.value.length);
  builder.addQuad(quad);
}
