// Draws validated query instances. A draw is a pure function of the seed, the stratum and its number, so it can run
// anywhere and in any order. The sampler reads a predicate's semantics and statistics, never its words.
import { mix, type Random, type Settings, TrieNode } from '../../common/index.ts';
import type { Query } from '../../query/index.ts';
import type { EntityMention, Profile } from '../../schema/index.ts';
import {
  getTemplate,
  instantiateTemplate,
  MAX_CACHED_TEMPLATES,
  type QueryInstance,
  type Template,
} from '../instances/index.ts';
import { validateInstance } from '../validation/index.ts';
import { descendBySet, type PartialSet, QueryBuilder } from './partial-set.ts';
import { isInScope, resolveScope, type Scope, type ScopeOptions } from './scope.ts';
import { listQueryShapes, type MixOptions, type QueryShape } from './shapes.ts';
import { FALLBACK_START, listStrata, type Stratum } from './strata.ts';
import type { Draw, SamplingContext } from './strategies/strategy.ts';
import { type DrawSequence, Sweep } from './sweep.ts';
import { Walker } from './walker.ts';

export type SamplerOptions = MixOptions & ScopeOptions & Pick<Settings, 'maxAnswers'>;

export class Sampler implements SamplingContext {
  readonly profile: Profile;
  readonly scope: Scope;
  readonly walker: Walker;
  readonly seed: number;
  readonly maxAnswers: number;
  readonly strata: Stratum[];
  private readonly allowsDuplicatePredicates: boolean;
  private setTemplates = new TrieNode<Template>();
  private setTemplateCount = 0;
  /** By stratum: the regular sweeps, then those of the fallback pools. */
  private readonly sweeps: (Sweep<Draw> | undefined)[][];

  constructor(profile: Profile, options: SamplerOptions, seed: number) {
    this.profile = profile;
    this.seed = seed;
    this.maxAnswers = options.maxAnswers;
    this.allowsDuplicatePredicates = options.predicates !== undefined;
    this.scope = resolveScope(profile, options);
    this.walker = new Walker(profile, this.scope);
    this.strata = listStrata(profile, listQueryShapes(options), this.scope);
    this.sweeps = [0, 1].map(() => this.strata.map(() => undefined));
  }

  /** The indices of each shape variant's strata. */
  groupStrata(): { queryShape: QueryShape; strata: number[] }[] {
    const groups = Map.groupBy(this.strata.keys(), (index) => this.strata[index].queryShape);
    return Array.from(groups, ([queryShape, strata]) => ({ queryShape, strata }));
  }

  /** The first draw from `drawNumber` on that may give a query. Undefined if the stratum, or its fallback pool, is exhausted. */
  findNextDraw(stratum: number, drawNumber: number): number | undefined {
    const start = drawNumber < FALLBACK_START ? 0 : FALLBACK_START;
    const next = this.getSweep(stratum, start > 0).findNext(drawNumber - start);
    return next === undefined ? undefined : start + next;
  }

  draw(stratum: number, drawNumber: number): Draw {
    const start = drawNumber < FALLBACK_START ? 0 : FALLBACK_START;
    const draw = this.getSweep(stratum, start > 0).draw(drawNumber - start);
    return typeof draw === 'string' || isInScope(this.scope, draw) ? draw : 'out-of-scope';
  }

  /** As a draw of the first pass, from a random source. */
  drawRandomly(stratum: number, random: Random): Draw {
    return this.openSequence(stratum, random.pick(this.strata[stratum].sources), false, random.below(2 ** 32)).get(0);
  }

  instantiate(query: Query, parameters: EntityMention[], maxAnswers = this.maxAnswers): Draw {
    return this.validate(instantiateTemplate(this.profile, getTemplate(this.profile, query), parameters), maxAnswers);
  }

  instantiateSet(kind: 'select' | 'count', set: PartialSet): Draw {
    if (kind === 'select' && set.members.length > this.maxAnswers) return 'too-many-answers';
    return this.validate(this.evaluate(set, kind), this.maxAnswers);
  }

  /** Most draws are conjunctions, whose templates are found by their predicates without building a query. */
  evaluate(set: PartialSet, kind: 'select' | 'count' = 'select'): QueryInstance | undefined {
    const parameters: EntityMention[] = [];
    const node = descendBySet(this.setTemplates.getChild(kind), set, parameters);
    if (!node.value) {
      node.value = getTemplate(this.profile, { kind, input: new QueryBuilder(this.profile).buildSet(set) });
      if (++this.setTemplateCount % MAX_CACHED_TEMPLATES === 0) this.setTemplates = new TrieNode();
    }
    return instantiateTemplate(this.profile, node.value, parameters);
  }

  private validate(instance: QueryInstance | undefined, maxAnswers: number): Draw {
    if (!instance) return 'too-many-answers';
    return (
      validateInstance(instance, { maxAnswers, allowsDuplicatePredicates: this.allowsDuplicatePredicates }) ?? instance
    );
  }

  private getSweep(stratum: number, isFallback: boolean): Sweep<Draw> {
    const sweeps = this.sweeps[Number(isFallback)];
    if (sweeps[stratum]) return sweeps[stratum];
    const seed = mix(this.seed, stratum);
    sweeps[stratum] = new Sweep(this.strata[stratum].sources, seed, (source) =>
      this.openSequence(stratum, source, isFallback, mix(seed, source)),
    );
    return sweeps[stratum];
  }

  private openSequence(stratum: number, source: number, isFallback: boolean, seed: number): DrawSequence<Draw> {
    const { queryShape, step } = this.strata[stratum];
    return queryShape.strategy.open(this, { step, source, moves: queryShape.moves, isFallback, seed });
  }
}
