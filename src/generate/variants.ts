// Other wordings of a question, which test a system's robustness. Each has the same answers and its own id.
import type { Question, Random, Variant } from '../common/index.ts';
import { toKeywords } from '../language/index.ts';
import type { QueryInstance } from './instances/index.ts';
import { computeQuestionId, type QuestionBuilder } from './question-builder.ts';
import { leaksInMentions } from './validation/index.ts';

type Rewording = Pick<Question, 'question' | 'mentions'>;
type Reworder = (
  builder: QuestionBuilder,
  instance: QueryInstance,
  question: Question,
  random: Random,
) => Rewording | undefined;

const LONG_WORD = /\p{L}{5,}/gu;

/** The texts that keep the guarantees, as records. */
export function buildWordings(
  builder: QuestionBuilder,
  instance: QueryInstance,
  { shape, question }: Question,
  texts: string[],
): Question[] {
  return texts.flatMap((text) => {
    const built = text === question ? 'no-match' : builder.build(instance, shape, { text });
    return typeof built === 'string' ? [] : [built];
  });
}

const REWORDERS: Record<Variant, Reworder> = {
  paraphrase(builder, instance, question) {
    return buildWordings(builder, instance, question, builder.pack.listWordings(instance, builder.settings))[0];
  },
  keywords(builder, instance, question) {
    const text = toKeywords(instance);
    return text ? buildWordings(builder, instance, question, [text])[0] : undefined;
  },
  /** Replaces one name by an alias that identifies the same entity. */
  alias(_, instance, { question, mentions }, random) {
    const { names } = instance.profile;
    const replacements = instance.listMentions().flatMap((mention) => {
      const isUsable = (alias: string, index: number): boolean => {
        const words = mention.words[mention.words.length - (mention.answer.aliases?.length ?? 0) + index];
        const isHidden = !leaksInMentions(instance, [{ ...mention, words: [words], folded: words.join(' ') }]);
        return isHidden && !question.includes(alias) && !names.find(alias, 1, mention.id).length;
      };
      return (mention.answer.aliases ?? []).filter(isUsable).map((alias) => ({ mention, alias }));
    });
    if (!replacements.length || instance.template.isEitherOr) return undefined;
    const { mention, alias } = random.pick(replacements);
    return {
      question: question.replace(mention.answer.label, () => alias),
      mentions: mentions.map((own) => (own.value === mention.answer.value ? { value: own.value, label: alias } : own)),
    };
  },
  /** Transposes two adjacent letters of a long word outside the names, which must keep identifying their entities. */
  typo(_builder, _instance, { question, mentions }, random) {
    const masked = mentions.reduce((text, { label }) => text.replaceAll(label, ' '.repeat(label.length)), question);
    const positions = [...masked.matchAll(LONG_WORD)].flatMap(({ 0: word, index }) =>
      Array.from({ length: word.length - 3 }, (_, offset) => index + 1 + offset).filter(
        (at) => question[at] !== question[at + 1],
      ),
    );
    if (!positions.length) return undefined;
    const at = random.pick(positions);
    return { question: question.slice(0, at) + question[at + 1] + question[at] + question.slice(at + 2), mentions };
  },
};

/** One record for each requested kind of variant that the question allows. */
export function buildVariants(builder: QuestionBuilder, instance: QueryInstance, question: Question): Question[] {
  const random = builder.createRandom(question.id);
  return [...new Set(builder.settings.variants)].flatMap((variant) => {
    const reworded = REWORDERS[variant](builder, instance, question, random);
    if (!reworded) return [];
    const id = computeQuestionId(`${question.sparql} # ${variant}`);
    return {
      ...question,
      id,
      question: reworded.question,
      mentions: reworded.mentions,
      variantOf: question.id,
      variant,
    };
  });
}
