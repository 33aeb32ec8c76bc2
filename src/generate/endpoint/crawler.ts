// Grows the sample in iterations. Each picks some focus nodes, and fetches enough of their neighbourhood for short paths.
import { InputError, mix, Random, type Settings } from '../../common/index.ts';
import { runProbes, type SparqlClient } from '../../common/sparql/index.ts';
import { RDF } from '../../graph/index.ts';
import { findByName } from './names.ts';
import type { Sample } from './sample.ts';
import { Seeds } from './seeds.ts';
import { isMetadataIri, isSafeIri, toIri } from './terms.ts';

/** How many neighbours are described: by one predicate, and of one node in all. */
const BREADTH = { predicate: 12, node: 40 };
const TOPIC_BREADTH = { predicate: 100, node: 400 };
const SECOND_HOP_BREADTH = { predicate: 4, node: 10 };
/** How many of a node's neighbours are expanded further; and how many if they have no name, as mediators do not. */
const SECOND_HOP_COUNTS = { named: 2, unnamed: 8 };
/** Of a node with more facts pointing at it than are fetched, a few are enough, since its questions have too many answers. */
const HUB_SAMPLE_SIZE = 4;
/** Links between records, and Wikibase's statement nodes, which repeat its direct claims. */
const NOT_FOLLOWED = /#(sameAs|seeAlso|isDefinedBy)$|\/prop\/P\d+$|^http:\/\/wikiba\.se\/|\/ns\/prov#|wikiPage/;
const WIKIBASE_NODE = /\/(entity\/statement|reference|value)\/[^/]+$/;
const NAMING = /(label|name|title)$/i;
const MAX_TOPIC_ITERATIONS = 3;
/** Of a topic's name under a predicate that is not known for naming. */
const MAX_TOPIC_MATCHES = 5;

type Breadth = typeof BREADTH;

export class Crawler {
  /** Described nodes that have not been a focus yet. */
  private frontier: string[] = [];
  private readonly discovered = new Set<string>();
  private readonly visited = new Set<string>();
  private readonly random: Random;
  private seeds: Seeds[] = [];
  private iterationCount = 0;
  /** The IRIs of the run's topics. */
  topics?: string[];
  private readonly client: SparqlClient;
  private readonly sample: Sample;
  private readonly settings: Settings;
  private readonly lang;

  constructor(client: SparqlClient, sample: Sample, settings: Settings, lang = 'en') {
    this.client = client;
    this.sample = sample;
    this.settings = settings;
    this.lang = lang;
    this.random = new Random(mix(settings.seed, 3));
  }

  /** No useful node remains to be fetched. */
  get isDone(): boolean {
    if (this.topics && this.iterationCount >= MAX_TOPIC_ITERATIONS) return true;
    return !this.frontier.length && this.seeds.every(({ isExhausted }) => isExhausted);
  }

  async expand(size: number): Promise<void> {
    const isFirst = this.iterationCount++ === 0;
    if (isFirst) await this.initializeSeeds();
    const focus = [...new Set((isFirst && this.topics) || (await this.pickFocusNodes(size)))].filter(
      (iri) => !this.visited.has(iri),
    );
    for (const iri of focus) this.visited.add(iri);
    const breadth = isFirst && this.topics ? TOPIC_BREADTH : BREADTH;
    await this.sample.describe(focus);
    const incoming = await this.fetchIncomingNeighbours(focus, breadth.node);
    const neighbours = focus.map((iri, index) => [...this.sampleTargets(iri, breadth), ...incoming[index]]);
    await this.describe(neighbours.flat());
    await this.describe(
      neighbours
        .flatMap((near) => this.selectSecondHopNodes(near))
        .flatMap((iri) => this.sampleTargets(iri, SECOND_HOP_BREADTH)),
    );
    await this.sample.describePredicates();
  }

  private async describe(iris: string[]): Promise<void> {
    for (const iri of iris) {
      if (!this.discovered.has(iri) && !this.visited.has(iri)) this.frontier.push(iri);
      this.discovered.add(iri);
    }
    await this.sample.describe(iris);
  }

  /** Half from the seeds, so that the sample is not one cluster. Around topics, the nearest nodes come first. */
  private async pickFocusNodes(size: number): Promise<string[]> {
    if (!this.topics) this.random.shuffle(this.frontier);
    const picked = this.frontier.splice(0, this.topics ? size : size >> 1);
    const countPerPattern = Math.ceil((size - picked.length) / this.seeds.length);
    for (const seeds of this.seeds) picked.push(...(await seeds.takeSeeds(countPerPattern)));
    return [...picked, ...this.frontier.splice(0, Math.max(0, size - picked.length))];
  }

  private async initializeSeeds(): Promise<void> {
    const { topics, predicates, types } = this.settings;
    if (topics) {
      const found = await this.resolveNames(topics);
      const unknown = topics.find((_, index) => !found[index].length);
      if (unknown !== undefined)
        throw new InputError(
          `The endpoint has no entity called "${unknown}". Spell it as the graph does, or give its IRI.`,
        );
      this.topics = found.flat();
      return;
    }
    const found = await this.resolveNames(predicates ?? types ?? []);
    await this.sample.describe(found.flat());
    const patterns = found.flatMap((iris) => {
      if (!iris.length) return '?s ?p ?o';
      return predicates
        ? iris.map((iri) => `?s <${this.getDirectClaim(iri)}> ?o`)
        : iris.map((iri) => `?s ?p <${iri}>`);
    });
    this.seeds = [...new Set(patterns.length ? patterns : ['?s ?p ?o'])].map(
      (pattern) => new Seeds(this.client, pattern, this.random),
    );
  }

  /** In Wikibase, one IRI has the label and another states the facts. */
  private getDirectClaim(iri: string): string {
    const claim = this.sample.getFacts(iri)?.find(({ predicate }) => predicate.endsWith('#directClaim'))?.object;
    return typeof claim === 'string' ? claim : iri;
  }

  /** The IRIs that each IRI or label resolves to. */
  private async resolveNames(names: string[]): Promise<string[][]> {
    const labels = names.filter((name) => !isSafeIri(name));
    const languages = [...new Set([this.lang, 'en', 'mul', ''])].filter((tag) => /^[a-z\d-]*$/i.test(tag));
    const found = await findByName(this.client, labels, { predicates: [], languages });
    const probes = labels.map((label) =>
      found.get(label)?.length
        ? undefined
        : `SELECT ?answer WHERE { ?answer ?p ${JSON.stringify(label)} } LIMIT ${MAX_TOPIC_MATCHES}`,
    );
    // A graph may have a naming predicate of its own.
    const others = this.settings.topics
      ? await runProbes(
          this.client,
          probes.filter((probe) => probe !== undefined),
        )
      : undefined;
    return names.map((name) => {
      if (isSafeIri(name)) return [name];
      const other = others?.get(probes[labels.indexOf(name)] ?? '')?.map(({ answer }) => toIri(answer));
      return (other ?? found.get(name) ?? []).filter((iri) => iri !== undefined);
    });
  }

  private async fetchIncomingNeighbours(iris: string[], limit: number): Promise<string[][]> {
    const probes = iris.map((iri) => `SELECT DISTINCT ?answer WHERE { ?answer ?p <${iri}> } LIMIT ${limit}`);
    const answered = await runProbes(this.client, probes, true);
    return probes.map((probe) => {
      const rows = answered.get(probe) ?? [];
      const subjects = rows.flatMap(({ answer }) => toIri(answer) ?? []).filter((iri) => !WIKIBASE_NODE.test(iri));
      return rows.length < limit || this.topics ? subjects : this.random.shuffle(subjects).slice(0, HUB_SAMPLE_SIZE);
    });
  }

  private sampleTargets(iri: string, breadth: Breadth): string[] {
    const links = (this.sample.getFacts(iri) ?? []).filter(
      ({ predicate, object }) =>
        typeof object === 'string' &&
        !isMetadataIri(object) &&
        !NOT_FOLLOWED.test(predicate) &&
        predicate !== `${RDF}type`,
    );
    // An object list is usable only if it is complete, so the short ones come first.
    return [...Map.groupBy(links, ({ predicate }) => predicate).values()]
      .map((facts) => facts.map(({ object }) => object as string))
      .sort((a, b) => a.length - b.length)
      .flatMap((targets) =>
        targets.length <= breadth.predicate ? targets : this.random.shuffle(targets).slice(0, HUB_SAMPLE_SIZE),
      )
      .slice(0, breadth.node);
  }

  private selectSecondHopNodes(neighbours: string[]): string[] {
    const isUnnamed = (iri: string): boolean =>
      !this.sample.getFacts(iri)?.some(({ predicate }) => NAMING.test(predicate));
    if (this.topics && this.iterationCount === 1) return neighbours;
    const shuffled = this.random.shuffle([...neighbours]);
    return [
      ...shuffled.slice(0, SECOND_HOP_COUNTS.named),
      ...shuffled.filter(isUnnamed).slice(0, SECOND_HOP_COUNTS.unnamed),
    ];
  }
}
