import { type Category, isPlural, lookUp, singularize, toNoun } from '../../common/english/index.ts';
import type { Profile } from '../../schema/index.ts';
import { ARTICLES } from '../question-text.ts';
import { STOP_WORDS } from '../suggestions/index.ts';
import { getWordClass } from '../word-classes.ts';

const MAX_NAME_WORDS = 10;
const MAX_HOMONYMS = 100;
/** A name resolves to its highest-degree homonym only if that has this many times the degree of the next. */
const DOMINANCE = 5;
/** What may stand between a name and the name that qualifies it. */
const QUALIFYING = /^(|in|from|((sung|recorded|performed|written|made) )?by)$/;
/** The dictionary's topics that suit each sort of entity. */
const TOPICS: Partial<Record<Category, RegExp>> = {
  place: /^(location|object)$/,
  thing: /^(substance|artifact|food|plant|animal|body|state|possession)$/,
};

/** Words `start` to `end` of a question, and the nodes that they may mean. */
export interface Span {
  start: number;
  end: number;
  nodes: number[];
}

export type Mention = Omit<Span, 'nodes'> & { node: number };

/** Finds the graph's entities in a question's folded words. */
export class Linker {
  private readonly profile: Profile;

  constructor(profile: Profile) {
    this.profile = profile;
  }

  /** A common noun in the graph, such as "jigsaw", also matches its plural. */
  private findNodes(words: string[]): number[] {
    const { names } = this.profile;
    const nodes = names.find(words.join(' '), MAX_HOMONYMS);
    const last = words[words.length - 1];
    if (nodes.length > 0 || !last.endsWith('s')) return nodes;
    const singular = words.with(-1, singularize(last)).join(' ');
    return names
      .find(singular, MAX_HOMONYMS)
      .filter((node) => /^\p{Ll}/u.test(names.getEntity(node)?.answer.label ?? ''));
  }

  /** Every span of words that is a name or an alias. They may overlap. */
  findNames(words: string[]): Span[] {
    const { names, getDirectedPredicates } = this.profile;
    const spans: Span[] = [];
    for (let start = 0; start < words.length; start++) {
      for (let end = start + 1; end <= Math.min(words.length, start + MAX_NAME_WORDS); end++) {
        const nodes = this.findNodes(words.slice(start, end));
        const entities = nodes.filter((node) => getDirectedPredicates(node).length > 0 && names.getEntity(node));
        if (entities.length > 0) spans.push({ start, end, nodes: entities });
      }
    }
    return spans;
  }

  /** Names, and names with what people add to be clear: "the film Jaws", "Paris Texas", "Help by the Beatles", "Abba's SOS". */
  findPhrases(words: string[]): Span[] {
    const names = this.findNames(words);
    const qualified = names.flatMap((first) =>
      names
        .filter((second) => second.start >= first.end)
        .map((second) => ({
          start: first.start,
          end: second.end,
          nodes: this.resolveQualifiedName(first, second, words),
        })),
    );
    const described = [...names, ...qualified].flatMap(({ start, end, nodes }) => {
      const nounIndex = words[start - 1] === 'of' ? start - 2 : start - 1;
      const noun = words[nounIndex];
      // Without its article, "the capital of X" or "the city of X" could be the question itself.
      if (!noun || isPlural(noun) || !ARTICLES.has(words[nounIndex - 1])) return [];
      return [{ start: nounIndex, end, nodes: nodes.filter((node) => this.hasType(node, noun)) }];
    });
    return [...names, ...qualified, ...described].filter(({ nodes }) => nodes.length > 0);
  }

  /** The entities that a question unambiguously names: longest match first, and no common word that is also a title. */
  findMentions(words: string[]): Mention[] {
    const taken: Span[] = [];
    for (const span of this.findNames(words).sort((a, b) => b.end - b.start - (a.end - a.start))) {
      if (taken.every(({ start, end }) => span.end <= start || span.start >= end)) taken.push(span);
    }
    return taken
      .sort((a, b) => a.start - b.start)
      .flatMap(({ start, end, nodes }) => {
        const node = this.findDominantNode(nodes);
        return node !== undefined && this.isDistinctiveName(words.slice(start, end), node)
          ? [{ start, end, node }]
          : [];
      });
  }

  /** The node that dominates its homonyms by degree, if any. */
  findDominantNode(nodes: number[]): number | undefined {
    const { profile } = this;
    const [first, second] = nodes.toSorted((a, b) => profile.getDegree(b) - profile.getDegree(a));
    return second === undefined || profile.getDegree(first) >= DOMINANCE * profile.getDegree(second)
      ? first
      : undefined;
  }

  /** Whether the graph calls the node by this noun. */
  hasType(node: number, noun: string): boolean {
    const expected = toNoun(noun);
    const own = this.profile.kinds.getNoun(node);
    const isSame = own && ` ${own.singular.toLowerCase()}`.endsWith(` ${expected.singular}`);
    return isSame || this.profile.types.getTypes(node).some((type) => type.noun?.singular === expected.singular);
  }

  /** The nodes that two names pick out together, one qualifying the other. */
  private resolveQualifiedName(first: Span, second: Span, words: string[]): number[] {
    const between = words.slice(first.end, second.start).join(' ');
    if (QUALIFYING.test(between)) return first.nodes.filter((node) => this.isAdjacent(node, second.nodes));
    // "Abba's SOS", "Abba's song SOS" or "the Abba song SOS".
    const owned = /^(?:s|(?:s )?(\S+))$/.exec(between);
    if (!owned) return [];
    return second.nodes.filter(
      (node) => (!owned[1] || this.hasType(node, owned[1])) && this.isAdjacent(node, first.nodes),
    );
  }

  private isAdjacent(node: number, others: number[]): boolean {
    return this.profile.getDirectedPredicates(node).some((step) => others.some((other) => step.hasTarget(node, other)));
  }

  /** False for a common word that is also a name. */
  isDistinctiveName(words: string[], node: number): boolean {
    const contentWords = words.filter((word) => !STOP_WORDS.has(word));
    if (contentWords.length !== 1) return contentWords.length > 1;
    const [word] = contentWords;
    if (word.length < 3 || /^\d+$/.test(word)) return false;
    const kind = getWordClass(word);
    if (!kind) return true;
    if (!/^(noun|plural)/.test(kind)) return false;
    // A word of the dictionary names the entity only if its usual sense is of the entity's sort: India, but not Best.
    const category = this.profile.kinds.getNoun(node)?.category ?? 'thing';
    const isSameSort = TOPICS[category]?.test(lookUp(singularize(word)).topic);
    return isSameSort || (kind.endsWith('?') && category !== 'work');
  }
}
