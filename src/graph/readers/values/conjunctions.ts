// Splits the last items of "German, French and Italian", and leaves "Trinidad and Tobago" whole.
import { getCountryCodes, memoize } from '../../../common/index.ts';

const CONJUNCTION = / (?:and|&) /g;
const LEADING_CONJUNCTION = /^(?:and|&) /;
const MAX_ITEM_LENGTH = 120;
/** Names of places that `Intl` does not list in this form. */
const OTHER_COMPOUND_NAMES = [
  'saint kitts and nevis',
  'saint vincent and the grenadines',
  'saint pierre and miquelon',
  'sao tome and principe',
  'turks and caicos',
  'serbia and montenegro',
  'newfoundland and labrador',
  'jammu and kashmir',
];

const normalizeName = (name: string): string =>
  name
    .toLowerCase()
    .replace(' & ', ' and ')
    .replace(/^st\.? /, 'saint ');

/** The countries and territories whose names hold a conjunction. */
const getCompoundNames = memoize((): Set<string> => {
  const names = [...getCountryCodes('en').keys()];
  return new Set([...names.filter((name) => name.includes(' & ')).map(normalizeName), ...OTHER_COMPOUND_NAMES]);
});

/**
 * Extends `split`, which parts a cell at its commas. An item is also parted at a conjunction if `cells` have one of its
 * halves as an item of its own, or if most of their lists end with a conjunction.
 */
export function createConjunctionSplitter(
  cells: string[],
  split: (cell: string) => string[],
): (cell: string) => string[] {
  if (!cells.some((cell) => cell.search(CONJUNCTION) >= 0)) return split;
  const lists = cells.map(split);
  const items = new Set(lists.flat());
  const nonFinalItems = new Set(lists.flatMap((list) => list.slice(0, -1)));
  const isCompound = (item: string): boolean =>
    nonFinalItems.has(item) || getCompoundNames(undefined).has(normalizeName(item));
  const multiValued = lists.filter((list) => list.length > 1);
  const endsWithConjunction =
    multiValued.filter((list) => list[list.length - 1].search(CONJUNCTION) >= 0).length >= multiValued.length / 2;
  return (cell) => {
    const list = split(cell);
    const last = list[list.length - 1];
    if (list.length > 1 && LEADING_CONJUNCTION.test(last)) return list.with(-1, last.replace(LEADING_CONJUNCTION, ''));
    if (last.length > MAX_ITEM_LENGTH || isCompound(last)) return list;
    const splits = [...last.matchAll(CONJUNCTION)].map(({ index, 0: word }) => [
      last.slice(0, index),
      last.slice(index + word.length),
    ]);
    const isKnown = (item: string): boolean => items.has(item) || isCompound(item);
    const isWhole = (item: string): boolean => item.search(CONJUNCTION) < 0 || isKnown(item);
    const halves = splits.find((pair) => {
      if (!pair.every(isWhole)) return false;
      if (pair.every(isKnown) || (pair.some(isKnown) && (list.length > 1 || !last.includes('&')))) return true;
      return list.length > 1 && endsWithConjunction && !last.includes('&');
    });
    return halves ? [...list.slice(0, -1), ...halves] : list;
  };
}
