// The grammar of every language but English.
import { getPrimaryLanguage } from '../../common/morphology/index.ts';
import type { Grammar, Realization, RefusalReason } from '../pack.ts';
import { assumesCompleteness, getSoleLink, listSteps, type Name, type QuestionPlan, type SetPlan } from '../plan.ts';
import { concat, fillForm, linearize, NO_SPACE, type Tokens } from '../tokens.ts';
import { frenchSyntax } from './french.ts';
import { germanSyntax } from './german.ts';
import { getDescriptionComplement } from './names.ts';
import { AttributiveRealizer, FEATURE, getObservationYear, spellLabel } from './realizer.ts';
import { spanishSyntax } from './spanish.ts';

const SYNTAXES = new Map([spanishSyntax, germanSyntax, frenchSyntax].map((syntax) => [syntax.lang, syntax]));
/** A time of day, or an identifier such as "frais20nat". */
const UNREADABLE_NAME = /^\d\d?:\d\d:\d\d|\p{Ll}{4}\d/u;

/** Returns undefined if the form is missing, or has a placeholder with no filler. */
function fillWholeForm(form: string | undefined, fillers: Partial<Record<string, Tokens>>): Tokens | undefined {
  const isFillable = form && [...form.matchAll(/#([XYN])#/g)].every(([, placeholder]) => fillers[placeholder]);
  return isFillable ? fillForm(form, fillers) : undefined;
}

/** A name, or one member that a form describes through a name. */
function describeByForms(target: Name | SetPlan): Tokens | undefined {
  if (target.kind === 'name') return spellLabel(target);
  const link = getSoleLink(target);
  if (target.isPlural || target.hasClass || link?.step.end !== 'object' || link.target.kind !== 'name' || link.reach)
    return undefined;
  return fillWholeForm(link.step.lexeme.forms.objectPhrase, { X: spellLabel(link.target) });
}

/**
 * A whole form with its own punctuation. Nothing inflects it, so it asks only for one answer. `canNest`: a noun phrase
 * needs no case or contraction to fill a slot.
 */
function askByForms({ goal, set }: QuestionPlan, canNest: boolean): Tokens | undefined {
  const link = getSoleLink(set);
  if (!link || link.reach === 'direct' || (link.target.kind === 'set' && !canNest)) return undefined;
  const { forms, nouns, valueKind } = link.step.lexeme;
  const other = describeByForms(link.target);
  if (valueKind === 'boolean' && link.target.kind === 'name' && link.target.features & FEATURE.false) return undefined;
  if (goal.kind === 'ask') {
    const member = spellLabel(goal.member);
    return fillWholeForm(forms.yesNo, link.step.end === 'object' ? { X: other, Y: member } : { X: member, Y: other });
  }
  if (goal.kind !== 'select' || set.isPlural) return undefined;
  if (link.step.end === 'object') return set.hasClass ? undefined : fillWholeForm(forms.forward, { X: other });
  // The form's determiner agrees with the noun that came with it.
  const noun = set.hasClass && set.noun !== nouns.subject ? undefined : (nouns.subject ?? set.noun);
  return fillWholeForm(forms.reverse, { N: noun && [noun.singular], Y: other });
}

export function createAttributiveGrammar(tag: string): Grammar {
  const lang = getPrimaryLanguage(tag);
  const syntax = SYNTAXES.get(lang);
  const realizer = syntax && new AttributiveRealizer(syntax);

  function realizeQuestion(plan: QuestionPlan, complete: boolean): Realization[] | RefusalReason {
    const hasFeature = (feature: keyof typeof FEATURE): boolean =>
      plan.names.some(({ features }) => features & FEATURE[feature]);
    const isOtherLanguage = listSteps(plan).some(
      ({ lexeme }) => lexeme.lang && getPrimaryLanguage(lexeme.lang) !== lang,
    );
    if (isOtherLanguage || hasFeature('englishDescription')) return 'other-language';
    if (hasFeature('unreadable') || plan.qualifiers.length || (!syntax && plan.goal.kind === 'ask')) return 'no-form';
    const needsScope = !complete && assumesCompleteness(plan);
    const written = !hasFeature('observation') && askByForms(plan, !syntax);
    if (written && !needsScope) return [{ form: linearize(written), cost: 0 }];
    const tokens = realizer?.realizeQuestion(plan);
    if (!syntax || !tokens) return 'no-form';
    const [opening, closing] = syntax.marks;
    if (!needsScope) return [{ form: linearize(tokens, opening, closing), cost: 0 }];
    return [{ form: linearize(syntax.addScope(tokens), '', closing), cost: 0 }];
  }

  return {
    lang,
    yes: syntax?.yes ?? '',
    no: syntax?.no ?? '',
    classifyMention(mention) {
      const { label } = (mention.observation?.subject ?? mention).answer;
      if (syntax && getDescriptionComplement(mention)) return FEATURE.dated;
      if (mention.isDescribed && !(syntax && getObservationYear(mention))) return FEATURE.englishDescription;
      return (
        (syntax?.isPluralName?.(label) ? FEATURE.plural : 0) |
        (UNREADABLE_NAME.test(label) ? FEATURE.unreadable : 0) |
        (label === 'false' ? FEATURE.false : 0) |
        (mention.isDescribed ? FEATURE.observation : 0)
      );
    },
    realizeQuestion,
    realizeFact(plan) {
      const [subject, object] = [spellLabel(plan.subject), spellLabel(plan.object)];
      const statement =
        plan.object.features & FEATURE.false ? undefined : plan.lexeme.forms.statement?.replace(/\.$/, '');
      return linearize(
        fillWholeForm(statement, { X: subject, Y: object }) ??
          realizer?.realizeFact(plan) ??
          concat(subject, NO_SPACE, `, ${plan.lexeme.label}:`, object),
      );
    },
  };
}
