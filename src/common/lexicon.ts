// The lexicon: the one data structure that states what a source's tables, classes and predicates mean.
// In every form, `#X#` is a fact's subject, `#Y#` its object, and `#N#` a singular noun for the subject.

/** The newest format of a stored lexicon. Version 1 is a subset of it. */
export const LEXICON_VERSION = 2;

/** `clue`: a question may state its value to identify a subject. `answer`: it may only ask for the value. */
export const ROLES = ['clue', 'answer', 'name', 'qualifier', 'skip'] as const;
/** `entity` covers names held as literals too. A `code` or an `ordinal` is never summed or compared. */
export const VALUE_TYPES = [
  'entity',
  'category',
  'text',
  'code',
  'definition',
  'quantity',
  'count',
  'ordinal',
  'year',
  'date',
  'boolean',
] as const;
/** The kinds of question that a predicate can take part in. */
export const QUESTION_USES = ['forward', 'reverse', 'yes-no', 'count', 'ordering'] as const;
/** Subjects to objects: `many-to-one` gives each subject one object, which several subjects may share. */
export const CARDINALITIES = ['one-to-one', 'many-to-one', 'one-to-many', 'many-to-many'] as const;
export const ROW_KINDS = ['entity', 'event', 'observation', 'link', 'definition'] as const;
export const SCALES = ['thousand', 'million', 'billion', 'trillion'] as const;

export type Role = (typeof ROLES)[number];
export type ValueType = (typeof VALUE_TYPES)[number];
export type QuestionUse = (typeof QUESTION_USES)[number];
export type Cardinality = (typeof CARDINALITIES)[number];
export type RowKind = (typeof ROW_KINDS)[number];
export type Scale = (typeof SCALES)[number];

/** A whole question, in any language. */
export interface Template {
  text: string;
  /** Which end it asks for. Without it the template only seeds exploration. */
  asks?: 'subject' | 'object';
}

/** Whole forms, used as written. A slot takes a name or a noun phrase. A boolean's forms have no `#Y#`. */
export interface Forms {
  /** `In which league does #X# play?` */
  forward?: string;
  /** `#X# plays in the #Y#` */
  statement?: string;
  /** `Which #N# plays in the #Y#?` */
  reverse?: string;
  /** `that plays in the #Y#` */
  modifier?: string;
  /** `the league that #X# plays in` */
  objectPhrase?: string;
  /** `Does #X# play in the #Y#?` */
  yesNo?: string;
  /** Predicates of a singular subject, for larger and smaller values: `is heavier`, `has the most floors`. */
  more?: string;
  most?: string;
  less?: string;
  least?: string;
}

/** `long`, `longest` and `shortest`. */
export interface Adjectives {
  plain: string;
  most: string;
  least: string;
}

/** A predicate's words in one language. */
export interface Wording {
  label?: string;
  /** The fact as plain sentences, such as `#X# was born in #Y#`. The grammar derives the forms that are missing. */
  says?: string[];
  forms?: Forms;
  templates?: Template[];
  /** Nouns for the two ends, such as `painter` and `city`. */
  subject?: string;
  object?: string;
  /** The predicate as a noun: `birthplace`. */
  noun?: string;
  /** What the object is to the subject, such as `capital`: a weaker hint than `object`. */
  objectRole?: string;
  adjectives?: Adjectives;
  /** In the plural: `kilometers`. The empty string removes an inferred unit. */
  unit?: string;
  /** The text to show for a stored value: `{ "F": "female" }`. */
  valueLabels?: Record<string, string>;
}

export interface PredicateEntry extends Wording {
  /** Wordings by BCP 47 tag. The one for the run's language replaces the top-level wording. */
  languages?: Record<string, Wording>;
  role?: Role;
  /** True is `role: "skip"`; false keeps a predicate that would be left out. */
  skip?: boolean;
  /** Why the role is `skip`, for reports. */
  skipReason?: string;
  valueType?: ValueType;
  /** What a stored 1 stands for. */
  scale?: Scale;
  cardinality?: Cardinality;
  symmetric?: boolean;
  transitive?: boolean;
  /** The key of the predicate that states the same facts in the other direction; false if there is none. */
  inverse?: string | false;
  summable?: boolean;
  /** A subject that has a value is dead or dissolved, and is spoken of in the past tense. */
  marksEnd?: boolean;
  /** Stored values that mean "unknown", besides the usual markers. */
  nullValues?: string[];
  excludedUses?: QuestionUse[];
}

export interface ClassEntry {
  /** In the singular. */
  noun?: string;
  /** Whether its members' names take the definite article, as rivers' do. */
  article?: boolean;
}

/** A table is the class of its rows, and has the same key. Columns are given by predicate key. */
export interface TableEntry {
  rowKind?: RowKind;
  /** What one row is, in the singular. */
  noun?: string;
  /** The columns that together identify a row. */
  key?: string[];
  /** A row's name, with columns in braces: `the {year} {race}`. */
  nameTemplate?: string;
}

/** What a source's schema means. A key is an IRI, its last part or a label. */
export interface Lexicon {
  version: 1 | typeof LEXICON_VERSION;
  /**
   * `llm` marks a model's reply: an entry that fails validation is dropped, where a user's is an error.
   * `inferred` marks the output of `inferredLexicon`: only its edited entries count as the user's.
   */
  source?: 'user' | 'inferred' | 'llm';
  /** The language of the top-level wordings. By default they apply to any run. */
  lang?: string;
  tables?: Record<string, TableEntry>;
  /** A string is the class's noun. */
  types?: Record<string, string | ClassEntry>;
  predicates?: Record<string, PredicateEntry>;
  /** The name for each entity. */
  names?: Record<string, string>;
}
