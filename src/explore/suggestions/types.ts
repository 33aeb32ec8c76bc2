/** The paper's WebExp: what people who search for one thing also search for. */
export interface SuggestionSource {
  /** Recorded with each question found. It never holds an address or a key. */
  readonly name: string;
  /** For a query log: each query and how often it was asked. All of them appear in the result. */
  readonly counts?: ReadonlyMap<string, number>;
  /** The same reply always gives the same list, in the same order. */
  suggest(query: string): Promise<string[]>;
}

export interface SourceOptions {
  /** A language tag for the service. Default `en`. */
  lang?: string;
  /** Requests in flight. */
  concurrency?: number;
  /** Requests a second. Each kind of service has its own default. */
  rate?: number;
  /** The most requests to send to each service. Retries count; cached replies do not. */
  budget?: number;
  /** Where replies are kept, which is what lets a run resume. Without it nothing is stored. */
  cacheFolder?: string;
  /** The first wait before a retry. */
  backoffMs?: number;
  /** Where keys are looked up. Default `process.env`. */
  env?: Record<string, string | undefined>;
  signal?: AbortSignal;
}
