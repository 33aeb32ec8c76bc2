// A reviewer's changes to one question. The page uses this file too, so it imports only types.
import type { Labelled, Question } from '../../common/index.ts';

export interface Decision {
  status?: 'kept' | 'dropped' | 'open';
  /** The status was `kept` before it became `dropped`. */
  wasKept?: boolean;
  /** Overrides the generated wording. */
  wording?: string;
  /** `wording` was typed by a person, and is none of `rewordings`. */
  edited?: boolean;
  /** The other checked wordings, once they were requested. */
  rewordings?: string[];
  /** Overrides the generated choices. */
  choices?: Labelled[];
  /** A distractor in `choices` was typed by a person. */
  hasEditedChoices?: boolean;
  /** The labels of distractors that were redrawn, which are drawn again only if no other is left. */
  rejectedLabels?: string[];
  /** Takes the generated question's position in the set. The fields above then apply to it. */
  replacement?: Question;
  /** The ids of earlier replacements, which are not offered again. */
  rejectedIds?: string[];
}

/** Keyed by the generated question's id. */
export type Review = Record<string, Decision>;

export function applyDecision(generated: Question, decision: Decision = {}): Question {
  const { replacement: question = generated, wording, choices } = decision;
  if (wording === undefined && !choices) return question;
  return {
    ...question,
    question: wording ?? question.question,
    ...(choices && { choices }),
    ...((decision.edited || decision.hasEditedChoices) && { edited: true }),
  };
}
