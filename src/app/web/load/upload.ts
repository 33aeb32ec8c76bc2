import { signal } from '@preact/signals';
import type { GraphInfo } from '../../server/schemas.ts';
import { readFileText, requestJson } from '../api.ts';
import { deleteGraph, getServerStatus, graph, graphs, loading, openGraph, patchGraph, sets } from '../state.ts';

const LEXICON_SECTIONS = ['predicates', 'tables', 'types', 'names'];
const LEXICON_KEYS = [...LEXICON_SECTIONS, '$schema', 'version', 'source', 'lang'];

export const readOptions = {
  headerRow: signal(''),
  sheet: signal(''),
  rows: signal(''),
  dateOrder: signal(''),
  decimalMark: signal(''),
  encoding: signal(''),
  relation: signal(''),
};
export const lastFiles = signal<File[]>([]);
/** The graph that was read from `lastFiles`. */
let lastUploadId: string | undefined;

async function isLexicon(file: File): Promise<boolean> {
  if (!/\.json$/i.test(file.name) || file.size > getServerStatus().limits.jsonWithFilesBytes) return false;
  try {
    const content = JSON.parse(await file.text());
    const hasSection = LEXICON_SECTIONS.some((key) => content[key] instanceof Object && !Array.isArray(content[key]));
    return hasSection && Object.keys(content).every((key) => LEXICON_KEYS.includes(key));
  } catch {
    // The lexicon's parser names the line of the syntax error.
    return /lexicon/i.test(file.name);
  }
}

/** Equal for versions of one file: "towns.csv", "Towns (2).xlsx" and "towns-v3.csv". */
function toVersionlessName(name: string): string {
  const words = name
    .toLowerCase()
    .replace(/\.\w+(?=, |$)/g, '')
    .match(/\p{L}+/gu) ?? [name];
  return words.filter((word, index) => !index || !/^(?:v|copy|final|new|updated)$/.test(word)).join(' ');
}

function findEarlierVersion(files: File[]): GraphInfo | undefined {
  const name = files.map((file) => file.name).join(', ');
  const uploads = graphs.value.filter(({ origin }) => origin === 'upload');
  return (
    uploads.find((info) => info.name === name) ??
    uploads.find((info) => toVersionlessName(info.name) === toVersionlessName(name))
  );
}

async function uploadGraph(files: File[], signal: AbortSignal): Promise<void> {
  const { uploadBytes } = getServerStatus().limits;
  if (files.reduce((sum, { size }) => sum + size, 0) > uploadBytes)
    throw new Error(`The page takes up to ${uploadBytes / 2 ** 20} MB. Name larger files when you start Querist.`);
  const earlier = findEarlierVersion(files);
  const query = new URLSearchParams(earlier && { inherit: earlier.id });
  for (const [name, { value }] of Object.entries(readOptions)) if (value.trim()) query.set(name, value.trim());
  const body = new FormData();
  for (const file of files) body.append('files', file);
  const { id } = await requestJson<GraphInfo>(`graphs?${query}`, { body, signal });
  try {
    await openGraph(id, signal);
  } catch (error) {
    await deleteGraph(id);
    throw error;
  }
  // A set needs its own version of the graph for redraws, so a version that has sets is kept.
  const isReread = earlier && earlier.id === lastUploadId;
  if (isReread && sets.value.every((info) => info.graph !== earlier.id)) await deleteGraph(earlier.id);
  else graphs.value = await requestJson('graphs');
  lastUploadId = id;
}

export function rereadFiles(): void {
  void loading.run((signal) => uploadGraph(lastFiles.value, signal));
}

/** A lexicon among `files` is applied to the graph of the others, or else to the open graph. */
export function loadFiles(files: File[]): void {
  void loading.run(async (signal) => {
    const flags = await Promise.all(files.map(isLexicon));
    const [lexicon, ...otherLexicons] = files.filter((_, index) => flags[index]);
    const dataFiles = files.filter((_, index) => !flags[index]);
    if (otherLexicons.length) throw new Error('Drop one wording file at a time.');
    if (dataFiles.length) {
      // Options that were set before the first upload are meant for it. Later ones belong to the previous files.
      const inherited: Record<string, unknown> | undefined = findEarlierVersion(dataFiles)?.readOptions;
      if (inherited || lastFiles.value.length)
        for (const [name, option] of Object.entries(readOptions)) option.value = String(inherited?.[name] ?? '');
      lastFiles.value = dataFiles;
      lastUploadId = undefined;
      await uploadGraph(dataFiles, signal);
    }
    if (!lexicon) return;
    if (!graph.value) throw new Error(`${lexicon.name} holds wording, not facts. Load the facts first.`);
    await patchGraph(graph.value.id, '', { lexicon: await readFileText(lexicon) });
  });
}
