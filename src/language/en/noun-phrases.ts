// A set as a noun phrase, with all the sets below it.
import { type Category, type Noun, toNoun } from '../../common/english/index.ts';
import { type Constraint, getSoleLink, isLink, type Link, type SetPlan } from '../plan.ts';
import { concat, coordinate, NO_SPACE, type Tokens } from '../tokens.ts';
import { type Candidates, combine, type Phrase, selectBest } from '../variants.ts';
import { type Clause, inflectNoun, realizeArgument } from './clauses.ts';
import { allowsWholeForms, ConstraintRealizer, mergeLinks } from './constraints.ts';
import { COST } from './costs.ts';
import { FEATURE, hasFeature, type NounPhrase, spellPremodifier } from './names.ts';
import type { Modifier } from './relatives.ts';
import { listStems, realizeForm } from './whole-forms.ts';

/** "The capital of Norway" is easier to continue after than a clause is. */
const GENITIVE_DEPTH = 0.3;
const MEDIATOR_PREPOSITIONS: Partial<Record<Category, string>> = {
  work: 'in',
  place: 'in',
  event: 'at',
  group: 'with',
  person: 'with',
};

/** One member, reached by a step that usually finds several: the graph probably lacks the others. */
function isUniqueByChance(set: SetPlan): boolean {
  return !set.isPlural && !set.isMediator && getSoleLink(set)?.step.isMultiValued === true;
}

function addDeterminer(noun: Noun, isIndefinite: boolean, isPlural: boolean): Tokens {
  return isIndefinite ? concat(noun.article, noun.singular) : concat('the', inflectNoun(noun, isPlural));
}

/** "and", or "but" before a negation. */
export function selectConjunction(constraints: readonly Constraint[]): string {
  const last = constraints[constraints.length - 1];
  return constraints.length === 2 && 'isNegated' in last && last.isNegated ? 'but' : 'and';
}

export class NounPhraseRealizer {
  readonly constraints: ConstraintRealizer = new ConstraintRealizer((set, isObject) => this.describeSet(set, isObject));
  /** Without this cache a chain would take exponential time. */
  private readonly cache = { definite: new Map<SetPlan, NounPhrase[]>(), indefinite: new Map<SetPlan, NounPhrase[]>() };

  describeSet(set: SetPlan, isObject: boolean): NounPhrase[] {
    const isIndefinite = isObject && (set.isPlural || isUniqueByChance(set));
    const isPlural = set.isPlural && !isIndefinite;
    return this.cache[isIndefinite ? 'indefinite' : 'definite'].getOrInsertComputed(set, () => {
      if (set.isMediator && set.constraints.every(isLink))
        return this.describeMediator(set, set.constraints, isIndefinite, isPlural);
      const extraCost = !isIndefinite && isUniqueByChance(set) ? COST.falseUniqueness : 0;
      const phrases = selectBest([
        ...this.describeByModifiers(set, isIndefinite, isPlural),
        ...this.describeByRole(set, isPlural, isIndefinite),
        ...(isPlural || isIndefinite ? [] : this.describeByWholeForm(set)),
      ]);
      return phrases.map((phrase) => ({ ...phrase, cost: phrase.cost + extraCost }));
    });
  }

  /** All that follows a noun to say which members are meant. */
  listModifiers(set: SetPlan, constraints: readonly Constraint[], isPlural: boolean): Modifier[] {
    if (!constraints.length) return [{ tokens: [], cost: 0, isReduced: true, depth: 0, stems: [] }];
    const merged = constraints.length === 1 ? constraints[0] : mergeLinks(constraints);
    const single = merged ? this.constraints.listModifiers(set, merged, isPlural) : [];
    if (single.length || constraints.length === 1) return single;
    const lists = constraints.map((constraint) => this.constraints.listModifiers(set, constraint, isPlural));
    const filterLists = (isReduced: boolean): Modifier[][] =>
      lists.map((list) => list.filter((modifier) => modifier.isReduced === isReduced));
    const [reduced, full] = [filterLists(true), filterLists(false)];
    const join = (parts: Modifier[], tokens: Tokens, cost: number): Modifier => ({
      tokens,
      cost,
      isReduced: false,
      depth: parts[parts.length - 1].depth,
      stems: parts.flatMap(({ stems }) => stems),
    });
    // Each clause keeps its pronoun, so that none can be read as part of the question around it.
    const coordinated = combine(full).map(({ parts, cost }) =>
      join(
        parts,
        coordinate(
          parts.map(({ tokens }) => tokens),
          selectConjunction(constraints),
        ),
        cost + 2 * COST.coordination,
      ),
    );
    const stacked = constraints.flatMap((first, index) => {
      // After "a vitamin", the second clause would seem to be about the vitamin.
      const endsInCommonNoun = isLink(first) && (first.target.kind === 'set' || hasFeature(first.target, 'indefinite'));
      if (constraints.length > 2 || endsInCommonNoun || first.kind === 'rank') return [];
      const second = 'measure' in constraints[1 - index] && isLink(first) ? lists[1 - index] : full[1 - index];
      return combine([reduced[index], second]).map(({ parts, cost }) =>
        join(parts, concat(parts[0].tokens, parts[1].tokens), cost + COST.coordination),
      );
    });
    return selectBest([...coordinated, ...stacked]);
  }

  /** "the capital of Norway": the set's only link says what its members are. */
  describeByRole(set: SetPlan, isPlural: boolean, isIndefinite = false, onlyClause?: Clause): NounPhrase[] {
    const link = getSoleLink(set);
    if (!link || set.hasClass) return [];
    const clauses = onlyClause ? [onlyClause] : this.constraints.listClauses(set, link);
    const candidates = clauses.flatMap((clause): Candidates<NounPhrase> => {
      const { frame, end, other, cost } = clause;
      if (!frame.noun || frame.actor !== end) return [];
      const head = inflectNoun(frame.noun, isPlural);
      const isChain = other.depth > GENITIVE_DEPTH && other.hasGenitive;
      const phrase = {
        tokens: concat(
          addDeterminer(frame.noun, isIndefinite, isPlural),
          frame.preposition,
          realizeArgument(clause),
          frame.adjunct,
        ),
        cost: cost + COST.concise + (isChain ? COST.genitiveChain : 0),
        isPlural,
        noun: set.noun,
        depth: other.depth + GENITIVE_DEPTH,
        features: isIndefinite ? FEATURE.indefinite : FEATURE.sentenceInitial,
        hasGenitive: frame.preposition === 'of' || other.hasGenitive,
        stems: other.stems,
      };
      const isOwned =
        !isIndefinite && frame.preposition === 'of' && hasFeature(other, 'genitive') && !head.includes(' of ');
      return [
        phrase,
        isOwned && { ...phrase, tokens: concat(other.tokens, NO_SPACE, "'s", head, frame.adjunct), hasGenitive: false },
      ];
    });
    return selectBest(candidates);
  }

  /** "the league that #X# plays in" */
  private describeByWholeForm(set: SetPlan): Candidates<NounPhrase> {
    const link = getSoleLink(set);
    const form = link?.step.lexeme.forms.objectPhrase;
    if (!link || !form || link.step.end !== 'object' || set.hasClass || !allowsWholeForms(link)) return [];
    return this.constraints.realizeTarget(link, false).map((other) => {
      const phrase = realizeForm(form, { X: other }, false);
      const depth = other.depth + (form.endsWith(' of #X#') ? GENITIVE_DEPTH : 1);
      return (
        phrase && {
          ...phrase,
          isPlural: false,
          noun: set.noun,
          depth,
          features: FEATURE.sentenceInitial,
          stems: [...listStems(form), ...other.stems],
        }
      );
    });
  }

  private describeByModifiers(set: SetPlan, isIndefinite: boolean, isPlural: boolean): NounPhrase[] {
    const { noun, constraints } = set;
    const last = constraints.at(-1);
    // "the longest river in Peru"
    const adjective =
      last?.kind === 'rank' &&
      noun &&
      !isIndefinite &&
      this.constraints.listVerbPhrases(set, last, isPlural)[0]?.attributive;
    let head = concat(isPlural ? 'the things' : 'something');
    if (noun && isIndefinite) head = addDeterminer(noun, true, false);
    else if (noun) head = concat('the', adjective, spellPremodifier(set), inflectNoun(noun, isPlural));
    return this.listModifiers(set, adjective ? constraints.slice(0, -1) : constraints, isPlural).map(
      ({ tokens, cost, depth, stems }) => ({
        tokens: concat(head, tokens),
        cost: cost + (noun ? COST.relative : COST.missingNoun * (isPlural ? 2 : 1)),
        isPlural,
        noun,
        depth,
        features: isIndefinite || !noun ? FEATURE.indefinite : FEATURE.sentenceInitial,
        stems,
      }),
    );
  }

  private listMediatorDetails(set: SetPlan, link: Link, hasOwner: boolean): (Phrase & { preposition?: string })[] {
    const { valueKind, labelNoun } = link.step.lexeme;
    const category = valueKind === 'entity' ? link.target.noun?.category : undefined;
    const preposition = category && (hasOwner || category === 'work') && MEDIATOR_PREPOSITIONS[category];
    if (!preposition && !(labelNoun && link.step.end === 'subject'))
      return this.constraints.listModifiers(set, link, false).filter(({ isReduced }) => !isReduced);
    return this.constraints.realizeTarget(link, false).map(({ tokens, cost }) => ({
      preposition: preposition || 'with',
      tokens: concat(!preposition && `the ${labelNoun?.singular}`, tokens),
      cost,
    }));
  }

  /** "the performance of Keanu Reeves in The Matrix", or "the review with the author Ann". */
  private describeMediator(set: SetPlan, links: Link[], isIndefinite: boolean, isPlural: boolean): NounPhrase[] {
    const noun = set.noun ?? toNoun('entry');
    const owner = links.find(({ step }) => step.end === 'object' && step.lexeme.labelNoun);
    const details = combine(
      links.filter((link) => link !== owner).map((link) => this.listMediatorDetails(set, link, owner !== undefined)),
    );
    const owners = owner
      ? this.constraints.realizeTarget(owner, false).map(({ tokens }) => concat('of', tokens))
      : [[]];
    return owners.flatMap((ownerTokens) =>
      details.map(({ parts }) => {
        const items = parts.map(({ preposition, tokens }, index) =>
          concat(preposition !== parts[index - 1]?.preposition && preposition, tokens),
        );
        return {
          tokens: concat(addDeterminer(noun, isIndefinite, isPlural), ownerTokens, coordinate(items, 'and')),
          cost: set.noun ? COST.relative : COST.maximum + 1,
          isPlural,
          noun,
          depth: parts.length ? 1 : GENITIVE_DEPTH,
          features: isIndefinite ? FEATURE.indefinite : FEATURE.sentenceInitial,
          hasGenitive: owner !== undefined,
          stems: [],
        };
      }),
    );
  }
}
