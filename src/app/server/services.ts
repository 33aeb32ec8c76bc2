import { resolvePackagePath } from '../../common/index.ts';
import type { SourceOptions } from '../../explore/index.ts';
import { Graphs, type OperatorGraph } from './graphs.ts';
import { WorkerPool } from './jobs/pool.ts';
import { Quizzes } from './quizzes.ts';
import type { ExplorationInfo } from './schemas.ts';
import { Sets } from './sets.ts';
import { type DocumentMetadata, DocumentStore } from './store.ts';
import { Studies } from './studies.ts';

export interface ServiceOptions {
  graph?: OperatorGraph;
  /** Where work is kept. It is made when there is something to keep. Default: `querist-data`. */
  dataFolder?: string;
  /** The suggestion sources that an exploration may use, as `--search` names them. */
  search?: string[];
  sourceOptions?: Pick<SourceOptions, 'budget' | 'rate' | 'lang' | 'cacheFolder'>;
}

export const DEFAULT_DATA_FOLDER = 'querist-data';

/** Clients see the id and the name, since the description may hold a path or a key. */
interface NamedSource {
  id: string;
  name: string;
  description: string;
}

function describeSource(description: string, index: number): NamedSource {
  const [kind, ...rest] = description.split(':');
  const address = rest.join(':');
  const detail = /^https?:/i.test(address) ? URL.parse(address)?.hostname : address.split(/[/\\]/).findLast(Boolean);
  return { id: `source-${index + 1}`, name: detail ? `${kind} (${detail})` : kind, description };
}

/** All that the routes work with. */
export class Services {
  readonly pool = new WorkerPool();
  readonly graphs: Graphs;
  readonly sets: Sets;
  readonly quizzes: Quizzes;
  readonly studies: Studies;
  readonly explorations: DocumentStore<ExplorationInfo>;
  readonly sources: NamedSource[];
  readonly sourceOptions: SourceOptions;

  constructor({ graph, dataFolder = DEFAULT_DATA_FOLDER, search = [], sourceOptions = {} }: ServiceOptions) {
    this.graphs = new Graphs(dataFolder, this.pool, graph);
    this.sets = new Sets(dataFolder);
    this.quizzes = new Quizzes(dataFolder);
    this.studies = new Studies(dataFolder);
    this.explorations = new DocumentStore(dataFolder, 'explorations');
    const exampleLog = `log:${resolvePackagePath('examples/power-tools/made-up-queries.txt')}`;
    this.sources = [
      ...search.map(describeSource),
      { id: 'example', name: 'Made-up queries on power tools', description: exampleLog },
    ];
    this.sourceOptions = sourceOptions;
  }

  get stores(): Pick<DocumentStore<DocumentMetadata>, 'list' | 'waitUntilIdle'>[] {
    return [this.graphs.store, this.sets.store, this.quizzes.store, this.studies.store, this.explorations];
  }
}
