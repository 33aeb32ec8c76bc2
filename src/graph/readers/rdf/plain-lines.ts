// Large graphs come as N-Triples or N-Quads, and nearly all their lines are plain: IRIs and literals with no escapes,
// between single spaces. Those are read from the bytes, since a term already in the dictionary needs no string and no
// check. Lines go in batches, first split and then added, so that the dictionary can fetch their terms all at once.
import { seekByte } from '../../../common/index.ts';
import {
  areBytesEqual,
  createView,
  Dictionary,
  type GraphBuilder,
  hashBytes,
  IRI_TAG,
  isPlainIri,
  type KnownKind,
  type Literal,
} from '../../store/index.ts';

const [NEWLINE, RETURN, SPACE, QUOTE, BACKSLASH, OPEN, CLOSE] = Buffer.from('\n\r "\\<>');
const LITERAL_END = String.raw`"(?:@(?<language>[a-z]+(?:-[a-z\d]+)*)|\^\^<(?<datatype>[^>]+)>)?`;
const ENDING = new RegExp(String.raw`^(?:>|${LITERAL_END})(?: <(?<graph>[^>]+)>)? ?\.\r?$`, 'i');
const BATCH_LINES = 128;
const NOT_PLAIN = -1;

/** What follows the object's text. Few lines differ in it, so each is parsed once. */
interface Ending {
  /** Not set if the object is an IRI. */
  literal?: Omit<Literal, 'value'>;
  known?: KnownKind;
  graph?: string;
}

function parseEnding(text: string, builder: GraphBuilder): Ending | undefined {
  const parts = ENDING.exec(text)?.groups;
  if (!parts) return undefined;
  const { language, datatype, graph } = parts;
  if ([datatype, graph].some((iri) => iri && !isPlainIri(iri))) return undefined;
  const literal = text[0] === '"' ? { language, datatype } : undefined;
  return { literal, known: literal && builder.findKind(literal), graph };
}

/** Reads one block of whole lines. */
export class PlainLines {
  private readonly view: DataView;
  private readonly endingIds = new Dictionary();
  private readonly endingsById: (Ending | undefined)[] = [];

  // For each line of the batch. A line that is not plain has no ending.
  private readonly lineStarts = new Int32Array(BATCH_LINES + 1);
  private readonly endings = new Array<Ending | undefined>(BATCH_LINES);
  private readonly repeatsSubject = new Uint8Array(BATCH_LINES);
  // For each term of the batch, three to a line.
  private readonly starts = new Int32Array(3 * BATCH_LINES);
  private readonly ends = new Int32Array(3 * BATCH_LINES);
  private readonly hashes = new Int32Array(3 * BATCH_LINES);
  private readonly sink = new Uint32Array(3 * BATCH_LINES);
  private readonly bytes: Buffer;
  private readonly builder: GraphBuilder;
  /** Takes each line that is not plain, in its turn, with its number in the block. */
  private readonly addOther: (text: string, line: number) => void;

  constructor(bytes: Buffer, builder: GraphBuilder, addOther: (text: string, line: number) => void) {
    this.bytes = bytes;
    this.builder = builder;
    this.addOther = addOther;
    this.view = createView(bytes);
  }

  /** Returns the number of lines. */
  read(): number {
    let lines = 0;
    for (let at = 0; at < this.bytes.length;) {
      const count = this.splitBatch(at);
      this.builder.terms.prefetch(this.hashes, this.sink);
      this.addBatch(count, lines);
      lines += count;
      at = this.lineStarts[count];
    }
    return lines;
  }

  private splitBatch(start: number): number {
    const { view, lineStarts, endings } = this;
    const { length } = this.bytes;
    let line = 0;
    for (lineStarts[0] = start; line < BATCH_LINES && lineStarts[line] < length; line++) {
      const rest = this.splitTerms(line);
      const newline = seekByte(view, rest < 0 ? lineStarts[line] : rest, length, NEWLINE);
      const ending = rest < 0 ? undefined : this.findEnding(rest, newline);
      if (ending) this.hash(3 * line + 2, ending.known?.tag ?? IRI_TAG);
      endings[line] = ending;
      lineStarts[line + 1] = newline + 1;
    }
    return line;
  }

  /** Returns where the object's text ends. */
  private splitTerms(line: number): number {
    const { bytes, view, lineStarts, starts, ends } = this;
    const subject = 3 * line;
    let at = lineStarts[line];
    // The length of the line before, up to its predicate's bracket.
    const earlier = line > 0 && this.endings[line - 1] ? starts[subject - 2] - 1 - lineStarts[line - 1] : 0;
    const isRepeat =
      earlier > 0 && at + earlier < bytes.length && areBytesEqual(view, lineStarts[line - 1], view, at, earlier);
    this.repeatsSubject[line] = isRepeat ? 1 : 0;
    if (isRepeat) at += earlier;
    for (let term = isRepeat ? subject + 1 : subject; term < subject + 2; term++) {
      const end = this.splitIri(term, at);
      if (end < 0 || end + 2 >= bytes.length || bytes[end + 1] !== SPACE) return NOT_PLAIN;
      this.hash(term, IRI_TAG);
      at = end + 2;
    }
    if (bytes[at] !== QUOTE) return this.splitIri(subject + 2, at);
    starts[subject + 2] = ++at;
    for (; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === QUOTE || byte === BACKSLASH || byte === NEWLINE || byte === RETURN) break;
    }
    ends[subject + 2] = at;
    return at;
  }

  private splitIri(term: number, at: number): number {
    if (this.bytes[at] !== OPEN) return NOT_PLAIN;
    this.starts[term] = at + 1;
    this.ends[term] = seekByte(this.view, at + 1, this.bytes.length, CLOSE);
    return this.ends[term];
  }

  private hash(term: number, tag: number): void {
    this.hashes[term] = hashBytes(this.view, this.starts[term], this.ends[term], tag);
  }

  private findEnding(start: number, end: number): Ending | undefined {
    const id = this.endingIds.internBytes(this.view, start, end, 0, hashBytes(this.view, start, end, 0));
    if (id === this.endingsById.length) {
      this.endingsById.push(parseEnding(this.bytes.toString('utf8', start, end), this.builder));
    }
    return this.endingsById[id];
  }

  private addBatch(count: number, firstLine: number): void {
    const { builder, lineStarts } = this;
    let subject = NOT_PLAIN;
    for (let line = 0; line < count; line++) {
      const ending = this.endings[line];
      if (ending && !this.repeatsSubject[line]) subject = this.iri(3 * line);
      const predicate = ending && subject >= 0 ? this.iri(3 * line + 1) : NOT_PLAIN;
      const object = ending && predicate >= 0 ? this.object(3 * line + 2, ending) : NOT_PLAIN;
      if (object < 0) {
        this.addOther(this.bytes.toString('utf8', lineStarts[line], lineStarts[line + 1] - 1), firstLine + line);
        continue;
      }
      builder.setGraph(ending?.graph);
      builder.addIds(subject, predicate, object);
    }
  }

  private iri(term: number): number {
    const id = this.find(term, IRI_TAG);
    if (id >= 0) return id;
    return isPlainIri(this.text(term)) ? this.intern(term, IRI_TAG) : NOT_PLAIN;
  }

  private object(term: number, { literal, known }: Ending): number {
    if (!literal) return this.iri(term);
    if (known?.isVerbatim) return this.intern(term, known.tag);
    const id = known ? this.find(term, known.tag) : -1;
    return id >= 0
      ? id
      : this.builder.literal({ value: this.text(term), datatype: literal.datatype, language: literal.language });
  }

  private find(term: number, tag: number): number {
    return this.builder.terms.findBytes(this.view, this.starts[term], this.ends[term], tag, this.hashes[term]);
  }

  private intern(term: number, tag: number): number {
    return this.builder.terms.internBytes(this.view, this.starts[term], this.ends[term], tag, this.hashes[term]);
  }

  private text(term: number): string {
    return this.bytes.toString('utf8', this.starts[term], this.ends[term]);
  }
}
