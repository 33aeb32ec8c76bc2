/** One entity of a graph as text, for a retrieval system to index. */
export interface Passage {
  /** Derived from the entity's IRI, so it is stable when other data changes. */
  id: string;
  title: string;
  text: string;
}
