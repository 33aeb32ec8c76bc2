import { hash } from 'node:crypto';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const NOT_IN_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

export function removeInvalidXmlCharacters(text: string): string {
  return text.replace(NOT_IN_XML, '');
}

/** Text for an element or a double-quoted attribute, in XML or HTML. */
export function escapeMarkup(text: string): string {
  return removeInvalidXmlCharacters(text).replace(/[&<>"]/g, (character) => ENTITIES[character]);
}

/** Returns a function from a question's id to an XML identifier that is unique in one package and stable across packages. */
export function createIdentifierFactory(): (questionId: string) => string {
  const useCounts = new Map<string, number>();
  return (questionId) => {
    const base = /^q-[\da-f]{12}$/.test(questionId) ? questionId : `q-${hash('sha1', questionId).slice(0, 12)}`;
    const useCount = (useCounts.get(base) ?? 0) + 1;
    useCounts.set(base, useCount);
    return useCount > 1 ? `${base}-${useCount}` : base;
  };
}
