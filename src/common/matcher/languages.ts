// What the matcher knows of each language. Month names, country names and the decimal mark come from Intl.
import { memoize } from '../memoize.ts';
import type { AnswerKey } from './types.ts';

/** Each list is separated by spaces. Words are folded: lower case, without accents. */
interface Vocabulary {
  yes: string;
  no: string;
  negations: string;
  conjunctions: string;
  articles: string;
  /** Words that are never an answer, besides those above. */
  stopWords: string;
  /** From zero. */
  numerals: string;
  /** Each matches a folded sentence that declines to answer. */
  abstentions: RegExp[];
}

const VOCABULARIES: Record<string, Vocabulary> = {
  en: {
    yes: 'yes true yeah yep correct',
    no: 'no false nope incorrect',
    negations: 'not no never neither nor none isnt wasnt arent werent doesnt didnt dont hasnt havent hadnt cannot',
    conjunctions: 'and or',
    articles: 'the a an',
    stopWords: `i it its he she his her they their we you this that these those there here is are was were be been has
      have had do does did of in on at by for from to with as about into than but so also both either only which what
      who whom whose where when how many much based according however therefore thus answer answers probably maybe
      perhaps likely possibly actually unfortunately apparently certainly currently well given sure sorry data dataset context passage passages s`,
    numerals: `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
      seventeen eighteen nineteen twenty`,
    abstentions: [
      /\b(?:do not|dont|did not|didnt) (?:know|have (?:\w+ ){0,3}(?:information|data|access|answer|context|details))\b/,
      /\bno (?:\w+ ){0,2}(?:idea|clue|info|information|data|mention|records?|results?|rows|answer|match(?:es)?)\b/,
      /\bno (?:evidence|details|such|way to)\b|\bnothing (?:about|on|in|found|was found)\b|\binvalid question\b/,
      /\b(?:not enough|insufficient|not sufficient) (?:\w+ )?(?:information|data|context)\b/,
      /\b(?:cannot|cant|(?:can|could) not|couldnt|(?:unable|not able|not possible|impossible) to) (?:\w+ ){0,2}(?:answer|determin|find|found|say|tell|provid|help|confirm|verif|identif|locat)/,
      /\b(?:not|doesnt|dont|isnt) (?:\w+ly )?(?:say|specif(?:y|ied)|mention(?:ed)?|stated?|provided|given|listed|recorded|known|sure|certain|aware|available)\b/,
      /\b(?:not|doesnt|dont) (?:provide|contain|include|give|list) (?:\w+ ){0,3}(?:information|data|details|answer)\b/,
      /\b(?:data|dataset|context|passages?|text|documents?|sources?) (?:\w+ )?(?:does not|do not|doesnt|dont)\b/,
      /\b(?:is|are|remains) (?:unknown|unclear|unavailable)\b|\bnot (?:\w+ )?in the (?:\w+ )?(?:context|passages?|text|documents?)\b/,
      /^(?:unknown|unanswerable|unsure|none|null|n a|idk|not (?:found|applicable|in the data))$/,
    ],
  },
  es: {
    yes: 'si verdadero cierto',
    no: 'no falso',
    negations: 'no nunca ni ningun ninguna ninguno',
    conjunctions: 'y e o u',
    articles: 'el la los las un una',
    stopWords: 'es son fue era de del en por para con que cual cuales quien se su segun respuesta datos',
    numerals: 'cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce',
    abstentions: [
      /\bno (?:lo se|se$|se (?:sabe|menciona|indica|especifica|puede)|puedo|(?:hay|tengo) (?:\w+ )?(?:informacion|datos|idea))\b|^(?:desconocido|ni idea)$/,
    ],
  },
  de: {
    yes: 'ja wahr richtig',
    no: 'nein falsch',
    negations: 'nicht nie kein keine keinen weder',
    conjunctions: 'und oder',
    articles: 'der die das den dem ein eine',
    stopWords: 'ich es er sie ist sind war hat von in im am an mit zu wer was welche laut lautet antwort daten',
    numerals: 'null eins zwei drei vier fuenf sechs sieben acht neun zehn elf zwoelf',
    abstentions: [
      /\b(?:weiss (?:\w+ ){0,2}nicht|keine (?:ahnung|angaben?|informationen?|daten)|nicht (?:bekannt|angegeben|beantworten|sagen))\b|^unbekannt$/,
    ],
  },
  fr: {
    yes: 'oui vrai',
    no: 'non faux',
    negations: 'pas jamais ni aucun aucune',
    conjunctions: 'et ou',
    articles: 'le la les l un une',
    stopWords: 'je il elle c ce est sont etait de du des d en a au par que qui quel quelle selon reponse donnees',
    numerals: 'zero un deux trois quatre cinq six sept huit neuf dix onze douze',
    abstentions: [
      /\b(?:ne (?:le )?(?:sais|peux) pas|aucune (?:idee|information|donnee)|pas d informations?|pas (?:precise|indique|mentionne)e?)\b|^inconnue?$/,
    ],
  },
};

/** Letters of a language's own alphabet, which keep their diacritics. */
const DISTINCT_LETTERS: Record<string, string> = { es: 'ñ', sv: 'åäö', fi: 'åäö', da: 'æøå', no: 'æøå', nb: 'æøå' };
const LETTER_SPELLINGS: Record<string, string> = {
  ł: 'l',
  ø: 'o',
  đ: 'd',
  ð: 'd',
  ħ: 'h',
  ı: 'i',
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  þ: 'th',
};
const UMLAUT_SPELLINGS: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue' };

/** For a set that does not record its language. */
const QUESTION_OPENINGS: [lang: string, pattern: RegExp][] = [
  ['es', /¿/],
  ['de', /^(?:\S+ )?(?:wie|wer|wo|wann|welche[mnrs]?|was (?:ist|war|bedeutet|hei))|^(?:ist|liegt|gibt|gehört) /i],
  ['fr', /^(?:\S+ )?(?:quel(?:le)?s?|qui|combien|où|quand|est-ce) | \?$/i],
];

const splitWords = (words: string): string[] => words.trim().split(/\s+/);

/** A language's vocabulary, joined with English, which many systems reply in whatever the question. */
export class Language {
  readonly tag: string;
  readonly booleans: Map<string, boolean>;
  readonly negations: Set<string>;
  readonly conjunctions: Set<string>;
  readonly articles: Set<string>;
  readonly stopWords: Set<string>;
  readonly numerals: Map<string, number>;
  readonly abstention: RegExp;
  readonly hasDecimalComma: boolean;

  constructor(tag: string) {
    this.tag = tag;
    const vocabularies = [...new Set([VOCABULARIES[tag] ?? VOCABULARIES.en, VOCABULARIES.en])];
    const listWords = (field: Exclude<keyof Vocabulary, 'abstentions'>): string[] =>
      vocabularies.flatMap((vocabulary) => splitWords(vocabulary[field]));
    this.booleans = new Map(
      [true, false].flatMap((value) => listWords(value ? 'yes' : 'no').map((word) => [word, value])),
    );
    this.negations = new Set(listWords('negations'));
    this.conjunctions = new Set(listWords('conjunctions'));
    this.articles = new Set(listWords('articles'));
    const { negations, conjunctions, articles, booleans } = this;
    this.stopWords = new Set([
      ...listWords('stopWords'),
      ...negations,
      ...conjunctions,
      ...articles,
      ...booleans.keys(),
    ]);
    this.numerals = new Map(
      vocabularies.flatMap(({ numerals }) => splitWords(numerals).map((word, value) => [word, value])),
    );
    this.abstention = new RegExp(
      vocabularies.flatMap(({ abstentions }) => abstentions.map(({ source }) => source)).join('|'),
    );
    this.hasDecimalComma = tag !== 'en' && (0.5).toLocaleString([tag, 'en']).includes(',');
  }

  /** Lower case, without apostrophes, and without the diacritics that do not make another letter. */
  fold(word: string): string {
    return word.toLowerCase().replace(/[^\0-&(-~]/gu, (letter) => {
      if (DISTINCT_LETTERS[this.tag]?.includes(letter)) return letter;
      const spelling = (this.tag === 'de' && UMLAUT_SPELLINGS[letter]) || LETTER_SPELLINGS[letter];
      return spelling ?? letter.normalize('NFD').replace(/(?<=^[a-zα-ω])\p{M}+|^'|^\u0307/u, '');
    });
  }
}

export const getLanguage: (tag: string) => Language = memoize(
  (tag) => new Language(/^[a-z]{2,3}\b/.exec(tag.toLowerCase())?.[0] ?? 'en'),
);

export function detectLanguage({ lang, question, answers }: AnswerKey): string {
  return lang ?? QUESTION_OPENINGS.find(([, pattern]) => pattern.test(question))?.[0] ?? answers[0]?.language ?? 'en';
}

/** Month numbers from 1, by folded name or abbreviation. */
export const getMonths: (language: Language) => Map<string, number> = memoize((language) => {
  const months = new Map([['sept', 9]]);
  for (const tag of ['en', language.tag])
    for (const month of ['long', 'short'] as const) {
      const format = new Intl.DateTimeFormat([tag, 'en'], { month, timeZone: 'UTC' });
      for (let index = 0; index < 12; index++)
        months.set(language.fold(format.format(Date.UTC(2000, index)).replace('.', '')), index + 1);
    }
  return months;
});

/** Folded names of countries. */
export const getCountries: (language: Language) => Set<string> = memoize((language) => {
  const names = new Intl.DisplayNames([language.tag, 'en'], { type: 'region', fallback: 'none' });
  const countries = new Set(['usa', 'us', 'uk', 'england', 'scotland', 'wales']);
  for (let code = 0; code < 26 * 26; code++)
    countries.add(language.fold(names.of(String.fromCharCode(65 + code / 26, 65 + (code % 26))) ?? 'usa'));
  return countries;
});
