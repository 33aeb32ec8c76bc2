// Grammar errors that can only be detected after entity linking.

import { lookUp, PREPOSITIONS } from '../../common/english/index.ts';
import type { EntityMention, Profile } from '../../schema/index.ts';
import { ARTICLES, DO_FORMS } from '../question-text.ts';
import { STOP_WORDS } from '../suggestions/index.ts';
import { getClosedClass, getWordClass } from '../word-classes.ts';
import type { Mention } from './linker.ts';

const AUXILIARY = /^(is|are|was|were|do|does|did|has|have|will|can)$/;
const VERB_FORM = /^(verb|past|present|gerund|adverb)/;

/** Someone's name without its "'s" or "by": "when is liv berg new film". */
function lacksSeparator(words: string[], { start, end }: Mention, all: Mention[]): boolean {
  if (all.some((other) => other.end === start || other.start === end)) return true;
  const next = words[end];
  if (!next || STOP_WORDS.has(next) || ARTICLES.has(words[start]) || ARTICLES.has(words[start - 1])) return false;
  // The name is the subject in "when did liv berg direct it", unless no verb can follow it there.
  if (!words.slice(0, start).some((word) => AUXILIARY.test(word))) return true;
  if (VERB_FORM.test(getWordClass(next)) || end + 1 === words.length || PREPOSITIONS.has(words[end + 1])) return false;
  // A noun can serve as the verb, but not if a likelier one follows: "when did liv berg last film come out".
  const hasLaterVerb =
    DO_FORMS.has(words[start - 1]) && words.slice(end + 1).some((word) => getWordClass(word) === 'verb');
  return lookUp(next).verb === 0 || hasLaterVerb;
}

/** "The president of United States", and "people in the Peru". */
function findArticleError(words: string[], { start, end }: Mention, entity: EntityMention): string | undefined {
  const first = words[start] === 'the' ? start + 1 : start;
  const name = words.slice(first, end).join(' ');
  // An alias may differ from the label in this, and before a noun the article is the noun's.
  const next = words[end];
  const isWholePhrase = !next || next === 'and' || getClosedClass(next) || getWordClass(next) === 'past';
  if (name !== entity.words[0].join(' ') || !isWholePhrase) return undefined;
  const before = words[first - 1] ?? '';
  if (!/^the /i.test(entity.text)) {
    const isCountry = /^(country|state)$/.test(entity.noun?.head ?? '');
    return before === 'the' && isCountry ? `a needless article before "${name}"` : undefined;
  }
  const opensPhrase = /^(preposition|be|do)$/.test(getClosedClass(before)) || VERB_FORM.test(getWordClass(before));
  return opensPhrase && /^(place|group)$/.test(entity.noun?.category ?? '') ? `no article before "${name}"` : undefined;
}

export function findNameError({ names, kinds }: Profile, words: string[], mentions: Mention[]): string | undefined {
  for (const mention of mentions) {
    const isSomeone = /^(person|group)$/.test(kinds.getNoun(mention.node)?.category ?? '');
    if (isSomeone && lacksSeparator(words, mention, mentions)) return 'a name runs into the next words';
    const entity = names.getEntity(mention.node);
    const typo = entity && findArticleError(words, mention, entity);
    if (typo) return typo;
  }
  return undefined;
}
