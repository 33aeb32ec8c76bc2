// The sentences that were written for a common label, and those that the rules derive, are candidates too: the model
// decides whether they fit the values.
import { isKnown, type Noun } from '../../../common/english/index.ts';
import { CURATED_CONFIDENCE, type Usage } from '../../phrasing/index.ts';
import { MIN_CONFIDENCE } from '../../resolve.ts';
import { inferEntry } from '../rules.ts';
import { isNounSentence } from '../value-types.ts';
import type { HeaderReading } from './header.ts';
import type { Proposal } from './wording.ts';

/**
 * By origin. The rules are better than the frames at a verb's voice, and at the words that a terse label omits:
 * "ICAO code", "shipping city".
 */
const WEIGHTS = { curated: 3, verb: 1.6, completed: 1.15 };
/** Their curated sentences are good only for the subjects that they name. */
const GENERIC_LABEL = /^(date|year)$/;
const VAGUE_SENTENCE = /\bassociated\b/;

function listAllowedSubjects(sentence: string): string[] | undefined {
  return /#X:([\w|]+)#/.exec(sentence)?.[1].split('|');
}

function namesSubject(sentence: string, subject: Noun | undefined): boolean {
  return !!listAllowedSubjects(sentence)?.some((name) => name === subject?.category || name === subject?.head);
}

function createProposal(rawLabel: string, { words, unit, scale }: HeaderReading, usage: Usage): Proposal | undefined {
  const { entry, confidence } = inferEntry({ rawLabel, usage });
  const { label, says, subject, object, objectRole, symmetric, adjectives } = entry;
  const specific = says.find((sentence) => namesSubject(sentence, usage.subjectType));
  if (confidence <= MIN_CONFIDENCE || (entry.unit && !unit) || (GENERIC_LABEL.test(label) && !specific))
    return undefined;
  let origin: keyof typeof WEIGHTS;
  if (confidence >= CURATED_CONFIDENCE) origin = 'curated';
  else if (!isNounSentence(says[0]) || says[0].startsWith('#X')) origin = 'verb';
  else origin = 'completed';
  const isCompletion =
    label.toLowerCase() !== words.join(' ').toLowerCase() &&
    label.split(' ').every((word) => isKnown(word) || /^[A-Z]+$/.test(word));
  if ((origin === 'completed' && (!isCompletion || unit || scale)) || (origin === 'verb' && usage.values === 'number'))
    return undefined;
  const sentence = specific ?? says.find((text) => !listAllowedSubjects(text)) ?? says[0];
  if (VAGUE_SENTENCE.test(sentence) && !VAGUE_SENTENCE.test(label)) return undefined;
  const details = { says, subject, object, objectRole, symmetric, adjectives };
  const candidate = {
    label,
    says: sentence,
    object,
    unit,
    scale,
    details,
    isCurated: confidence >= CURATED_CONFIDENCE,
  };
  return { candidate, weight: WEIGHTS[origin] };
}

/** From the header's first reading, and from the header as the rules read it. */
export function listCuratedProposals(header: string, [reading]: HeaderReading[], usage: Usage): Proposal[] {
  if (!reading || reading.year) return [];
  const labels = new Set([reading.words.join(' '), header]);
  return [...labels].flatMap((label) => createProposal(label, reading, usage) ?? []);
}
