import type { Answer, Labelled } from '../common/index.ts';

/** The format of a stored record. */
export const EXPLORED_VERSION = 1;

export const MAX_QUESTION_LENGTH = 400;

/** A member of the paper's set E. Following `parent` leads back to `seed`. */
export interface Candidate {
  question: string;
  seed: string;
  /** The question that was searched for to find this one; null for a seed, or a logged query that no search found. */
  parent: string | null;
  /** `seed`, or the name of the source that suggested it first. */
  source: string;
  depth: number;
  /** A source suggested it, so people do ask it. False only for a seed. */
  found: boolean;
  /** How often the query logs hold it, in any letter case and spacing. */
  count?: number;
}

export interface Scored extends Candidate {
  /** Equation 1: a cosine. */
  relevance: number;
  /** The classifier's probability, or equation 2. Null in a language that the scorer does not know. */
  fluency: number | null;
  /** A grammar error that a rule has found. */
  slip?: string;
}

export type Rejection =
  | 'not-found'
  | 'not-a-question'
  | 'off-topic'
  | 'ungrammatical'
  | 'not-fluent'
  | 'near-duplicate'
  | 'below-top'
  | 'too-long';

export interface Verdict {
  /** Absent for a question that is kept. */
  rejected?: Rejection;
  /** The wording that was kept instead of a near-duplicate. */
  duplicateOf?: string;
}

/** A question's entities and answers in the graph. */
export interface Linked {
  answered: boolean;
  /** The graph's entities that the question names. */
  mentions: Labelled[];
  /** It is unanswered, and all that it names are places. */
  placesOnly?: boolean;
  answers?: Answer[];
  sparql?: string;
  /** Set if the sentence encoder chose the predicate: the cosine to its nearest wording. */
  similarity?: number;
}

/** One line of the output. It is linked only if there is a graph. */
export interface ExploredQuestion extends Scored, Verdict, Partial<Linked> {
  /** The most frequent wording of the same question, if that is another. */
  paraphraseOf?: string;
  version: typeof EXPLORED_VERSION;
}
