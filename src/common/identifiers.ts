// Word boundaries in identifiers. Readers mint IRIs from the result, so a change here changes question ids.

const MAX_WORD_LENGTH = 20;

/** Inserts a space at each word boundary of `foundedBy` or `ICAOCode`. */
export function splitCamelCase(identifier: string): string {
  return identifier.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replace(/(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, '$1 $2');
}

/** `unitprice` as `unit` and `price`, longest prefix first; undefined unless `isWord` accepts every part. */
export function splitCompound(word: string, isWord: (part: string) => boolean, maxParts = 4): string[] | undefined {
  if (isWord(word)) return [word];
  for (let end = Math.min(word.length - 2, MAX_WORD_LENGTH); end >= 2 && maxParts > 1; end--) {
    const rest = isWord(word.slice(0, end)) && splitCompound(word.slice(end), isWord, maxParts - 1);
    if (rest) return [word.slice(0, end), ...rest];
  }
  return undefined;
}
