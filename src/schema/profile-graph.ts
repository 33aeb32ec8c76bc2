// The entry points that turn a graph into a profile.
import type { Graph } from '../graph/index.ts';
import { type ProfileOptions, SchemaAnnotation } from './annotation.ts';
import { inferredLexicon, removeUneditedEntries } from './inferred-lexicon.ts';
import { copyLexicon } from './lexicon-file.ts';
import { Profile } from './profile.ts';

/** An inferred lexicon is compared with what is inferred without it, so only its entity names apply at first. */
function getInitialOptions(options: ProfileOptions): ProfileOptions {
  const { lexicon } = options;
  return lexicon?.source === 'inferred'
    ? { ...options, lexicon: { version: lexicon.version, names: lexicon.names } }
    : options;
}

/** The unedited entries of an inferred lexicon keep their original source and confidence. */
function applyEdits(profile: Profile, options: ProfileOptions): Profile {
  if (options.lexicon?.source !== 'inferred') return profile;
  const lexicon = copyLexicon(options.lexicon);
  removeUneditedEntries(lexicon, inferredLexicon(profile));
  const isEdited = Object.keys({ ...lexicon.tables, ...lexicon.predicates, ...lexicon.types }).length > 0;
  const { annotations } = profile.options;
  return isEdited ? profileGraph(profile.graph, { ...options, lexicon, annotations, annotators: [] }) : profile;
}

/** Resolves a graph's names, types and wordings. Do it once for several runs on one graph. */
export function profileGraph(graph: Graph, options: ProfileOptions = {}): Profile {
  return applyEdits(new Profile(new SchemaAnnotation(graph, getInitialOptions(options)).runAnnotators()), options);
}

/** As `profileGraph`, for `annotators` that may be asynchronous. */
export async function profileGraphAsync(graph: Graph, options: ProfileOptions = {}): Promise<Profile> {
  const annotation = await new SchemaAnnotation(graph, getInitialOptions(options)).runAnnotatorsAsync();
  return applyEdits(new Profile(annotation), options);
}
