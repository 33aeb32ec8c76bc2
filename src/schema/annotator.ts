// The interface between a source and whatever decides its meaning. An annotator reads a summary and returns entries.
import type { ClassEntry, OnProgress, PredicateEntry, TableEntry } from '../common/index.ts';
import type { TableDeclaration } from '../graph/index.ts';

/** In order of precedence, highest first. */
export const ANNOTATION_SOURCES = ['user', 'declared', 'built-in', 'llm', 'embedded', 'rules'] as const;
export type AnnotationSource = (typeof ANNOTATION_SOURCES)[number];

/** How a predicate's objects are stored, whatever they mean: a year is a `number`. */
export type ValueKind = 'entity' | 'text' | 'number' | 'time' | 'boolean';

export interface PredicateSummary {
  iri: string;
  /** The shortest lexicon key that identifies it. */
  key: string;
  /** The header or the stated label, as the source has it. Empty if there is none. */
  label: string;
  /** What the source says about it, as in `rdfs:comment`. */
  description?: string;
  valueKind: ValueKind;
  /** The commonest datatype of its literals. */
  datatype?: string;
  /** The IRI of the class that nearly all its subjects have. That class lists its siblings. */
  subjectClass?: string;
  objectClass?: string;
  factCount: number;
  subjectCount: number;
  objectCount: number;
  /** The share of its objects that are also its subjects. */
  chainedShare: number;
  /** It holds secrets or contact details, so `values` and `samples` are empty. */
  isWithheld: boolean;
  /** The range of the sampled numbers. */
  range?: { min: number; max: number; areIntegers: boolean };
  /** Its distinct objects, the commonest first: all of up to 30, otherwise 12, by name or stored value. */
  values: string[];
  /** Up to 5 facts, by name or stored value. A node with no name is the empty string. */
  samples: { subject: string; object: string }[];
}

/** A class, or a table: the class of its rows. */
export interface ClassSummary {
  iri: string;
  key: string;
  label: string;
  /** The label as a noun, unless it says nothing, as "record" does. */
  noun?: string;
  /** Its members are the rows of a table. */
  isTable: boolean;
  /** The file that its first member came from. */
  source?: string;
  /** What the reader determined about the table. */
  table?: Omit<TableDeclaration, 'type'>;
  memberCount: number;
  /** The IRIs of its members' predicates, in the source's order. */
  predicates: string[];
  /** Up to 5 members, each with its name and its first value for each predicate IRI. */
  samples: { name: string; values: Record<string, string> }[];
}

/** Plain JSON. It has no values of a predicate that holds secrets or contact details. */
export interface SchemaSummary {
  /** The language of the questions, as a BCP 47 tag. */
  lang: string;
  classes: ClassSummary[];
  predicates: PredicateSummary[];
}

/** `confidence` is from 0 to 1, for the whole entry or for each field. It is 1 by default. */
export type Annotated<Entry> = Entry & { confidence?: number | Partial<Record<keyof Entry, number>> };

/** Entries by IRI. An annotator omits the fields that it has no opinion on. */
export interface Annotations {
  /** The language of the wordings, as a BCP 47 tag. */
  lang?: string;
  tables?: Record<string, Annotated<TableEntry>>;
  types?: Record<string, Annotated<ClassEntry>>;
  predicates?: Record<string, Annotated<PredicateEntry>>;
}

export interface AnnotationContext {
  /** The entries resolved from the user's lexicon and the annotators that ran earlier. `confidence` is the wording's. */
  prior: Annotations;
  /** For an annotator that caches parts of its result. `input` is any JSON that determines the part. */
  cache?: { read(input: unknown): Annotations | undefined; write(input: unknown, annotations: Annotations): void };
  signal?: AbortSignal;
  onProgress?: OnProgress;
  /** Shows the user a warning. */
  onNote?: (message: string) => void;
}

export interface SchemaAnnotator {
  /** Identifies the annotator and its version in reports and in the cache. */
  readonly name: string;
  /** Sets its precedence. Statistics can veto `built-in` and below. */
  readonly source: AnnotationSource;
  /** Its result depends only on `name` and its arguments, so it may be stored on disk. */
  readonly isCacheable?: boolean;
  annotate(summary: SchemaSummary, context: AnnotationContext): Annotations | Promise<Annotations>;
}

/** One annotator's output: plain JSON, which workers receive in place of the annotator. */
export interface AnnotationLayer extends Annotations {
  name: string;
  source: AnnotationSource;
}

export interface Provenance {
  source: AnnotationSource;
  confidence: number;
}

/** An entry merged from all layers, with the origin of each field. */
export type Resolved<Entry> = Entry & { provenance: Partial<Record<keyof Entry, Provenance>> };
