export const LEVELS = ['easy', 'medium', 'hard'] as const;
export type Level = (typeof LEVELS)[number];

export const SHAPES = [
  'single',
  'chain',
  'intersection',
  'mixed',
  'mediator',
  'count',
  'comparison',
  'superlative',
  'yes-no',
  'definition',
  'aggregate',
  'negation',
  'union',
  'ordinal',
  'range',
  'time',
  'unanswerable',
  'false-premise',
] as const;
export type Shape = (typeof SHAPES)[number];

export const VARIANTS = ['paraphrase', 'alias', 'keywords', 'typo'] as const;
export type Variant = (typeof VARIANTS)[number];

export const QUESTION_TYPES = ['true-false', 'select-all', 'matching', 'ordering', 'gap'] as const;
export type QuestionType = (typeof QUESTION_TYPES)[number];

/** The format of a stored question. */
export const QUESTION_VERSION = 1;

export interface Labelled {
  /** An IRI, or a literal in its canonical form. */
  value: string;
  /** What a reader sees. */
  label: string;
}

export interface Answer extends Labelled {
  /** The datatype's IRI when the answer is a literal; counts are xsd:integer and yes/no is xsd:boolean. */
  datatype?: string;
  language?: string;
  /** Other names that are as right as the label. */
  aliases?: string[];
}

/** Subject, predicate and object, by their labels. */
export type Fact = [string, string, string];

export interface Difficulty {
  level: Level;
  /** From 0 to 1. */
  score: number;
  /** Why it has this level, the weightiest cause first. */
  reasons?: string[];
}

export interface Question {
  id: string;
  question: string;
  /** A BCP 47 tag. Absent for English. */
  lang?: string;
  /** Every right answer. Empty if `answerable` is false. */
  answers: Answer[];
  /** False if the data lacks the fact, or contradicts the question's premise. */
  answerable?: boolean;
  /** For a false premise: a sentence that states the true fact. */
  correction?: string;
  mentions: Labelled[];
  /** Only on request. Exactly one of them is among `answers`. */
  choices?: Labelled[];
  /** Absent for a plain question. For `matching` and `ordering`, the order of `answers` is part of the answer. */
  type?: QuestionType;
  /** What a `select-all`, `matching` or `ordering` question lists. They follow the first line of `question` too. */
  options?: Labelled[];
  /** For `matching`: the question that each of `answers` belongs to. */
  prompts?: string[];
  facts: Fact[];
  /** Where each of `facts` came from: a file, a file and row, or a named graph. */
  sources: string[];
  /** The ids of the corpus passages that state `facts`. */
  passages?: string[];
  /** The facts as English sentences. */
  explanation: string;
  sparql: string;
  /** Only for property graphs. */
  cypher?: string;
  /** Only for databases. Its one result column is `answer`. */
  sql?: string;
  shape: Shape;
  hops: number;
  difficulty: Difficulty;
  writer: string;
  /** The id of the question that this one rewords or, in a paired run, of its easier twin. */
  variantOf?: string;
  /** How it rewords `variantOf`. */
  variant?: Variant;
  /** A person changed the wording, so the guarantees about words no longer cover it. */
  edited?: boolean;
  version: typeof QUESTION_VERSION;
}
