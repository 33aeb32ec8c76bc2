export interface Instructions {
  true: string;
  false: string;
  trueOrFalse: string;
  fillGap: string;
  selectAll: string;
  match: string;
  /** `label` is the predicate's. */
  order(label: string, isTemporal: boolean): string;
}

/** Keyed by a language pack's `lang`. */
export const INSTRUCTIONS: Map<string, Instructions> = new Map<string, Instructions>([
  [
    'en',
    {
      true: 'True',
      false: 'False',
      trueOrFalse: 'True or false?',
      fillGap: 'Fill the gap:',
      selectAll: 'Select all that apply.',
      match: 'Match each question with its answer.',
      order: (label, isTemporal) => `Put these in order by “${label}”, ${isTemporal ? 'earliest' : 'lowest'} first.`,
    },
  ],
  [
    'es',
    {
      true: 'Verdadero',
      false: 'Falso',
      trueOrFalse: '¿Verdadero o falso?',
      fillGap: 'Completa:',
      selectAll: 'Marca todas las respuestas correctas.',
      match: 'Relaciona cada pregunta con su respuesta.',
      order: (label, isTemporal) => `Ordena por «${label}», ${isTemporal ? 'cronológicamente' : 'de menor a mayor'}.`,
    },
  ],
  [
    'de',
    {
      true: 'Wahr',
      false: 'Falsch',
      trueOrFalse: 'Wahr oder falsch?',
      fillGap: 'Ergänze:',
      selectAll: 'Wähle alle richtigen Antworten.',
      match: 'Ordne jeder Frage ihre Antwort zu.',
      order: (label, isTemporal) => `Sortiere ${isTemporal ? 'chronologisch' : 'aufsteigend'} nach „${label}“.`,
    },
  ],
  [
    'fr',
    {
      true: 'Vrai',
      false: 'Faux',
      trueOrFalse: 'Vrai ou faux ?',
      fillGap: 'Complète :',
      selectAll: 'Coche toutes les bonnes réponses.',
      match: 'Associe chaque question à sa réponse.',
      order: (label, isTemporal) =>
        `Classe selon « ${label} », par ordre ${isTemporal ? 'chronologique' : 'croissant'}.`,
    },
  ],
]);
