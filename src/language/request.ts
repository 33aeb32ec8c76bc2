// What a language pack receives: a query template, its bindings, and the grammatical features of its sets.
import type { Noun } from '../common/english/index.ts';
import type { Query, SetExpression } from '../query/index.ts';
import type { EntityMention, Predicate } from '../schema/index.ts';

/** An entity or a literal, as a sentence refers to it. */
export interface Mention extends Pick<EntityMention, 'text' | 'plural' | 'noun'> {
  isPast?: boolean;
  /** It is a row that has no name of its own. */
  isDescribed?: boolean;
  /** For a row that is only a span of time, it replaces "of": "the rainfall on 3 May 2023". */
  timePreposition?: 'in' | 'on';
  /** The two parts of an observation's description: "France" and "in 2015". */
  observation?: { subject: Mention; qualifier: string };
  answer: { label: string };
}

export interface SetFeatures {
  /** The number of members. It is 1 for the empty result of a question that has no answer. */
  size: number;
  /** True of every member. */
  noun?: Noun;
  /** Every member is dead or dissolved. */
  isPast: boolean;
  /** Its members are unnamed nodes that hold facts together. */
  isMediator: boolean;
  /** For a mediator that reifies an edge: that edge's predicate. */
  edge?: Predicate;
}

export interface QuestionRequest {
  /** A template. Every instance of it passes the same object, so it can key a cache. */
  query: Query;
  /** By parameter index. A threshold is a mention too. */
  parameters: readonly Mention[];
  /** The members of the query's set, where they have names. */
  answers: readonly Mention[];
  /** Most of the graph's entities have a noun, so a set without one is too vague to ask about. */
  hasNouns?: boolean;
  getFeatures(expression: SetExpression): SetFeatures;
  getPredicate(iri: string): Predicate;
}

export interface FactRequest {
  predicate: Predicate;
  subject: Mention;
  object: Mention;
  /** No other node has this fact with the opposite end. */
  isOnly: { subject: boolean; object: boolean };
}
