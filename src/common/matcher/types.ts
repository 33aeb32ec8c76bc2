import type { Question } from '../question.ts';

/** `abstained`: the reply declines a question that has an answer. Declining one that has none is `right`. */
export type Verdict = 'right' | 'wrong' | 'abstained';

/** Text, a list of answers, or result rows. */
export type ReplyValue = string | string[] | string[][];

/** The fields of a question that the matcher reads. */
export type AnswerKey = Pick<
  Question,
  'id' | 'question' | 'lang' | 'answers' | 'correction' | 'mentions' | 'choices' | 'facts' | 'type' | 'options'
>;

/** Each number is from 0 to 1. */
export interface AnswerScore {
  verdict: Verdict;
  /** The reply gives every answer and nothing else. */
  exactMatch: number;
  /** Token overlap between the reply and the answers. */
  f1: number;
  /** Every answer occurs in the reply. */
  contains: number;
}

export interface MatchOptions {
  /** A BCP 47 tag that overrides the question's language. */
  lang?: string;
  /** Whether another entity has the last word of `label`. Called only if a reply gives that word alone. */
  isSurnameShared?: (label: string) => boolean;
  /** One of several answers is sufficient, as in a quiz. */
  acceptsAnyAnswer?: boolean;
}
