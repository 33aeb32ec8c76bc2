// The resolved lexicon, in the form that a user edits and passes back.
import { isDeepStrictEqual } from 'node:util';
import { LEXICON_VERSION, type Lexicon, type PredicateEntry } from '../common/index.ts';
import type { Predicate } from './predicate.ts';
import type { Profile } from './profile.ts';

function toJson<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value));
}

function toLexiconEntry({ entry, semantics, skipCause, skipReason }: Predicate): PredicateEntry {
  const { provenance: _provenance, wording: _wording, role: _role, skipReason: _reason, ...fields } = entry;
  const { label, says, forms } = entry;
  if (skipCause === 'uncertain') return { skip: true, skipReason, label, says, forms };
  if (skipCause && skipCause !== 'redundant') return { skip: true, skipReason };
  const role = entry.role === 'skip' ? undefined : entry.role;
  return { label, says, forms, ...fields, role, valueType: semantics.valueType };
}

/** What the profile resolved. Passed back unchanged, it changes nothing. */
export function inferredLexicon(profile: Profile): Lexicon {
  const { graph, types, catalog, options } = profile;
  const ordered = profile.predicates.toSorted(
    (a, b) => Number(!!a.skipReason) - Number(!!b.skipReason) || b.statistics.factCount - a.statistics.factCount,
  );
  const tables = graph.tables.flatMap(({ type }) => {
    const { provenance, noun: _noun, ...entry } = profile.getTable(graph.terms.findIri(type));
    const inferred = profile.rows.classes.find(({ classId }) => graph.terms.value(classId) === type)?.entry;
    return inferred || Object.keys(provenance).length
      ? [[catalog.classKeys.getShortestKey(type), inferred ?? entry]]
      : [];
  });
  const classes = types
    .listTypes()
    .map(({ id, noun: { singular: noun }, article }) => [
      graph.terms.value(id),
      article === undefined ? noun : { noun, article },
    ]);
  const predicates = ordered.map((predicate) => {
    const key = catalog.predicateKeys.getShortestKey(predicate.statistics.iri);
    const { lang } = predicate.phrasing;
    const entry = toLexiconEntry(predicate);
    if (!lang || lang === 'en' || entry.skip) return [key, entry];
    const { label, says, forms, subject, object, noun, unit, valueLabels, ...semantics } = entry;
    return [
      key,
      { ...semantics, languages: { [lang]: { label, says, forms, subject, object, noun, unit, valueLabels } } },
    ];
  });
  return toJson({
    version: LEXICON_VERSION,
    source: 'inferred',
    tables: Object.fromEntries(tables),
    predicates: Object.fromEntries(predicates),
    types: Object.fromEntries(classes),
    names: options.lexicon?.names ?? {},
  });
}

/** Removes from `lexicon`, in place, the entries that equal those of `inferred`, so that only the user's edits remain. */
export function removeUneditedEntries(lexicon: Lexicon, inferred: Lexicon): void {
  for (const section of ['tables', 'predicates', 'types'] as const) {
    const edited = Object.entries(lexicon[section] ?? {}).filter(
      ([key, entry]) => !isDeepStrictEqual(toJson(entry), inferred[section]?.[key]),
    );
    lexicon[section] = Object.fromEntries(edited);
  }
  lexicon.source = 'user';
}
