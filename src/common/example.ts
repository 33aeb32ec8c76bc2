export interface SubgraphNode {
  id: string;
  /** Absent for an unnamed node, such as a mediator. */
  name?: string;
  isAnswer: boolean;
}

export interface SubgraphEdge {
  /** Indices into the subgraph's nodes. */
  subject: number;
  object: number;
  /** An IRI, a Freebase path or a plain label. */
  predicate: string;
}

/** Concrete facts, tree or not, with the answers marked. */
export interface Subgraph {
  nodes: SubgraphNode[];
  edges: SubgraphEdge[];
}

/** The grammar's wording of a question, with what a model needs to know to rewrite it. */
export interface GrammarDraft {
  text: string;
  /** Those that the text holds, in its order. A kind is a broad one: `person`, `place`, `year`. */
  names: { name: string; kind: string }[];
  /** The noun for what is asked, or its kind of value. */
  answer: string;
  /** `says` holds the lexicon's sentences for the predicate. */
  predicates: { label: string; says: string[] }[];
}

/** A subgraph and the question that a person wrote for it. */
export interface Example {
  id: string;
  subgraph: Subgraph;
  question: string;
  level?: string;
  /** For a model that rewrites. */
  draft?: GrammarDraft;
}
