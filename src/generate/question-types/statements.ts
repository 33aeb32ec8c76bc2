// The types that state one fact as a sentence: true or false, and fill the gap.
import type { Question } from '../../common/index.ts';
import type { Rejection } from '../validation/index.ts';
import type { Conversion } from './conversion.ts';

const GAP = '_____';

export function buildTrueFalse({ instance, question, builder, instructions }: Conversion): Question | Rejection {
  const { query, template, parameters } = instance;
  const [{ step, parameter }] = template.joins;
  if (query.kind !== 'ask' || typeof query.member === 'string' || !step.isForward) return 'other-type';
  // A yes/no question can add "in this data", but a plain statement is false only if the data has every value.
  if (!step.isSingleValued && !builder.settings.complete) return 'other-type';
  const statement = builder.pack.writeFact({
    predicate: step.predicate,
    subject: parameters[parameter],
    object: parameters[query.member.parameter],
    // It depends only on the predicate, so that a true and a false statement have the same form.
    isOnly: { subject: false, object: step.isSingleValued },
  });
  const result = builder.build(instance, question.shape, { text: `${instructions.trueOrFalse} ${statement}` });
  if (typeof result === 'string') return result;
  const choices = (['true', 'false'] as const).map((value) => ({ value, label: instructions[value] }));
  const [answer] = result.answers;
  return { ...result, choices, answers: [{ ...answer, label: choices[answer.value === 'true' ? 0 : 1].label }] };
}

export function buildGap({ instance, question, builder, instructions }: Conversion): Question | Rejection {
  const { answers, facts, explanation, shape } = question;
  if (answers.length !== 1 || facts.length !== 1) return 'other-type';
  const [before, after, ...rest] = explanation.split(answers[0].label);
  if (after === undefined || rest.length > 0 || /[\p{L}\p{N}]/u.test(before.slice(-1) + after.slice(0, 1)))
    return 'no-form';
  // An article before the gap would hint at the answer's first letter, or at which option it is.
  const opening =
    builder.pack.lang === 'en' ? before.replace(/\b(a)n? $/i, '$1(n) ').replace(/\b(the) $/i, '') : before;
  return builder.build(instance, shape, { text: `${instructions.fillGap} ${opening}${GAP}${after}` });
}
