// What the model cannot see: whether each name suits the place that a wording gives it.
import { PREPOSITIONS } from '../../common/english/index.ts';
import { formatPlaceholder, type Skeleton } from './skeleton.ts';

/** Up to three capitalised words that do not end in s: "Ada's" reads well, "Paris's" and "Oslo (Norway)'s" do not. */
const TAKES_POSSESSIVE = /^\p{Lu}[\p{L}.-]*(?: \p{Lu}[\p{L}.-]*){0,2}(?<=[^\P{L}s])$/u;

/** As in "with the starship Name_0". */
function followsNoun(text: string, slot: string): boolean {
  const noun = new RegExp(`\\bthe ((?:\\w+ ){1,3})${slot}`).exec(text)?.[1].trim().split(' ');
  return noun?.every((word) => !PREPOSITIONS.has(word) && !/^(that|who|whose|where)$/.test(word)) ?? false;
}

/** Each place that only some names can take, and the test for those names. */
const POSITIONS: [takes: (text: string, slot: string) => boolean, suits: (name: string) => boolean][] = [
  [(text, slot) => text.includes(`${slot}'s`), (name) => TAKES_POSSESSIVE.test(name)],
  // A name may not change its first letter.
  [(text, slot) => text.startsWith(slot), (name) => /^(the |\p{Lu})/u.test(name)],
  [followsNoun, (name) => !/^(the|an?) /.test(name)],
];

export function fitsNamePositions({ text, names }: Skeleton, wording: string): boolean {
  return names.every((name, index) => {
    const slot = formatPlaceholder(index);
    return POSITIONS.every(([takes, suits]) => !takes(wording, slot) || takes(text, slot) || suits(name));
  });
}
