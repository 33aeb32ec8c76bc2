// A past form alone shows neither voice nor tense: one "acted in" but "was killed in", and a firm "is owned by" but
// "was founded by".
import {
  createWordSet,
  getTypicalObjects,
  joinWords,
  lookUp,
  type Noun,
  toParticiple,
  toPastTense,
} from '../../../common/english/index.ts';
import type { Usage } from '../entry.ts';

/** Verbs that a label uses with no object, where WordNet's counts would not show it. */
export const INTRANSITIVE =
  createWordSet(`act agree appear apply arrive begin belong close collaborate come comment compete
  consist contribute debut depart depend die emigrate end enlist enroll evolve expire fight finish go graduate happen
  immigrate interact invest join leave lecture live major migrate occur open originate participate perform play quit
  race reply reside resign respond result retire run serve sing speak specialize star start stay study subscribe
  succeed teach testify train travel volunteer vote work write premiere air partner campaign intern escape dock land move`);
const ACTIVE_PHRASES =
  createWordSet(`call_at call_on bid_on bid_for check_in check_into lead_to stop_at move_to qualify_for
  lose_to win_against score_in score_against negotiate_with meet_with meet_in meet_at lobby_for pay_for settle_in
  relocate_to sit_on sit_in stand_for stand_in report_on report_to focus_on expand_to expand_into trade_with
  assist_in assist_with help_with sail_on sail_from sail_to tour_with consult_for consult_on advise_on`);
/** People do these to works and events: a band "played at" a place, but a match "was played at" it. */
const DONE_TO_THINGS = createWordSet('play perform serve study teach train invest apply fight merge');
/** With these, a person is the one who acts: an artist "exhibited at" a gallery, a painting "was exhibited at" it. */
const DONE_BY_PEOPLE = createWordSet(
  'exhibit present order post coach drive preach practice shop sell record register',
);
/** These happen to people, though WordNet seldom gives them a person as their object. */
const DONE_TO_PEOPLE =
  createWordSet(`trade loan feature cast place seed cap inter cremate martyr honor decorate profile fire sack divorce
  baptize christen ordain knight exile deport detain hospitalize discharge release license certify adopt raise rank`);

/** States that go on, and so take the present tense. */
const LASTING =
  createWordSet(`absorb accept access accredit activate administer affect affiliate align allow ally anchor
  assign associate attach back ban base bind block border bound carry catalyze categorize cause certify characterize
  classify coach compose comprise connect consume contain contraindicate control cover cultivate dedicate define denote depict
  derive descend describe determine display distribute divide drain drive eat employ enclose encode endorse enforce
  engage enroll equip arm express feed find flank follow fund garrison govern group grow guard handle head headquarter
  hold host house hunt identify implement include index indicate inhabit inhibit innervate insure interest involve
  keep know lead lease license like limit line link list locate maintain make manage manufacture map marry measure
  mention mentor metabolize mitigate moderate monitor mount name need nest offer operate oppose oversee own pair park peg
  play pollinate power practice precede prefer prescribe prevent process prohibit protect provide recognize recommend
  regulate relate represent require restrict rule run schedule secrete sell serve set share situate speak sponsor
  spread staff station stock store supervise supply support surround tag target teach threaten track transmit treat
  trust twin use wear worship`);
/** The state lasts, but the deed that brought it about is over: "is named after", but "was named by". */
const DEEDS =
  createWordSet(`assign_by attach_by ban_by compose_by dedicate_by describe_by find_at find_by make_by name_by
  play_at play_by`);
/** These are as true of an event now as they were then. */
const TIMELESS = createWordSet('name base know relate associate link connect');

/** Shares of a verb's uses in WordNet's tagged texts, below which a kind of object counts as unusual for it. */
const SELDOM_ANY_OBJECT = 0.35;
const SELDOM_A_PERSON = 0.15;

function isActedOn(verb: string, preposition: string, { category, head }: Noun): boolean {
  if (!DONE_TO_THINGS.has(verb) || preposition === 'for') return false;
  if (category === 'work' || category === 'event') return true;
  // A ship serves and fights as a person does.
  return category === 'thing' && (lookUp(head).topic === 'food' || !/^(serve|fight)$/.test(verb));
}

export function isActive(verb: string, preposition: string, subject: Noun | undefined): boolean {
  if (preposition === 'by' || (subject && isActedOn(verb, preposition, subject))) return false;
  if (INTRANSITIVE.has(verb) || ACTIVE_PHRASES.has(`${verb} ${preposition}`)) return true;
  if (LASTING.has(verb) && !DONE_BY_PEOPLE.has(verb)) return false;
  const objects = getTypicalObjects(verb);
  if (!objects) return false;
  if (objects.any < SELDOM_ANY_OBJECT) return true;
  const takesNoPerson = objects.person < SELDOM_A_PERSON && !DONE_TO_PEOPLE.has(verb);
  if (subject?.category === 'person') return takesNoPerson || DONE_BY_PEOPLE.has(verb);
  // A band "toured with" and a firm "donated to", but either "was formed in" and "was spun off from".
  return subject?.category === 'group' && takesNoPerson && /^(with|to|against|for)$/.test(preposition);
}

export function isStative(verb: string, preposition: string, { values, subjectType }: Usage): boolean {
  if (values === 'time' || DEEDS.has(`${verb} ${preposition}`)) return false;
  return (subjectType?.category === 'event' ? TIMELESS : LASTING).has(verb);
}

export interface PastForm {
  adverb?: string;
  /** As the label has it, and its base form. */
  word: string;
  base: string;
  preposition: string;
}

/** "first aired", "was first held" or "is owned". */
export function inflectVoice({ adverb, word, base, preposition }: PastForm, usage: Usage): string {
  const canBePassive = word === toParticiple(base) || word.endsWith('ed');
  const canBeActive = word === toPastTense(base) || word.endsWith('ed');
  if (!canBePassive || (canBeActive && isActive(base, preposition, usage.subjectType))) return joinWords(adverb, word);
  return joinWords(isStative(base, preposition, usage) ? 'is' : 'was', adverb, word);
}
