// What can be told from a question's words alone.
import { stemmer } from 'stemmer';
import { createWordSet, PREPOSITIONS } from '../common/english/index.ts';
import { tokenizeQuery } from './suggestions/index.ts';

export const QUESTION_WORDS = createWordSet('what which who whom whose when where why how');
export const ARTICLES = createWordSet('a an the');
export const COPULAS = createWordSet('is are was were');
export const DO_FORMS = createWordSet('do does did');
const OTHER_AUXILIARIES = createWordSet(
  'am has have had can could should would will shall must may isn aren doesn don didn',
);
const OTHER_LANGUAGES = createWordSet(`
  wie wer wo wann warum welche welcher welches wofur womit ist sind kann quel quelle quels quelles qui quoi pourquoi
  combien est comment como que cual cuales quien donde cuando cuanto cuantos qual quem onde quando quanto quale cosa
  perche hoe waar welke waarom hur vad vem hva hvad hvem hvor hvordan jak kto gdzie nasil nedir`);

/** One line, without characters that could steer a terminal. */
export function normalizeQuestion(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}

/** Equal for two spellings of one question: case, spacing and the closing mark do not count. */
export function getQuestionKey(question: string): string {
  return normalizeQuestion(question.normalize('NFKC').toLowerCase().replaceAll('’', "'")).replace(
    /(?<![\s?.!])[\s?.!]+$/,
    '',
  );
}

/** Folded words, with "what's" and "whats" spelled out. */
export function tokenizeQuestion(question: string): string[] {
  return tokenizeQuery(question.replace(/\b(what|who|where|when|how)['’]?s\b/gi, '$1 is'));
}

export function isQuestion(text: string): boolean {
  const words = tokenizeQuestion(text);
  if (words.length < 3) return false;
  const [first, second] = words;
  if ([QUESTION_WORDS, COPULAS, DO_FORMS, OTHER_AUXILIARIES].some((openers) => openers.has(first))) return true;
  if (PREPOSITIONS.has(first) && QUESTION_WORDS.has(second)) return true;
  // As in "Oslo is in which country".
  return words.slice(-4).some((word) => word === 'what' || word === 'which') || /\?$/.test(text);
}

/** The English filters would reject everything that grows from a seed in another language. */
export function isEnglish(seed: string, lang: string): boolean {
  if (!/^en\b/i.test(lang)) return false;
  const words = tokenizeQuestion(seed);
  if (words.some((word) => QUESTION_WORDS.has(word) || word === 'the')) return true;
  const latin = words.filter((word) => /^[a-z\d]/.test(word));
  return latin.length * 2 > words.length && !words.slice(0, 3).some((word) => OTHER_LANGUAGES.has(word));
}

const IGNORED_WORDS = new Set([...ARTICLES, ...COPULAS, ...DO_FORMS, 'of', 'for', 's', 'some', 'my', 'your']);

/** Equal for near-duplicates. Word order counts: metres to feet is not feet to metres. */
export function extractKeywords(question: string): string {
  return tokenizeQuestion(question.replace(/['’](?=(?:t|ve|re|ll|m|d)\b)/gi, ''))
    .join(' ')
    .replace(/^how (?:do|can|does) (?:i|you|we|one) /, 'how to ')
    .replace(/^(what|who) (?:is|was|are|were) (.+) s (.+)$/, '$1 $3 $2')
    .replace(/^which /, 'what ')
    .split(' ')
    .filter((word, i, words) => !IGNORED_WORDS.has(word) || (word === 'a' && i === words.length - 1))
    .map((word) => stemmer(word))
    .join(' ');
}
