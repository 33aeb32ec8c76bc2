// Runs the annotators over one graph and collects their layers.
import { InputError, type Lexicon, type OnProgress } from '../common/index.ts';
import type { Graph } from '../graph/index.ts';
import type { AnnotationContext, AnnotationLayer, Annotations, SchemaAnnotator, SchemaSummary } from './annotator.ts';
import { createDeclaredLayer } from './annotators/declared/index.ts';
import { createReplyAnnotator, DEFAULT_ANNOTATORS, REPLY_ANNOTATOR_NAME } from './annotators/index.ts';
import { AnnotationCache } from './cache.ts';
import { SchemaCatalog } from './catalog.ts';
import { findDeprecatedNodes, findMetadataPredicates, SKIP_REASONS } from './metadata.ts';
import { LexiconResolver } from './resolve.ts';
import { summarizeSchema } from './summary.ts';
import { createUserLayers } from './user-layer.ts';
import { vetoGuesses } from './vetoes.ts';
import { WikibaseValues } from './wikibase.ts';

export interface ProfileOptions {
  /** The language of the names, as a BCP 47 tag. By default English, or the graph's own if it has no English. */
  lang?: string;
  lexicon?: Lexicon;
  /** Run before the default annotators. An asynchronous one needs `profileGraphAsync` or `generate`. */
  annotators?: SchemaAnnotator[];
  /** Annotators' earlier results. A default annotator whose layer is here does not run again. */
  annotations?: AnnotationLayer[];
  /** Where annotations are cached. By default nothing is stored. */
  cacheDirectory?: string;
  /** The graph is only part of the source, so the lexicon may have keys that it lacks. */
  isSample?: boolean;
  signal?: AbortSignal;
  onProgress?: OnProgress;
  /** Receives annotators' warnings. */
  onNote?: (message: string) => void;
}

/** Prose is metadata unless an annotator finds that it holds definitions. */
export const PROSE_REASONS: (string | undefined)[] = [SKIP_REASONS.descriptions, SKIP_REASONS.longValues];

export class SchemaAnnotation {
  readonly catalog: SchemaCatalog;
  readonly options: ProfileOptions;
  /** The language of the questions. */
  readonly lang: string;
  readonly deprecatedNodes: Set<number>;
  /** The skip reason of each predicate that the graph's structure rules out, by IRI. */
  readonly metadataReasons: Map<string, string>;
  /** The annotators' results so far. */
  readonly layers: AnnotationLayer[];
  readonly wikibaseValues: WikibaseValues;
  private readonly statedLayers: AnnotationLayer[];
  private readonly cache?: AnnotationCache;
  private knownSummary?: SchemaSummary;

  constructor(graph: Graph, options: ProfileOptions) {
    const { lang, lexicon, annotations = [], cacheDirectory, isSample = false } = options;
    const userLexicon = lexicon?.source === 'llm' ? undefined : lexicon;
    this.options = options;
    this.lang = lang ?? 'en';
    this.catalog = new SchemaCatalog(graph, lang, userLexicon?.names);
    this.deprecatedNodes = findDeprecatedNodes(graph, this.catalog.statistics);
    this.metadataReasons = findMetadataPredicates(this.catalog, this.deprecatedNodes);
    const userLayers = userLexicon ? createUserLayers(userLexicon, this.catalog, this.lang, isSample) : [];
    this.statedLayers = [...userLayers, createDeclaredLayer(this.catalog, userLayers)];
    this.wikibaseValues = new WikibaseValues(this.catalog);
    this.statedLayers.push(this.wikibaseValues.layer);
    this.layers = [...annotations];
    this.cache = cacheDirectory ? new AnnotationCache(cacheDirectory) : undefined;
  }

  /** It omits the predicates that the structure rules out, unless the user or the source has an entry for them. */
  get summary(): SchemaSummary {
    const isCandidate = (iri: string): boolean =>
      !this.metadataReasons.has(iri) ||
      PROSE_REASONS.includes(this.metadataReasons.get(iri)) ||
      this.statedLayers.some(({ predicates }) => predicates?.[iri] && predicates[iri].role !== 'skip');
    const isSettled = (iri: string): boolean => {
      const [layer] = this.statedLayers.filter(({ predicates }) => predicates?.[iri]);
      const entry = layer?.source === 'declared' ? layer.predicates?.[iri] : undefined;
      return entry?.forms !== undefined || entry?.role === 'skip';
    };
    this.knownSummary ??= summarizeSchema(
      this.catalog,
      this.catalog.statistics.filter(({ iri }) => isCandidate(iri) && !isSettled(iri)),
      this.lang,
    );
    return this.knownSummary;
  }

  createResolver(): LexiconResolver {
    return new LexiconResolver([...this.statedLayers, ...this.layers], this.lang);
  }

  /** The caller's annotators, then the default ones that have no layer yet. */
  listAnnotators(): SchemaAnnotator[] {
    const { annotators = [], lexicon, isSample } = this.options;
    const defaults =
      lexicon?.source === 'llm' ? [createReplyAnnotator(lexicon, isSample), ...DEFAULT_ANNOTATORS] : DEFAULT_ANNOTATORS;
    return [...annotators, ...defaults.filter(({ name }) => !this.layers.some((layer) => layer.name === name))];
  }

  /** Adds the annotator's layer. Returns a promise only if the annotator does. */
  runAnnotator(annotator: SchemaAnnotator): Promise<void> | undefined {
    const { name, source, isCacheable } = annotator;
    const { signal, onNote, onProgress } = this.options;
    const { summary } = this;
    const prior = this.createResolver().resolveAll();
    const context: AnnotationContext = { prior, cache: this.cache, signal, onNote, onProgress };
    const cache = isCacheable ? this.cache : undefined;
    const cached = cache?.read([name, summary, prior]);
    const addLayer = (annotations: Annotations): undefined => {
      if (!cached) cache?.write([name, summary, prior], annotations);
      this.layers.push(vetoGuesses({ ...annotations, name, source }, summary));
    };
    const result = cached ?? annotator.annotate(summary, context);
    return result instanceof Promise ? result.then(addLayer) : addLayer(result);
  }

  runAnnotators(): this {
    for (const annotator of this.listAnnotators()) {
      const pending = this.runAnnotator(annotator);
      if (!pending) continue;
      pending.catch(() => undefined);
      throw new InputError(`The annotator "${annotator.name}" is asynchronous. Call profileGraphAsync instead.`);
    }
    return this;
  }

  async runAnnotatorsAsync(): Promise<this> {
    for (const annotator of this.listAnnotators()) await this.runAnnotator(annotator);
    return this;
  }

  /** The layers of the caller's annotators, which remain valid under another lexicon. */
  listCustomLayers(): AnnotationLayer[] {
    const defaultNames = [REPLY_ANNOTATOR_NAME, ...DEFAULT_ANNOTATORS.map(({ name }) => name)];
    return this.layers.filter(({ name }) => !defaultNames.includes(name));
  }
}
