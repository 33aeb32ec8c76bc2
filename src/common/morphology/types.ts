export type Gender = 'masculine' | 'feminine' | 'neuter';
export type Case = 'nominative' | 'accusative' | 'dative' | 'genitive';

/** A noun phrase of Spanish, German or French, without a determiner. */
export interface Nominal {
  /** The singular of the word that inflects, in lower case. */
  head: string;
  gender: Gender;
  /** The text that it was parsed from is a plural, or may be one. */
  isPlural: boolean;
  /** The stems of the adjectives before a German noun. Their endings depend on the determiner. */
  adjectiveStems: string[];
  inflect(isPlural: boolean, grammaticalCase?: Case): string;
}

export interface Morphology {
  readonly lang: string;
  /** Restores capitals, accents and omitted prepositions. Returns undefined unless the dictionary has every word. */
  parseNominal(text: string): Nominal | undefined;
  /** The dictionary's spelling of a predicative adjective, in the given number. */
  inflectAdjective(word: string, isPlural: boolean): string | undefined;
}
