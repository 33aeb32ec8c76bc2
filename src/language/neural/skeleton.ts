// A draft without its names. Patterns that differ only in whom they name share one, and so share the model's work.
import { capitalize } from '../../common/english/index.ts';

/** The spellings by which a draft may hold one name or value, the fullest first. */
export type Spellings = string[];

export interface Skeleton {
  /** With `Name_0`, `Name_1` and so on, in that order. */
  text: string;
  /** What each of those stands for. */
  names: string[];
}

const PLACEHOLDER = /Name_(\d+)/g;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

export function formatPlaceholder(slot: number): string {
  return `Name_${slot}`;
}

function findOccurrences(text: string, spelling: string): number[] {
  const indices = [];
  for (let at = text.indexOf(spelling); spelling && at >= 0; at = text.indexOf(spelling, at + 1)) {
    if (!WORD_CHARACTER.test((text[at - 1] ?? '') + (text[at + spelling.length] ?? ''))) indices.push(at);
  }
  return indices;
}

/** Masks each name that stands in the draft exactly once. Any other could be mistaken for a plain word. */
export function maskMentions(draft: string, names: Spellings[]): Skeleton {
  const found: { at: number; name: string }[] = [];
  let rest = draft;
  for (const spellings of names.toSorted((a, b) => b[0].length - a[0].length)) {
    for (const name of spellings) {
      const opens = capitalize(name) !== name && findOccurrences(rest, capitalize(name))[0] === 0;
      const indices = [...(opens ? [0] : []), ...findOccurrences(rest, name)];
      if (indices.length !== 1) continue;
      found.push({ at: indices[0], name });
      rest = rest.slice(0, indices[0]) + '\0'.repeat(name.length) + rest.slice(indices[0] + name.length);
      break;
    }
  }
  found.sort((a, b) => a.at - b.at);
  const text = found.reduceRight(
    (masked, { at, name }, slot) => masked.slice(0, at) + formatPlaceholder(slot) + masked.slice(at + name.length),
    draft,
  );
  return { text, names: found.map(({ name }) => name) };
}

export function unmaskMentions(text: string, names: string[]): string {
  return text.replace(PLACEHOLDER, (_, slot: string, at: number) =>
    at === 0 && names[Number(slot)].startsWith('the ') ? capitalize(names[Number(slot)]) : names[Number(slot)],
  );
}

/** One skeleton's text with the numbers that another gives to the same names. */
export function renumberPlaceholders({ text, names }: Skeleton, like: Skeleton): string {
  return text.replace(PLACEHOLDER, (_, slot: string) => formatPlaceholder(like.names.indexOf(names[Number(slot)])));
}
