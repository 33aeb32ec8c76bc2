import { parentPort } from 'node:worker_threads';
import { LEXICON_VERSION, type Lexicon, type PredicateEntry, setMostRecent } from '../../../common/index.ts';
import {
  describeLlmPrompt,
  formatLexicon,
  formatLlmPrompt,
  type GraphReport,
  inferredLexicon,
  inspect,
} from '../../../generate/inspect/index.ts';
import { type Graph, readGraph, restoreSharedGraph, type SharedGraph } from '../../../graph/index.ts';
import {
  createReplyAnnotator,
  type Profile,
  type ProfileOptions,
  profileGraph,
  readLexicon,
  SchemaCatalog,
} from '../../../schema/index.ts';

/** Keyed by the predicate's IRI. */
export type Wording = Record<string, PredicateEntry>;

/** What the user set for a whole graph. Each field overrides the operator's. */
export interface GraphSettings {
  lang?: string;
  lexicon?: Lexicon;
  /** A chat model's reply to the graph's prompt. */
  reply?: Lexicon;
  /** They were made for an earlier version of the files, so keys that the graph lacks are no error. */
  isInherited?: boolean;
}

/** All that a thread needs to open a graph. */
export interface GraphSource extends ProfileOptions {
  id: string;
  /** A path, or the memory that the main thread shares. */
  data: string | SharedGraph;
  lexiconPath?: string;
  wording: Wording;
  settings: GraphSettings;
  /** The results of all annotators, valid while `wording` and `settings` are empty. */
  resolvedAnnotations?: ProfileOptions['annotations'];
}

/** A thread reports the annotators' results, which the pool sends to the other threads, so annotators run once. */
export interface AnnotationMessage {
  /** Identifies a graph, its wording and its settings. */
  key: string;
  annotations: ProfileOptions['annotations'];
}

/** The pool's copy at the start of this thread's job. */
export const sharedAnnotations: Map<string, AnnotationMessage['annotations']> = new Map();
const profiles = new Map<string, { id: string; profile: Profile }>();
const annotatorNotes = new WeakMap<Profile, string[]>();
const MAX_CACHED_PROFILES = 3;

function removeUnknownKeys(lexicon: Lexicon, graph: Graph): Lexicon {
  const { predicateKeys, classKeys } = new SchemaCatalog(graph, undefined, undefined);
  const filterEntries = <Entry>(entries: Record<string, Entry>, keys: typeof classKeys): Record<string, Entry> =>
    Object.fromEntries(Object.entries(entries).filter(([key]) => keys.findIris(key).length > 0));
  const { predicates = {}, tables = {} } = lexicon;
  return { ...lexicon, predicates: filterEntries(predicates, predicateKeys), tables: filterEntries(tables, classKeys) };
}

function applyWording(base: Lexicon | undefined, source: GraphSource, graph: Graph): Lexicon | undefined {
  // The files may have lost a predicate since its wording was changed.
  const changes = Object.entries(source.wording).filter(([iri]) => graph.terms.findIri(iri) >= 0);
  if (!changes.length) return base;
  // The base entry's templates and forms would take precedence over the new wording.
  const merged = changes.map(([iri, entry]) => [
    iri,
    { ...base?.predicates?.[iri], ...((entry.says || entry.forms) && { templates: [], forms: {} }), ...entry },
  ]);
  return { ...base, version: LEXICON_VERSION, predicates: { ...base?.predicates, ...Object.fromEntries(merged) } };
}

async function createProfile(source: GraphSource, key: string): Promise<Profile> {
  const { id, data, settings } = source;
  const graph =
    profiles.values().find((cached) => cached.id === id)?.profile.graph ??
    (typeof data === 'string' ? await readGraph(data) : restoreSharedGraph(data));
  const builtIn = source.lexiconPath ? await readLexicon(source.lexiconPath) : source.lexicon;
  // The user's changes take precedence over a model's reply, so the two are not merged.
  const [builtInLexicon, builtInReply] = builtIn?.source === 'llm' ? [undefined, builtIn] : [builtIn];
  const { lang = source.lang, reply = builtInReply, isInherited } = settings;
  const uploaded = isInherited && settings.lexicon ? removeUnknownKeys(settings.lexicon, graph) : settings.lexicon;
  const lexicon = applyWording(uploaded ?? builtInLexicon, source, graph);
  const isUnchanged = !Object.keys({ ...source.wording, ...settings }).length;
  const annotations = sharedAnnotations.get(key) ?? (isUnchanged ? source.resolvedAnnotations : undefined);
  if (annotations) return profileGraph(graph, { lang, lexicon, annotations });
  const notes: string[] = [];
  const profile = profileGraph(graph, {
    lang,
    lexicon,
    annotators: reply ? [createReplyAnnotator(reply, isInherited)] : [],
    annotations: source.annotations,
    onNote: (note) => notes.push(note),
  });
  annotatorNotes.set(profile, notes);
  parentPort?.postMessage({ key, annotations: profile.resolvedOptions.annotations } satisfies AnnotationMessage);
  return profile;
}

export async function loadProfile(source: GraphSource): Promise<Profile> {
  const key = JSON.stringify([source.id, source.wording, source.settings]);
  const profile = profiles.get(key)?.profile ?? (await createProfile(source, key));
  setMostRecent(profiles, key, { id: source.id, profile }, MAX_CACHED_PROFILES);
  return profile;
}

export async function prepareGraph(source: GraphSource): Promise<void> {
  await loadProfile(source);
}

export async function describeGraph(source: GraphSource): Promise<GraphReport> {
  const profile = await loadProfile(source);
  const report = inspect(profile);
  return { ...report, notes: [...report.notes, ...(annotatorNotes.get(profile) ?? [])] };
}

export async function getLexicon(source: GraphSource): Promise<string> {
  return formatLexicon(inferredLexicon(await loadProfile(source)));
}

export async function getPrompt(source: GraphSource): Promise<{ prompt: string; disclosure: string }> {
  const profile = await loadProfile(source);
  return { prompt: formatLlmPrompt(profile), disclosure: describeLlmPrompt(profile) };
}
