// The cost of each kind of awkwardness. All the grammar's preferences are in this table.

export const COST = {
  /** A question that costs more is refused as too hard to read. */
  maximum: 4.3,
  /** "Where is the firm based in Leeds based?" It exceeds any sum of the other costs. */
  repetition: 1000,

  /** A lexicon's whole form takes precedence over anything derived. */
  wholeForm: -1.5,
  /** For each position down a predicate's list of sentences. */
  laterFrame: 0.15,
  /** "is a writer of", where "wrote" is available. */
  nominalization: 0.35,
  oppositeVoice: 0.5,
  /** "What does Peru contain?": that frame exists so that the other end can be the subject of a clause. */
  secondaryFrame: 0.9,
  /** "Which country does France border?", where "Which country borders France?" is available. */
  needlessGap: 0.6,
  /** "Which films did either Ann or Bob direct?", "Which film did Ann not direct?" */
  complexGap: 1.2,
  /** "is associated with": acceptable in a question of one fact, and in no other. */
  genericFrame: 3.6,
  /** "has Oslo as its capital" */
  possessiveInversion: 0.5,
  /** For each clause that a phrase ends in, when more words follow it. */
  centerEmbedding: 2.5,
  /** "the painter who painted" */
  echo: 1.5,
  /** "Which currency is the currency of" */
  nounEcho: 4,

  /** "born in Oslo" is better than "who was born in Oslo", and "the capital of" than "the city that is". */
  concise: -0.3,
  relative: 0.2,
  nominalRelative: 0.6,
  objectRelative: 0.4,
  /** "that X plays for" */
  strandedRelative: 0.8,
  /** "of which X is a member" */
  frontedRelative: 1,
  /** "that X is led by" */
  strandedBy: 2.5,
  coordination: 0.5,
  /** "the A of the B of the C of" */
  genitiveChain: 1,
  /** "something that", "the things that" */
  missingNoun: 2,
  /** "The track on Relics" implies that there is no other, when the graph merely lists no other. */
  falseUniqueness: 5,

  /** "What is Oslo the capital of?" */
  strandedNoun: 1.1,
  /** "To which category does" is more formal than "In which city was". */
  formalFronting: 0.5,
  /** "X was born in which city?" */
  inSitu: 1.4,
  /** "Which film directed by Ann did Bob write?" */
  modifiedObject: 0.4,
  /** A question word with a clause of its own, far from its verb. */
  heavyWhPhrase: 2,
  /** "Where" or "what is the" omits a noun that tells how specific the answer should be. */
  omittedNoun: 1.5,
  /** "What country", beside "which country". */
  whatDeterminer: 0.45,
};
