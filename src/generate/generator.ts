// Runs tasks. A task's result depends only on the graph, the settings and the task itself.
import { hasMember, LEVELS, type Level, type Question, type Settings, type Shape } from '../common/index.ts';
import type { Profile } from '../schema/index.ts';
import { type BinaryGroup, type Candidate, hashQuestionText } from './candidate.ts';
import { isLikelyToFail, listPredicateLabels } from './difficulty/index.ts';
import type { QueryInstance } from './instances/index.ts';
import { NeuralRewriter, usesModel } from './neural-rewriter.ts';
import { nameIntermediate } from './pairs.ts';
import { QuestionBuilder } from './question-builder.ts';
import { convertQuestion, getBaseSettings } from './question-types/index.ts';
import { MAX_QUIZ_SIZE } from './quiz-constraints.ts';
import { estimateQuestionQuality, Sampler } from './sampling/index.ts';
import { addRejections, type Rejection, type RejectionCounts } from './validation/index.ts';
import { buildVariants } from './variants.ts';

/** A unit of work: draw from one stratum until `requestedCount` questions are found or `maxDraws` are spent. */
export interface Task {
  stratum: number;
  firstDraw: number;
  maxDraws: number;
  requestedCount: number;
  /** Questions of other levels are rejected. */
  levels: Level[];
}

export interface TaskResult {
  candidates: Candidate[];
  drawCount: number;
  /** The stratum's next draw, unless it is exhausted. */
  nextDraw?: number;
  rejections: RejectionCounts;
}

type PendingCandidate = Candidate | Promise<Candidate>;

/** Naming more entities in advance would delay the first questions by seconds. */
const MAX_NAMED_IN_ADVANCE = 200_000;

function getBinaryGroup({ query, template }: QueryInstance, { answers }: Question): BinaryGroup | undefined {
  if (query.kind === 'ask') return answers[0].value === 'true' ? 'yes' : 'no';
  return template.isEitherOr ? 'eitherOr' : undefined;
}

/** Identifies the row that a question covers. A word list's row has a node for each direction, so its source does. */
function findRowKey(instance: QueryInstance, { sources }: Question, rows: Uint32Array): number {
  if (instance.template.answerStep?.predicate.derivedKind === 'translates') return hashQuestionText(sources[0]);
  const answers = instance.query.kind === 'select' ? instance.answers : [];
  return [...instance.listMentions(), ...answers].find(({ id }) => hasMember(rows, id))?.id ?? -1;
}

export class QuestionGenerator {
  readonly profile: Profile;
  readonly sampler: Sampler;
  readonly builder: QuestionBuilder;
  private readonly settings: Settings;
  private readonly rewriter?: NeuralRewriter;

  constructor(profile: Profile, settings: Settings) {
    this.profile = profile;
    this.settings = settings;
    // Such a run names nearly everything, which is faster in the graph's own order than at random.
    if (profile.graph.terms.size <= Math.min(settings.count, MAX_NAMED_IN_ADVANCE))
      for (const node of profile.names.nodes()) profile.names.getEntity(node);
    const base = getBaseSettings(settings);
    this.builder = new QuestionBuilder(profile, base);
    // Multiple choice has one correct option, so its questions have one answer.
    this.sampler = new Sampler(profile, { ...base, maxAnswers: base.choices ? 1 : base.maxAnswers }, this.builder.seed);
    if (usesModel(settings)) this.rewriter = new NeuralRewriter(profile, this.builder);
  }

  /** Draws synchronously and then awaits the model, so that tasks which start together share its batches. */
  async run({ stratum, firstDraw, maxDraws, requestedCount, levels }: Task): Promise<TaskResult> {
    const { sampler } = this;
    const pending: PendingCandidate[] = [];
    const rejections: RejectionCounts = {};
    let drawCount = 0;
    let nextDraw = sampler.findNextDraw(stratum, firstDraw);
    for (; nextDraw !== undefined && drawCount < maxDraws && pending.length < requestedCount; drawCount++) {
      const draw = sampler.draw(stratum, nextDraw);
      nextDraw = sampler.findNextDraw(stratum, nextDraw + 1);
      const result = typeof draw === 'string' ? draw : this.processInstance(draw, stratum, levels);
      if (typeof result === 'string') addRejections(rejections, result);
      else pending.push(result);
    }
    const candidates = this.rewriter ? await Promise.all(pending) : (pending as Candidate[]);
    return { candidates, drawCount, nextDraw, rejections };
  }

  /** A subclass may add checks of its own. */
  protected buildQuestion(instance: QueryInstance, shape: Shape, levels: readonly Level[]): Question | Rejection {
    return this.builder.build(instance, shape, { levels });
  }

  private processInstance(instance: QueryInstance, stratum: number, levels: Level[]): PendingCandidate | Rejection {
    const { builder, sampler } = this;
    let question = this.buildQuestion(instance, sampler.strata[stratum].queryShape.shape, levels);
    if (typeof question !== 'string' && this.settings.questionType)
      question = convertQuestion(this.settings, { instance, question, builder, sampler, stratum });
    if (typeof question === 'string') return question;
    const { failureModel, paired } = this.settings;
    if (failureModel && !isLikelyToFail(failureModel, this.profile, question)) return 'too-easy';
    if (!paired) {
      // Long chains are of low quality, but not to a user who asks for them.
      const isQuiz = this.settings.count <= MAX_QUIZ_SIZE && !this.settings.hops;
      const quality = isQuiz ? estimateQuestionQuality(instance, question, sampler.strata[stratum].quality) : undefined;
      return this.finishCandidate(instance, question, { quality });
    }
    const shorter = nameIntermediate(this.sampler, instance);
    if (!shorter) return 'ambiguous-name';
    const lowerLevels = LEVELS.slice(0, LEVELS.indexOf(question.difficulty.level));
    const easier = this.buildQuestion(
      shorter,
      shorter.template.joins.length > 1 ? 'intersection' : 'single',
      lowerLevels,
    );
    if (typeof easier === 'string') return easier;
    const twins = [
      this.finishCandidate(shorter, easier),
      this.finishCandidate(instance, question, { variantOf: easier.id }),
    ];
    const join = ([first, second]: Candidate[]): Candidate => ({ ...second, easier: first });
    return this.rewriter ? Promise.all(twins).then(join) : join(twins as Candidate[]);
  }

  private finishCandidate(
    instance: QueryInstance,
    question: Question,
    { variantOf, quality }: { variantOf?: string; quality?: number } = {},
  ): PendingCandidate {
    const finish = (final: Question): Candidate =>
      this.createCandidate(instance, variantOf ? { ...final, variantOf } : final, quality);
    return this.rewriter
      ? this.rewriter.rewrite(instance, question).then(([best = question]) => finish(best))
      : finish(question);
  }

  private createCandidate(instance: QueryInstance, question: Question, quality: number | undefined): Candidate {
    const { cover, variants, failureModel } = this.settings;
    const rows = cover ? this.sampler.scope.rows?.selected : undefined;
    return {
      id: question.id,
      textHash: hashQuestionText(question.question),
      templateKey: instance.template.key,
      quality,
      level: question.difficulty.level,
      binaryGroup: getBinaryGroup(instance, question),
      row: rows ? findRowKey(instance, question, rows) : -1,
      predicates: failureModel && listPredicateLabels(question),
      json: JSON.stringify(question),
      variants: variants && buildVariants(this.builder, instance, question).map((variant) => JSON.stringify(variant)),
      easier: undefined,
    };
  }
}
