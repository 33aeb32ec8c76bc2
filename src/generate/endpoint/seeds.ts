// SPARQL has no cheap random sampling. So seed nodes come from short pages at small offsets in the server's own order.

import type { Random } from '../../common/index.ts';
import { runProbes, type SparqlClient } from '../../common/sparql/index.ts';
import { isMetadataIri, toIri } from './terms.ts';

const PAGE_SIZE = 90;
const SEEDS_PER_PAGE = 6;
/** Offsets that are probed. No query uses a larger one than the last. */
const PROBE_OFFSETS = [1, 4, 16, 64, 256].map((thousands) => thousands * 1000);
/** W3C vocabularies that stores preload. */
const STANDARD_TERM = /^http:\/\/www\.w3\.org\/(1999|2000|2002|ns)\//;

/** The subjects of one triple pattern. */
export class Seeds {
  /** The offsets of the unread pages. */
  private offsets?: number[];
  private readonly unusedSubjects: string[] = [];
  private readonly client: SparqlClient;
  private readonly pattern: string;
  private readonly random: Random;

  /** `pattern` binds `?s`, and perhaps `?p` and `?o`. */
  constructor(client: SparqlClient, pattern: string, random: Random) {
    this.client = client;
    this.pattern = pattern;
    this.random = random;
  }

  get isExhausted(): boolean {
    return this.offsets?.length === 0 && !this.unusedSubjects.length;
  }

  async takeSeeds(count: number): Promise<string[]> {
    this.offsets ??= await this.findOffsets();
    const seeds: string[] = [];
    while (seeds.length < count && this.offsets.length) {
      const subjects = this.random.shuffle(await this.readPage(this.offsets.pop() as number));
      seeds.push(...subjects.splice(0, SEEDS_PER_PAGE));
      this.unusedSubjects.push(...subjects);
    }
    return [...seeds, ...this.unusedSubjects.splice(0, Math.max(0, count - seeds.length))];
  }

  private async findOffsets(): Promise<number[]> {
    let depth = 0;
    for (depth of PROBE_OFFSETS.slice(0, -1)) {
      const probe = `SELECT (?s AS ?answer) WHERE { ${this.pattern} } LIMIT 1 OFFSET ${depth}`;
      if (!(await runProbes(this.client, [probe], true)).get(probe)?.length) break;
      depth = PROBE_OFFSETS[PROBE_OFFSETS.length - 1];
    }
    return this.random.shuffle(Array.from({ length: Math.ceil(depth / PAGE_SIZE) }, (_, index) => index * PAGE_SIZE));
  }

  private async readPage(offset: number): Promise<string[]> {
    const rows = await this.client.select({
      where: `{ SELECT * WHERE { ${this.pattern} } LIMIT ${PAGE_SIZE} OFFSET ${offset} }`,
      variables: ['s', 'p', 'o'].filter((name) => this.pattern.split(' ').includes(`?${name}`)),
      mayBeStale: true,
    });
    if (rows?.length === 0) this.offsets = this.offsets?.filter((other) => other < offset);
    const subjects = (rows ?? [])
      .filter(({ s, p, o }) => ![s, p, o].some((term) => isMetadataIri(toIri(term))))
      .flatMap(({ s }) => toIri(s) ?? []);
    return [...new Set(subjects)].filter((iri) => !STANDARD_TERM.test(iri));
  }
}
