// OpenKE's files. Each text file starts with its number of rows. entity2id.txt and relation2id.txt hold a name and its
// number; train2id.txt, valid2id.txt and test2id.txt hold `head tail relation`. entity2vec.bin and relation2vec.bin
// hold bare 32-bit floats, a row for each number.
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { forEachLine, InputError } from '../../common/index.ts';
import type { TripleSet } from './triples.ts';
import { VectorsBuilder } from './vector-files.ts';
import { toStoredKey, type Vectors } from './vectors.ts';

/** The shallowest file named `name` under `directory`. */
async function findFile(directory: string, name: string): Promise<string | undefined> {
  const paths = await readdir(directory, { recursive: true }).catch(() => []);
  const [found] = paths
    .filter((path) => [name, `${name}.gz`].includes(basename(path)))
    .sort((a, b) => a.length - b.length || a.localeCompare(b));
  return found && join(directory, found);
}

async function requireFile(directory: string, name: string): Promise<string> {
  const path = await findFile(directory, name);
  if (path) return path;
  throw new InputError(`${directory}: there is no ${name}, which a directory of OpenKE's files needs.`);
}

export async function hasOpenKeTriples(directory: string): Promise<boolean> {
  return Boolean(await findFile(directory, 'train2id.txt'));
}

type RowVisitor = (text: string, count: number, fail: (expected: string) => never) => void;

/** Visits each row after the count line, and returns the count. */
async function forEachRow(path: string, visit: RowVisitor): Promise<number> {
  let [count, found, line] = [-1, 0, 0];
  const fail = (expected: string): never => {
    throw new InputError(`${path}:${line}: expected ${expected}.`);
  };
  await forEachLine(path, (raw, number) => {
    line = number;
    const text = raw.trim();
    if (!text) return;
    if (count < 0) count = /^\d{1,9}$/.test(text) ? Number(text) : fail('the number of rows');
    else {
      found++;
      visit(text, count, fail);
    }
  });
  return found === count ? count : fail(count < 0 ? 'the number of rows' : `${count} rows, not ${found}`);
}

function forEachName(path: string, visit: (name: string, id: number, count: number) => void): Promise<number> {
  return forEachRow(path, (text, count, fail) => {
    const separatorIndex = Math.max(text.lastIndexOf('\t'), text.lastIndexOf(' '));
    const id = text.slice(separatorIndex + 1);
    if (separatorIndex < 0 || !/^\d+$/.test(id) || Number(id) >= count) fail(`a name and a number below ${count}`);
    visit(text.slice(0, separatorIndex).trimEnd(), Number(id), count);
  });
}

/** Freebase's dump, and OpenKE's vectors for it, write `m.02mjmr` and `people.person.gender`. */
const toKey = (name: string): string =>
  toStoredKey(/^[a-z_]+(\.\w+)+$/.test(name) ? `/${name.replaceAll('.', '/')}` : name);

async function readNames(path: string): Promise<string[]> {
  const names = new Map<number, string>();
  const count = await forEachName(path, (name, id) => names.set(id, toStoredKey(name)));
  if (names.size < count) throw new InputError(`${path}: two names have the same number.`);
  return Array.from({ length: count }, (_, id) => names.get(id) as string);
}

export async function readOpenKeTriples(directory: string): Promise<TripleSet> {
  const entities = await readNames(await requireFile(directory, 'entity2id.txt'));
  const relations = await readNames(await requireFile(directory, 'relation2id.txt'));
  const readSplit = async (path: string): Promise<Int32Array> => {
    const triples: number[] = [];
    await forEachRow(path, (text, _count, fail) => {
      const [head, tail, relation] = /^(\d+)\s+(\d+)\s+(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
      if (!(head < entities.length && tail < entities.length && relation < relations.length)) {
        fail('the numbers of a head, a tail and a relation');
      }
      triples.push(head, entities.length + relation, tail);
    });
    return Int32Array.from(triples);
  };
  const train = await readSplit(await requireFile(directory, 'train2id.txt'));
  const set: TripleSet = { keys: [...entities, ...relations], entities: entities.length, train };
  for (const split of ['valid', 'test'] as const) {
    const path = await findFile(directory, `${split}2id.txt`);
    if (path) set[split] = await readSplit(path);
  }
  return set;
}

/** Reads only the rows that are kept, since the file for Freebase has 86 million. */
export async function readOpenKeVectors(directory: string, keep: (key: string) => boolean): Promise<Vectors> {
  let builder: VectorsBuilder | undefined;
  for (const kind of ['relation', 'entity']) {
    const [names, path] = [
      await requireFile(directory, `${kind}2id.txt`),
      await requireFile(directory, `${kind}2vec.bin`),
    ];
    if (path.endsWith('.gz')) throw new InputError(`${path}: decompress it first.`);
    const { size } = statSync(path);
    const file = openSync(path, 'r');
    try {
      await forEachName(names, (name, id, count) => {
        builder ??= new VectorsBuilder(path, Math.floor(size / 4 / count));
        if (size !== 4 * count * builder.width) {
          throw new InputError(
            `${path}: its ${size} bytes are not ${count} rows of ${builder.width} floats. Is it cut short?`,
          );
        }
        const key = toKey(name);
        if (!keep(key)) return;
        const row = new Float32Array(builder.width);
        readSync(file, row, 0, row.byteLength, id * row.byteLength);
        builder.add(key, `${path}: row ${id}`, (i) => row[i]);
      });
    } finally {
      closeSync(file);
    }
  }
  if (!builder) throw new InputError(`${directory}: there are no vectors.`);
  return builder.build();
}
