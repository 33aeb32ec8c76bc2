const MB = 2 ** 20;

/** What one request may ask of the server. `GET /api/status` reports these. */
export const LIMITS = {
  uploadBytes: 50 * MB,
  uploadFiles: 20,
  /** What an upload's gzipped files may unpack to, together. */
  unpackedBytes: 250 * MB,
  jsonBytes: MB,
  /** For the JSON bodies that carry text files: a study's systems, or a query log. */
  jsonWithFilesBytes: 10 * MB,
  count: 1_000_000,
  setSize: 20_000,
  jobs: 8,
  /** Services are paced by each exploration, so two at once would double the rate. */
  explorations: 1,
  jobMemoryBytes: 4096 * MB,
  /** How long a job waits for a client that does not read. */
  stallSeconds: 60,
  /** Of each kind: graphs, sets, quizzes, studies and explorations. */
  stored: 200,
  wordingLength: 1000,
  /** A reply may list every option. */
  replyLength: 5000,
  searches: 2000,
  seeds: 2000,
  systems: 8,
  sampleSize: 500,
  raters: 50,
  quizSize: 200,
  attempts: 500,
} as const;

export const formatMegabytes = (bytes: number): string => `${bytes / MB} MB`;
