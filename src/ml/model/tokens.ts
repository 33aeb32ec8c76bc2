// Tokenization for the model: lower-case tokens, with a slot token for each entity's whole name.

export const UNKNOWN = '<unknown>';
/** The start and end token of a question. */
export const BOUNDARY = '<boundary>';
export const SLOT_COUNT = 16;
export const SLOTS: string[] = Array.from({ length: SLOT_COUNT }, (_, index) => `<entity${index}>`);

const WORD = '\\p{L}\\p{M}\\p{N}_';
const TOKEN = new RegExp(`'s(?![${WORD}])|[${WORD}]+|[^${WORD}\\s]+`, 'giu');
const SPACE_BEFORE_MARK = new RegExp(`(?<=[${WORD}]) (?=(?:[?,.!:;)]|'s)(?: |$))`, 'gu');
const SPACED_JOINER = new RegExp(`(?<=[${WORD}]) ([-']) (?=[${WORD}])`, 'gu');

function tokenizeCased(text: string): string[] {
  return text.match(TOKEN) ?? [];
}

export function tokenizeText(text: string): string[] {
  return tokenizeCased(text).map((token) => token.toLowerCase());
}

/** Replaces each name, longest first and by whole tokens only, with its slot. `names` is in the order of the slots. */
export function maskNames(question: string, names: string[]): string[] {
  // A name may end in a mark of its own, as "Oklahoma!" does.
  const tokens = tokenizeText(question.replace(/\?$/, ' ?'));
  const named = names
    .map((name, slot) => ({ slot, words: tokenizeText(name) }))
    .filter(({ words }) => words.length > 0);
  for (const { slot, words } of named.sort((a, b) => b.words.length - a.words.length)) {
    for (let start = 0; start + words.length <= tokens.length; start++) {
      if (words.every((word, offset) => tokens[start + offset] === word))
        tokens.splice(start, words.length, SLOTS[slot]);
    }
  }
  return tokens;
}

/** Detokenizes: names are restored verbatim, and punctuation attaches to the preceding word. */
export function unmaskNames(tokens: string[], names: string[]): string {
  // Names are inserted last, so that normalization cannot alter them. Until then each is a placeholder
  // character.
  const getPlaceholder = (slot: number): string => String.fromCodePoint(0x13000 + slot);
  const text = tokens
    .map((token) => (SLOTS.includes(token) ? getPlaceholder(SLOTS.indexOf(token)) : token))
    .join(' ')
    .replace(SPACE_BEFORE_MARK, '')
    .replace(SPACED_JOINER, '$1')
    .replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
  return text.replace(/[\u{13000}-\u{1300f}]/gu, (letter) => names[(letter.codePointAt(0) as number) - 0x13000] ?? '');
}

/** The words of an IRI's last part, a Freebase path's property or a plain label; and of such a path's type and subject. */
export function extractPredicateWords(predicate: string): Record<'property' | 'domain' | 'topic', string[]> {
  const words = (text = ''): string[] =>
    tokenizeText(text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replace(/[^\p{L}\p{M}\p{N}]+/gu, ' '));
  if (/\s/.test(predicate)) return { property: words(predicate), domain: [], topic: [] };
  const parts = predicate.split(/[/#:]/).filter(Boolean);
  const path = predicate.startsWith('/') ? parts : (parts.at(-1) ?? '').split('.');
  return { property: words(path.at(-1)), domain: words(path.at(-2)), topic: words(path.at(-3)) };
}
