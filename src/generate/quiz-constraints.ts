// What holds between the questions of one small set: none reveals another's answer, and no entity or template dominates.
import { containsPhrase, toFoldedWords } from '../common/english/index.ts';
import { type Candidate, parseQuestionJson } from './candidate.ts';

/** A larger set is a test collection, not a quiz, and its questions are independent. */
export const MAX_QUIZ_SIZE = 100;

/**
 * 2: no question contains another's answer, no entity, answer or template is frequent, and none is of low quality.
 * 1: no question contains another's answer together with that question's subject, or rests on the same fact.
 * 0: no constraint. A run lowers its strictness only when it finds too few questions.
 */
export type Strictness = 0 | 1 | 2;

interface QuizEntry {
  words: string[];
  hiddenAnswers: string[][];
  mentions: string[];
  facts: string[];
  /** Features that only so many questions may share. */
  limitedKeys: [key: string, maxCount: number][];
}

const MAX_SAME_MENTION = 2;
const MAX_SAME_ANSWER = 2;
const QUESTIONS_PER_TEMPLATE_USE = 15;
/** A question is of low quality below this share of the best candidate's. */
const MIN_RELATIVE_QUALITY = 0.2;

function revealsAnswer(a: QuizEntry, b: QuizEntry): boolean {
  return b.hiddenAnswers.some((answer) => containsPhrase(a.words, answer));
}

export class QuizConstraints {
  private readonly entries: QuizEntry[] = [];
  private readonly keyCounts = new Map<string, number>();
  private readonly maxSameTemplate: number;
  private minQuality = 0;

  constructor(size: number) {
    this.maxSameTemplate = Math.ceil(size / QUESTIONS_PER_TEMPLATE_USE);
  }

  /** A copy with those of low quality last, the worst at the end. The others keep their order. */
  sortCandidates(candidates: Candidate[]): Candidate[] {
    for (const { quality = 1 } of candidates)
      this.minQuality = Math.max(this.minQuality, MIN_RELATIVE_QUALITY * quality);
    const getRank = ({ quality = 1 }: Candidate): number => Math.min(quality, this.minQuality);
    return candidates.toSorted((a, b) => getRank(b) - getRank(a));
  }

  /** Records the candidate if it satisfies the constraints. */
  tryAdd(candidate: Candidate, strictness: Strictness): boolean {
    if (strictness === 2 && (candidate.quality ?? 1) < this.minQuality) return false;
    const entry = this.createEntry(candidate);
    if (strictness === 2 && entry.limitedKeys.some(([key, maxCount]) => (this.keyCounts.get(key) ?? 0) >= maxCount))
      return false;
    const conflicts = (other: QuizEntry): boolean =>
      other.facts.some((fact) => entry.facts.includes(fact)) ||
      ((strictness === 2 || other.mentions.some((value) => entry.mentions.includes(value))) &&
        (revealsAnswer(entry, other) || revealsAnswer(other, entry)));
    if (strictness > 0 && this.entries.some(conflicts)) return false;
    this.entries.push(entry);
    for (const [key] of entry.limitedKeys) this.keyCounts.set(key, (this.keyCounts.get(key) ?? 0) + 1);
    return true;
  }

  private createEntry({ json, binaryGroup, templateKey }: Candidate): QuizEntry {
    const { question, shape, answers, mentions, facts } = parseQuestionJson(json);
    const hidden = shape === 'count' || binaryGroup ? [] : answers;
    const limitedKeys: QuizEntry['limitedKeys'] = mentions.map(({ value }) => [`mention ${value}`, MAX_SAME_MENTION]);
    limitedKeys.push([`template ${templateKey}`, this.maxSameTemplate]);
    if (hidden.length) limitedKeys.push([`answer ${hidden[0].value}`, MAX_SAME_ANSWER]);
    if (mentions.some(({ value }) => /^-?[\d.]+$/.test(value)))
      limitedKeys.push(['numeric mention', 2 * this.maxSameTemplate]);
    return {
      words: toFoldedWords(question),
      hiddenAnswers: hidden.map(({ label }) => toFoldedWords(label.replace(/ \([^(]*\)$/, ''))),
      mentions: mentions.map(({ value }) => value),
      // In either direction, since an inverse predicate may state the same fact.
      facts: facts.map(([subject, , object]) => [subject, object].sort().join('\n')),
      limitedKeys,
    };
  }
}
