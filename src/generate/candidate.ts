import { hashText, type Level, type Question } from '../common/index.ts';

/** The questions that offer two options. A run limits the share of each group. */
export type BinaryGroup = 'yes' | 'no' | 'eitherOr';

/**
 * A question on its way into a run: its JSON, and what the selection needs to know without parsing that. One string
 * costs far less to keep until a round ends, or to send to another thread, than the objects that it stands for.
 */
export interface Candidate {
  id: string;
  /** 48 bits of the text. A collision costs the run one candidate. */
  textHash: number;
  templateKey: number;
  /** In a run of quiz size: how well it is likely to read, from 0 to 1. */
  quality?: number;
  level: Level;
  binaryGroup?: BinaryGroup;
  /** With `cover`: the selected row that it asks about. Otherwise -1. */
  row: number;
  /** With `hardFor`: the labels of its predicates. */
  predicates?: string[];
  json: string;
  /** The JSON of its variants, which follow it in the output. */
  variants?: string[];
  /** In a paired run: its easier twin, so that the two join the run together or not at all. */
  easier?: Candidate;
}

const LINE_FEED = 10;
/** In UTF-8, for one UTF-16 code unit. */
const MAX_BYTES_PER_UNIT = 3;

export function hashQuestionText(text: string): number {
  let second = 0;
  for (let index = 0; index < text.length; index++) second = (Math.imul(second, 31) + text.charCodeAt(index)) | 0;
  return hashText(text) * 65_536 + (second & 0xffff);
}

export function parseQuestionJson(json: string): Question {
  return JSON.parse(json);
}

/** Each line is encoded separately: joined as text, one character outside Latin-1 would slow the encoding of them all. */
export function encodeJsonLines(lines: string[]): Buffer {
  const bytes = Buffer.allocUnsafe(lines.reduce((sum, line) => sum + MAX_BYTES_PER_UNIT * line.length + 1, 0));
  let end = 0;
  for (const line of lines) {
    end += bytes.write(line, end);
    bytes[end++] = LINE_FEED;
  }
  return bytes.subarray(0, end);
}
