import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { Random } from '../../src/common/index.ts';

export interface SyntheticGraph {
  triples: number;
  /** Counting its name, its type and one number; at least 4. Fewer give more distinct terms. */
  triplesPerEntity?: number;
  predicates?: number;
  /** At 1, link targets are uniform; higher values concentrate them on a few hubs. */
  skew?: number;
  labelWords?: number;
  seed?: number;
}

const NAMESPACE = 'http://example.org/synthetic/';
const LABEL = '<http://www.w3.org/2000/01/rdf-schema#label>';
const TYPE = '<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>';
const INTEGER = '<http://www.w3.org/2001/XMLSchema#integer>';
const TYPES = ['person', 'company', 'city', 'book', 'team'];
const ROLES = ['owner', 'partner', 'sponsor', 'rival', 'supplier', 'neighbour', 'successor', 'client'];
const SYLLABLES = [...'bdfgklmnprstvz'].flatMap((consonant) => [...'aeiou'].map((vowel) => consonant + vowel));

/** A different pronounceable word for each number. */
function createWord(number: number): string {
  let text = '';
  for (let rest = number + SYLLABLES.length; rest > 0; rest = Math.floor(rest / SYLLABLES.length)) {
    text += SYLLABLES[rest % SYLLABLES.length];
  }
  return text[0].toUpperCase() + text.slice(1);
}

function* generateLines(graph: SyntheticGraph): Iterable<string> {
  const { triples, triplesPerEntity = 8, predicates = 24, skew = 2, labelWords = 2, seed = 1 } = graph;
  const random = new Random(seed);
  for (let p = 0; p < predicates; p++) {
    const qualifier = p < ROLES.length ? '' : `${createWord(Math.floor(p / ROLES.length)).toLowerCase()} `;
    yield `<${NAMESPACE}p${p}> ${LABEL} "${qualifier}${ROLES[p % ROLES.length]}" .\n`;
  }
  const entities = Math.ceil((triples - predicates) / triplesPerEntity);
  for (let entity = 0; ; entity++) {
    const subject = `<${NAMESPACE}e${entity}>`;
    const name = Array.from({ length: labelWords }, (_, at) => createWord(at === 0 ? entity : random.below(5000)));
    yield `${subject} ${LABEL} "${name.join(' ')}"@en .\n`;
    yield `${subject} ${TYPE} <${NAMESPACE}${TYPES[entity % TYPES.length]}> .\n`;
    yield `${subject} <${NAMESPACE}size> "${random.below(100_000)}"^^${INTEGER} .\n`;
    for (let link = 3; link < triplesPerEntity; link++) {
      const p = random.below(predicates);
      // Each predicate leads to one type, as in a real graph.
      const target = Math.floor((random.next() ** skew * entities) / TYPES.length) * TYPES.length + (p % TYPES.length);
      yield `${subject} <${NAMESPACE}p${p}> <${NAMESPACE}e${target}> .\n`;
    }
  }
}

function* generateChunks(graph: SyntheticGraph): Iterable<string> {
  let chunk = '';
  let count = 0;
  for (const line of generateLines(graph)) {
    chunk += line;
    if (++count === graph.triples) break;
    if (count % 4096 > 0) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

/** Writes a seeded graph of named, typed and linked entities as N-Triples. */
export async function writeSyntheticGraph(path: string, graph: SyntheticGraph): Promise<void> {
  await pipeline(generateChunks(graph), createWriteStream(path));
}
