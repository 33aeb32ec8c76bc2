import { hash } from 'node:crypto';
import { type PredicateEntry, resolvePackagePath } from '../../common/index.ts';
import type { GraphReport } from '../../generate/inspect/index.ts';
import { shareGraph } from '../../graph/index.ts';
import type { Profile } from '../../schema/index.ts';
import { HttpError } from './http-error.ts';
import type { GraphSettings, GraphSource, Wording } from './jobs/graphs.ts';
import type { WorkerPool } from './jobs/pool.ts';
import type { GraphDetail, GraphInfo } from './schemas.ts';
import { DocumentStore } from './store.ts';

export const INDEX_FILE = 'graph.index';
const WORDING_FILE = 'wording.json';
const SETTINGS_FILE = 'settings.json';

/** The graph that the server starts with. */
export interface OperatorGraph {
  name: string;
  profile: Profile;
}

interface BuiltInGraph {
  info: GraphInfo;
  source: Omit<GraphSource, 'id' | 'wording' | 'settings'>;
}

const started = new Date().toISOString();

function createExampleGraph(id: string, name: string, graph: string, lexicon?: string): BuiltInGraph {
  return {
    info: { id, name, origin: 'example', created: started },
    source: {
      data: resolvePackagePath(`examples/${graph}`),
      lexiconPath: lexicon && resolvePackagePath(`examples/${lexicon}`),
    },
  };
}

function createOperatorGraph({ name, profile }: OperatorGraph): BuiltInGraph {
  return {
    // By name, so that changes to its wording outlive changes to its facts.
    info: { id: `own-${hash('sha1', name).slice(0, 12)}`, name, origin: 'operator', created: started },
    source: {
      data: shareGraph(profile.graph),
      ...profile.options,
      resolvedAnnotations: profile.resolvedOptions.annotations,
    },
  };
}

/** The operator's graph, the uploads and the examples, each with the changes made to its wording. */
export class Graphs {
  readonly store: DocumentStore<GraphInfo>;
  readonly #operatorGraph?: BuiltInGraph;
  readonly #builtInGraphs: BuiltInGraph[];
  readonly #reports = new Map<string, { key: string; report: GraphReport }>();
  private readonly pool: WorkerPool;

  constructor(dataFolder: string, pool: WorkerPool, own?: OperatorGraph) {
    this.pool = pool;
    this.store = new DocumentStore(dataFolder, 'graphs');
    this.#operatorGraph = own && createOperatorGraph(own);
    this.#builtInGraphs = [
      ...(this.#operatorGraph ? [this.#operatorGraph] : []),
      createExampleGraph('world', 'General knowledge', 'world.ttl'),
      createExampleGraph('power-tools', 'Power tools', 'power-tools/graph.ttl', 'power-tools/lexicon.json'),
    ];
  }

  async list(): Promise<GraphInfo[]> {
    return [...this.#builtInGraphs.map(({ info }) => info), ...(await this.store.list())];
  }

  /** With no id, the operator's graph just as the command line would read it, whatever was changed on the page. */
  async open(id?: string): Promise<{ info: GraphInfo; source: GraphSource }> {
    const fixed = id === undefined ? this.#operatorGraph : this.#builtInGraphs.find(({ info }) => info.id === id);
    if (!fixed && id === undefined) {
      throw new HttpError(400, 'The server was started with no graph. Set "graph" to an id from GET /api/graphs.');
    }
    const info = fixed?.info ?? (await this.store.get(id as string));
    const wording = id === undefined ? {} : ((await this.store.read<Wording>(id, WORDING_FILE)) ?? {});
    const settings = id === undefined ? {} : ((await this.store.read<GraphSettings>(id, SETTINGS_FILE)) ?? {});
    const data = fixed?.source ?? { data: this.store.path(info.id, INDEX_FILE) };
    return { info, source: { ...data, id: info.id, wording, settings } };
  }

  async #getReport(source: GraphSource, signal: AbortSignal): Promise<GraphReport> {
    const key = JSON.stringify([source.wording, source.settings]);
    const known = this.#reports.get(source.id);
    if (known?.key === key) return known.report;
    const report = await this.pool.run('describeGraph', source, signal);
    this.#reports.set(source.id, { key, report });
    return report;
  }

  async describe(id: string, signal: AbortSignal): Promise<GraphDetail> {
    const { info, source } = await this.open(id);
    const { lang = source.lang, lexicon, reply } = source.settings;
    const report = await this.#getReport(source, signal);
    return { ...info, report, changed: Object.keys(source.wording), lang, hasLexicon: !!lexicon, hasReply: !!reply };
  }

  /** Adds to what was changed before; an empty entry undoes it all. It is stored only if the graph takes it. */
  changeWording(id: string, iri: string, entry: PredicateEntry, signal: AbortSignal): Promise<GraphDetail> {
    return this.store.runExclusive(id, async () => {
      const { source } = await this.open(id);
      if (!(await this.#getReport(source, signal)).predicates.some((predicate) => predicate.iri === iri)) {
        throw new HttpError(400, `The graph has no predicate with the IRI ${iri}.`);
      }
      const { [iri]: earlier, ...others } = source.wording;
      const wording = Object.keys(entry).length ? { ...others, [iri]: { ...earlier, ...entry } } : others;
      await this.#getReport({ ...source, wording }, signal);
      await this.store.write(id, WORDING_FILE, wording);
      return this.describe(id, signal);
    });
  }

  /** An undefined field of `change` is removed. The result is stored only if the graph accepts it. */
  changeSettings(id: string, change: GraphSettings, signal: AbortSignal): Promise<GraphDetail> {
    return this.store.runExclusive(id, async () => {
      const { source } = await this.open(id);
      const settings: GraphSettings = JSON.parse(JSON.stringify({ ...source.settings, ...change }));
      await this.#getReport({ ...source, settings }, signal);
      await this.store.write(id, SETTINGS_FILE, settings);
      return this.describe(id, signal);
    });
  }

  async copyCorrections(fromId: string, toId: string): Promise<void> {
    const { wording, settings } = (await this.open(fromId)).source;
    await this.store.write(toId, WORDING_FILE, wording);
    await this.store.write(toId, SETTINGS_FILE, { ...settings, isInherited: true });
  }

  async remove(id: string): Promise<void> {
    await this.store.remove(id);
    this.#reports.delete(id);
  }
}
