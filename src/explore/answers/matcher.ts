// Parses a question as one predicate's wording around a name, or around a noun phrase that is itself such a question.
// Every word must be consumed, and all parses must agree: a wrong answer is worse than none.

import { containsPhrase, isPlural, toNoun } from '../../common/english/index.ts';
import { memoize } from '../../common/index.ts';
import type { QueryInstance } from '../../generate/index.ts';
import { type End, type Frame, satisfiesRestriction } from '../../language/index.ts';
import type { DirectedPredicate, EntityMention, Profile } from '../../schema/index.ts';
import { tokenizeQuestion } from '../question-text.ts';
import { instantiateJoin } from './join.ts';
import type { Linker, Span } from './linker.ts';
import type { Reading, ReadingIndex } from './readings.ts';
import {
  frontQuestionWord,
  IDIOM_WORDS,
  isIgnoredWord,
  lemmatize,
  NAME,
  NOUN,
  rewriteIdioms,
  toSignature,
} from './signature.ts';
import { listNounSynonyms } from './synonyms.ts';

export const MAX_ANSWERS = 100;
const MAX_HOPS = 3;
const MAX_PHRASE_WORDS = 14;
const MAX_NOUN_WORDS = 3;
const MAX_VALUES_INDEXED = 50_000;
const PLACE_LABEL = /\b((birth)?place|location|city|town|country|region)\b/i;
/** "What is the capital of X?" and "What is X's capital?" */
const DEFINITE_QUESTION = new RegExp(`^\\S+ (is|was) (the (?!${NAME})|(the )?${NAME} s )`);

export interface Parse {
  reading: Reading;
  /** As in "which city". */
  noun?: string;
  /** The wording presupposes a single answer. */
  isSingular?: boolean;
  /** As in "What was the capital of X?" */
  isPast?: boolean;
}

interface Match {
  instance: QueryInstance;
  reading: Reading;
}

const removeDigitGrouping = (text: string): string => text.replace(/(?<=\d),(?=\d{3}\b)/g, '');

function satisfiesFrame(frame: Frame | undefined, end: End, { noun }: EntityMention): boolean {
  return satisfiesRestriction(frame?.restrictions[end], noun);
}

function hasExpectedType({ expects, step }: Reading, source: EntityMention, { noun }: EntityMention): boolean {
  const { values, label } = step.predicate.phrasing;
  if (expects === 'time') return step.isForward && values === 'time';
  // A continent is too coarse a location for anything but a country.
  const isTooCoarse = noun?.head === 'continent' && source.noun?.head !== 'country';
  if (expects === 'place' && step.reachesLiterals) return values === 'text' && PLACE_LABEL.test(label);
  if (expects === 'place') return noun?.category === 'place' && !isTooCoarse;
  if (expects === 'anything') return true;
  if (step.reachesLiterals) return values === 'text';
  return !noun || noun.category === 'person' || noun.category === 'group';
}

/** "Italy" does not answer "Where is Savona, Italy?" */
function repeatsQuestion({ answers }: QueryInstance, words: string[]): boolean {
  return words.includes('where') && answers.some(({ words: [name] }) => containsPhrase(words, name));
}

/** The questions that a noun phrase may stand for: "the company that makes X" is "what company makes X". */
function listPhraseQuestions(phrase: string[]): string[][] {
  const words = phrase[0] === 'the' ? phrase.slice(1) : phrase;
  const index = words.findIndex((word) => /^(that|which|who|where)$/.test(word));
  if (index > 0 && index <= MAX_NOUN_WORDS)
    return [['what', ...words.toSpliced(index, 1), ...(words[index] === 'where' ? ['in'] : [])]];
  const questions = words.includes('of') || words.includes('s') ? [['what', 'is', ...phrase]] : [];
  // A reduced relative clause: "the film directed by X".
  return phrase[0] === 'the' && words.includes('by')
    ? [...questions, ['what', ...words.toSpliced(1, 0, 'is')]]
    : questions;
}

export class QuestionMatcher {
  private readonly profile: Profile;
  private readonly linker: Linker;
  private readonly index: ReadingIndex;

  constructor(profile: Profile, linker: Linker, index: ReadingIndex) {
    this.profile = profile;
    this.linker = linker;
    this.index = index;
  }

  /** `question` is the unfolded text, whose numbers are checked. */
  match(words: string[], question: string, maxHops = MAX_HOPS): QueryInstance | undefined {
    const matches: Match[] = [];
    const nestedMatches: Match[] = [];
    let names: Span[] | undefined;
    for (const [start, end] of this.listSpans(words)) {
      const parses = this.parse([...words.slice(0, start), NAME, ...words.slice(end)]);
      if (parses.length === 0) continue;
      names ??= this.linker.findPhrases(words);
      const phrase = words.slice(start, end);
      const spans = names.filter((span) => span.start === start && span.end === end);
      const mayNest = maxHops > 1 && spans.length === 0 && phrase.length <= MAX_PHRASE_WORDS;
      const nested = mayNest ? this.matchPhrase(phrase, question, maxHops - 1) : undefined;
      for (const parse of parses) {
        const { step } = parse.reading;
        const source = step.reversed.reachesLiterals
          ? this.findValue(step, phrase, question)
          : (nested ?? this.findEntity(step, spans));
        const instance = source && instantiateJoin(this.profile, source, step, MAX_ANSWERS);
        const mention = source && ('answers' in source ? source.answers[0] : source);
        if (instance && mention && this.isConsistent(parse, mention, instance) && !repeatsQuestion(instance, words))
          (source === nested ? nestedMatches : matches).push({ instance, reading: parse.reading });
      }
    }
    return this.resolveMatches(matches.length > 0 ? matches : nestedMatches);
  }

  /** Checks the answers against the number, tense and types that the wording implies. */
  isConsistent({ reading, noun, isSingular, isPast }: Parse, source: EntityMention, instance: QueryInstance): boolean {
    const { answers } = instance;
    const { step, frame } = reading;
    const resultNoun = ` ${instance.getFeatures(instance.query.input).noun?.singular}`;
    const hasNoun = (answer: EntityMention, text: string): boolean =>
      listNounSynonyms(toNoun(text).singular).some(
        (synonym) =>
          resultNoun.endsWith(` ${synonym}`) || (!step.reachesLiterals && this.linker.hasType(answer.id, synonym)),
      );
    // "Where do weeds come from?" and "weeds genre" are not about the series. A verb such as "directed" would show it.
    const needsDistinctiveName = reading.expects === 'place' || reading.isKeywords;
    return (
      (!needsDistinctiveName || this.linker.isDistinctiveName(source.words[0], source.id)) &&
      // A graph gives a place's current capital or mayor.
      !(isPast && source.noun?.category === 'place' && !this.profile.kinds.isPast(source.id)) &&
      (answers.length === 1 || !isSingular) &&
      satisfiesFrame(frame, step.reversed.end, source) &&
      answers.every(
        (answer) =>
          satisfiesFrame(frame, step.end, answer) &&
          hasExpectedType(reading, source, answer) &&
          (!noun || hasNoun(answer, noun)),
      )
    );
  }

  /** The spans that may be the name: each covers all words that no wording, idiom or answer noun can consume. */
  private *listSpans(words: string[]): Generator<[number, number]> {
    const nounStart = words.findIndex((word) => word === 'what' || word === 'which') + 1;
    const isUnknown = (word: string, index: number): boolean =>
      !(nounStart > 0 && index >= nounStart && index < nounStart + MAX_NOUN_WORDS + 1) &&
      // A list number, or the noun of "movies directed by X".
      !(index === 0 && /^\d+$|s$/.test(word)) &&
      !isIgnoredWord(word) &&
      !IDIOM_WORDS.has(word) &&
      !this.index.vocabulary.has(word) &&
      !this.index.vocabulary.has(lemmatize(word));
    const [first, last] = [words.findIndex(isUnknown), words.findLastIndex(isUnknown)];
    for (let start = 0; start <= (first < 0 ? words.length - 1 : first); start++)
      for (let end = Math.max(start, last) + 1; end <= words.length; end++) yield [start, end];
  }

  private parse(pattern: string[]): Parse[] {
    const words = frontQuestionWord(rewriteIdioms(pattern));
    const [, copula] = DEFINITE_QUESTION.exec(words.join(' ')) ?? [];
    const maxNounLength = /^(what|which)$/.test(words[0]) ? Math.min(MAX_NOUN_WORDS, words.indexOf(NAME) - 1) : 0;
    const parses: Parse[] = [];
    for (let length = 0; length <= maxNounLength; length++) {
      const noun = words.slice(1, 1 + length).join(' ') || undefined;
      const signature = toSignature(noun ? words.toSpliced(1, length, NOUN) : words);
      for (const reading of this.index.bySignature.get(signature) ?? []) {
        // "Which tool works on wood?" asks for any, but "Which country is X in?" presupposes one.
        const isSingular = noun ? reading.step.isForward && !isPlural(words[length]) : copula !== undefined;
        parses.push({ reading, noun, isSingular, isPast: copula === 'was' && reading.expects !== 'time' });
      }
    }
    return parses;
  }

  /** The query for a noun phrase that denotes one entity. */
  private matchPhrase(phrase: string[], question: string, maxHops: number): QueryInstance | undefined {
    return listPhraseQuestions(phrase)
      .map((words) => this.match(words, question, maxHops))
      .find((instance) => instance?.members.length === 1 && !instance.template.answerStep?.reachesLiterals);
  }

  /** Disambiguates homonyms. One of another type that lacks the predicate does not compete. */
  private findEntity(step: DirectedPredicate, spans: Span[]): EntityMention | undefined {
    const { kinds, names } = this.profile;
    const nodes = [...new Set(spans.flatMap((span) => span.nodes))];
    const sources = nodes.filter((node) => step.countTargets(node) > 0);
    const isCandidate = (node: number): boolean => {
      const noun = kinds.getNoun(node);
      return sources.some((source) => {
        const other = kinds.getNoun(source);
        return !noun || !other || (noun.category === 'place' ? other.category === 'place' : noun === other);
      });
    };
    const node = this.linker.findDominantNode(nodes.filter(isCandidate));
    return node !== undefined && sources.includes(node) ? names.getEntity(node) : undefined;
  }

  private readonly indexValues = memoize((step: DirectedPredicate): Map<string, EntityMention[]> => {
    const nodes = step.sources.length <= MAX_VALUES_INDEXED ? [...step.sources] : [];
    const values = nodes.flatMap((node) => this.profile.names.getTarget(step.reversed, node) ?? []);
    return Map.groupBy(values, ({ answer }) => tokenizeQuestion(removeDigitGrouping(answer.label)).join(' '));
  });

  private findValue(step: DirectedPredicate, words: string[], question: string): EntityMention | undefined {
    const [value, homonym] = this.indexValues(step).get(words.join(' ').replace(/(?<=\d) (?=\d{3}\b)/g, '')) ?? [];
    if (!value?.isUnique || homonym) return undefined;
    // Tokenization drops signs and decimal points, so those are checked in the text itself.
    const extractNumbers = (text: string): string =>
      String(removeDigitGrouping(text).match(/[-−]?\.?\d[\d.,]*(?<=\d)/g));
    return extractNumbers(question) === extractNumbers(value.answer.label) ? value : undefined;
  }

  private resolveMatches(matches: Match[]): QueryInstance | undefined {
    const countDistinct = (getKey: (instance: QueryInstance) => unknown): number =>
      new Set(matches.map(({ instance }) => getKey(instance))).size;
    if (countDistinct(({ members }) => members.join()) === 1) return matches[0].instance;
    // A town is in its district and in its country. The location with the lower degree is more specific.
    const isLocation = matches.every(({ reading }) => reading.expects === 'place');
    if (!isLocation || countDistinct(({ parameters }) => parameters[0]) !== 1) return undefined;
    const getMaxDegree = ({ instance }: Match): number =>
      Math.max(...instance.answers.map(({ id }) => this.profile.getDegree(id)));
    return matches.toSorted((a, b) => getMaxDegree(a) - getMaxDegree(b))[0].instance;
  }
}
