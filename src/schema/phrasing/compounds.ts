// Labels whose words are written as one: "locatedin", "hasgender", "releasedate".
import { isKnown, isParticiple, lookUp, PREPOSITIONS } from '../../common/english/index.ts';

const OPENINGS = ['has', 'is', 'was'];
const ENDINGS = [...PREPOSITIONS, ...'date year code count type price number place'.split(' ')];
/** Almost any shorter string is some abbreviation in WordNet. */
const SHORTEST_WORD = 4;

function isWord(text: string): boolean {
  return text.length >= SHORTEST_WORD && isKnown(text);
}

function splitAtEnding(text: string): string[] | undefined {
  if (isWord(text)) return [text];
  const ending = ENDINGS.find((word) => text.endsWith(word) && isWord(text.slice(0, -word.length)));
  if (!ending) return undefined;
  const stem = text.slice(0, -ending.length);
  // A bare verb and a preposition make a noun: "plugin", "voiceover".
  const isNoun = PREPOSITIONS.has(ending) && ending !== 'of' && lookUp(stem).verb > 0 && !isParticiple(stem);
  return isNoun ? undefined : [stem, ending];
}

/** Splits only at words that labels often open or end with, or it would find words in any technical term. */
export function splitCompound(word: string): string[] {
  const whole = splitAtEnding(word);
  const opening = OPENINGS.find((verb) => word.startsWith(verb));
  const rest = opening && splitAtEnding(word.slice(opening.length));
  return whole ?? (rest ? [opening, ...rest] : [word]);
}
