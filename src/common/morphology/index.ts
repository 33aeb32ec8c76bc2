// Gender, number and case for Spanish, German and French. A language's dictionary is read on first use.
import { memoize } from '../index.ts';
import { loadFrench } from './french.ts';
import { loadGerman } from './german.ts';
import { loadSpanish } from './spanish.ts';
import type { Morphology } from './types.ts';

export { addDe, causesElision } from './french.ts';
export type { Case, Gender, Morphology, Nominal } from './types.ts';

const LOADERS = new Map([
  ['es', loadSpanish],
  ['de', loadGerman],
  ['fr', loadFrench],
]);

/** The language subtag of a BCP 47 tag, in lower case. */
export function getPrimaryLanguage(tag: string): string {
  return tag.toLowerCase().split('-')[0];
}

const loadMorphology = memoize((lang: string): Morphology | undefined => {
  const morphology = LOADERS.get(lang)?.();
  return morphology && { ...morphology, parseNominal: memoize(morphology.parseNominal) };
});

/** Returns undefined for a language that has no dictionary. */
export function getMorphology(tag: string): Morphology | undefined {
  return loadMorphology(getPrimaryLanguage(tag));
}
