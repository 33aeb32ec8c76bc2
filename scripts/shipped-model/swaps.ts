// Copies of lessons with other nouns, verbs and predicates, so that the model learns to keep words that it does not know.

import {
  findSourceVerb,
  lookUp,
  type Noun,
  toNoun,
  toParticiple,
  toPastTense,
  toThirdPerson,
} from '../../src/common/english/index.ts';
import type { Random } from '../../src/common/index.ts';
import { diffRoots, extractRoots } from '../../src/language/neural/roots.ts';
import { inferPhrasing } from '../../src/schema/index.ts';
import { type Lesson, selectTarget, VALUE_KINDS } from './lessons.ts';

type Swap = [from: string, to: string];

/** What stands before a predicate's noun when the wording would suit any noun. */
const BEFORE_ANY_NOUN = "the|its|their|'s|whose|an?|highest|lowest|higher|lower";
/** "On which island" and "what color" suit only some nouns. */
const BEFORE_SOME_NOUNS = '(?:[Oo]n|[Ii]n|[Aa]t) wh(?:ich|at)|[Ww]hat';

function createPhrasePattern(phrases: string[], before = ''): RegExp {
  const escaped = phrases.map((text) => text.replace(/[^\w ]/g, '\\$&')).sort((a, b) => b.length - a.length);
  return new RegExp(`${before && `(?<=(?:${before}) )`}(?<![\\w-])(?:${escaped.join('|')})(?![\\w-])`, 'g');
}

const containsText = (text: string, { singular, plural }: Noun, before?: string): boolean =>
  createPhrasePattern([singular, plural], before).test(text);

const listNounSwaps = (from: Noun, to: Noun): Swap[] => [
  [from.plural, to.plural],
  [from.singular, to.singular],
  [`${from.article} ${from.singular}`, `${to.article} ${to.singular}`],
];

const isRegular = (verb: string): boolean =>
  toPastTense(verb).endsWith('ed') && toParticiple(verb) === toPastTense(verb);

function extractVerb(label: string): string | undefined {
  const word = label
    .split(' ')
    .find((one) => /^[a-z]+(ed|s)$/.test(one) && lookUp(one).noun === 0 && findSourceVerb(one));
  const verb = word && findSourceVerb(word);
  return verb && isRegular(verb) ? verb : undefined;
}

/** The noun of a predicate that can only be said as "Y is the NOUN of X". */
function extractPlainNoun(says: string[]): Noun | undefined {
  const noun = says.length === 1 ? /^#Y# is the (.+) of #X#$/.exec(says[0])?.[1] : undefined;
  return noun ? toNoun(noun) : undefined;
}

export class Swapper {
  private readonly kinds: Noun[];
  private readonly predicates: Noun[];
  private readonly verbs: string[];
  private readonly random: Random;

  /** `labels` are those of predicates that no lesson need have. */
  constructor(lessons: Lesson[], labels: string[], random: Random) {
    this.random = random;
    const taught = new Set(lessons.flatMap(({ predicates }) => predicates.map(({ label }) => label)));
    const nouns = new Set(lessons.flatMap(({ kinds, answer }) => [answer, ...kinds]));
    this.kinds = [...nouns].filter((noun) => ![...VALUE_KINDS, 'thing', 'person'].includes(noun)).map(toNoun);
    this.verbs = [...new Set([...taught, ...labels].flatMap((label) => extractVerb(label) ?? []))];
    // People say "Who curates", so a lesson must not teach "Who is the curator of".
    this.predicates = labels
      .filter((label) => !taught.has(label) && !/[eo]r$/.test(label))
      .flatMap((label) => extractPlainNoun(inferPhrasing(label, { values: 'entity' }).says) ?? []);
  }

  /** The lesson for one of its drafts, with substituted words. Undefined if no substitution applies. */
  augmentLesson(lesson: Lesson, draft: string): Lesson | undefined {
    const target = selectTarget(lesson, draft);
    const swaps = new Map([
      ...this.listKindSwaps(lesson, draft, target),
      ...this.listPredicateSwaps(lesson, draft, target),
    ]);
    if (swaps.size === 0) return undefined;
    const pattern = createPhrasePattern([...swaps.keys()]);
    const swap = (text: string): string => text.replace(pattern, (phrase) => swaps.get(phrase) ?? phrase);
    return {
      ...lesson,
      answer: swap(lesson.answer),
      predicates: lesson.predicates.map(({ label, says }) => ({ label: swap(label), says: says.map(swap) })),
      drafts: [swap(draft)],
      good: [swap(target)],
    };
  }

  private listKindSwaps({ predicates, answer }: Lesson, draft: string, target: string): Swap[] {
    const said = predicates.flatMap(({ label, says }) => [label, ...says]).join(' ');
    const words = [
      ...new Set([answer, ...(draft.match(/(?<=\bthe )[a-z]+(?= (?:that|who|whose|where|\w+ed) )/g) ?? [])]),
    ];
    return words.map(toNoun).flatMap((noun) => {
      const isFree =
        this.kinds.includes(noun) && !containsText(said, noun) && !containsText(target, noun, BEFORE_SOME_NOUNS);
      if (!isFree || !containsText(draft, noun) || !containsText(target, noun)) return [];
      return listNounSwaps(noun, this.random.pick(this.kinds.filter(({ category }) => category === noun.category)));
    });
  }

  private listPredicateSwaps({ predicates }: Lesson, draft: string, target: string): Swap[] {
    const { lost } = diffRoots(draft, target);
    return predicates.flatMap(({ label, says }): Swap[] => {
      if (extractRoots(label).some((root) => lost.includes(root))) return [];
      const noun = extractPlainNoun(says);
      if (noun)
        return containsText(target, noun, BEFORE_ANY_NOUN)
          ? listNounSwaps(noun, this.random.pick(this.predicates))
          : [];
      const [from, to] = [extractVerb(label), this.random.pick(this.verbs)];
      if (!from || says.length > 1) return [];
      return [String, toThirdPerson, toPastTense].map((form): Swap => [form(from), form(to)]);
    });
  }
}
