// Words a plan by treating every predicate as an attribute that its label names: "the capital of X", "has the capital Y".
import { getMorphology } from '../../common/morphology/index.ts';
import type { Lexeme } from '../lexeme.ts';
import {
  type Constraint,
  type FactPlan,
  getSoleLink,
  type Link,
  type Name,
  type QuestionPlan,
  type SetPlan,
} from '../plan.ts';
import type { Mention } from '../request.ts';
import { COMMA, concat, coordinate, NO_SPACE, renderLabel, type Slot, type Tokens } from '../tokens.ts';
import { inflectName, parseNoun, parseSourceNoun, spellUnit } from './names.ts';
import type { Attribute, NameForm, Possession, Referent, RelationSyntax, Syntax } from './syntax.ts';

export const FEATURE = { plural: 1, false: 2, observation: 4, englishDescription: 8, unreadable: 16, dated: 32 };

/** A verb phrase. Coordinated ones share a verb that is the same. */
interface Predication extends Partial<Possession> {
  /** Singular and plural. */
  verb: [string, string];
  complement: Tokens;
}

/** The year of an observation that a year alone qualifies. Any other description has English words. */
export function getObservationYear({ observation }: Mention): string | undefined {
  return observation && !observation.subject.isDescribed ? /^in (\d{4})$/.exec(observation.qualifier)?.[1] : undefined;
}

export function spellLabel({ parameter }: Name): Tokens {
  return [{ parameter, render: renderLabel }];
}

export class AttributiveRealizer {
  private readonly syntax: Syntax;

  constructor(syntax: Syntax) {
    this.syntax = syntax;
  }

  realizeQuestion({ goal, set }: QuestionPlan): Tokens | undefined {
    const { syntax } = this;
    const link = getSoleLink(set);
    if (goal.kind === 'ask') return link && this.askYesOrNo(link, goal.member);
    if (goal.kind === 'aggregate' || goal.kind === 'time') return undefined;
    if (link?.step.end === 'object' && !set.hasClass)
      return this.askForAttribute(link, set.isPlural, goal.kind === 'count');
    const noun = parseSourceNoun(syntax.lang, set.noun);
    if (!noun && goal.kind !== 'choice') return undefined;
    const isPlural = goal.kind === 'count' || (set.isPlural && goal.kind !== 'choice');
    const predications = set.constraints.map((constraint) =>
      this.predicate(constraint, isPlural, goal.kind === 'choice'),
    );
    if (!predications.length || !predications.every((item) => item !== undefined)) return undefined;
    // A rank applies to the members that satisfy the other constraints, so those modify the noun.
    const isRanked = set.constraints.at(-1)?.kind === 'rank';
    const modifiers = isRanked ? predications.splice(0, predications.length - 1).map(({ modifier }) => modifier) : [];
    if (modifiers.length > 1 || modifiers.includes(undefined)) return undefined;
    const phrases = predications.map(({ verb, complement }, index) =>
      concat(verb !== predications[index - 1]?.verb && verb[Number(isPlural)], complement),
    );
    return concat(
      goal.kind === 'count' && noun ? syntax.howMany(noun) : syntax.which(noun, isPlural),
      modifiers[0],
      coordinate(phrases, syntax.and),
      goal.kind === 'choice' &&
        concat(
          COMMA,
          coordinate(
            goal.options.map((name) => this.refer(name).nominative),
            syntax.or,
          ),
        ),
    );
  }

  realizeFact({ lexeme, subject, object, isOnly }: FactPlan): Tokens | undefined {
    const { syntax } = this;
    const owner = this.refer(subject);
    const isFalse = (object.features & FEATURE.false) !== 0;
    if (lexeme.valueKind === 'boolean')
      return concat(owner.nominative, NO_SPACE, ':', lexeme.label, `(${isFalse ? syntax.no : syntax.yes})`);
    const attribute = this.getAttribute(lexeme);
    if (!attribute) return undefined;
    const value = concat(spellLabel(object), lexeme.unit);
    if (attribute.isCount || !isOnly.object)
      return concat(
        owner.nominative,
        syntax.have[Number(owner.isPlural)],
        syntax.hasValue(attribute, value, false).complement,
        attribute.time,
      );
    return concat(
      syntax.describe(attribute.noun, false, owner.genitive).nominative,
      attribute.time,
      syntax.be[0],
      value,
    );
  }

  private getAttribute(lexeme: Lexeme): Attribute | undefined {
    const { lang, personNouns, inYear } = this.syntax;
    const [, label = lexeme.label, year] = /^(.+) (\d{4})$/.exec(lexeme.label) ?? [];
    const noun = lexeme.valueKind === 'boolean' ? undefined : parseNoun(lang, label);
    const isCount = lexeme.valueType === 'count' && noun?.isPlural === true;
    const subjectNoun = parseSourceNoun(lang, lexeme.nouns.subject);
    const time = year ? concat(inYear, year) : [];
    return noun && { noun, lexeme, isCount, isPerson: personNouns.test(noun.head), subjectNoun, time };
  }

  private findRelation({ noun, subjectNoun, lexeme, time }: Attribute): RelationSyntax | undefined {
    const { relations, territoryNouns, landmarkNouns, groupNouns, country } = this.syntax;
    const label = noun.inflect(false).toLowerCase();
    if (label === this.syntax.year) return relations.dating;
    if (lexeme.valueKind === 'number' || lexeme.valueKind === 'time' || time.length) return undefined;
    const isLocated = [territoryNouns, landmarkNouns].some((nouns) => nouns.test(subjectNoun?.head ?? ''));
    if (isLocated && territoryNouns.test(label)) return relations.location;
    if (subjectNoun && label === country) return relations.origin;
    // A town's party is the one that governs it.
    return !territoryNouns.test(subjectNoun?.head ?? '') && groupNouns.test(label) ? relations.membership : undefined;
  }

  private refer({ parameter, features }: Name): Referent {
    const { syntax } = this;
    const createSlot = (form: NameForm): Slot => ({
      parameter,
      render: (mention) => {
        const year = getObservationYear(mention);
        return year && mention.observation
          ? `${inflectName(syntax, mention.observation.subject, form)} ${syntax.inYear} ${year}`
          : inflectName(syntax, mention, form);
      },
    });
    return {
      nominative: [createSlot('nominative')],
      genitive: [createSlot('genitive')],
      isPlural: (features & FEATURE.plural) !== 0,
      isPast: (features & (FEATURE.observation | FEATURE.dated)) !== 0,
    };
  }

  /** A name, or a nested set of one member with one constraint. */
  private describe(target: Name | SetPlan): Referent | undefined {
    if (target.kind === 'name') return this.refer(target);
    if (target.isPlural || target.isMediator || target.constraints.length !== 1) return undefined;
    const link = getSoleLink(target);
    if (link?.step.isMultiValued) return undefined;
    if (link?.step.end === 'object') return this.describeAttribute(link, false);
    // "The mountain in Austria" is one only by chance.
    const attribute = link && this.getAttribute(link.step.lexeme);
    if (attribute && (this.findRelation(attribute) || attribute.lexeme.valueType !== 'entity')) return undefined;
    const noun = parseSourceNoun(this.syntax.lang, target.noun);
    const modifier = this.predicate(target.constraints[0], false, false)?.modifier;
    return noun && modifier && this.syntax.describe(noun, false, modifier);
  }

  private describeAttribute({ step, target, reach }: Link, isPlural: boolean): Referent | undefined {
    const [attribute, owner] = [this.getAttribute(step.lexeme), this.describe(target)];
    if (!attribute || !owner || reach) return undefined;
    return this.syntax.describe(attribute.noun, isPlural, concat(owner.genitive, attribute.time));
  }

  private askForAttribute(link: Link, isPlural: boolean, isCount: boolean): Tokens | undefined {
    const { syntax } = this;
    const { lexeme } = link.step;
    const [attribute, owner, description] = [
      this.getAttribute(lexeme),
      this.describe(link.target),
      this.describeAttribute(link, isPlural),
    ];
    if (!attribute || !owner || !description) return undefined;
    if (attribute.isCount && link.target.kind === 'name' && link.target.features & FEATURE.dated)
      return concat(syntax.howMany(attribute.noun), syntax.occurredIn(owner));
    const isPast = owner.isPast === true || attribute.time.length > 0;
    if (isCount || attribute.isCount)
      return concat(syntax.askCount(attribute.noun, { ...owner, isPast }), attribute.time);
    const isEra = syntax.eraNouns.test(lexeme.label.toLowerCase());
    const relation = !isPlural && (isEra ? syntax.relations.dating : this.findRelation(attribute));
    if (relation) return concat(relation.ask(attribute.noun), relation.verb[Number(owner.isPlural)], owner.nominative);
    return (
      (isPlural || isPast ? undefined : syntax.askIdiomatically?.(attribute, owner)) ??
      concat(
        syntax.whatIs(attribute, isPlural, isPast),
        description.nominative,
        lexeme.unit && syntax.inUnit(spellUnit(syntax.lang, lexeme.unit)),
      )
    );
  }

  private askYesOrNo(link: Link, member: Name): Tokens | undefined {
    const { step, target } = link;
    if (target.kind !== 'name' || !(step.end === 'object' ? step.isSingleValued : step.isReverseSingleValued))
      return undefined;
    const [owner, value] = step.end === 'object' ? [target, member] : [member, target];
    const attribute = this.getAttribute(step.lexeme);
    if (this.syntax.invert && attribute && this.findRelation(attribute)) {
      const subject = this.refer(owner);
      const { verb, complement } = this.predicateValue(attribute, value, true);
      return this.syntax.invert(subject.nominative, verb[Number(subject.isPlural)], complement);
    }
    const description = this.describeAttribute({ ...link, target: owner }, false);
    if (!description || attribute?.isCount) return undefined;
    return this.syntax.askYesOrNo(
      concat(this.refer(value).nominative, step.lexeme.unit),
      this.syntax.be[0],
      description.nominative,
    );
  }

  /** A boolean's label is a verb and an adjective or a noun. */
  private predicateBoolean({ label }: Lexeme, isPlural: boolean): Predication | undefined {
    const [verb, ...rest] = label.split(' ');
    if (verb === this.syntax.have[0]) return { verb: this.syntax.have, complement: rest };
    const adjective =
      verb === this.syntax.be[0] && getMorphology(this.syntax.lang)?.inflectAdjective(rest.join(' '), isPlural);
    return adjective ? { verb: this.syntax.be, complement: [adjective] } : undefined;
  }

  private predicatePossession({ time }: Attribute, { complement, modifier }: Possession): Predication {
    return { verb: this.syntax.have, complement: concat(complement, time), modifier: concat(modifier, time) };
  }

  private predicateValue(attribute: Attribute, value: Name, isOnly: boolean): Predication {
    const { syntax } = this;
    const relation = this.findRelation(attribute);
    const possession = syntax.hasValue(attribute, concat(spellLabel(value), attribute.lexeme.unit), isOnly);
    if (!relation) return this.predicatePossession(attribute, possession);
    const complement: Tokens = [
      { parameter: value.parameter, render: (mention) => relation.renderComplement(attribute.noun, mention) },
    ];
    const modifier = relation === syntax.relations.membership ? possession.modifier : complement;
    return { verb: relation.verb, complement, modifier };
  }

  private predicate(constraint: Constraint, isPlural: boolean, isComparative: boolean): Predication | undefined {
    const { syntax } = this;
    if (constraint.kind === 'link') {
      const { step, target, isNegated, reach } = constraint;
      if (isNegated || reach || target.kind !== 'name') return undefined;
      if (step.lexeme.valueKind === 'boolean')
        return target.features & FEATURE.false ? undefined : this.predicateBoolean(step.lexeme, isPlural);
      if (step.end === 'object') {
        const description = this.describeAttribute(constraint, isPlural);
        return description && { verb: this.syntax.be, complement: description.nominative };
      }
      const attribute = this.getAttribute(step.lexeme);
      return attribute && this.predicateValue(attribute, target, step.isReverseSingleValued);
    }
    if (!('measure' in constraint) || constraint.kind === 'range' || constraint.measure.isDegree) return undefined;
    const { lexeme } = constraint.measure.step;
    const attribute = this.getAttribute(lexeme);
    if (!attribute || lexeme.valueType === 'ordinal' || this.findRelation(attribute)) return undefined;
    if (constraint.kind === 'rank')
      return constraint.offset
        ? undefined
        : this.predicatePossession(attribute, syntax.hasExtreme(attribute, constraint.isDescending, isComparative));
    const { operator, bound } = constraint;
    if (operator !== '<' && operator !== '>') return undefined;
    return this.predicatePossession(
      attribute,
      syntax.hasBound(attribute, operator, concat(spellLabel(bound), lexeme.unit)),
    );
  }
}
