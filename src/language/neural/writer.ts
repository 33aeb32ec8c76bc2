// The grammar drafts, the model rewrites, and the faithfulness check decides whether its wording may stand.
import type { GrammarDraft } from '../../common/index.ts';
import type { Predicate } from '../../schema/index.ts';
import { englishGrammar } from '../en/grammar.ts';
import { getLexeme } from '../lexeme.ts';
import { planRequest } from '../pack.ts';
import { listSets, listSteps } from '../plan.ts';
import type { QuestionRequest } from '../request.ts';
import type { PlannedQuestion } from '../subgraph.ts';
import { type CachedModel, loadCachedModel } from './cached-model.ts';
import { createDraft, createSkeleton, listUncheckedWordings, splitScope } from './draft.ts';
import { fitsNamePositions } from './name-check.ts';
import { createSiblingFinder, isCheckable, listNearMisses, type Siblings } from './near-misses.ts';
import { resolveModelDirectory } from './shipped.ts';
import { renumberPlaceholders, type Skeleton, unmaskMentions } from './skeleton.ts';
import { preservesWords } from './word-check.ts';

/** A wording must be this many times likelier for its own pattern than for any near miss. */
const MARGIN = Math.log(20);
/** The model's less likely guesses are often bad English. They may be offered only where a person chooses. */
const SEARCHES = {
  unread: { beam: 2, minLogProbability: Math.log(0.15) },
  offered: { beam: 4, minLogProbability: Math.log(0.03) },
};

export type Use = keyof typeof SEARCHES;

/** Returns undefined for a question that the model must not rewrite. */
export function planForRewriting(request: QuestionRequest): PlannedQuestion | undefined {
  const plan = planRequest(request, englishGrammar);
  if (!plan || plan.qualifiers.length || plan.goal.kind === 'aggregate') return undefined;
  const isRewritable =
    !listSteps(plan).some(({ lexeme }) => lexeme.isCustomized || Object.keys(lexeme.forms).length > 0) &&
    // A skeleton does not show that a name takes a plural verb.
    !request.parameters.some(({ plural }) => plural) &&
    // The meaning of a question about an edge depends on its opening preposition, which the model tends to drop.
    listSets(plan.set).every(({ edge, constraints }) => !edge && constraints.every(isCheckable));
  return isRewritable ? { plan, parameters: request.parameters } : undefined;
}

export class NeuralWriter {
  private readonly model: CachedModel;
  private readonly siblings: Siblings;

  private constructor(model: CachedModel, siblings: Siblings) {
    this.model = model;
    this.siblings = siblings;
  }

  static async load(predicates: readonly Predicate[], directory?: string): Promise<NeuralWriter> {
    return new NeuralWriter(
      await loadCachedModel(resolveModelDirectory(directory)),
      createSiblingFinder(predicates.map(getLexeme)),
    );
  }

  /** The model's wordings that pass the check, the best first. `drafted` is the grammar's, which may be among them. */
  async rewrite(request: QuestionRequest, drafted: string, use: Use = 'unread'): Promise<string[]> {
    const planned = planForRewriting(request);
    if (!planned) return [];
    const { scope, question } = splitScope(drafted);
    const skeleton = createSkeleton(planned, question);
    if (!skeleton) return [];
    const { beam, minLogProbability } = SEARCHES[use];
    const wordings: string[] = [];
    for (const { text, logProbability } of await this.model.rewrite(createDraft(planned, skeleton), beam)) {
      if (logProbability < minLogProbability) continue;
      if (text === skeleton.text) wordings.push(drafted);
      else if (await this.passes(planned, skeleton, text, logProbability)) {
        const scoped = scope ? scope + text.replace(/^(?!Name_)./, (first) => first.toLowerCase()) : text;
        wordings.push(unmaskMentions(scoped, skeleton.names));
      }
      if (use === 'unread' && wordings.length > 0) break;
    }
    return wordings;
  }

  /** The faithfulness check, for a wording from anywhere. It leaves giveaways to the caller, who knows the answers. */
  async accepts(request: QuestionRequest, drafted: string, wording: string): Promise<boolean> {
    const planned = planForRewriting(request);
    if (!planned) return false;
    const [own, other] = [splitScope(drafted), splitScope(wording)];
    const [skeleton, candidate] = [own, other].map(({ question }) => createSkeleton(planned, question));
    if (!skeleton || !candidate || own.scope !== other.scope) return false;
    const text = renumberPlaceholders(candidate, skeleton);
    return this.passes(planned, skeleton, text, await this.model.fit(createDraft(planned, skeleton), text));
  }

  /** `fit` is the candidate's log-probability for its own draft. */
  private async passes(planned: PlannedQuestion, skeleton: Skeleton, candidate: string, fit: number): Promise<boolean> {
    const { model } = this;
    if (!fitsNamePositions(skeleton, candidate)) return false;
    if (!preservesWords(planned.plan.set, createDraft(planned, skeleton), candidate, model.rephrasings)) return false;
    const nearMissScores = await Promise.all(
      this.listNearMissDrafts(planned, skeleton).map((miss) => model.fit(miss, candidate)),
    );
    return nearMissScores.every((score) => fit - score >= MARGIN);
  }

  private listNearMissDrafts(planned: PlannedQuestion, own: Skeleton): GrammarDraft[] {
    const drafts = new Map<string, GrammarDraft>();
    for (const [, plan] of listNearMisses(planned.plan, this.siblings)) {
      const miss = { ...planned, plan };
      const skeleton = createSkeleton(miss, listUncheckedWordings(miss)[0]);
      const text = skeleton && renumberPlaceholders(skeleton, own);
      if (text && text !== own.text) drafts.set(text, createDraft(miss, { text, names: own.names }));
    }
    return [...drafts.values()];
  }
}
