import { createWordSet, lookUp, toNoun } from '../../../common/english/index.ts';
import type { Entry, Usage } from '../entry.ts';

/** Kinds whose parts are their content: a playlist "includes" its songs. */
const COLLECTIONS = 'order|invoice|playlist|collection|recipe|kit|course';
/** Kinds that things belong to, as a hotel does to its chain. */
const WHOLES =
  createWordSet(`alliance chain channel clan conference constellation diocese division dynasty faction family
  fleet franchise genus guild podcast portfolio project regiment squad tribe unit`);

/** A label that only repeats its objects' type ("planet", of a film) does not say how the two ends relate. */
export function findTypeNameEntry(
  label: string,
  { subjectType, objectType, multiValued, sharesObjects }: Usage,
): Entry | undefined {
  if (toNoun(label) !== objectType || objectType.category === 'person') return undefined;
  const plain = `#Y# is the ${objectType.singular} of #X#`;
  if (!multiValued) {
    if (objectType.category === 'place' && subjectType?.category === 'event')
      return { says: ['#X# took place at #Y#'] };
    return WHOLES.has(objectType.head) ? { says: ['#X# belongs to #Y#', plain] } : undefined;
  }
  if (sharesObjects === false && subjectType?.category === 'place' && objectType.category === 'place')
    return { says: ['#Y# is in #X#', '#X# contains #Y#'] };
  // A work features its planets and monsters, but not its sales.
  if (/^(act|event)$/.test(lookUp(objectType.head).topic) && subjectType?.category === 'work') return undefined;
  if (objectType.category === 'work') return { says: ['#X# is associated with #Y#'] };
  return {
    says: [
      '#X:work# features #Y#',
      '#Y# appears in #X:work#',
      `#X:${COLLECTIONS}# includes #Y#`,
      `#Y# is in #X:${COLLECTIONS}#`,
      plain,
    ],
  };
}
