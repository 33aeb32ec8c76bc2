// How an entity or a literal appears in questions: as an answer, and as a name that identifies it.
import { FUNCTION_WORDS, type InflectedName, type Noun, toFoldedWords } from '../common/english/index.ts';
import type { Answer } from '../common/index.ts';

/** An entity or a literal, ready to be put in a sentence. */
export interface EntityMention extends InflectedName {
  id: number;
  /** In SPARQL. */
  term: string;
  /** The label has its qualifier, if it needs one. */
  answer: Answer;
  noun?: Noun;
  /** Dead or dissolved, or a row about a given time. */
  isPast: boolean;
  /** The label identifies this alone, so a question may name it. */
  isUnique: boolean;
  /** A row with no name of its own: the label is a description built from its key, and takes no further noun. */
  isDescribed?: boolean;
  /** For an observation, `text` is `subject.text`, a space and `qualifier`: "France" and "in 2015". */
  observation?: { subject: EntityMention; qualifier: string };
  /** For a row that is only a span of time, it replaces "of": "the rainfall on 3 May 2023". */
  timePreposition?: 'in' | 'on';
  /** The folded words of its bare label, then of each alias. */
  words: string[][];
  /** The words of its bare label as one text. */
  folded: string;
  /** The prefixes of its words, each followed by a space. A text that shows any of its names contains one of them. */
  cues: string;
}

/** Two words are similar only if they are equal or share a prefix of this length. */
export const CUE_LENGTH = 4;

/** The fields that answer-leak checks read. `names` starts with the bare label. */
export function indexWords(names: string[]): Pick<EntityMention, 'words' | 'folded' | 'cues'> {
  const words = names.map(toFoldedWords);
  let cues = '';
  for (const name of words) {
    const contentWords = name.filter((word) => !FUNCTION_WORDS.has(word));
    for (const word of contentWords.length ? contentWords : name) cues += `${word.slice(0, CUE_LENGTH)} `;
  }
  return { words, folded: words[0].join(' '), cues };
}
