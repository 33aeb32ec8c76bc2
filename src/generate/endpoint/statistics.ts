import { runProbes, type SparqlClient } from '../../common/sparql/index.ts';
import { buildLabelPattern } from './names.ts';
import { getTermText, toTerm } from './terms.ts';

/** A query may scan all of a predicate's facts only if there are at most this many. */
const MAX_SCANNED = 10_000;
/** Or scan all the names, if there are at most this many. */
const MAX_NAMES_SCANNED = 100_000;
const MAX_VALUES = 1000;

/** Facts about whole predicates, each fetched once. */
export class EndpointStatistics {
  private readonly small = new Map<string, boolean>();
  private readonly values = new Map<string, string[] | undefined>();
  private readonly client: SparqlClient;

  constructor(client: SparqlClient) {
    this.client = client;
  }

  async fetchSizes(predicates: string[]): Promise<void> {
    const unknown = predicates.filter((iri) => !this.small.has(iri));
    const probes = unknown.map((iri) => `SELECT ?answer WHERE { ?answer <${iri}> ?o } LIMIT 1 OFFSET ${MAX_SCANNED}`);
    const answered = await runProbes(this.client, probes);
    for (const [index, iri] of unknown.entries()) this.small.set(iri, answered.get(probes[index])?.length === 0);
  }

  async hasFewNames(predicates: string[]): Promise<boolean> {
    const probe = `SELECT (?s AS ?answer) WHERE { ${buildLabelPattern(predicates)} } LIMIT 1 OFFSET ${MAX_NAMES_SCANNED}`;
    if (!this.small.has(probe)) this.small.set(probe, (await runProbes(this.client, [probe])).get(probe)?.length === 0);
    return this.isSmall(probe);
  }

  /** Valid after `fetchSizes`. */
  isSmall(predicate: string): boolean {
    return this.small.get(predicate) ?? false;
  }

  async fetchValues(predicates: string[]): Promise<void> {
    await this.fetchSizes(predicates);
    const unknown = predicates.filter((iri) => this.isSmall(iri) && !this.values.has(iri));
    const probes = unknown.map(
      (iri) => `SELECT DISTINCT ?answer WHERE { ?s <${iri}> ?answer } LIMIT ${MAX_VALUES + 1}`,
    );
    const answered = await runProbes(this.client, probes);
    for (const [index, iri] of unknown.entries()) {
      const values = answered.get(probes[index])?.map((row) => getTermText(toTerm(row, 'answer')) ?? '');
      this.values.set(iri, values && values.length <= MAX_VALUES ? values : undefined);
    }
  }

  /** Valid after `fetchValues`. Undefined if there are too many. */
  getValues(predicate: string): string[] | undefined {
    return this.values.get(predicate);
  }
}
