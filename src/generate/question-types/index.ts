// Question types besides multiple choice and typed answers. Each is derived from questions that are already proved.

import type { Question } from '../../common/index.ts';
import { InputError, type QuestionType, type Settings, type Shape } from '../../common/index.ts';
import type { Rejection } from '../validation/index.ts';
import type { Conversion } from './conversion.ts';
import { buildMatching, buildOrdering } from './groups.ts';
import { INSTRUCTIONS } from './instructions.ts';
import { buildSelectAll } from './select-all.ts';
import { buildGap, buildTrueFalse } from './statements.ts';

interface TypeDefinition {
  /** The shapes that it can be derived from. */
  shapes: Shape[];
  /** For a type that lists options: their number, unless `choices` sets it. */
  optionCount?: number;
  build(conversion: Conversion): Question | Rejection;
}

const MIN_OPTION_COUNT = 3;

const DEFINITIONS: Record<QuestionType, TypeDefinition> = {
  'true-false': { shapes: ['yes-no'], build: buildTrueFalse },
  gap: { shapes: ['single'], build: buildGap },
  'select-all': { shapes: ['single', 'chain', 'intersection'], optionCount: 6, build: buildSelectAll },
  matching: { shapes: ['single'], optionCount: 4, build: buildMatching },
  ordering: { shapes: ['single'], optionCount: 4, build: buildOrdering },
};

/** Checks that the other settings suit `questionType`, and sets the shapes that it is derived from. */
export function resolveQuestionType(settings: Settings): void {
  const { questionType, choices = MIN_OPTION_COUNT } = settings;
  if (!questionType) return;
  const { shapes, optionCount } = DEFINITIONS[questionType];
  if (settings.paired || settings.variants || settings.writer === 'neural')
    throw new InputError(`Questions of the type ${questionType} cannot be paired, varied or worded by a model.`);
  if (settings.shapes?.some((shape) => !shapes.includes(shape)))
    throw new InputError(`Questions of the type ${questionType} can have only these shapes: ${shapes.join(', ')}.`);
  if (optionCount && choices < MIN_OPTION_COUNT)
    throw new InputError(`Questions of the type ${questionType} need at least ${MIN_OPTION_COUNT} options.`);
  settings.shapes ??= shapes;
}

function getOptionCount({ questionType, choices }: Settings): number | undefined {
  const defaultCount = questionType && DEFINITIONS[questionType].optionCount;
  return defaultCount && (choices ?? defaultCount);
}

/** The settings for the questions that a type is derived from. */
export function getBaseSettings(settings: Settings): Settings {
  const optionCount = getOptionCount(settings);
  if (!optionCount) return settings;
  return { ...settings, choices: undefined, maxAnswers: settings.questionType === 'select-all' ? optionCount - 1 : 1 };
}

export function convertQuestion(
  settings: Settings,
  input: Omit<Conversion, 'instructions' | 'optionCount'>,
): Question | Rejection {
  const type = settings.questionType;
  if (!type) return input.question;
  const instructions = INSTRUCTIONS.get(input.builder.pack.lang);
  if (!instructions) return 'unsupported-query';
  const result = DEFINITIONS[type].build({ ...input, instructions, optionCount: getOptionCount(settings) ?? 0 });
  return typeof result === 'string' ? result : { ...result, type };
}
