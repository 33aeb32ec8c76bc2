// Converts a user's lexicon, whose keys are loose, to a layer whose keys are IRIs.
import { InputError, type Lexicon, type PredicateEntry, type Wording } from '../common/index.ts';
import type { AnnotationLayer } from './annotator.ts';
import type { KeyIndex, SchemaCatalog } from './catalog.ts';
import { locateKey } from './lexicon-file.ts';
import { isSameLanguage } from './resolve.ts';

const NO_WORDING: Record<keyof Wording, undefined> = {
  label: undefined,
  says: undefined,
  forms: undefined,
  templates: undefined,
  subject: undefined,
  object: undefined,
  noun: undefined,
  objectRole: undefined,
  adjectives: undefined,
  unit: undefined,
  valueLabels: undefined,
};

/** Entries that match one term are merged, the later winning. */
function keyByIri<Entry extends object>(
  entries: [string, Entry][],
  keys: () => KeyIndex,
  onUnknownKey?: (key: string) => void,
): Record<string, Entry> {
  const byIri = new Map<string, Entry>();
  for (const [key, entry] of entries) {
    const iris = keys().findIris(key);
    if (!iris.length) onUnknownKey?.(key);
    for (const iri of iris) byIri.set(iri, { ...byIri.get(iri), ...entry });
  }
  return Object.fromEntries(byIri);
}

/**
 * One layer for the wordings under `languages`, which are known to be in `lang`, and one for everything else.
 * With `isSample` the graph is only part of the source, so an unknown key is no error.
 */
export function createUserLayers(
  lexicon: Lexicon,
  catalog: SchemaCatalog,
  lang: string,
  isSample: boolean,
): AnnotationLayer[] {
  const reject = (path: string[], kind: string, key: string): void => {
    if (isSample) return;
    throw new InputError(
      `${locateKey(lexicon, path)}: the graph has no ${kind} "${key}". \`querist inspect\` lists those it has.`,
    );
  };
  const findPredicate = (path: string[], key: string): string => {
    const [iri] = catalog.predicateKeys.findIris(key);
    if (!iri) reject(path, 'predicate', key);
    return iri ?? key;
  };
  const isForeign = !!lexicon.lang && !isSameLanguage(lexicon.lang, lang);
  const general: [string, PredicateEntry][] = [];
  const translated: [string, PredicateEntry][] = [];
  for (const [key, { languages = {}, ...entry }] of Object.entries(lexicon.predicates ?? {})) {
    // A version 1 file lists columns that the readers may since have merged into others.
    if (lexicon.version === 1 && entry.skip && !catalog.predicateKeys.findIris(key).length) continue;
    const translation = Object.entries(languages).find(([tag]) => isSameLanguage(tag, lang))?.[1];
    if (translation) translated.push([key, translation]);
    if (entry.inverse) entry.inverse = findPredicate(['predicates', key, 'inverse'], entry.inverse);
    if (entry.skip) entry.role = 'skip';
    general.push([key, translation || isForeign ? { ...entry, ...NO_WORDING } : entry]);
  }
  for (const [table, { key = [], nameTemplate = '' }] of Object.entries(lexicon.tables ?? {})) {
    const columns = [...key, ...listTemplateColumns(nameTemplate)];
    for (const column of columns) if (column !== 'name') findPredicate(['tables', table], column);
  }
  const classes = Object.entries(isForeign ? {} : (lexicon.types ?? {})).map(
    ([key, entry]): [string, Exclude<typeof entry, string>] => [
      key,
      typeof entry === 'string' ? { noun: entry } : entry,
    ],
  );
  const [predicateKeys, classKeys] = [() => catalog.predicateKeys, () => catalog.classKeys];
  return [
    { name: 'lexicon', source: 'user', lang, predicates: keyByIri(translated, predicateKeys) },
    {
      name: 'lexicon',
      source: 'user',
      lang: isForeign ? undefined : lexicon.lang,
      tables: keyByIri(Object.entries(lexicon.tables ?? {}), classKeys, (key) => reject(['tables', key], 'table', key)),
      types: keyByIri(classes, classKeys),
      predicates: keyByIri(general, predicateKeys, (key) => reject(['predicates', key], 'predicate', key)),
    },
  ];
}

/** The column keys in the braces of a table's `nameTemplate`. */
export function listTemplateColumns(nameTemplate: string): string[] {
  return [...nameTemplate.matchAll(/\{([^{}]+)\}/g)].map(([, column]) => column);
}
