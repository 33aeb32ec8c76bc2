// The words that exports add to a set, in the language of its questions.
import type { Level } from '../common/index.ts';

export interface Translation extends Record<Level, string> {
  name: string;
  date: string;
  score: string;
  answerKey: string;
  also: string;
  yes: string;
  no: string;
  giveOneAnswer: string;
  unit(unit: string): string;
  answerCount(count: number): string;
  precision(decimalCount: number): string;
}

const TRANSLATIONS: Record<string, Translation> = {
  en: {
    name: 'Name',
    date: 'Date',
    score: 'Score',
    answerKey: 'Answer key',
    also: 'also',
    yes: 'Yes',
    no: 'No',
    easy: 'easy',
    medium: 'medium',
    hard: 'hard',
    giveOneAnswer: 'Give one answer.',
    unit: (unit) => `Unit: ${unit}.`,
    answerCount: (count) => `${count} answers`,
    precision: (count) =>
      count ? `To ${count} decimal place${count > 1 ? 's' : ''}.` : 'To the nearest whole number.',
  },
  es: {
    name: 'Nombre',
    date: 'Fecha',
    score: 'Puntuación',
    answerKey: 'Soluciones',
    also: 'también',
    yes: 'Sí',
    no: 'No',
    easy: 'fácil',
    medium: 'media',
    hard: 'difícil',
    giveOneAnswer: 'Da una sola respuesta.',
    unit: (unit) => `Unidad: ${unit}.`,
    answerCount: (count) => `${count} respuestas`,
    precision: (count) => (count ? `Con ${count} decimal${count > 1 ? 'es' : ''}.` : 'Redondea al entero más próximo.'),
  },
  de: {
    name: 'Name',
    date: 'Datum',
    score: 'Punkte',
    answerKey: 'Lösungen',
    also: 'auch',
    yes: 'Ja',
    no: 'Nein',
    easy: 'leicht',
    medium: 'mittel',
    hard: 'schwer',
    giveOneAnswer: 'Eine Antwort genügt.',
    unit: (unit) => `Einheit: ${unit}.`,
    answerCount: (count) => `${count} Antworten`,
    precision: (count) =>
      count ? `Auf ${count} Nachkommastelle${count > 1 ? 'n' : ''}.` : 'Auf eine ganze Zahl gerundet.',
  },
  fr: {
    name: 'Nom',
    date: 'Date',
    score: 'Note',
    answerKey: 'Corrigé',
    also: 'aussi',
    yes: 'Oui',
    no: 'Non',
    easy: 'facile',
    medium: 'moyen',
    hard: 'difficile',
    giveOneAnswer: 'Une seule réponse suffit.',
    unit: (unit) => `Unité : ${unit}.`,
    answerCount: (count) => `${count} réponses`,
    precision: (count) => (count ? `Avec ${count} décimale${count > 1 ? 's' : ''}.` : 'Arrondir à l’unité.'),
  },
};

/** English for a language that has no translation. */
export function getTranslation(lang = 'en'): Translation {
  const [primary] = lang.toLowerCase().split('-');
  return TRANSLATIONS[Object.hasOwn(TRANSLATIONS, primary) ? primary : 'en'];
}
