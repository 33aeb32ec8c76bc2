// Questions that ask for a set's members, or for their number.
import { toNoun } from '../../common/english/index.ts';
import { type Constraint, getSoleLink, isLink, type Link, type Name, type SetPlan, type Step } from '../plan.ts';
import { COMMA, concat, coordinate, type Tokens } from '../tokens.ts';
import { type Candidates, combine, type Phrase, selectBest } from '../variants.ts';
import { inflectNoun } from './clauses.ts';
import { mergeLinks, type Predication } from './constraints.ts';
import { COST } from './costs.ts';
import { askAboutEdge } from './edge-questions.ts';
import { askThroughLink } from './link-questions.ts';
import { realizeMeasure } from './measures.ts';
import { coordinateNames, isPerson, spellName } from './names.ts';
import { type NounPhraseRealizer, selectConjunction } from './noun-phrases.ts';
import { inflectPhrase, invertVerb } from './verbs.ts';
import { createCountPhrase, createRestrictedPhrase, listWhPhrases, type WhPhrase } from './wh-phrases.ts';

/** Asks through one constraint. Any other is in the wh-phrase. */
function askThrough(realizer: NounPhraseRealizer, set: SetPlan, main: Constraint, wh: WhPhrase): Candidates {
  const link = main.kind === 'union' ? mergeLinks(main.links, true) : isLink(main) && main;
  const linked = link ? selectBest(askThroughLink(realizer, set, link, wh)) : [];
  if (linked.length || isLink(main)) return linked;
  return realizer.constraints
    .listPredications(set, main, wh.isPlural)
    .map(({ tokens, cost }) => ({ tokens: concat(wh.tokens, tokens), cost: cost + wh.cost }));
}

/** Two constraints on the place and the time of one event: "was born in Oslo before 1900". */
function mergeEvent({ constraints }: SetPlan, predications: Predication[]): Tokens | undefined {
  const isTime = (constraint: Constraint): boolean => {
    const step = 'measure' in constraint ? constraint.measure.step : isLink(constraint) && constraint.step;
    return step && step.lexeme.valueKind === 'time';
  };
  const timeIndex = constraints.findIndex(isTime);
  if (constraints.length !== 2 || constraints.filter(isTime).length !== 1) return undefined;
  const [time, other] = [predications[timeIndex].parts, predications[1 - timeIndex]];
  const link = constraints[1 - timeIndex];
  if (!time || !isLink(link) || link.isNegated || link.target.kind !== 'name' || time.isNegated) return undefined;
  const [{ verb }, otherVerb] = [time, other.parts?.verb];
  if (!('middle' in verb) || !otherVerb || !('middle' in otherVerb) || verb.noun) return undefined;
  const isSameEvent =
    verb.verb === otherVerb.verb && verb.middle === otherVerb.middle && verb.isPast === otherVerb.isPast;
  if (!isSameEvent || (verb.verb === 'be' && !verb.middle)) return undefined;
  return concat(other.tokens, time.complement.slice(verb.middle ? 1 : 0));
}

/** "Which country borders both A and B?" and "Who was born in Oslo and died in Paris?" */
function askCoordinated(realizer: NounPhraseRealizer, set: SetPlan, wh: WhPhrase): Candidates {
  const merged = mergeLinks(set.constraints);
  const shared = merged ? selectBest(askThroughLink(realizer, set, merged, wh)) : [];
  if (shared.length) return shared.map(({ tokens, cost }) => ({ tokens, cost: cost - 1 }));
  const lists = set.constraints.map((constraint) =>
    realizer.constraints.listPredications(set, constraint, wh.isPlural),
  );
  return combine(lists).map(({ parts: predications, cost }) => {
    const event = mergeEvent(set, predications);
    if (event) return { tokens: concat(wh.tokens, event), cost: cost + wh.cost + COST.wholeForm };
    // "has fair skin and blue eyes". Any other verb is repeated, since omitting it can coordinate unlike things.
    const isPast = predications[0].parts?.verb.isPast;
    const sharesHave = predications.every(
      ({ parts }) => parts?.isSimplePossession && !parts.isNegated && parts.verb.isPast === isPast,
    );
    const items = predications.map(({ tokens, parts }, index) =>
      sharesHave && index > 0 && parts ? parts.complement : tokens,
    );
    return {
      tokens: concat(wh.tokens, coordinate(items, selectConjunction(set.constraints))),
      cost: cost + wh.cost + (sharesHave ? COST.concise : COST.coordination),
    };
  });
}

/** "Which painter born in Oslo died in Paris?" */
function askModified(realizer: NounPhraseRealizer, set: SetPlan, main: Constraint, isCount: boolean): Candidates {
  const isPlural = isCount || set.isPlural;
  const others = set.constraints.filter((constraint) => constraint !== main);
  const head = createRestrictedPhrase(set, isCount);
  return realizer.listModifiers(set, others, isPlural).flatMap(({ tokens, cost, isReduced, stems }) => {
    const extraCost =
      (isReduced ? COST.relative : COST.heavyWhPhrase / 2) +
      (set.noun ? 0 : 1.5 * COST.missingNoun) +
      others.length -
      1;
    const wh = { ...head, tokens: concat(head.tokens, tokens), isHeavy: !isReduced, stems, cost: cost + extraCost };
    // Before a measure, a finite clause reads better as "Of the films that ..., which ...".
    return isReduced || !('measure' in main) || isCount ? askThrough(realizer, set, main, wh) : [];
  });
}

/** "Of the rivers that flow through Peru, which is the longest?" */
function askPartitive(realizer: NounPhraseRealizer, set: SetPlan, main: Constraint): Candidates {
  const whole = { ...set, isPlural: true, constraints: set.constraints.filter((constraint) => constraint !== main) };
  const pronoun = set.isPlural ? 'which ones' : isPerson(set.noun) ? 'who' : 'which';
  const predications = realizer.constraints.listPredications(set, main, set.isPlural);
  return combine([realizer.describeSet(whole, false), predications] as Phrase[][]).map(({ parts, cost }) => ({
    tokens: concat('of', parts[0].tokens, COMMA, pronoun, parts[1].tokens),
    cost: cost + COST.coordination + COST.relative,
  }));
}

/** "The coach of the coach of X" is the coach of X: a mediator's main fact is implied. */
function skipMediator(link: Link): Link {
  const { step, target } = link;
  const owner = target.kind === 'set' && target.isMediator && step.end === 'object' ? getSoleLink(target) : undefined;
  const slot = step.lexeme.labelNoun;
  if (!slot || owner?.step.end !== 'object') return link;
  return slot.head === owner.step.lexeme.labelNoun?.head || /^(value|person|item|target)$/.test(slot.singular)
    ? owner
    : link;
}

export function askForMembers(realizer: NounPhraseRealizer, planned: SetPlan, isCount: boolean): Candidates {
  const set = {
    ...planned,
    constraints: planned.constraints.map((item) => (isLink(item) ? skipMediator(item) : item)),
  };
  const { constraints } = set;
  const last = constraints.at(-1);
  if (!last)
    return [isCount && set.noun && { tokens: concat(createRestrictedPhrase(set, true).tokens, 'are there'), cost: 0 }];
  if (isLink(last) && last.target.kind === 'set' && last.target.edge)
    return askAboutEdge(last.step.lexeme, set.isPlural, last.target.edge);
  const openings = set.premodifier
    ? [createRestrictedPhrase(set, isCount)]
    : isCount
      ? [createCountPhrase(set)]
      : listWhPhrases(set);
  if (constraints.length === 1) {
    // Without its noun, a superlative or a negation would range over everything.
    const wh = isCount || getSoleLink(set) || last.kind === 'union' ? openings : [createRestrictedPhrase(set, false)];
    return wh.flatMap((opening) => askThrough(realizer, set, last, opening));
  }
  const isSelection = 'measure' in last || last.kind === 'existence';
  // A link to another set must come last, or its clauses would run into the rest.
  const mains = isSelection || (isLink(last) && (last.isNegated || last.target.kind === 'set')) ? [last] : constraints;
  return [
    ...(last.kind === 'rank' ? [] : openings.flatMap((wh) => askCoordinated(realizer, set, wh))),
    ...mains.flatMap((main) => askModified(realizer, set, main, isCount)),
    ...(isSelection && !isCount ? askPartitive(realizer, set, last) : []),
  ];
}

/** "Which river is longer, the Ob or the Po?" */
export function askForChoice(set: SetPlan, options: Name[]): Candidates {
  const [rank] = set.constraints;
  if (rank.kind !== 'rank') return [];
  const wh = isPerson(set.noun) ? concat('who') : concat('which', set.noun?.singular);
  const list = coordinateNames(options, 'or');
  return realizeMeasure(rank, { ...set, isPlural: false }, true).map(
    (phrase) => phrase && { tokens: concat(wh, inflectPhrase(phrase, false), COMMA, list), cost: phrase.cost },
  );
}

/** "In which year did France have the largest population?" */
export function askForTime(realizer: NounPhraseRealizer, set: SetPlan, owner: Name, { lexeme }: Step): Candidates {
  if (set.constraints.length > 1) return [];
  const isDay = lexeme.precision === 'day';
  const opening = concat(
    isDay ? 'on which' : 'in which',
    inflectNoun(toNoun(isDay ? 'date' : lexeme.precision ? 'year' : 'period'), set.isPlural),
  );
  return realizer.constraints
    .listVerbPhrases({ ...set, noun: owner.noun }, set.constraints[0], owner.isPlural)
    .map(({ verb, complement, isNegated, cost }) => {
      const { auxiliary, main } = invertVerb(verb, owner.isPlural);
      return { tokens: concat(opening, auxiliary, spellName(owner), isNegated && 'not', main, complement), cost };
    });
}
