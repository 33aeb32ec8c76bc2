// Each function takes a question's decision, and returns it with one change made.
import { getBooleanAnswer, getCorrectChoices, InputError, type Labelled, type Question } from '../../common/index.ts';
import { isAcceptable } from '../../common/matcher/index.ts';
import { applyDecision, type Decision } from './decision.ts';

export function setStatus({ wasKept, ...decision }: Decision, status: Decision['status']): Decision {
  const isDroppingKept = status === 'dropped' && (wasKept || decision.status === 'kept');
  return { ...decision, status, ...(isDroppingKept && { wasKept: true }) };
}

export function setWording(generated: Question, decision: Decision, wording: string): Decision {
  const { wording: _wording, edited: _edited, ...rest } = decision;
  const isOriginal = wording === (decision.replacement ?? generated).question;
  return isOriginal ? rest : { ...rest, wording, edited: !rest.rewordings?.includes(wording) };
}

/** Throws unless `index` is that of a distractor that may change. */
export function getDistractor(question: Question, index: number): Labelled {
  const choice = question.choices?.[index];
  if (!choice) throw new InputError(`The question has no option at index ${index}.`);
  if (getCorrectChoices(question).includes(index)) throw new InputError('The right option cannot be changed.');
  if (getBooleanAnswer(question) !== undefined) throw new InputError('The options of a yes/no question are fixed.');
  return choice;
}

/** `choice` is a drawn distractor, or a typed label, which is refused if it is an answer or repeats another choice. */
export function setDistractor(
  generated: Question,
  decision: Decision,
  index: number,
  choice: Labelled | string,
): Decision {
  const question = applyDecision(generated, decision);
  const { label: previousLabel } = getDistractor(question, index);
  const choices = question.choices as Labelled[];
  if (typeof choice !== 'string') {
    const rejectedLabels = [...new Set([...(decision.rejectedLabels ?? []), previousLabel])];
    return { ...decision, choices: choices.with(index, choice), rejectedLabels };
  }
  if (choice === previousLabel) return decision;
  if (isAcceptable({ ...question, choices: undefined }, choice))
    throw new InputError(`“${choice}” is a right answer, so it cannot be a wrong option.`);
  if (choices.some(({ label }, other) => other !== index && label.toLowerCase() === choice.toLowerCase()))
    throw new InputError(`“${choice}” is an option already.`);
  return { ...decision, choices: choices.with(index, { value: choice, label: choice }), hasEditedChoices: true };
}

export function setReplacement({ replacement: previous, rejectedIds = [] }: Decision, replacement: Question): Decision {
  return { replacement, rejectedIds: previous ? [...rejectedIds, previous.id] : rejectedIds };
}
