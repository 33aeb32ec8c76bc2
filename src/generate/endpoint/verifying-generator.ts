import type { Level, Question, Settings, Shape } from '../../common/index.ts';
import { type Candidate, IdSet, QuestionGenerator, runTasks, type Task, type TaskResult } from '../index.ts';
import type { QueryInstance } from '../instances/index.ts';
import { addRejections, type Rejection } from '../validation/index.ts';
import type { Check, CheckContext, UnverifiedQuestion } from './check.ts';
import { checkMembers, checkQuery, isFullyFetched } from './check-answers.ts';
import { checkNames, checkValues } from './check-names.ts';
import { checkOptions } from './check-options.ts';

/** Each check sees only what passed those before it. */
const CHECKS: Check[] = [checkMembers, checkQuery, checkValues, checkNames, checkOptions];

function listIds({ id, easier }: Candidate): string[] {
  return easier ? [id, easier.id] : [id];
}

/** Generates from the sample as from any graph, and keeps what the server confirms. */
export class VerifyingGenerator extends QuestionGenerator {
  private readonly unverified = new Map<string, UnverifiedQuestion>();
  private readonly triedIds = new IdSet();
  private readonly context: CheckContext;
  private readonly verifiedIds: IdSet;

  /** `verifiedIds` holds the questions that the run has confirmed, from this sample or a smaller one. */
  constructor(context: CheckContext, settings: Settings, verifiedIds: IdSet) {
    super(context.profile, settings);
    this.context = context;
    this.verifiedIds = verifiedIds;
  }

  protected override buildQuestion(
    instance: QueryInstance,
    shape: Shape,
    levels: readonly Level[],
  ): Question | Rejection {
    const question = super.buildQuestion(instance, shape, levels);
    if (typeof question === 'string') return question;
    if (!isFullyFetched({ question, instance }, this.context)) return 'unverified';
    // A passage id depends on a node's degree in the whole graph, which a sample does not show.
    question.passages = undefined;
    this.unverified.set(question.id, { question, instance });
    return question;
  }

  async runAndVerify(tasks: Task[], excluded: IdSet, signal?: AbortSignal): Promise<TaskResult[]> {
    const results = await runTasks(this, tasks, signal);
    const untried = results
      .flatMap(({ candidates }) => candidates)
      .filter(({ id }) => {
        const isKnown = [this.triedIds, this.verifiedIds, excluded].some((ids) => ids.has(id));
        this.triedIds.add(id);
        return !isKnown;
      });
    let passing = untried.flatMap(listIds).map((id) => this.unverified.get(id) as UnverifiedQuestion);
    this.unverified.clear();
    for (const check of CHECKS) passing = await check(passing, this.context);
    const passedIds = new Set(passing.map(({ question }) => question.id));
    const verified = new Set(untried.filter((candidate) => listIds(candidate).every((id) => passedIds.has(id))));
    for (const { id } of verified) this.verifiedIds.add(id);
    if (untried.length > verified.size)
      addRejections(results[0].rejections, 'unverified', untried.length - verified.size);
    return results.map((result) => ({
      ...result,
      candidates: result.candidates.filter((candidate) => verified.has(candidate) || excluded.has(candidate.id)),
    }));
  }
}
