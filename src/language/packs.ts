import { memoize, memoizeWeakly } from '../common/index.ts';
import { getPrimaryLanguage } from '../common/morphology/index.ts';
import type { Profile } from '../schema/index.ts';
import { createAttributiveGrammar } from './attributive/grammar.ts';
import { englishPack } from './en/index.ts';
import { createPack, type LanguagePack } from './pack.ts';

const getPack = memoize((lang: string) => (lang === 'en' ? englishPack : createPack(createAttributiveGrammar(lang))));

/** A language without a grammar of its own gets a pack that uses only a lexicon's whole forms. */
export function getLanguagePack(tag: string): LanguagePack {
  return getPack(getPrimaryLanguage(tag));
}

/** The pack for the profile's `lang` if any predicate has words in that language, and otherwise the English one. */
export const selectLanguagePack: (profile: Profile) => LanguagePack = memoizeWeakly(
  ({ options, predicates }: Profile) => {
    const lang = getPrimaryLanguage(options.lang ?? 'en');
    const hasWords = predicates.some(
      ({ phrasing, skipReason }) => !skipReason && getPrimaryLanguage(phrasing.lang ?? '') === lang,
    );
    return hasWords ? getPack(lang) : englishPack;
  },
);
