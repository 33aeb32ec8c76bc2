// Splits prose into sentences, and finds a name in a sentence.

/** Only this prefix of a text is examined, which bounds the cost of every regular expression that runs on it. */
const MAX_TEXT_LENGTH = 1500;
export const MAX_CLUE_LENGTH = 260;

const SENTENCE_BREAK = /(?<=[.!?]['")’”]?) (?=['"“(]?[\p{Lu}\d])/u;
const ENDS_WITH_ABBREVIATION =
  /(?:^|[ (.])(?:\p{L}|Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|Rev|No|Fig|vs|cf|ca|approx|al|sp|spp|esp|Inc|Ltd|Co|Pvt)\.$/u;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

export interface Span {
  start: number;
  end: number;
}

/** The complete sentences in the first `MAX_TEXT_LENGTH` characters. */
export function splitSentences(text: string): string[] {
  const sentences: string[] = [];
  for (const piece of text.slice(0, MAX_TEXT_LENGTH).replace(/\s+/g, ' ').trim().split(SENTENCE_BREAK)) {
    const previous = sentences.at(-1);
    if (previous && ENDS_WITH_ABBREVIATION.test(previous)) sentences[sentences.length - 1] += ` ${piece}`;
    else if (piece) sentences.push(piece);
  }
  return text.length > MAX_TEXT_LENGTH ? sentences.slice(0, -1) : sentences;
}

/** Lower case with the same length, so that offsets carry over. */
function toSearchKey(text: string): string {
  return text.replaceAll('İ', 'I').toLowerCase().replace(/[-_]/g, ' ').replaceAll('’', "'");
}

/** The occurrences of `name` as whole words, in any letter case, with an optional plural ending. */
export function findName(text: string, name: string): Span[] {
  const [haystack, needle] = [toSearchKey(text), toSearchKey(name)];
  const spans: Span[] = [];
  for (let start = needle ? haystack.indexOf(needle) : -1; start >= 0;) {
    let end = start + needle.length;
    if (needle.length > 2) end += /^e?s/.exec(haystack.slice(end, end + 2))?.[0].length ?? 0;
    const isWhole = !WORD_CHARACTER.test(text.charAt(start - 1)) && !WORD_CHARACTER.test(text.charAt(end));
    if (isWhole) spans.push({ start, end });
    start = haystack.indexOf(needle, isWhole ? end : start + 1);
  }
  return spans;
}

/** What follows the name and any parenthesis after it, if the sentence starts with one of `names`. */
export function removeLeadingName(sentence: string, names: string[]): string | undefined {
  for (const name of names.toSorted((a, b) => b.length - a.length)) {
    const [span] = findName(sentence, name);
    if (!span || !/^(?:(?:an?|the|the term) )?['"“]?$/i.test(sentence.slice(0, span.start))) continue;
    return sentence.slice(span.end).replace(/^(?:['"”](?!s))?(?: \([^()]*\))?/, '');
  }
  return undefined;
}

/** A text that can be quoted in a question: no final punctuation, no double quotes, a lower-case article. */
export function toQuotable(text: string): string {
  return text
    .replace(/["“”]/g, "'")
    .replace(/(?<!\betc|\.\p{L})[.;:, ]{1,4}(['’]?)$/u, '$1')
    .trim()
    .replace(/^(?:An?|Any|The)(?= \S)/, (article) => article.toLowerCase());
}
