// Recognizes a column header that names a language.
import { fold } from '../../../common/english/index.ts';
import { memoize } from '../../../common/index.ts';

const LANGUAGE_CODES = `af am ar bg bn ca cs cy da de el en eo es et eu fa fi fr ga gd gl gu he hi hr hu hy id is it ja
  ka kk kn ko la lt lv mi ml mr ms nl no pa pl pt ro ru sa sk sl sq sr sv sw ta te th tr uk ur vi yo zh zu fil haw yue`.split(
  /\s+/,
);
/** A header may name a language in one of these, or in the language itself. */
const HEADER_LOCALES = ['en', 'es', 'fr', 'de', 'it', 'pt', 'nl', 'ru', 'ja', 'zh', 'ko'];
/** Codes that are not also common headers, as "id" and "no" are. */
const HEADER_CODE = /^(?:en|es|fr|de|it|pt|nl|ru|ja|zh|ko|pl|sv|tr|ar)$/;
const FILLER_WORD =
  /^(?:in|words?|terms?|phrases?|sentences?|translations?|meanings?|vocab(?:ulary)?|verbs?|nouns?|text)$/;

const getNames = memoize((locale: string): string[] => {
  const names = new Intl.DisplayNames(locale, { type: 'language' });
  return LANGUAGE_CODES.map((code) => names.of(code) as string);
});
const getFoldedNames = memoize((locale: string): string[] => getNames(locale).map(fold));
const getEndonym = memoize((code: string): string =>
  fold(new Intl.DisplayNames(code, { type: 'language' }).of(code) as string),
);

/**
 * The English name of the language in a header such as "Spanish word", "español" or "es". `includesEndonyms` loads
 * the data of every locale, which is slow.
 */
export function findLanguage(header: string, includesEndonyms: boolean): string | undefined {
  const words = (fold(header).match(/\p{L}+/gu) ?? []).filter((word) => !FILLER_WORD.test(word));
  if (words.length !== 1) return undefined;
  const [word] = words;
  const index = HEADER_CODE.test(word)
    ? LANGUAGE_CODES.indexOf(word)
    : (HEADER_LOCALES.values()
        .map((locale) => getFoldedNames(locale).indexOf(word))
        .find((found) => found >= 0) ??
      LANGUAGE_CODES.findIndex((code) => includesEndonyms && getEndonym(code) === word));
  return getNames('en')[index];
}
