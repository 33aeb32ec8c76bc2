// The English grammar: dispatches on a plan's goal, and adds what applies to the whole sentence.
import type { Grammar, Realization, RefusalReason } from '../pack.ts';
import { assumesCompleteness, getSoleLink, listSteps, type Qualifier, type QuestionPlan } from '../plan.ts';
import { areTokensEqual, COMMA, concat, coordinate, linearize, type Tokens } from '../tokens.ts';
import { type Candidates, type Phrase, selectBest } from '../variants.ts';
import { askForAggregate, realizePrecision } from './aggregates.ts';
import { COST } from './costs.ts';
import { askAboutTenure } from './edge-questions.ts';
import { TIME_OPERATORS } from './measures.ts';
import { applyTimePrepositions, classifyMention, hasFeature, isPerson, postposeQualifier, spellName } from './names.ts';
import { NounPhraseRealizer } from './noun-phrases.ts';
import { preposeAdjective } from './premodifiers.ts';
import { askForChoice, askForMembers, askForTime } from './questions.ts';
import { askYesOrNo, stateFact } from './statements.ts';
import { isVague } from './vagueness.ts';

export const SCOPES = ['In this dataset', 'According to this data'];
const MAX_PARAPHRASES = 8;

function realizeQualifier({ lexeme, operator, values }: Qualifier): Tokens {
  const names = coordinate(
    values.map((name) => spellName(name)),
    'and',
  );
  if (lexeme.valueKind === 'time') {
    const isDay = operator === '=' && hasFeature(values[0], 'dayOfMonth');
    return concat(operator === 'between' ? operator : isDay ? 'on' : TIME_OPERATORS[operator], names);
  }
  if (lexeme.valueKind === 'number') return concat('in', lexeme.labelNoun?.singular, names);
  const isLocation = !lexeme.isRowSubject && lexeme.labelNoun?.category === 'place';
  return concat(isLocation || values[0].noun?.category === 'event' ? 'in' : 'for', names);
}

function listCandidates({ goal, set, tenure }: QuestionPlan): Candidates {
  const realizer = new NounPhraseRealizer();
  if (tenure) return askAboutTenure(set, tenure);
  switch (goal.kind) {
    case 'ask':
      return askYesOrNo(realizer, set, goal.member);
    case 'choice':
      return askForChoice(set, goal.options);
    case 'time':
      return askForTime(realizer, set, goal.owner, goal.step);
    case 'aggregate':
      return askForAggregate(realizer, preposeAdjective(set, 0), goal);
    default:
      return askForMembers(realizer, preposeAdjective(set, goal.kind === 'count' ? 0 : 1), goal.kind === 'count');
  }
}

/** "What country", for a "Which country" that asks for one thing through one fact. */
function askWithWhat({ goal, set }: QuestionPlan, { tokens, cost }: Phrase): Phrase | false {
  const forms = getSoleLink(set)?.step.lexeme.forms;
  const isDerived = forms !== undefined && !forms.forward && !forms.reverse;
  const isSimple = goal.kind === 'select' && !set.isPlural && !isPerson(set.noun) && isDerived;
  return isSimple && tokens[0] === 'which' && { tokens: tokens.with(0, 'what'), cost: cost + COST.whatDeterminer };
}

/** The best wordings, without a scope or a question mark. */
function listPhrases(plan: QuestionPlan): Phrase[] {
  const ending = concat(
    ...plan.qualifiers.map(realizeQualifier),
    plan.goal.kind === 'aggregate' && realizePrecision(plan.goal),
  );
  const phrases: Phrase[] = [];
  const best = selectBest(listCandidates(plan), MAX_PARAPHRASES);
  for (const phrase of selectBest([...best, ...best.map((item) => askWithWhat(plan, item))], MAX_PARAPHRASES))
    if (!phrases.some(({ tokens }) => areTokensEqual(tokens, phrase.tokens))) phrases.push(phrase);
  const { names } = plan;
  if (!ending.length && !names.some((name) => hasFeature(name, 'observation') || hasFeature(name, 'period')))
    return phrases;
  return phrases.map(({ tokens, cost }) => ({
    tokens: concat(postposeQualifier(applyTimePrepositions(tokens, names), names), ending),
    cost,
  }));
}

function toRealization({ tokens, cost }: Phrase): Realization {
  return { form: linearize(tokens, '', '?'), cost };
}

/** The best wordings, however vague or awkward, without a scope. */
export function realizeUnchecked(plan: QuestionPlan): Realization[] {
  return listPhrases(plan).map(toRealization);
}

function realizeQuestion(plan: QuestionPlan, complete: boolean): Realization[] | RefusalReason {
  if (listSteps(plan).some(({ lexeme: { lang } }) => lang && !/^en\b/i.test(lang))) return 'other-language';
  if (isVague(plan)) return 'vague';
  const phrases = listPhrases(plan);
  if (!phrases.length) return 'no-form';
  if (phrases[0].cost > COST.maximum) return phrases[0].cost > COST.repetition / 2 ? 'repetitive' : 'hard-to-read';
  const readable = phrases.filter(({ cost }) => cost <= COST.maximum);
  if (complete || !assumesCompleteness(plan)) return readable.map(toRealization);
  return readable.flatMap(({ tokens, cost }) =>
    SCOPES.map((scope) => toRealization({ tokens: concat(scope, COMMA, tokens), cost })),
  );
}

export const englishGrammar: Grammar = {
  lang: 'en',
  yes: 'Yes',
  no: 'No',
  classifyMention,
  realizeQuestion,
  realizeFact: (plan) => linearize(stateFact(plan)),
};
