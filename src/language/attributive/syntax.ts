// What the attributive grammar needs from one language: its determiners, agreement and word order.
import type { Nominal } from '../../common/morphology/index.ts';
import type { Comparator } from '../../query/index.ts';
import type { Lexeme } from '../lexeme.ts';
import type { Mention } from '../request.ts';
import type { Tokens } from '../tokens.ts';

/** A predicate whose label is a noun phrase. */
export interface Attribute {
  noun: Nominal;
  lexeme: Lexeme;
  /** The noun is what its numbers count. */
  isCount: boolean;
  /** Its values are people. */
  isPerson: boolean;
  /** The noun of its subjects. */
  subjectNoun?: Nominal;
  /** "in 2023", for a label that ends with a year; otherwise empty. */
  time: Tokens;
}

/** How an attribute's value relates to its subject, where a verb says so better than "have". */
export type Relation = 'location' | 'origin' | 'membership' | 'dating';

/** The verb and the prepositions of a relation. */
export interface RelationSyntax {
  /** Singular and plural. */
  verb: [string, string];
  /** "in which region" */
  ask(noun: Nominal): Tokens;
  /** "in the region of X" */
  renderComplement(noun: Nominal, value: Mention): string;
}

export type NameForm = 'nominative' | 'genitive';

/** A noun phrase in the two forms that the grammar uses. */
export interface Referent {
  nominative: Tokens;
  /** As a noun's complement: `de la France`, `des Autors von Momo`. */
  genitive: Tokens;
  isPlural: boolean;
  /** It is dated, so a question about it is in the past tense. */
  isPast?: boolean;
}

/** The complement of "have", and a modifier of a noun with the same meaning. */
export interface Possession {
  complement: Tokens;
  modifier: Tokens;
}

export interface Syntax {
  lang: string;
  yes: string;
  no: string;
  /** Punctuation before and after a question. */
  marks: [opening: string, closing: string];
  /** What precedes a year: "in". */
  inYear: string;
  and: string;
  or: string;
  /** Singular and plural. */
  be: [string, string];
  have: [string, string];
  /** Matches head nouns that denote people. */
  personNouns: RegExp;
  /** Matches nouns that precede a name, which would otherwise need an article of its own: "the river Ebro". */
  appositiveNouns: RegExp;
  /** Matches nouns for institutions and buildings. A name that such a noun heads takes an article. */
  institutionNouns: RegExp;
  /** Matches nouns for what a thing belongs to. */
  groupNouns: RegExp;
  /** Matches nouns for territories, which contain things and are themselves located. */
  territoryNouns: RegExp;
  /** Matches other nouns for things that have a fixed location. */
  landmarkNouns: RegExp;
  /** The nouns "country" and "year", in lower case. */
  country: string;
  year: string;
  /** Matches nouns for longer periods. */
  eraNouns: RegExp;
  relations: Record<Relation, RelationSyntax>;
  /** A name with the article of the institution noun that heads it. Undefined if it has no such head. */
  inflectInstitution(label: string): Record<NameForm, string> | undefined;
  /** A dated row as a noun's complement, where the genitive would change its label: "im Jahr 2007". */
  renderOccasion?(noun: Nominal, label: string): string;
  /** A name as it stands after a noun in apposition. */
  quoteName?(label: string): string;
  /** Whether a name takes a plural verb. */
  isPluralName?(label: string): boolean;
  /** Adds "according to this data", and any opening mark. */
  addScope(question: Tokens): Tokens;
  renderNominative(mention: Mention): string;
  renderGenitive(mention: Mention): string;
  /** The noun with its definite article, followed by `rest`. */
  describe(noun: Nominal, isPlural: boolean, rest: Tokens): Referent;
  which(noun: Nominal | undefined, isPlural: boolean): Tokens;
  howMany(noun: Nominal): Tokens;
  /** "What is", before the attribute of an owner. */
  whatIs(attribute: Attribute, isPlural: boolean, isPast: boolean): Tokens;
  /** A question that has a verb or an adjective in place of the attribute's noun: "How high is X". */
  askIdiomatically?(attribute: Attribute, owner: Referent): Tokens | undefined;
  askCount(noun: Nominal, owner: Referent): Tokens;
  /** "there were in X", after "how many", for a year or an event. */
  occurredIn(occasion: Referent): Tokens;
  askYesOrNo(value: Tokens, verb: string, description: Tokens): Tokens;
  /** A yes/no question by inversion, if the language needs no pronoun for one. */
  invert?(subject: Tokens, verb: string, complement: Tokens): Tokens;
  inUnit(unit: string): Tokens;
  /** `isOnly`: the subject has no other value. */
  hasValue(attribute: Attribute, value: Tokens, isOnly: boolean): Possession;
  hasBound(attribute: Attribute, operator: Exclude<Comparator, '=' | '<=' | '>='>, bound: Tokens): Possession;
  hasExtreme(attribute: Attribute, isDescending: boolean, isComparative: boolean): Possession;
}
