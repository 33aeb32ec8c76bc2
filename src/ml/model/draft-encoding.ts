// For a model that rewrites: the grammar's wording as a sequence of words, then hints, which are words that a better
// wording may need. Such a model can copy what it has never seen, and need only learn how people would arrange it.

import {
  findSourceVerb,
  lookUp,
  singularize,
  toNoun,
  toParticiple,
  toPastTense,
  toThirdPerson,
} from '../../common/english/index.ts';
import { type GrammarDraft, memoize, type Subgraph } from '../../common/index.ts';
import { add, type Tensor } from '../nn/index.ts';
import type { Layers } from './layers.ts';
import type { Settings } from './settings.ts';
import type { Encoding, Source, SourceRow } from './source.ts';
import { BOUNDARY, extractPredicateWords, maskNames, SLOT_COUNT, SLOTS, tokenizeText } from './tokens.ts';
import { getWordClasses, isContentWord, WORD_CLASSES } from './word-classes.ts';

const MAX_DRAFT_TOKENS = 48;
const MAX_HINTS = 20;
/** "Release" is a verb often enough for "release date" to suggest "released". "Date" is not. */
const MAX_NOUN_TO_VERB_RATIO = 3;
const ROLES = ['answer', 'label', 'saying', 'form', 'domain', 'topic', 'hint'] as const;
/**
 * A word's position in the draft, its roles and its classes. A hint has the position of the word that it
 * derives from.
 */
const MARKS = new Map<string | number, number>(
  [...Array(MAX_DRAFT_TOKENS).keys(), ...ROLES, ...WORD_CLASSES].map((mark, index) => [mark, index]),
);
const NO_DRAFT: GrammarDraft = { text: '', names: [], answer: '', predicates: [] };

const listWordForms = memoize((word: string): string[] => {
  const verb = findSourceVerb(word);
  const isRare = verb === singularize(word) && lookUp(verb).noun > MAX_NOUN_TO_VERB_RATIO * lookUp(verb).verb;
  return verb && !isRare ? [verb, toThirdPerson(verb), toPastTense(verb), toParticiple(verb)] : [];
});

const listStatementWords = memoize((statement: string): string[] => tokenizeText(statement.replace(/#[^#]*#/g, ' ')));

class Rows {
  readonly all: SourceRow[] = [{ symbols: [BOUNDARY, BOUNDARY, BOUNDARY], marks: [] }];
  private hints = 0;

  add(words: string[], position: number, ...marks: (string | number)[]): void {
    const word = words[position];
    this.all.push({
      symbols: [word, words[position - 1] ?? BOUNDARY, words[position + 1] ?? BOUNDARY],
      marks: [...marks, ...getWordClasses(word)].flatMap((mark) => MARKS.get(mark) ?? []),
      copy: word,
      optional: isContentWord(word) ? [0] : [],
    });
  }

  /** Adds those of the words that have no row yet. */
  hint(words: string[], ...marks: (string | number)[]): void {
    for (const [position, word] of words.entries()) {
      const isNew = isContentWord(word) && !this.all.some(({ copy }) => copy === word);
      if (isNew && this.hints++ < MAX_HINTS) this.add(words, position, 'hint', ...marks);
    }
  }
}

function read(_subgraph: Subgraph, _settings: Settings, draft = NO_DRAFT): Source {
  const names = draft.names.slice(0, SLOT_COUNT).map(({ name }) => name);
  const tokens = maskNames(draft.text, names).slice(0, MAX_DRAFT_TOKENS);
  const answer = tokenizeText(draft.answer);
  const predicates = draft.predicates.map(({ label, says }) => {
    const { property, domain, topic } = extractPredicateWords(label);
    const statements = says.map(listStatementWords);
    const words = [...property, ...statements.flat()].filter(isContentWord);
    const forms = words.flatMap(listWordForms);
    const position = tokens.findIndex((token) => words.includes(singularize(token)) || forms.includes(token));
    return { property, domain, topic, sayings: statements, words, forms, place: position };
  });

  const rows = new Rows();
  for (const [position, token] of tokens.entries()) {
    const singular = isContentWord(token) ? singularize(token) : '';
    const isStatement = predicates.some(({ words, forms }) => words.includes(singular) || forms.includes(token));
    const kind = draft.names[SLOTS.indexOf(token)]?.kind ?? '';
    rows.add(tokens, position, position, kind, isStatement ? 'saying' : '', answer.includes(singular) ? 'answer' : '');
  }
  rows.hint(answer, 'answer');
  if (draft.answer) rows.hint(tokenizeText(toNoun(draft.answer).plural), 'answer');
  for (const { property, domain, topic, sayings: statements, forms, place: position } of predicates) {
    rows.hint(property, 'label', position);
    for (const statement of statements) rows.hint(statement, 'saying', position);
    for (const form of forms) rows.hint([form], 'form', position);
    rows.hint(domain, 'domain');
    rows.hint(topic, 'topic');
  }
  return { rows: rows.all, names };
}

function embed(layers: Layers, ids: Tensor[], marks: Tensor): Tensor {
  const [word, before, after] = ids.map((column) => layers.lookUp('words', column));
  return add(word, layers.dense('before', before), layers.dense('after', after), layers.marks('marks', marks));
}

export const draftEncoding: Encoding = {
  columns: ['words', 'words', 'words'],
  markCount: MARKS.size,
  copies: true,
  read,
  embed,
};
