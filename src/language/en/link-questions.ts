// Questions whose main clause states one link.
import { isGeneral } from '../../common/english/index.ts';
import type { SetPlan } from '../plan.ts';
import { concat } from '../tokens.ts';
import type { Candidates, Phrase } from '../variants.ts';
import {
  allowsGap,
  allowsWhere,
  type Clause,
  echoesNoun,
  getRepetitionCost,
  isPossessive,
  realizeGappedClause,
  realizeMiddle,
  realizeVerbPhrase,
} from './clauses.ts';
import { allowsWholeForms, type MergedLink } from './constraints.ts';
import { COST } from './costs.ts';
import { createPlainPhrase, hasFeature, isPerson, spellNoun } from './names.ts';
import type { NounPhraseRealizer } from './noun-phrases.ts';
import { askForValue, asksForValue } from './value-questions.ts';
import { inflectPhrase, inflectVerb, invertVerb } from './verbs.ts';
import { isAgentSet, type WhPhrase } from './wh-phrases.ts';
import { asksForSeveral, realizeForm } from './whole-forms.ts';

const FRONTED_PREPOSITIONS = new Set(['in', 'on', 'at', 'to', 'from', 'under', 'during']);

/** "Which city is the capital of Norway?" */
function askForSubject(set: SetPlan, clause: Clause, wh: WhPhrase): Phrase | undefined {
  const { frame, other } = clause;
  const impliesOne = frame.noun && frame.actor === clause.end && clause.isOnly && !wh.isPlural && set.isPlural;
  const phrase = impliesOne ? undefined : realizeVerbPhrase(clause, wh.isPlural, set.noun);
  if (!phrase) return undefined;
  const isEcho = echoesNoun(frame, wh.noun);
  // "What is the capital of both A and B?"
  const dropsNoun = isEcho && frame.noun && frame.actor === clause.end && other.names?.conjunction && wh.isBare;
  const echoCost = isEcho && !dropsNoun ? (frame.noun ? COST.nounEcho : COST.echo) : 0;
  const repetitionCost = frame.stem && wh.stems.includes(frame.stem) ? COST.echo : 0;
  return {
    tokens: concat(dropsNoun ? (isPerson(wh.noun) ? 'who' : 'what') : wh.tokens, inflectPhrase(phrase, wh.isPlural)),
    cost: phrase.cost + wh.cost + echoCost + repetitionCost + (frame.noun ? COST.relative : 0),
  };
}

/** "What type of album is Thriller?" */
function askForType({ isPlural }: SetPlan, { frame, other, cost }: Clause, wh: WhPhrase): Phrase | undefined {
  const noun =
    other.names && !other.names.conjunction && !hasFeature(other, 'observation') ? spellNoun(other) : undefined;
  if (!noun || isPlural || !wh.isBare || !isPossessive(frame) || !/^(type|kind)$/.test(frame.noun.singular))
    return undefined;
  return {
    tokens: concat('what', frame.noun.singular, 'of', noun, inflectVerb(frame, other.isPlural), other.tokens),
    cost: cost + COST.wholeForm,
  };
}

/** "What is the capital of Norway?" */
function askForRole(realizer: NounPhraseRealizer, set: SetPlan, clause: Clause, wh: WhPhrase): Candidates {
  const { frame } = clause;
  if (!frame.noun || !wh.isBare || (frame.isIndefinite && !set.isPlural)) return [];
  const pronoun = isPerson(set.noun) || isAgentSet(set) ? 'who' : 'what';
  const omitsNoun = frame.isIndefinite && set.noun && !isPerson(set.noun) && !echoesNoun(frame, set.noun);
  return realizer.describeByRole(set, set.isPlural, false, clause).map(({ tokens, cost }) => ({
    tokens: concat(pronoun, inflectVerb(frame, set.isPlural), tokens),
    cost: cost + COST.relative + (omitsNoun ? COST.omittedNoun : 0),
  }));
}

/** "Which city was Munch born in?", "In which city was ...", "Where was ..." and "Munch was born in which city?" */
function askForObject(set: SetPlan, clause: Clause, wh: WhPhrase): Candidates {
  const { frame, other, lexeme } = clause;
  if (!allowsGap(clause) || other.names?.conjunction === 'but not') return [];
  const { noun } = set;
  const { adjunct } = frame;
  const isOnSurface = frame.preposition === 'in' && /^(continent|island|planet|moon|floor)$/.test(noun?.head ?? '');
  const preposition = isOnSurface ? 'on' : frame.preposition;
  const { auxiliary, main } = invertVerb(frame, other.isPlural);
  const afterSubject = concat(
    clause.isNegated && 'not',
    main,
    realizeMiddle(frame, other.isPlural, clause.isOtherOnly),
  );
  const body = concat(auxiliary, other.tokens, afterSubject);
  const cost =
    clause.cost +
    wh.cost +
    getRepetitionCost(clause) +
    (clause.isNegated || other.names?.conjunction ? COST.complexGap * (frame.noun || wh.isHeavy ? 3 : 1) : 0) +
    (wh.isHeavy ? COST.heavyWhPhrase : set.constraints.length > 1 ? COST.modifiedObject : 0) +
    (!frame.noun && echoesNoun(frame, wh.noun) ? COST.echo : 0);
  const trailingWordCount = afterSubject.length + (frame.noun ? 1 : 0);
  const getFrontedCost = (wordCount: number): number =>
    cost + COST.centerEmbedding * other.depth * Math.min(1, 0.7 * wordCount);
  const object = wh.word === 'who' && preposition ? concat('whom') : wh.tokens;
  // A possessive frame can ask "Which country has Oslo as its capital?" instead.
  const strandedNounCost =
    lexeme.valueKind === 'entity' ? COST.strandedNoun * (isPossessive(frame) ? 1.5 : 1) : COST.maximum;
  // "Which circuit did it take place at?"
  const followsNoun = /^(place|its .*)$/.test(frame.middle);
  const strandingCost = frame.noun ? strandedNounCost : preposition === 'by' || followsNoun ? COST.strandedBy - 1 : 0;
  const whereCost = !noun || isGeneral(noun) ? -1 : noun.head === 'country' ? COST.omittedNoun : COST.relative;
  const inSituCost =
    (frame.noun && clause.isOtherOnly && !frame.isIndefinite && !wh.isPlural && lexeme.valueKind === 'entity'
      ? COST.inSitu / 2.5
      : COST.inSitu) + (wh.word === 'which' ? 0 : COST.inSitu);
  return [
    {
      tokens: concat(wh.tokens, body, preposition, adjunct),
      cost:
        getFrontedCost(trailingWordCount + (preposition ? 1 : 0)) +
        strandingCost +
        (other.depth && !trailingWordCount ? 1 : 0) +
        (preposition === 'during' || (preposition && adjunct) ? COST.strandedNoun : 0),
    },
    FRONTED_PREPOSITIONS.has(preposition) &&
      !frame.noun &&
      (wh.noun || wh.word === 'who') && {
        tokens: concat(preposition, object, body, adjunct),
        cost: getFrontedCost(trailingWordCount) + (frame.preposition === 'in' ? 0 : COST.formalFronting),
      },
    wh.isBare &&
      !wh.isPlural &&
      allowsWhere(clause, noun) && {
        tokens: concat('where', body, adjunct),
        cost: getFrontedCost(trailingWordCount) + whereCost,
      },
    hasFeature(other, 'sentenceInitial') && {
      tokens: concat(realizeGappedClause(clause), preposition, object, adjunct),
      cost: cost + inSituCost + (other.depth > 1 ? 1.5 * other.depth : 0),
    },
  ];
}

/** "How many members does X have?" */
function askForPossessionCount(set: SetPlan, { frame, end, other, cost }: Clause, wh: WhPhrase): Phrase | false {
  const { noun } = frame;
  const isOwned =
    noun !== undefined &&
    frame.actor === end &&
    frame.preposition === 'of' &&
    (!frame.isIndefinite || echoesNoun(frame, wh.noun));
  if (wh.word !== 'how many' || !isOwned || set.hasClass || set.constraints.length > 1 || other.isPlural) return false;
  return {
    tokens: concat('how many', noun.plural, frame.isPast ? 'did' : 'does', other.tokens, 'have', frame.adjunct),
    cost: cost + other.depth + COST.concise,
  };
}

/** The lexicon's own forward or reverse question. */
function askByWholeForm(realizer: NounPhraseRealizer, set: SetPlan, link: MergedLink, wh: WhPhrase): Candidates {
  const { lexeme, end } = link.step;
  const { forward, reverse } = lexeme.forms;
  if (!allowsWholeForms(link) || link.list) return [];
  if (end === 'object') {
    if (!forward || !wh.isBare || (set.isPlural && !asksForSeveral(forward))) return [];
    return realizer.constraints.realizeTarget(link, false).map((other) => realizeForm(forward, { X: other }, false));
  }
  const isCount = wh.word === 'how many';
  if (!reverse || (!reverse.includes('#N#') && (!wh.isBare || (set.isPlural && !asksForSeveral(reverse))))) return [];
  if (isCount && !/\b(which|what) #N#/i.test(reverse)) return [];
  const form = isCount ? reverse.replace(/\b(which|what) #N#/i, 'how many #N#') : reverse;
  const noun = wh.noun ? wh.tokens.slice(1) : concat(set.noun?.[set.isPlural ? 'plural' : 'singular']);
  if (!noun.length && form.includes('#N#')) return [];
  const head = { ...createPlainPhrase(noun, wh.noun ? wh.isPlural : set.isPlural), cost: wh.cost };
  return realizer.constraints
    .realizeTarget(link, true)
    .map((other) => realizeForm(form, { N: head, Y: other }, lexeme.valueKind !== 'entity'));
}

/** Asks through one link. Any other constraint is in the wh-phrase. */
export function askThroughLink(realizer: NounPhraseRealizer, set: SetPlan, link: MergedLink, wh: WhPhrase): Candidates {
  const written = askByWholeForm(realizer, set, link, wh).filter(
    (phrase) => phrase && phrase.cost <= COST.maximum + COST.wholeForm,
  );
  if (written.length) return written;
  return realizer.constraints.listClauses(set, link).flatMap((clause) => {
    if (asksForValue(clause))
      return wh.word === 'how many' || set.constraints.length > 1 ? [] : askForValue(clause, set.isPlural);
    if (clause.frame.actor !== clause.end) return [askForSubject(set, clause, wh), ...askForObject(set, clause, wh)];
    return [
      askForSubject(set, clause, wh),
      ...askForRole(realizer, set, clause, wh),
      askForPossessionCount(set, clause, wh),
      askForType(set, clause, wh),
    ];
  });
}
