// A language pack compiles each (template, feature signature) pair to surface forms once, and then only fills slots.
import { memoizeWeakly, type Random, TrieNode } from '../common/index.ts';
import type { Query } from '../query/index.ts';
import type { Predicate } from '../schema/index.ts';
import { getLexeme } from './lexeme.ts';
import type { FactPlan, QuestionPlan } from './plan.ts';
import { planQuestion } from './planner.ts';
import type { FactRequest, Mention, QuestionRequest } from './request.ts';
import {
  createName,
  descendByMention,
  listDescribedSets,
  listQueryRestrictions,
  listRestrictions,
} from './signature.ts';
import { applyTemplates } from './templates.ts';
import { fillSlots, type SurfaceForm } from './tokens.ts';
import { accumulateWeights, sampleIndex } from './variants.ts';

export type RefusalReason =
  'unsupported-query' | 'no-form' | 'vague' | 'repetitive' | 'hard-to-read' | 'other-language';

export interface WriteOptions {
  /** Chooses among paraphrases. */
  random: Random;
  /** The graph lacks no facts, so counts, superlatives and yes/no questions need not say that they are about it. */
  complete: boolean;
  /** `grammar` ignores the lexicon's templates. */
  writer?: string;
}

export type WriteResult =
  { text: string; writer: 'grammar' | 'template'; refusal?: undefined } | { refusal: RefusalReason; text?: undefined };

export interface LanguagePack {
  /** A BCP 47 language subtag. */
  readonly lang: string;
  readonly yes: string;
  readonly no: string;
  writeQuestion(request: QuestionRequest, options: WriteOptions): WriteResult;
  /** Every text that `writeQuestion` can return, the best first. */
  listWordings(request: QuestionRequest, options: Omit<WriteOptions, 'random'>): string[];
  /** One sentence of an explanation. */
  writeFact(request: FactRequest): string;
}

export interface Realization {
  form: SurfaceForm;
  cost: number;
}

/** The part of a pack that depends on its language. */
export interface Grammar extends Pick<LanguagePack, 'lang' | 'yes' | 'no'> {
  /** A bit set of at most 24 bits, with every property of a mention's spelling that the grammar depends on. */
  classifyMention(mention: Mention): number;
  /** At least one realization, the best first. */
  realizeQuestion(plan: QuestionPlan, complete: boolean): Realization[] | RefusalReason;
  /** Without the full stop. */
  realizeFact(plan: FactPlan): SurfaceForm;
}

interface CompiledQuestion {
  forms: SurfaceForm[];
  cumulativeWeights: number[];
  writer: 'grammar' | 'template';
  refusal?: RefusalReason;
}

interface TemplateCache {
  describedSets: ReturnType<typeof listDescribedSets>;
  restrictions: string[];
  root: TrieNode<CompiledQuestion>;
}

/** The cache is emptied at this size, so memory stays flat in a run of any length. */
const MAX_CACHED_SIGNATURES = 100_000;

/** Returns undefined for a tree that no plan represents. */
export function planRequest(
  request: QuestionRequest,
  grammar: Grammar,
  restrictions = listQueryRestrictions(request),
): QuestionPlan | undefined {
  const names = request.parameters.map((mention, index) =>
    createName(mention, index, grammar.classifyMention(mention), restrictions),
  );
  return planQuestion(request, names);
}

class CompilingPack implements LanguagePack {
  readonly lang: string;
  readonly yes: string;
  readonly no: string;
  private readonly grammar: Grammar;
  private templates = new WeakMap<Query, TemplateCache>();
  private signatureCount = 0;
  private readonly getFactCache = memoizeWeakly((_: Predicate) => new TrieNode<SurfaceForm>());

  constructor(grammar: Grammar) {
    this.grammar = grammar;
    this.lang = grammar.lang;
    this.yes = grammar.yes;
    this.no = grammar.no;
  }

  writeQuestion(request: QuestionRequest, options: WriteOptions): WriteResult {
    const { forms, cumulativeWeights, writer, refusal } = this.getCompiled(request, options);
    if (refusal) return { refusal };
    return { text: fillSlots(forms[sampleIndex(cumulativeWeights, options.random)], request.parameters), writer };
  }

  listWordings(request: QuestionRequest, options: Omit<WriteOptions, 'random'>): string[] {
    return [...new Set(this.getCompiled(request, options).forms.map((form) => fillSlots(form, request.parameters)))];
  }

  writeFact({ predicate, subject, object, isOnly }: FactRequest): string {
    const lexeme = getLexeme(predicate);
    const restrictions = listRestrictions(lexeme);
    const subjectFeatures = this.grammar.classifyMention(subject);
    const objectFeatures = this.grammar.classifyMention(object);
    let node = this.getFactCache(predicate).getChild((isOnly.subject ? 2 : 0) | (isOnly.object ? 1 : 0));
    node = descendByMention(node, subject, subjectFeatures, restrictions);
    node = descendByMention(node, object, objectFeatures, restrictions);
    node.value ??= this.grammar.realizeFact({
      lexeme,
      subject: createName(subject, 0, subjectFeatures, restrictions),
      object: createName(object, 1, objectFeatures, restrictions),
      isOnly,
    });
    const last = node.value[node.value.length - 1];
    const mentions = [subject, object];
    // The full stop of an abbreviation also ends the sentence.
    const hasFullStop = typeof last !== 'string' && mentions[last.parameter].text.endsWith('.');
    return fillSlots(node.value, mentions) + (hasFullStop ? '' : '.');
  }

  private getCompiled(request: QuestionRequest, { complete, writer }: Omit<WriteOptions, 'random'>): CompiledQuestion {
    const { query, parameters } = request;
    let cache = this.templates.get(query);
    if (!cache) {
      cache = {
        describedSets: listDescribedSets(query),
        restrictions: listQueryRestrictions(request),
        root: new TrieNode(),
      };
      this.templates.set(query, cache);
    }
    const usesTemplates = writer !== 'grammar';
    let node = cache.root.getChild((complete ? 1 : 0) | (usesTemplates ? 2 : 0) | (request.hasNouns ? 4 : 0));
    for (const [expression, base] of cache.describedSets) {
      const features = request.getFeatures(base);
      const { size } = expression === base ? features : request.getFeatures(expression);
      const flags = (size > 1 ? 1 : 0) | (features.isPast ? 2 : 0) | (features.isMediator ? 4 : 0);
      node = node.getChild(features.edge ?? features.noun).getChild(flags);
    }
    for (const mention of parameters)
      node = descendByMention(node, mention, this.grammar.classifyMention(mention), cache.restrictions);
    node.value ??= this.compile(request, cache.restrictions, complete, usesTemplates);
    return node.value;
  }

  private compile(
    request: QuestionRequest,
    restrictions: string[],
    complete: boolean,
    usesTemplates: boolean,
  ): CompiledQuestion {
    if (++this.signatureCount % MAX_CACHED_SIGNATURES === 0) this.templates = new WeakMap();
    const plan = planRequest(request, this.grammar, restrictions);
    const templated = plan && usesTemplates ? applyTemplates(plan) : [];
    const result = templated.length
      ? templated
      : plan
        ? this.grammar.realizeQuestion(plan, complete)
        : 'unsupported-query';
    if (typeof result === 'string') return { forms: [], cumulativeWeights: [], writer: 'grammar', refusal: result };
    return {
      forms: result.map(({ form }) => form),
      cumulativeWeights: accumulateWeights(result),
      writer: templated.length ? 'template' : 'grammar',
    };
  }
}

export function createPack(grammar: Grammar): LanguagePack {
  return new CompilingPack(grammar);
}
