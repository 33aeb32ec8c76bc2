// A row is keyed by its label alone, so the way that a graph uses the label may call for another sense.
import { createWordSet, isAgent, lookUp, type Noun, toNoun } from '../../../common/english/index.ts';
import type { Entry, Usage, ValueKind } from '../entry.ts';

const VALUE_MARK = /#Y:(number|time|text|entity)#/;
const INANIMATE_TOPICS = createWordSet('act artifact cognition communication food possession substance');
const SUBJECT_WITHIN_OBJECT = /^#X[^#]*# (belongs to|is in|is on|is part of|is a member of|plays for|works in) #Y/;

/** A sentence is for entities and text, unless it says that it is for numbers or times. */
function matchesValueKind(sentence: string, values: ValueKind): boolean {
  const requiredKind = sentence.match(VALUE_MARK)?.[1];
  return requiredKind ? requiredKind === values : values === 'entity' || values === 'text';
}

/** A row made for people has the wrong sense for a thing: a measurement does not play its "instrument". */
function isForPeople({ subject }: Entry, stated: Noun | undefined): boolean {
  if (!subject || !stated || isAgent(stated) || toNoun(subject).category !== 'person') return false;
  return stated.category !== 'thing' || INANIMATE_TOPICS.has(lookUp(stated.head).topic);
}

/** A museum is in its "city", but a country is not in its "cities": it has several, which no other country has. */
function hasReversedContainment([sentence]: string[], { multiValued, sharesObjects }: Usage): boolean {
  return multiValued === true && sharesObjects === false && SUBJECT_WITHIN_OBJECT.test(sentence);
}

/** The entry with the sentences that fit the usage, if any do. */
export function adaptEntry(entry: Entry, usage: Usage, isNoun: boolean): Entry | undefined {
  const says = entry.says
    .filter((text) => matchesValueKind(text, usage.values))
    .map((text) => text.replace(VALUE_MARK, '#Y#'));
  if (!says.length || isForPeople(entry, usage.subjectType) || (isNoun && hasReversedContainment(says, usage)))
    return undefined;
  return { ...entry, says };
}
