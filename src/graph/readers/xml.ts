import type { SaxesParser } from '@rubensworks/saxes';
import { InputError } from '../../common/index.ts';
import { MAX_XML_ENTITY_LENGTH } from './limits.ts';
import { createLineError, type Source } from './source.ts';

/** Teaches the parser a DOCTYPE's own entities, which OWL files use for namespaces. Outside ones are never opened. */
export function defineEntities(parser: Pick<SaxesParser, 'ENTITIES'>, doctype: string): void {
  for (const [, name, , definition] of doctype.matchAll(/<!ENTITY\s+(\S+)\s+(["'])(.*?)\2/gs)) {
    const check = (text: string): string => {
      if (text.length <= MAX_XML_ENTITY_LENGTH) return text;
      throw new Error(`the entity &${name}; is over ${MAX_XML_ENTITY_LENGTH} characters long, which is the limit.`);
    };
    parser.ENTITIES[name] = check(
      check(definition).replace(/&([^&;]+);/g, (all, inner) => parser.ENTITIES[inner] ?? all),
    );
  }
}

export function createXmlError(source: Source, line: number, error: unknown): InputError {
  if (error instanceof InputError) return error;
  return createLineError(source, line, (error as Error).message.replace(/^(?:\d+:\d+|Line \d+ column \d+): /, ''));
}
