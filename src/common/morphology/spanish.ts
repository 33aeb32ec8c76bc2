import { createRequire } from 'node:module';
import { createWordSet, fold } from '../english/index.ts';
import { readStems } from './hunspell.ts';
import { parseRomanceNominal, type RomanceRules, type Word } from './romance.ts';
import type { Morphology } from './types.ts';

/** The dictionary derives these by affix rules, so it has no stem for many of them. */
const DERIVED_NOUN = /^\p{L}{3,}([cs]ión|dad|miento|ismo|dora?|ncia|aje|ura)$/u;
const ADJECTIVE_ENDING = /\p{L}{2}(al|ar|ble|nte|ior|[ai]d[oa]|iv[oa]|os[oa]|ic[oa]|ari[oa]|im[oa])$/u;
/** Marks an adjective only if the word has forms for both genders: "europeo", but not "museo". */
const GENDERED_ADJECTIVE_ENDING = /(e|er|an|in|ern|eñ)[oa]$/;
/** Nouns that have an adjective's form. */
const NOUNS = createWordSet(
  'editorial capital lugar vida entrada salida llegada temporada partido estado mercado grado cliente',
);
/** The library's rules take these for masculine. */
const FEMININE =
  createWordSet(`editorial capital área superficie clase sede especie serie fuente base fase muerte calle imagen
  red nave ave ley vertiente corriente pendiente torre parte noche llave carne leche sangre nieve clave catedral señal
  sucursal central cárcel tribu frase índole variante tesis crisis gente patente élite pirámide hélice sal`);
/** The dictionary lists abbreviations such as "cód" and "núm" as stems. No noun of one syllable has an accent. */
const ABBREVIATION = /^[^aeiou]+[áéíóú][^aeiou]+$/u;

export function loadSpanish(): Morphology {
  const require = createRequire(import.meta.url);
  const getGender: (word: string) => string = require('rosaenlg-gender-es');
  const pluralizeRegular: (word: string) => string = require('rosaenlg-pluralize-es');
  // The library drops the accent of a hiatus.
  const pluralize = (word: string): string => (word.endsWith('aís') ? `${word}es` : pluralizeRegular(word));
  const { flags, spellings } = readStems('dictionary-es');
  const hasGenderForms = (stem: string): boolean => flags.get(stem)?.includes('G') === true;

  /** The dictionary's spelling of a singular, in either gender. */
  const findSingular = (written: string): string | undefined => {
    const word = written.replace(/^(anio|anno|ano)$/, 'año').replace(/([cs])ion$/, '$1ión');
    const stem = flags.get(word)?.includes('S') ? word : spellings.get(fold(word));
    if (stem) return stem;
    const masculine = [word.replace(/a$/, 'o'), word.replace(/a$/, '')]
      .map((form) => spellings.get(fold(form)))
      .find((form) => form && hasGenderForms(form));
    if (masculine) return `${masculine.replace(/o$/, '')}a`;
    const isParticiple = ['ar', 'er', 'ir'].some((ending) => flags.has(word.replace(/[ai]d[oa]$/, ending)));
    const isDeverbal =
      /[aeo]$/.test(word) && flags.has(word.replace(/que$/, 'ce').replace(/gue$/, 'ge').replace(/.$/, 'ar'));
    return isParticiple || isDeverbal || DERIVED_NOUN.test(word) ? word : undefined;
  };
  const analyzeWord = (word: string): Word | undefined => {
    const singulars = [word.replace(/ces$/, 'z'), word.replace(/s$/, ''), word.replace(/es$/, '')].filter(
      (form) => form !== word,
    );
    const fromPlural = singulars.map(findSingular).find((form) => form && fold(pluralize(form)) === fold(word));
    const asWritten = findSingular(word);
    // The dictionary lists some plurals, such as "países", as stems.
    const isListedPlural = fromPlural && word.length > 4 && [word, pluralize(fromPlural)].includes(asWritten ?? '');
    const singular = asWritten && !isListedPlural ? asWritten : fromPlural;
    if (!singular || singular.length < 3) return undefined;
    if (ABBREVIATION.test(singular)) return undefined;
    const isPlural = singular !== asWritten;
    const isVerb = /(ar|er|ir)$/.test(singular) && !flags.get(singular)?.includes('S');
    const isFeminine = FEMININE.has(singular) || singular.endsWith('umbre') || getGender(singular) === 'f';
    return {
      spelling: isPlural ? pluralize(singular) : singular,
      singular,
      isPlural,
      gender: isVerb ? undefined : isFeminine ? 'feminine' : 'masculine',
      isAdjective:
        !NOUNS.has(singular) &&
        (ADJECTIVE_ENDING.test(fold(singular)) ||
          (GENDERED_ADJECTIVE_ENDING.test(singular) && hasGenderForms(singular.replace(/a$/, 'o'))) ||
          /^(media?o?|mayor|menor)$/.test(singular) ||
          (!flags.has(singular) && hasGenderForms(singular.replace(/a$/, 'o'))) ||
          /^(net|brut|urban|human|autónom)[oa]$/.test(singular)),
    };
  };
  const rules: RomanceRules = {
    analyzeWord,
    pluralize,
    functionWords: createWordSet('de del en por para con sin a al el la los las y o entre sobre'),
    prenominal: /^(primer[oa]?|segund[oa]|tercer[oa]?|[uú]ltim[oa]|mejor|mayor|menor)$/,
    addPreposition: (word) => `de ${word}`,
  };
  return {
    lang: 'es',
    parseNominal: (text) => parseRomanceNominal(text, rules),
    inflectAdjective(word, isPlural) {
      const analysis = analyzeWord(word);
      if (!analysis || !(analysis.isAdjective || hasGenderForms(analysis.singular))) return undefined;
      return isPlural ? pluralize(analysis.singular) : analysis.singular;
    },
  };
}
