import {
  type Answer,
  formatNumber,
  type Labelled,
  LEVELS,
  type Level,
  mix,
  type Question,
  Random,
} from '../../common/index.ts';
import { createDerivedIri } from '../../graph/index.ts';
import type { LanguagePack } from '../../language/index.ts';
import { formatQuantity, isTemporal, type QueryInstance } from '../instances/index.ts';
import { isStatedQuestion } from '../validation/index.ts';
import { type Similarity, sampleDistractors } from './sample.ts';

export interface ChoiceOptions {
  count: number;
  level: Level;
  random: Random;
  pack: LanguagePack;
  questionWords: string[];
}

export function toLabelled({ value, label }: Labelled): Labelled {
  return { value, label };
}

/** An arithmetic sequence that holds the answer at any index, closer together as the level rises. */
function createNumericDistractors(
  instance: QueryInstance,
  answer: Answer,
  similarity: Similarity,
  { count: choiceCount, random, pack }: ChoiceOptions,
): Labelled[] | undefined {
  const { query, template } = instance;
  const count = choiceCount - 1;
  const predicate =
    query.kind === 'aggregate' && query.value.kind === 'property'
      ? template.variables[0].measures[0].predicate
      : undefined;
  const correct = Number(answer.value);
  if (!(correct > 0) || (predicate && isTemporal(predicate))) return undefined;
  const decimals = answer.value.split('.')[1]?.length ?? 0;
  const unit = 10 ** -decimals;
  const isNearest = similarity === 2 && query.kind === 'count';
  const gap = isNearest ? 1 : unit * Math.max(1, Math.round(correct / unit / [3, 6, 12][similarity]));
  const belowCount = Math.min(random.below(count + 1), Math.floor((correct - unit) / gap));
  return Array.from({ length: count + 1 }, (_, index) => (correct + (index - belowCount) * gap).toFixed(decimals))
    .toSpliced(belowCount, 1)
    .map((value) => ({ value, label: predicate ? formatQuantity(predicate, value) : formatNumber(value, pack.lang) }));
}

/** The options of a question from a question sheet. `isPositioned`: the correct one is first, to be moved later. */
export function listStatedChoices(
  instance: QueryInstance,
  random: Random,
  isPositioned: boolean,
): Labelled[] | undefined {
  if (!isStatedQuestion(instance) || instance.answers.length !== 1) return undefined;
  const { terms, forward } = instance.profile.graph;
  const [{ id, answer }] = instance.answers;
  const literals = [...forward.getNeighbors(id, terms.findIri(createDerivedIri('wrongOption')))];
  const distractors = literals.map((literal) => ({ value: terms.value(literal), label: terms.value(literal) }));
  if (distractors.length === 0) return undefined;
  const choices = [toLabelled(answer), ...random.shuffle(distractors)];
  return isPositioned ? choices : random.shuffle(choices);
}

/** The options, with the correct one first unless the question itself offers two. */
export function buildChoices(
  instance: QueryInstance,
  [answer]: Answer[],
  options: ChoiceOptions,
): Labelled[] | undefined {
  const { count, level, random, pack, questionWords } = options;
  const { kind } = instance.query;
  if (kind === 'ask')
    return [
      { value: 'true', label: pack.yes },
      { value: 'false', label: pack.no },
    ];
  if (instance.template.isEitherOr) return instance.listMentions().map((mention) => toLabelled(mention.answer));
  if (!answer) return undefined;
  const similarity = LEVELS.indexOf(level) as Similarity;
  const distractors =
    kind === 'select'
      ? sampleDistractors(instance, { count: count - 1, similarity, random, questionWords })?.map(
          (mention) => mention.answer,
        )
      : createNumericDistractors(instance, answer, similarity, options);
  return distractors && [answer, ...(kind === 'select' ? random.shuffle(distractors) : distractors)].map(toLabelled);
}

/** Moves the correct option so that, in each block of as many questions as there are options, it takes each index once. */
export function positionCorrectChoice({ choices = [] }: Question, seed: number, questionIndex: number): void {
  const indices = new Random(mix(seed, Math.floor(questionIndex / choices.length))).shuffle([...choices.keys()]);
  choices.splice(indices[questionIndex % choices.length], 0, ...choices.splice(0, 1));
}
