// The phrase that opens a question: "which country", "who", "how many rivers in Peru".
import { isGeneral, type Noun, toNoun } from '../../common/english/index.ts';
import type { Lexeme } from '../lexeme.ts';
import { getSoleLink, listLinks, type SetPlan } from '../plan.ts';
import { concat } from '../tokens.ts';
import type { Phrase } from '../variants.ts';
import { echoesNoun, inflectNoun } from './clauses.ts';
import { COST } from './costs.ts';
import type { Frame } from './frame.ts';
import { listFrames } from './frames.ts';
import { isPerson, spellPremodifier } from './names.ts';

export interface WhPhrase extends Phrase {
  word: 'who' | 'what' | 'which' | 'how many';
  noun?: Noun;
  isPlural: boolean;
  /** It carries no constraint, so "where" or "what is the" may replace it. */
  isBare: boolean;
  /** It ends in a finite clause. */
  isHeavy: boolean;
  stems: string[];
}

const AGENTIVE_LABEL =
  /\b(author|buil[dt]|compos|creat|design|develop|direct|discover|distribut|found|invent|made|manag|manufactur|operat|own|paint|produc(ed|er)|publish|sponsor|suppl|wr[io]t)/;
const INANIMATE_AGENT = /influenced|replaced|succeeded|superseded|inspired|triggered|destroyed|preceded|powered|caused/;

function hasAgentObject(lexeme: Lexeme): boolean {
  const [frame] = listFrames(lexeme);
  if (!frame) return false;
  const isPassive = frame.actor === 'subject' && frame.preposition === 'by';
  if (isPassive && frame.isPast && frame.middle && !INANIMATE_AGENT.test(frame.middle)) return true;
  return AGENTIVE_LABEL.test(lexeme.label) && (isPassive || (frame.actor === 'object' && frame.verb !== 'be'));
}

/** Whoever wrote or founded something is a "who", even as a firm or as a name held in a literal. */
export function isAgentSet(set: SetPlan): boolean {
  const step = listLinks(set)[0]?.step;
  if (step?.end !== 'object' || (set.noun && set.noun.category !== 'group')) return false;
  return (!set.noun && isPerson(step.lexeme.roleNoun ?? step.lexeme.labelNoun)) || hasAgentObject(step.lexeme);
}

function createWhPhrase(
  word: WhPhrase['word'],
  noun: Noun | undefined,
  isPlural: boolean,
  isBare: boolean,
  cost = 0,
): WhPhrase {
  const tokens = concat(word, noun && inflectNoun(noun, isPlural));
  return { word, noun, tokens, isPlural: isPlural && noun !== undefined, isBare, isHeavy: false, stems: [], cost };
}

/** A phrase that keeps the set's noun, as it must before a modifier or a superlative. */
export function createRestrictedPhrase(set: SetPlan, isCount: boolean): WhPhrase {
  const phrase = createWhPhrase(
    isCount ? 'how many' : 'which',
    set.noun ?? toNoun('thing'),
    isCount || set.isPlural,
    false,
  );
  return { ...phrase, tokens: phrase.tokens.toSpliced(1, 0, ...spellPremodifier(set)) };
}

/** "Which writers wrote" says one thing twice. */
function echoesVerb(set: SetPlan): boolean {
  return (
    isPerson(set.noun) &&
    listLinks(set).some(({ step }) => listFrames(step.lexeme).some((frame) => echoesNoun(frame, set.noun)))
  );
}

export function createCountPhrase(set: SetPlan): WhPhrase {
  const step = set.constraints.length === 1 ? listLinks(set)[0]?.step : undefined;
  const roleNoun = step?.end === 'object' ? step.lexeme.roleNoun : undefined;
  const noun = set.noun && !isGeneral(set.noun) ? set.noun : (roleNoun ?? set.noun ?? toNoun('thing'));
  return createWhPhrase('how many', echoesVerb(set) && !set.hasClass ? toNoun('person') : noun, true, false);
}

/** The noun of a one-word label whose frames lack it: "Which county is X in?", not "What is X in?" */
function findColumnNoun(set: SetPlan): Noun | undefined {
  const step = getSoleLink(set)?.step;
  const noun = step?.end === 'object' ? (step.lexeme.roleNoun ?? step.lexeme.labelNoun) : undefined;
  const isUsed = (frame: Frame): boolean => frame.noun !== undefined || echoesNoun(frame, noun);
  return step && noun?.head === noun?.singular && !listFrames(step.lexeme).some(isUsed) ? noun : undefined;
}

export function listWhPhrases(set: SetPlan): WhPhrase[] {
  const { noun, hasClass, isPlural } = set;
  const who = createWhPhrase('who', undefined, false, true);
  if (!noun) {
    if (!isAgentSet(set))
      return [createWhPhrase(findColumnNoun(set) ? 'which' : 'what', findColumnNoun(set), isPlural, true)];
    const { roleNoun, labelNoun } = listLinks(set)[0].step.lexeme;
    return [isPlural && (roleNoun ?? labelNoun) ? createWhPhrase('which', roleNoun ?? labelNoun, true, true) : who];
  }
  const which = createWhPhrase('which', noun, isPlural, !hasClass);
  if (hasClass || !isPerson(noun)) return [which];
  if (isPlural) return [echoesVerb(set) ? createWhPhrase('which', toNoun('person'), true, true, COST.echo / 2) : which];
  return isGeneral(noun) || echoesVerb(set) ? [who] : [which, { ...who, cost: COST.laterFrame }];
}
