// A set's constraints as verb phrases and as modifiers of its noun.
import { getOppositeEnd } from '../lexeme.ts';
import type { Constraint, Link, Name, SetPlan } from '../plan.ts';
import { concat, coordinate } from '../tokens.ts';
import { type Candidates, combine, type Phrase, selectBest } from '../variants.ts';
import { type Clause, realizeVerbPhrase } from './clauses.ts';
import { COST } from './costs.ts';
import { COPULAR_FRAME, createNounFrames, markReach, selectFrames } from './frames.ts';
import { type MeasurePhrase, realizeExistence, realizeMeasure } from './measures.ts';
import { createListPhrase, createNamePhrase, hasFeature, type NounPhrase } from './names.ts';
import { type Modifier, realizeFullRelative, realizeReducedRelative, selectRelativePronoun } from './relatives.ts';
import { inflectPhrase, inflectVerb, type VerbPhrase } from './verbs.ts';
import { listStems, pluralizeForm, realizeForm } from './whole-forms.ts';

/** Describes a nested set. As the object of a verb, several members read as "a song that ...". */
export type SetDescriber = (set: SetPlan, isObject: boolean) => NounPhrase[];

/** Links that differ only in their names, as one link to "both A and B". */
export interface MergedLink extends Link {
  list?: NounPhrase;
}

/** A finite verb phrase. */
export interface Predication extends Phrase {
  /** Its parts, unless it is a coordination. */
  parts?: VerbPhrase;
}

export function mergeLinks(constraints: readonly Constraint[], isUnion = false): MergedLink | undefined {
  const [first] = constraints;
  if (constraints.length < 2 || first.kind !== 'link' || first.isNegated) return undefined;
  const names: Name[] = [];
  let conjunction: 'and' | 'or' | 'but not' = isUnion ? 'or' : 'and';
  for (const link of constraints) {
    if (link.kind !== 'link' || link.target.kind !== 'name' || link.reach !== first.reach) return undefined;
    if (link.step.lexeme !== first.step.lexeme || link.step.end !== first.step.end) return undefined;
    if (link.isNegated && constraints.length > 2) return undefined;
    if (link.isNegated) conjunction = 'but not';
    names.push(link.target);
  }
  return { ...first, list: createListPhrase(names, conjunction) };
}

/** "Danish" for a nationality. A capital on any other adjective would look like a mistake in a sentence. */
export function isAdjectivalValue({ step: { lexeme, end }, target, list }: MergedLink): boolean {
  if (end !== 'subject' || target.kind !== 'name' || list || lexeme.hasUserSentences) return false;
  const pattern = hasFeature(target, 'sentenceInitial')
    ? /^(nationality|citizenship)$/
    : /^(gender|sex|colou?r|status)$/;
  return hasFeature(target, 'adjective') && pattern.test(lexeme.label);
}

export class ConstraintRealizer {
  private readonly describeSet: SetDescriber;
  private readonly clauseCache: { set: SetPlan; link: MergedLink; clauses: Clause[] }[] = [];

  constructor(describeSet: SetDescriber) {
    this.describeSet = describeSet;
  }

  realizeTarget({ target, list }: MergedLink, isObject: boolean): NounPhrase[] {
    if (list) return [list];
    return target.kind === 'name' ? [createNamePhrase(target)] : this.describeSet(target, isObject);
  }

  /** Each way to state a link from its set. */
  listClauses(set: SetPlan, link: MergedLink): Clause[] {
    let cached = this.clauseCache.find((entry) => entry.link === link && entry.set === set);
    if (!cached) {
      cached = { set, link, clauses: this.createClauses(set, link) };
      this.clauseCache.push(cached);
    }
    return cached.clauses;
  }

  private createClauses(set: SetPlan, link: MergedLink): Clause[] {
    const { step, target, list } = link;
    const { lexeme, end } = step;
    const [subject, object] = end === 'subject' ? [set, target] : [target, set];
    // A label that names a mediator's slot says nothing about the mediator as an actor.
    const slotNoun = subject.kind === 'set' && subject.isMediator && !lexeme.hasUserSentences && lexeme.labelNoun;
    let frames = slotNoun ? createNounFrames(slotNoun) : selectFrames(lexeme, subject, object);
    if (isAdjectivalValue(link)) frames = [{ ...COPULAR_FRAME, isPast: set.isPast }];
    const isOnly = step.isSingleValued || (set.constraints.length === 1 && !set.hasClass && !list && !link.isNegated);
    const isFalse = lexeme.valueKind === 'boolean' && target.kind === 'name' && hasFeature(target, 'false');
    const isNegated = (link.isNegated === true) !== isFalse;
    const hasVerbFrame = frames.some(({ noun }) => !noun);
    return frames.flatMap((stated, index) => {
      const frame = markReach(stated, link.reach);
      const needsOwnWords = frame.tag || frame.tail || frame.opaque;
      if (list && list.names?.conjunction !== 'or' && needsOwnWords) return [];
      // "has a #Y# aroma" has no position for a description.
      if (target.kind === 'set' && frame.actor === end && (frame.tail || frame.opaque)) return [];
      const isSecondary = frame.actor !== end && frames[0].actor === end && !lexeme.isSymmetric && !frame.noun;
      const isGeneric = frame.middle === 'associated' && !lexeme.label.includes('associated');
      const frameCost =
        (frame.isDerived ? COST.oppositeVoice : COST.laterFrame * index + (isSecondary ? COST.secondaryFrame : 0)) +
        (isGeneric ? COST.genericFrame : 0) +
        (hasVerbFrame &&
        frame.noun &&
        (frame.isIndefinite || !step.isSingleValued || !step.isReverseSingleValued) &&
        index > 0
          ? COST.nominalization
          : 0);
      return (lexeme.isSymmetric ? [getOppositeEnd(end), end] : [end]).flatMap((side) =>
        this.realizeTarget(link, frame.actor === side && !frame.noun).map((other): Clause => {
          const hasNeedlessGap = side !== frame.actor && lexeme.isSymmetric;
          const cost = other.cost + frameCost + (hasNeedlessGap ? COST.needlessGap : 0);
          return { lexeme, frame, end: side, other, isOnly, isOtherOnly: step.isReverseSingleValued, isNegated, cost };
        }),
      );
    });
  }

  /** Verb phrases with the set as their subject. A union has none, unless its links merge. */
  listVerbPhrases(set: SetPlan, constraint: Constraint, isPlural: boolean): MeasurePhrase[] {
    if (constraint.kind === 'existence') return selectBest(realizeExistence(constraint, { ...set, isPlural }));
    if ('measure' in constraint) return selectBest(realizeMeasure(constraint, { ...set, isPlural }));
    const link = constraint.kind === 'union' ? mergeLinks(constraint.links, true) : constraint;
    return selectBest(
      (link ? this.listClauses(set, link) : []).map((clause) => realizeVerbPhrase(clause, isPlural, set.noun)),
    );
  }

  listPredications(set: SetPlan, constraint: Constraint, isPlural: boolean): Predication[] {
    const phrases = this.listVerbPhrases(set, constraint, isPlural);
    if (phrases.length || constraint.kind !== 'union')
      return phrases.map((parts) => ({ tokens: inflectPhrase(parts, isPlural), cost: parts.cost, parts }));
    const alternatives = combine(constraint.links.map((link) => this.listPredications(set, link, isPlural)));
    return alternatives.map(({ parts: predications, cost }) => {
      const phrases = predications.flatMap(({ parts }) => parts ?? []);
      const [{ verb }] = phrases;
      // "were either directed by Ann or written by Bob"
      const sharesVerb = phrases.every(
        (phrase) =>
          phrase.verb.verb === 'be' && phrase.verb.isPast === verb.isPast && !phrase.verb.adverb && !phrase.isNegated,
      );
      const tokens = sharesVerb
        ? concat(
            inflectVerb(verb, isPlural),
            'either',
            coordinate(
              phrases.map(({ complement }) => complement),
              'or',
            ),
          )
        : coordinate(
            predications.map((predication) => predication.tokens),
            'or',
          );
      return { tokens, cost: cost + COST.coordination };
    });
  }

  /** The best reduced and the best full relative clauses. */
  listModifiers(set: SetPlan, constraint: Constraint, isPlural: boolean): Modifier[] {
    const link =
      constraint.kind === 'union' ? mergeLinks(constraint.links, true) : constraint.kind === 'link' && constraint;
    const linked = link ? this.listLinkModifiers(set, link, isPlural) : [];
    const modifiers = linked.some(Boolean) ? linked : this.listPredicationModifiers(set, constraint, isPlural);
    return [true, false].flatMap((isReduced) =>
      selectBest(modifiers.filter((modifier) => modifier && modifier.isReduced === isReduced)),
    );
  }

  private listLinkModifiers(set: SetPlan, link: MergedLink, isPlural: boolean): Candidates<Modifier> {
    const derived = this.listClauses(set, link).flatMap((clause) => [
      realizeReducedRelative(clause, isPlural, set.noun),
      realizeFullRelative(clause, isPlural, set.noun),
    ]);
    const { forms, valueKind } = link.step.lexeme;
    if (!forms.modifier || link.step.end !== 'subject' || !allowsWholeForms(link)) return derived;
    const pronoun = /^(that|who|which|whose|where)\b/.exec(forms.modifier)?.[0];
    const form =
      isPlural && /^(that|who|which)$/.test(pronoun ?? '')
        ? pluralizeForm(forms.modifier, pronoun ?? '')
        : forms.modifier;
    const written = this.realizeTarget(link, true).map((other) => {
      const phrase = realizeForm(form, { Y: other }, valueKind !== 'entity');
      return (
        phrase && {
          ...phrase,
          cost: phrase.cost - COST.wholeForm + COST.concise,
          isReduced: !pronoun,
          depth: 1 + other.depth,
          stems: [...listStems(forms.modifier ?? ''), ...other.stems],
        }
      );
    });
    const isReduced = !pronoun;
    return written.some(Boolean)
      ? [...written, ...derived.filter((modifier) => isReduced && !modifier?.isReduced)]
      : derived;
  }

  private listPredicationModifiers(set: SetPlan, constraint: Constraint, isPlural: boolean): Candidates<Modifier> {
    return this.listPredications(set, constraint, isPlural).flatMap(({ tokens, cost, parts }) => {
      const base = { depth: 1, stems: [] };
      const full = {
        ...base,
        tokens: concat(selectRelativePronoun(set.noun), tokens),
        cost: cost + COST.relative,
        isReduced: false,
      };
      if (!parts || parts.isNegated || parts.verb.adverb) return [full];
      const isPossession = parts.verb.verb === 'have' && !parts.verb.isAuxiliary;
      const isReducible =
        isPossession || (parts.verb.verb === 'be' && constraint.kind !== 'rank' && 'measure' in constraint);
      return [
        full,
        isReducible && {
          ...base,
          tokens: concat(isPossession && 'with', parts.complement),
          cost: cost + COST.concise,
          isReduced: true,
        },
      ];
    });
  }
}

/** A whole form states one positive fact, with no word for how far a transitive predicate reaches. */
export function allowsWholeForms({ isNegated, reach, target, step }: Link): boolean {
  const isFalse = step.lexeme.valueKind === 'boolean' && target.kind === 'name' && hasFeature(target, 'false');
  return !isNegated && !isFalse && reach !== 'direct';
}
