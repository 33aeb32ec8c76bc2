// Tests whether a clue identifies one entity: an extractor often says the same of several.
import { stemmer } from 'stemmer';
import { createWordSet, FUNCTION_WORDS, toFoldedWords } from '../../../common/english/index.ts';

/** Words that fit the description of any entity. */
const GENERIC_STEMS = new Set(
  [
    ...createWordSet(`character person individual figure concept product type kind form part various specific significant key
    important essential crucial central used using use involved associated related described known include including
    provide various other such can may his her they them setting location place event role story aspect element`),
  ].map((word) => stemmer(word)),
);
const MIN_STEM_COUNT = 4;
/** A clue is ambiguous if what is said of another entity has this share of its stems. */
const MAX_SHARED_SHARE = 0.7;
/** A stem that more entities have counts as shared by all, which bounds the cost of a test. */
const MAX_ENTITIES_PER_STEM = 200;

function collectStems(text: string): Set<string> {
  const words = toFoldedWords(text).filter((word) => !FUNCTION_WORDS.has(word));
  return new Set(words.map((word) => stemmer(word))).difference(GENERIC_STEMS);
}

export class SpecificityIndex {
  private readonly entitiesByStem = new Map<string, Set<number>>();

  /** Records that `text` is said of `entity`. */
  add(entity: number, text: string): void {
    for (const stem of collectStems(text)) this.entitiesByStem.getOrInsertComputed(stem, () => new Set()).add(entity);
  }

  identifies(entity: number, clue: string): boolean {
    const stems = collectStems(clue);
    const sharedCounts = new Map<number, number>();
    let frequentCount = 0;
    for (const stem of stems) {
      const entities = this.entitiesByStem.get(stem) ?? new Set();
      if (entities.size > MAX_ENTITIES_PER_STEM) frequentCount++;
      else for (const other of entities) sharedCounts.set(other, (sharedCounts.get(other) ?? 0) + 1);
    }
    sharedCounts.delete(entity);
    const sharedCount = frequentCount + Math.max(0, ...sharedCounts.values());
    return stems.size >= MIN_STEM_COUNT && sharedCount < MAX_SHARED_SHARE * stems.size;
  }
}
