// Merges annotation layers field by field, in order of precedence.
import type { PredicateEntry } from '../common/index.ts';
import {
  ANNOTATION_SOURCES,
  type Annotated,
  type AnnotationLayer,
  type AnnotationSource,
  type Annotations,
  type Provenance,
  type Resolved,
} from './annotator.ts';

/** A guess with less confidence is not used. */
export const MIN_CONFIDENCE = 0.5;

export interface ResolvedPredicate extends Resolved<PredicateEntry> {
  /** The origin of its `says` or `forms`, and their language if it is known. */
  wording?: Provenance & { lang?: string };
}

interface Candidate<Entry> {
  entry: Annotated<Entry>;
  source: AnnotationSource;
  lang?: string;
}

/** Guesses that hold only for the wording that came with them. */
const WORDING_DEPENDENT: (keyof PredicateEntry)[] = ['symmetric', 'adjectives', 'noun', 'objectRole'];
/** These too, where the user or an LLM has replaced that wording. */
const USE_DEPENDENT: (keyof PredicateEntry)[] = ['excludedUses', 'summable'];
const TRANSLATED: (keyof PredicateEntry)[] = ['subject', 'object', 'unit', 'label'];

/** Whether the source states a meaning, rather than choosing among generic ones. */
export function isAuthored(source: AnnotationSource | undefined): boolean {
  return source === 'user' || source === 'declared' || source === 'llm';
}

export function isSameLanguage(a: string, b: string): boolean {
  return a.toLowerCase().split('-')[0] === b.toLowerCase().split('-')[0];
}

function getProvenance<Entry>({ entry: { confidence }, source }: Candidate<Entry>, field: keyof Entry): Provenance {
  return { source, confidence: (typeof confidence === 'object' ? confidence[field] : confidence) ?? 1 };
}

function mergeCandidates<Entry extends object>(candidates: Candidate<Entry>[]): Resolved<Entry> {
  const merged: Partial<Entry> = {};
  const provenance: Partial<Record<keyof Entry, Provenance>> = {};
  for (const candidate of candidates) {
    for (const field of Object.keys(candidate.entry) as (keyof Entry)[]) {
      if (field === 'confidence' || candidate.entry[field] === undefined || provenance[field]) continue;
      const origin = getProvenance(candidate, field);
      if (origin.confidence < MIN_CONFIDENCE) continue;
      merged[field] = candidate.entry[field];
      provenance[field] = origin;
    }
  }
  return { ...(merged as Entry), provenance };
}

function omitFields(candidate: Candidate<PredicateEntry>, fields: (keyof PredicateEntry)[]): Candidate<PredicateEntry> {
  return { ...candidate, entry: { ...candidate.entry, ...Object.fromEntries(fields.map((field) => [field])) } };
}

export class LexiconResolver {
  private readonly layers: AnnotationLayer[];
  private readonly lang: string;

  /** Among `layers` of one source, the earlier wins. `lang` is the language of the questions. */
  constructor(layers: AnnotationLayer[], lang: string) {
    const getRank = ({ source }: AnnotationLayer): number => ANNOTATION_SOURCES.indexOf(source);
    this.layers = layers.toSorted((a, b) => getRank(a) - getRank(b));
    this.lang = lang;
  }

  /** Candidates in the language of the questions come first, or an English guess would hide a translation. */
  private listCandidates<Entry>(select: (layer: AnnotationLayer) => Annotated<Entry> | undefined): Candidate<Entry>[] {
    const isForeign = ({ lang }: Candidate<Entry>): number => Number(!!lang && !isSameLanguage(lang, this.lang));
    return this.layers
      .flatMap((layer) => {
        const entry = select(layer);
        return entry ? [{ entry, source: layer.source, lang: layer.lang }] : [];
      })
      .sort((a, b) => isForeign(a) - isForeign(b));
  }

  resolveTable(iri: string): Resolved<NonNullable<Annotations['tables']>[string]> {
    return mergeCandidates(this.listCandidates((layer) => layer.tables?.[iri]));
  }

  /** A table's noun is its class's noun. */
  resolveClass(iri: string): Resolved<NonNullable<Annotations['types']>[string]> {
    return mergeCandidates(
      this.listCandidates((layer) => {
        const [entry, table] = [layer.types?.[iri], layer.tables?.[iri]];
        return table?.noun && !entry?.noun ? { ...entry, noun: table.noun, confidence: table.confidence } : entry;
      }),
    );
  }

  resolvePredicate(iri: string): ResolvedPredicate {
    const candidates = this.listCandidates<PredicateEntry>((layer) => layer.predicates?.[iri]);
    const index = candidates.findIndex(({ entry }) => entry.says ?? entry.forms);
    if (index < 0) return mergeCandidates(candidates);
    const winner = candidates[index];
    const { says, forms } = winner.entry;
    const wording = { ...getProvenance(winner, says ? 'says' : 'forms'), lang: winner.lang };
    // Forms without a statement add to the inferred sentences; anything else replaces them.
    const isPartial = !says && !forms?.statement && winner.source === 'user';
    const stale: (keyof PredicateEntry)[] = isPartial ? ['forms'] : ['says', 'forms', ...WORDING_DEPENDENT];
    if (isAuthored(winner.source)) stale.push(...USE_DEPENDENT);
    // The model scored its sentence with its own nouns and unit, or with none.
    if (winner.source === 'embedded') stale.push('subject', 'object', 'unit');
    const merged = mergeCandidates(
      candidates.map((candidate, position) => {
        if (position <= index) return candidate;
        if (candidate.source === 'declared') return omitFields(candidate, ['says', 'forms', 'templates']);
        const isOtherLanguage = !!winner.lang && !!candidate.lang && !isSameLanguage(winner.lang, candidate.lang);
        return omitFields(candidate, isOtherLanguage ? [...stale, ...TRANSLATED, 'says'] : stale);
      }),
    );
    // An uncertain wording is kept, for the user to confirm or correct.
    return { ...merged, says: says ?? merged.says, forms, wording };
  }

  /** Every entry, as the `prior` of the next annotator. */
  resolveAll(): Annotations {
    const resolveSection = <Entry>(
      section: keyof Omit<Annotations, 'lang'>,
      resolve: (iri: string) => Resolved<Entry> & { wording?: Provenance },
    ): Record<string, Annotated<Entry>> =>
      Object.fromEntries(
        [...new Set(this.layers.flatMap((layer) => Object.keys(layer[section] ?? {})))].map((iri) => {
          const { provenance: _provenance, wording, ...entry } = resolve(iri);
          return [iri, { ...entry, confidence: wording?.confidence } as Annotated<Entry>];
        }),
      );
    return {
      tables: resolveSection('tables', (iri) => this.resolveTable(iri)),
      types: resolveSection('types', (iri) => this.resolveClass(iri)),
      predicates: resolveSection<PredicateEntry>('predicates', (iri) => this.resolvePredicate(iri)),
    };
  }
}
