// Word lists, and helpers for joining and comparing words.

/** A set from words separated by white space; an underscore joins the words of one entry. */
export function createWordSet(words: string): ReadonlySet<string> {
  return new Set(
    words
      .trim()
      .split(/\s+/)
      .map((word) => word.replaceAll('_', ' ')),
  );
}

/** A map from `key=value` pairs, written as for `createWordSet`. */
export function createWordMap(pairs: string): ReadonlyMap<string, string> {
  return new Map([...createWordSet(pairs)].map((pair) => pair.split('=') as [string, string]));
}

/** The second words of phrasal verbs: "backed up", "spun off". */
export const PARTICLES = createWordSet('up out off down');

export const PREPOSITIONS = createWordSet(`about above across after against along among around as at before behind below
  beneath beside between beyond by during for from in inside into near of on onto outside over per since than through
  throughout to toward towards under until upon via with within without`);

export const FUNCTION_WORDS: ReadonlySet<string> = new Set([
  ...PREPOSITIONS,
  ...createWordSet(`a an the and or but is are was were be been has have had do does did it its their this that these which
    what who whom whose where when how many much both not one s`),
]);

/** Lower case without accents: the form in which two spellings count as one. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  return /[^\x20-\x7e]/.test(lower) ? lower.normalize('NFKD').replace(/\p{M}/gu, '') : lower;
}

export function toFoldedWords(text: string): string[] {
  const lower = text.toLowerCase();
  return (/[^\x20-\x7e]/.test(lower) ? fold(lower).match(/[\p{L}\p{N}]+/gu) : lower.match(/[a-z0-9]+/g)) ?? [];
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Joins the parts that are not empty. */
export function joinWords(...parts: (string | undefined | false)[]): string {
  let text = '';
  for (let i = 0; i < parts.length; i++) if (parts[i]) text = text ? `${text} ${parts[i]}` : (parts[i] as string);
  return text;
}

export function formatList(items: string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}

/** Whether `phrase` occurs in `words` as consecutive words. */
export function containsPhrase(words: string[], phrase: string[]): boolean {
  for (let start = words.indexOf(phrase[0]); start >= 0; start = words.indexOf(phrase[0], start + 1))
    if (phrase.every((word, offset) => words[start + offset] === word)) return true;
  return false;
}
