// Fetches the value nodes behind Wikibase's direct claims, which hold the precision of a date and the unit of a quantity.
import { getLiteralKind } from '../../common/index.ts';
import { type SparqlClient, selectInBatches } from '../../common/sparql/index.ts';
import { type GraphBuilder, getStatementPredicates, VALUE_NODE_PROPERTIES, WIKIBASE } from '../../graph/index.ts';
import type { StatedFact } from './sample.ts';
import { formatIriList, type Term, toIri, toTerm } from './terms.ts';

const CLAIMS_PER_REQUEST = 100;

/** One triple of a value node, with the path to it from `subject`. */
interface ValueNodeFact {
  subject: string;
  claim: string;
  link: string;
  /** Identifies the statement among those of `subject`. */
  statement: string;
  property: string;
  object: Term;
}

export class ValueNodes {
  private readonly facts: ValueNodeFact[] = [];
  private readonly client: SparqlClient;

  constructor(client: SparqlClient) {
    this.client = client;
  }

  /** Sends no request unless some fact is a direct claim with a date or a number. Returns the IRIs of the units. */
  async fetchForClaims(descriptions: [subject: string, facts: StatedFact[]][]): Promise<string[]> {
    const bindings = descriptions.flatMap(([subject, facts]) =>
      facts.flatMap(({ predicate, object }) => {
        const predicates = getStatementPredicates(predicate);
        if (!predicates || typeof object !== 'object' || getLiteralKind(object.datatype) === 'text') return [];
        return `(${formatIriList([subject, predicates.claim, predicates.valueNode])})`;
      }),
    );
    const answered = await selectInBatches(this.client, [...new Set(bindings)], CLAIMS_PER_REQUEST, (batch) => ({
      where:
        `VALUES (?s ?claim ?link) { ${batch.join(' ')} } ?s ?claim ?statement . ?statement ?link ?node . ` +
        `?node ?p ?o FILTER(?p IN (${formatIriList([...VALUE_NODE_PROPERTIES], ', ')}))`,
      variables: ['s', 'claim', 'link', 'statement', 'p', 'o'],
      mayBeStale: true,
    }));
    const units: string[] = [];
    for (const row of answered.flatMap(({ rows }) => rows)) {
      const [subject, claim, link, property] = [row.s, row.claim, row.link, row.p].map(toIri);
      const object = toTerm(row, 'o');
      if (!subject || !claim || !link || !property || !row.statement) continue;
      this.facts.push({ subject, claim, link, statement: row.statement.value, property, object });
      if (property === `${WIKIBASE}quantityUnit` && typeof object === 'string') units.push(object);
    }
    return units;
  }

  /** Statements and value nodes become blank nodes, so that no question names them. */
  addTo(builder: GraphBuilder): void {
    for (const { subject, claim, link, statement, property, object } of this.facts) {
      if (object === undefined) continue;
      const [statementNode, valueNode] = [claim, link].map((kind) =>
        builder.blankNode(`${subject} ${kind} ${statement}`),
      );
      builder.addIds(builder.iri(subject), builder.iri(claim), statementNode);
      builder.addIds(statementNode, builder.iri(link), valueNode);
      const objectId = typeof object === 'string' ? builder.iri(object) : builder.literal(object);
      builder.addIds(valueNode, builder.iri(property), objectId);
    }
  }
}
