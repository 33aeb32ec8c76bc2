// Section 4.2 of the paper: equation 1 as a classifier, to show how well an embedding tells domains apart.
import { InputError, type OnProgress, readText } from '../common/index.ts';
import { computeCentroid, dot, type Embedder, normalizeVector } from './embedder.ts';
import { fitWhitening } from './whitening.ts';

export interface LabelledText {
  label: string;
  text: string;
}

export interface DomainResult {
  /** Each is a percentage. */
  accuracy: number;
  byDomain: Record<string, number>;
  tested: number;
  embedding: string;
}

/** Reads lines of `domain:text`, or of the two with a tab between. */
export async function readLabelledTexts(path: string): Promise<LabelledText[]> {
  const texts = (await readText(path)).split(/\r\n?|\n/).flatMap((line, i) => {
    if (!line.trim()) return [];
    const separatorIndex = line.search(/[:\t]/);
    if (separatorIndex < 1) throw new InputError(`${path}, line ${i + 1}: expected a domain, a colon and a text`);
    return [{ label: line.slice(0, separatorIndex).trim().toLowerCase(), text: line.slice(separatorIndex + 1).trim() }];
  });
  if (texts.length === 0) throw new InputError(`${path}: the file is empty`);
  return texts;
}

/** Gives each test text the domain whose training texts have the nearest mean vector. */
export async function classifyDomains(
  train: readonly LabelledText[],
  test: readonly LabelledText[],
  embedder: Embedder,
  { whiten = false, onProgress }: { whiten?: boolean; onProgress?: OnProgress } = {},
): Promise<DomainResult> {
  const labels = [...new Set(train.map(({ label }) => label))].sort();
  const unknownDomain = test.find(({ label }) => !labels.includes(label));
  if (unknownDomain) throw new InputError(`The domain "${unknownDomain.label}" is tested, but has no training texts`);
  const vectors = await embedder.embed(
    [...train, ...test].map(({ text }) => text),
    onProgress,
  );
  const groups = labels.map((label) => vectors.filter((_, i) => train[i]?.label === label));
  const transform = whiten ? fitWhitening(groups) : (vector: Float32Array): Float32Array => vector;
  const domains = groups.map((group) => normalizeVector(transform(computeCentroid(group))));
  const outcomes = test.map(({ label }, i) => {
    const vector = transform(vectors[train.length + i]);
    const similarities = domains.map((domain) => dot(domain, vector));
    return { label, isRight: labels[similarities.indexOf(Math.max(...similarities))] === label };
  });
  const computeAccuracy = (subset: typeof outcomes): number =>
    (100 * subset.filter(({ isRight }) => isRight).length) / subset.length;
  const byDomain = labels
    .map((label): [string, number] => [label, computeAccuracy(outcomes.filter((outcome) => outcome.label === label))])
    .filter(([, accuracy]) => !Number.isNaN(accuracy));
  return {
    accuracy: computeAccuracy(outcomes),
    byDomain: Object.fromEntries(byDomain),
    tested: test.length,
    embedding: embedder.name,
  };
}
