// TAGME's method (Ferragina and Scaiella, 2010) with the graph in Wikipedia's place: each fact about an entity counts as
// a link whose anchor is the entity's name. Confidence is the mean of link probability and coherence, as TAGME's rho is.

import { FUNCTION_WORDS } from '../../common/english/index.ts';
import { memoize } from '../../common/index.ts';
import { Catalogue, type Entry, toPhraseKey } from './catalogue.ts';
import type { EntityLinker, EntityRecord, HitCounter, Link } from './types.ts';

/** The low end of the cut-offs that TAGME advises. */
const MIN_CONFIDENCE = 0.1;
const MAX_CANDIDATES = 8;
/** A graph has little prose, so nearly every name would be a certain link, on however few facts. */
const UNSEEN_USES = 1;

interface MentionSpan {
  start: number;
  end: number;
  phrase: string;
  /** The most linked first. */
  candidates: Entry[];
}

function countLinks(entries: Entry[]): number {
  return entries.reduce((sum, { neighbors }) => sum + neighbors.size, 0);
}

class Gazetteer implements EntityLinker {
  private readonly byPhrase = new Map<string, Entry[]>();
  private longestName = 0;

  /** How often a phrase is used at all: as a name, inside a longer name, or in a description. */
  private readonly uses = memoize((phrase: string): number => {
    const { named, described } = this.catalogue.search(phrase);
    return countLinks(named) + described.length;
  });
  private readonly catalogue: Catalogue;

  constructor(catalogue: Catalogue) {
    this.catalogue = catalogue;
    for (const entry of catalogue.entries.toSorted((a, b) => b.neighbors.size - a.neighbors.size)) {
      for (const phrase of entry.phrases) {
        const words = phrase.split(' ');
        const homonyms = this.byPhrase.get(phrase) ?? [];
        if (homonyms.length === MAX_CANDIDATES || words.every((word) => FUNCTION_WORDS.has(word))) continue;
        this.byPhrase.set(phrase, [...homonyms, entry]);
        this.longestName = Math.max(this.longestName, words.length);
      }
    }
  }

  async link(text: string): Promise<Link[]> {
    const spans = this.findSpans(text);
    const chosen = spans.map((span) => this.disambiguate(span, spans));
    const links = spans.map(({ start, end, phrase }, index): Link => {
      const entry = chosen[index];
      const others = chosen.filter((other) => other !== entry);
      const coherence =
        others.reduce((sum, other) => sum + this.computeRelatedness(entry, other), 0) / (others.length || 1);
      // Only links to this entry count, so that a name which others share earns less confidence.
      const linkProbability = countLinks([entry]) / (this.uses(phrase) + UNSEEN_USES);
      return { start, end, entity: entry.id, confidence: (linkProbability + coherence) / 2 };
    });
    return links.filter(({ confidence }) => confidence >= MIN_CONFIDENCE);
  }

  /** The longest match at each position, from the left. */
  private findSpans(text: string): MentionSpan[] {
    const tokens = [...text.matchAll(/[\p{L}\p{N}\p{M}]+/gu)];
    const words = tokens.map(([token]) => toPhraseKey(token));
    const usesCapitals = /.\p{Lu}/u.test(text);
    const spans: MentionSpan[] = [];
    for (let first = 0; first < tokens.length; first++) {
      for (let last = Math.min(tokens.length, first + this.longestName) - 1; last >= first; last--) {
        const phrase = words.slice(first, last + 1).join(' ');
        const named = this.byPhrase.get(phrase);
        if (!named) continue;
        const [start, end] = [tokens[first].index, tokens[last].index + tokens[last][0].length];
        // Where the writer uses capitals, "alien" is a word and not the film.
        const isCommonWord = usesCapitals && !hasCapital(text.slice(start, end));
        const candidates = isCommonWord ? named.filter(({ names }) => !names.every(hasCapital)) : named;
        if (candidates.length === 0) continue;
        spans.push({ start, end, phrase, candidates });
        first = last;
        break;
      }
    }
    return spans;
  }

  /** The other mentions' candidates vote by relatedness, each weighted by its commonness. A tie goes to the most frequent. */
  private disambiguate(span: MentionSpan, spans: MentionSpan[]): Entry {
    if (span.candidates.length === 1) return span.candidates[0];
    const votes = span.candidates.map((candidate) => {
      let sum = 0;
      for (const { candidates: voters } of spans.filter(({ phrase }) => phrase !== span.phrase)) {
        for (const voter of voters)
          sum += (this.computeRelatedness(candidate, voter) * countLinks([voter])) / countLinks(voters);
      }
      return sum;
    });
    return span.candidates[votes.indexOf(Math.max(...votes))];
  }

  /** Milne and Witten's measure, from 0 to 1, over shared neighbours. */
  private computeRelatedness(a: Entry, b: Entry): number {
    const [fewer, more] = [a.neighbors, b.neighbors].sort((x, y) => x.size - y.size);
    let common = 0;
    for (const neighbor of fewer) if (more.has(neighbor)) common++;
    if (common === 0 || common === more.size) return Math.sign(common);
    return Math.max(0, 1 - Math.log(more.size / common) / Math.log(this.catalogue.entries.length / fewer.size));
  }
}

function hasCapital(text: string): boolean {
  return /\p{Lu}/u.test(text);
}

/** A linker and a hit counter that know only these entities, and send nothing anywhere. */
export function offlineMeasurers(entities: Iterable<EntityRecord>): { linker: EntityLinker; hits: HitCounter } {
  const catalogue = new Catalogue(entities);
  return { linker: new Gazetteer(catalogue), hits: catalogue };
}
