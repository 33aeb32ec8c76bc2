// Reads a lexicon: JSON that may have comments, or a language model's reply. A user's error is reported with its line.
import type { Node } from 'jsonc-parser';
import { InputError, LEXICON_VERSION, type Lexicon, readText } from '../common/index.ts';
import { lexiconSchema } from './lexicon-schema.ts';

const MAX_NESTING = 20;
const MAX_REPLY_BLOCKS = 50;
const SECTIONS = ['tables', 'types', 'predicates'] as const;
const REPLY_MARK = /["“]source["”]\s{0,9}:\s{0,9}["“]llm["”]/;
const BLOCK_START = /\{\s{0,99}"(?:version|source|lang|tables|types|predicates)"\s{0,9}:/g;
const PARSE_OPTIONS = { allowTrailingComma: true };

const locators = new WeakMap<Lexicon, (path: PropertyKey[]) => string>();

/** The file and line of an entry, for errors that show only once the graph is known. */
export function locateKey(lexicon: Lexicon, path: string[]): string {
  return locators.get(lexicon)?.(path) ?? 'Lexicon';
}

/** A shallow copy whose errors still name their lines. */
export function copyLexicon(lexicon: Lexicon): Lexicon {
  const copy = { ...lexicon };
  const locate = locators.get(lexicon);
  if (locate) locators.set(copy, locate);
  return copy;
}

function locateOffset(text: string, name: string, offset: number): string {
  return `${name}, line ${text.slice(0, offset).split('\n').length}`;
}

/** The first JSON value of `text`. With `isLenient`, syntax errors are skipped. */
async function parseJsonTree(text: string, name: string, isLenient: boolean): Promise<Node | undefined> {
  const { parseTree, printParseErrorCode, visit } = await import('jsonc-parser');
  let depth = 0;
  const enter = (offset: number): void => {
    if (++depth > MAX_NESTING)
      throw new InputError(`${locateOffset(text, name, offset)}: nested more than ${MAX_NESTING} deep`);
  };
  const leave = (): void => void depth--;
  const onError = (error: Parameters<typeof printParseErrorCode>[0], offset: number): void => {
    if (isLenient) return;
    const cause = printParseErrorCode(error).replace(/\B[A-Z]/g, ' $&');
    throw new InputError(`${locateOffset(text, name, offset)}: not valid JSON (${cause.toLowerCase()})`);
  };
  visit(
    text,
    { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onError },
    PARSE_OPTIONS,
  );
  return parseTree(text, [], PARSE_OPTIONS);
}

/**
 * The lexicon in a language model's reply, which may have prose and code fences, come in several blocks or be cut off.
 * Its entries are validated later, against the graph.
 */
export async function parseReply(reply: string, name = 'The reply'): Promise<Lexicon> {
  const { getNodeValue } = await import('jsonc-parser');
  const answer = reply.split('</think>').at(-1) as string;
  const text = answer.search(BLOCK_START) < 0 ? answer.replace(/[“”]/g, '"') : answer;
  const lexicon: Lexicon = { version: LEXICON_VERSION, source: 'llm' };
  let [end, blockCount] = [0, 0];
  for (const { index } of text.matchAll(BLOCK_START)) {
    if (index < end) continue;
    const [block] = text.slice(index).split('```', 1);
    const tree = (await parseJsonTree(block, name, true)) as Node;
    const value = getNodeValue(tree);
    end = index + tree.length;
    if (typeof value.lang === 'string') lexicon.lang = value.lang;
    for (const section of SECTIONS)
      if (typeof value[section] === 'object') lexicon[section] = { ...lexicon[section], ...value[section] };
    if (++blockCount === MAX_REPLY_BLOCKS) break;
  }
  if (SECTIONS.some((section) => lexicon[section])) return lexicon;
  throw new InputError(`${name}: no JSON object with "predicates" was found. Save the model's whole reply.`);
}

export async function parseLexicon(text: string, name: string): Promise<Lexicon> {
  const startsAsJson = /^($|[{["]|\/[/*])/.test(text.trimStart());
  if (!startsAsJson || REPLY_MARK.test(text)) return parseReply(text, name);
  const { findNodeAtLocation, getNodeValue } = await import('jsonc-parser');
  const tree = await parseJsonTree(text, name, false);
  if (!tree) throw new InputError(`${name}: the file is empty`);
  const locate = (path: PropertyKey[]): string => {
    const node = findNodeAtLocation(tree, path as (string | number)[]);
    return node || !path.length ? locateOffset(text, name, (node ?? tree).offset) : locate(path.slice(0, -1));
  };
  const result = lexiconSchema.safeParse(getNodeValue(tree));
  if (!result.success) {
    const [issue] = result.error.issues;
    const path = issue.code === 'unrecognized_keys' ? [...issue.path, issue.keys[0]] : issue.path;
    throw new InputError(`${locate(path)}: ${issue.message}`);
  }
  locators.set(result.data, locate);
  return result.data;
}

/** Reads and checks a lexicon file. An error is an InputError that names its line. */
export async function readLexicon(path: string): Promise<Lexicon> {
  return parseLexicon(await readText(path), path);
}
