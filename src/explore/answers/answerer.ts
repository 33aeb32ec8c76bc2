import { hasOverlap, memoize, type OnProgress } from '../../common/index.ts';
import type { DirectedPredicate, Profile } from '../../schema/index.ts';
import { dot, type Embedder } from '../embedder.ts';
import { tokenizeQuestion } from '../question-text.ts';
import type { Linked } from '../record.ts';
import { instantiateJoin, toAnsweredRecord } from './join.ts';
import { Linker, type Mention } from './linker.ts';
import { MAX_ANSWERS, QuestionMatcher } from './matcher.ts';
import { findNameError } from './name-errors.ts';
import { indexReadings, type Reading, type ReadingIndex } from './readings.ts';
import { NAME } from './signature.ts';

const MAX_WORDS = 30;
/** The minimum cosine between a question and a wording, and its minimum lead over any other predicate's. */
const MIN_SIMILARITY = 0.87;
const MIN_MARGIN = 0.05;
const MAX_EXTRA_WORDS = 2;
/** Replaces the name for the encoder, since a shared name would dominate the cosine. */
const ENCODED_NAME = 'x';
/** Words that change the answer and barely change an embedding. */
const OPERATOR_WORD =
  /^(not|no|t|never|without|first|last|former|second|most|least|best|\w{3,}est|\w*\d\w*|before|after|other|than|why|was|were|old|new|original|s)$/;
const EXPECTED_TYPES = new Map<string, Reading['expects']>([
  ['who', 'agent'],
  ['where', 'place'],
  ['when', 'time'],
]);

/** Links questions to a graph's entities, and answers them. */
export class Answerer {
  private readonly profile: Profile;
  private readonly linker: Linker;
  private readonly index: ReadingIndex;
  private readonly matcher: QuestionMatcher;

  constructor(profile: Profile) {
    this.profile = profile;
    this.linker = new Linker(profile);
    this.index = indexReadings(profile);
    this.matcher = new QuestionMatcher(profile, this.linker, this.index);
  }

  link(question: string): Linked {
    const words = tokenizeQuestion(question);
    const instance = words.length <= MAX_WORDS ? this.matcher.match(words, question) : undefined;
    if (instance) return toAnsweredRecord(instance);
    const nodes = new Set(this.findMentions(question).map(({ node }) => node));
    const entities = [...nodes].flatMap((node) => this.profile.names.getEntity(node) ?? []);
    const mentions = entities.map(({ answer: { value, label } }) => ({ value, label }));
    const placesOnly = entities.length > 0 && entities.every(({ noun }) => noun?.category === 'place');
    return { answered: false, mentions, ...(placesOnly && { placesOnly }) };
  }

  /** A grammar error that can only be detected after linking. */
  findGrammarError(question: string): string | undefined {
    return findNameError(this.profile, tokenizeQuestion(question), this.findMentions(question));
  }

  /** The question's words, with one placeholder for each name. */
  maskNames(question: string): string[] {
    return this.findMentions(question).reduceRight(
      (words, { start, end }) => words.toSpliced(start, end - start, ENCODED_NAME),
      tokenizeQuestion(question),
    );
  }

  /** Answers each question that names one entity and is a close paraphrase of one predicate's wording. */
  async answerBySimilarity(
    questions: string[],
    encoder: Embedder,
    onProgress?: OnProgress,
  ): Promise<Map<string, Linked>> {
    const eligible = questions.filter(
      (question) =>
        this.findMentions(question).length === 1 && !this.maskNames(question).some((word) => OPERATOR_WORD.test(word)),
    );
    const answers = new Map<string, Linked>();
    const examples = this.index.examples.filter(({ step }) => !step.reversed.reachesLiterals);
    if (eligible.length === 0 || examples.length === 0) return answers;
    const exampleVectors = await encoder.embed(
      examples.map(({ text }) => tokenizeQuestion(text.replace(NAME, ENCODED_NAME)).join(' ')),
    );
    const vectors = await encoder.embed(
      eligible.map((question) => this.maskNames(question).join(' ')),
      onProgress,
    );
    for (const [index, question] of eligible.entries()) {
      const [best, ...others] = examples
        .map((example, position) => ({ ...example, similarity: dot(vectors[index], exampleVectors[position]) }))
        .sort((a, b) => b.similarity - a.similarity);
      const runnerUp = others.find(({ step }) => step.predicate !== best.step.predicate)?.similarity ?? 0;
      if (best.similarity < MIN_SIMILARITY || best.similarity - runnerUp < MIN_MARGIN) continue;
      const linked = this.answerAsParaphrase(question, best);
      if (linked) answers.set(question, { ...linked, similarity: Math.round(best.similarity * 1e4) / 1e4 });
    }
    return answers;
  }

  /** Checks what an embedding does not capture: extra clauses, the unit, the direction and the answer's type. */
  private answerAsParaphrase(question: string, { text, step }: ReadingIndex['examples'][number]): Linked | undefined {
    const [words, exampleWords] = [this.maskNames(question), tokenizeQuestion(text)];
    const unit = /\bhow many (\S+)|\bin (\S+)$/.exec(words.join(' '))?.slice(1).find(Boolean);
    const hasOtherUnit = step.reachesLiterals && unit !== undefined && !exampleWords.includes(unit);
    const isOpenQuestion = words[0].startsWith('wh') || (words[0] === 'how' && step.reachesLiterals);
    if (hasOtherUnit || !isOpenQuestion || words.length > exampleWords.length + MAX_EXTRA_WORDS) return undefined;
    if (this.isReversible(step)) return undefined;
    const mention = this.profile.names.getEntity(this.findMentions(question)[0].node);
    const instance = mention && instantiateJoin(this.profile, mention, step, MAX_ANSWERS);
    const reading = { step, expects: EXPECTED_TYPES.get(words[0]) ?? 'anything' };
    return instance && this.matcher.isConsistent({ reading }, mention, instance)
      ? toAnsweredRecord(instance)
      : undefined;
  }

  /** Whether some node is both a subject and an object of the predicate. */
  private readonly isReversible = memoize((step: DirectedPredicate): boolean =>
    hasOverlap(step.sources, step.reversed.sources),
  );

  private readonly findMentions = memoize((question: string): Mention[] =>
    this.linker.findMentions(tokenizeQuestion(question)),
  );
}
