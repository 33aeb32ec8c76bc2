import type { Duplex } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { SaxesParser, SaxesTagNS } from '@rubensworks/saxes';
import { RdfXmlParser } from 'rdfxml-streaming-parser';
import type { RdfQuad } from '../../store/index.ts';
import { MAX_NESTING, TOO_DEEP } from '../limits.ts';
import type { Reader } from '../reading.ts';
import { createLineError, readTextBlocks } from '../source.ts';
import { createXmlError, defineEntities } from '../xml.ts';
import { addExpandedQuad } from './quads.ts';

/** Adds the limits, and a count of open elements: the library takes a cut-off file for a whole one. */
class BoundedParser extends RdfXmlParser {
  depth = 0;
  /** The parser reads on to the end of its chunk after an error. */
  errorLine?: number;
  /** The current element's text so far. */
  private pendingText = '';

  constructor(baseIRI: string) {
    super({ baseIRI, validateUri: false, allowDuplicateRdfIds: true });
    this.on('error', () => {
      this.errorLine ??= this.xml.line;
    });
  }

  get xml(): SaxesParser {
    return (this as unknown as { saxParser: SaxesParser }).saxParser;
  }

  protected override onTag(tag: SaxesTagNS): void {
    if (++this.depth > MAX_NESTING) throw new Error(`${TOO_DEEP}.`);
    this.flushText();
    super.onTag(tag);
  }

  /** The library keeps only the last piece of a text that CDATA sections or comments divide. */
  protected override onText(text: string): void {
    this.pendingText += text;
  }

  private flushText(): void {
    if (this.pendingText) super.onText(this.pendingText);
    this.pendingText = '';
  }

  protected override onCloseTag(): void {
    this.depth--;
    this.flushText();
    super.onCloseTag();
  }

  protected override onDoctype(doctype: string): void {
    defineEntities(this.xml, doctype);
  }
}

export const readRdfXml: Reader = async (source, { builder, options }) => {
  const parser = new BoundedParser(source.baseIri);
  async function* text(): AsyncIterable<string> {
    for await (const { bytes } of readTextBlocks(source)) yield bytes.toString();
  }
  try {
    await pipeline(text(), parser as unknown as Duplex, async (quads: AsyncIterable<RdfQuad>) => {
      for await (const quad of quads) addExpandedQuad(builder, source, quad);
    });
  } catch (error) {
    options.signal?.throwIfAborted();
    throw createXmlError(source, parser.errorLine ?? parser.xml.line, error);
  }
  if (parser.depth > 0)
    throw createLineError(source, parser.xml.line, 'an element is never closed. Is the file cut off?');
};
