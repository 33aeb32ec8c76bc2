// How a wording differs from its draft, with all that it merely carries over left out:
//   Which films were directed by Ada?  >  Which films did Ada direct?
//   which 0:word were 1:past by 2:name ?  >  which 0:word did 2:name 1:word ?
// Two rewritings that agree in this make the same change to the sentence, whatever they are about.

import {
  createWordSet,
  isPlural,
  lemmatizeGerund,
  lemmatizePast,
  lemmatizePresent,
  singularize,
  toNoun,
} from '../../common/english/index.ts';
import { type GrammarDraft, memoize } from '../../common/index.ts';
import { maskNames, SLOTS, tokenizeText } from '../../ml/model/index.ts';
import { GRAMMATICAL_WORDS } from './roots.ts';

const VALUE_KINDS = createWordSet('date year number text');
/** A run that holds one of these is too heavy for some indices. */
const CLAUSE_WORDS = createWordSet('that which who whom whose where and');
/** After these a predicate's noun is still a noun. Anywhere else ("What color is", "did X start") the very word matters. */
const BEFORE_NOUNS = createWordSet("the a an its their 's whose as highest lowest higher lower");
/** A change that suits one of these suits the other, and the model gets agreement right. */
const EQUIVALENTS = new Map(
  Object.entries({ what: 'which', are: 'is', were: 'was', do: 'does', have: 'has', their: 'its', an: 'a' }),
);
const NOUN_SENTENCE = /^#Y[^#]*# (?:is|was) (?:the|an?) (.+) \w+ #X[^#]*#$/;

const lemmatize = memoize(
  (word: string): string => lemmatizePast(word) ?? lemmatizeGerund(word) ?? lemmatizePresent(word) ?? singularize(word),
);

const classifyForm = memoize((word: string): string => {
  if (lemmatizePast(word)) return 'past';
  if (lemmatizeGerund(word)) return 'gerund';
  return lemmatizePresent(word) && !isPlural(word) ? 'present' : 'word';
});

function indexOfPhrase(words: string[], phrase: string[]): number {
  return words.findIndex((_, start) => phrase.every((word, offset) => words[start + offset] === word));
}

/** The words of predicates' nouns that the wording no longer uses as such. */
function listConvertedNouns({ predicates }: GrammarDraft, before: string[], after: string[]): string[] {
  return predicates
    .flatMap(({ says }) => says.flatMap((sentence) => NOUN_SENTENCE.exec(sentence)?.[1] ?? []))
    .flatMap((text) => {
      const forms = [toNoun(text).singular, toNoun(text).plural].map(tokenizeText);
      const [had, has] = [before, after].map((words) =>
        forms.flatMap((form) => words[indexOfPhrase(words, form) - 1] ?? []),
      );
      const isStillNoun = has.some((word) => BEFORE_NOUNS.has(word) || had.includes(word));
      return had.length > 0 && !isStillNoun ? forms.flat() : [];
    });
}

/** A gained or lost noun for what is asked counts as one word, the same for all such nouns. */
function markAnswerNoun(words: string[], other: string[], answer: string): string[] {
  const [singular, plural] = [toNoun(answer).singular, toNoun(answer).plural].map(tokenizeText);
  if (VALUE_KINDS.has(answer) || indexOfPhrase(other, singular) >= 0 || indexOfPhrase(other, plural) >= 0) return words;
  const phrase = indexOfPhrase(words, singular) >= 0 ? singular : plural;
  const at = indexOfPhrase(words, phrase);
  const mark = `<${toNoun(answer).category}>`;
  return at > 0 && /^(which|what)$/.test(words[at - 1]) ? words.toSpliced(at, phrase.length, mark) : words;
}

/** Words that stand together in both texts. Two forms of one word are a run of their own. */
interface Run {
  from: number;
  to: number;
  length: number;
}

/** The longest first, since a word may stand twice. */
function findSharedRuns(before: string[], after: string[], isCarried: (word: string) => boolean): Run[] {
  const found: Run[] = [];
  for (const [from, word] of before.entries()) {
    for (const [to, other] of after.entries()) {
      if (!isCarried(word) || !isCarried(other) || lemmatize(word) !== lemmatize(other)) continue;
      let length = 1;
      for (let more = 0; from + more < before.length && before[from + more] === after[to + more]; more++) {
        if (isCarried(before[from + more])) length = more + 1;
      }
      found.push({ from, to, length });
    }
  }
  const runs: Run[] = [];
  const meet = (a: Run, b: Run, side: 'from' | 'to'): boolean =>
    a[side] < b[side] + b.length && b[side] < a[side] + a.length;
  for (const run of found.sort((a, b) => b.length - a.length))
    if (!runs.some((other) => meet(run, other, 'from') || meet(run, other, 'to'))) runs.push(run);
  return runs.sort((a, b) => a.from - b.from);
}

/** Leaves out the start and the end that both have, but for one part of each. */
function formatDifference(before: string[], after: string[]): string {
  const start = Math.max(0, before.findIndex((part, index) => part !== after[index]) - 1);
  const end = Math.max(0, before.toReversed().findIndex((part, index) => part !== after.at(-1 - index)) - 1);
  const [from, to] = [before, after].map((parts) => parts.slice(start, parts.length - end).join(' '));
  const first = Number(/\b(\d+):/.exec(from)?.[1] ?? 0);
  return `${from} > ${to}`.replace(/\b(\d+):/g, (_, number: string) => `${Number(number) - first}:`);
}

export function describeRewrite(draft: GrammarDraft, wording: string): string {
  const names = draft.names.map(({ name }) => name);
  const [drafted, worded] = [draft.text, wording].map((text) => maskNames(text, names));
  const [before, after] = [
    markAnswerNoun(drafted, worded, draft.answer),
    markAnswerNoun(worded, drafted, draft.answer),
  ];
  const spelled = listConvertedNouns(draft, before, after);
  const runs = findSharedRuns(before, after, (word) => !GRAMMATICAL_WORDS.has(word) && !spelled.includes(word));

  const classifyWord = (word: string): string => {
    const kind = draft.names[SLOTS.indexOf(word)]?.kind;
    return kind === undefined ? classifyForm(word) : VALUE_KINDS.has(kind) ? 'value' : 'name';
  };
  const abstractWords = (words: string[], side: 'from' | 'to'): string[] => {
    // A recast noun may become the subject, as in "What color are X's eyes".
    const parts = words.map((word) => (spelled.length && word !== 'what' ? word : (EQUIVALENTS.get(word) ?? word)));
    for (const [number, { [side]: start, length }] of runs.entries()) {
      const run = words.slice(start, start + length);
      const weight = run.some((word) => CLAUSE_WORDS.has(word)) ? '+clause' : '';
      const opening = length > 1 && classifyForm(run[0]) === 'past' ? 'past-' : '';
      parts.fill('', start, start + length)[start] = `${number}:${opening}${classifyWord(run[length - 1])}${weight}`;
    }
    return parts.filter(Boolean);
  };
  return formatDifference(abstractWords(before, 'from'), abstractWords(after, 'to'));
}
