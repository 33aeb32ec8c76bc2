import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { stemmer } from 'stemmer';
import { InputError } from '../../common/index.ts';
import { computeMeanPercent, type Metric, type TestSet } from './segments.ts';

const NONE = -1;

/**
 * Aligns each unaligned hypothesis word with a free reference word of the same form: the one after its
 * predecessor's, or the first.
 */
function alignWords(hypothesis: number[], reference: number[], alignment: number[], forms: Int32Array): void {
  const free = reference.map((word) => forms[word]);
  for (const alignedIndex of alignment) if (alignedIndex !== NONE) free[alignedIndex] = NONE;
  for (let i = 0; i < hypothesis.length; i++) {
    if (alignment[i] !== NONE) continue;
    const expected = forms[hypothesis[i]];
    const following = i > 0 ? alignment[i - 1] + 1 : 0;
    alignment[i] = following < free.length && free[following] === expected ? following : free.indexOf(expected);
    if (alignment[i] !== NONE) free[alignment[i]] = NONE;
  }
}

/** `stages` holds, for each way of matching, the form of each word. */
function computeStemScore(hypothesis: number[], reference: number[], stages: Int32Array[]): number {
  const alignment = hypothesis.map(() => NONE);
  for (const forms of stages) alignWords(hypothesis, reference, alignment, forms);
  let [matches, chunks] = [0, 0];
  for (let i = 0; i < alignment.length; i++) {
    if (alignment[i] === NONE) continue;
    matches++;
    if (i === 0 || alignment[i] === 0 || alignment[i - 1] !== alignment[i] - 1) chunks++;
  }
  const mean = matches / (0.9 * reference.length + 0.1 * hypothesis.length);
  return matches && mean * (1 - 0.5 * (chunks / matches) ** 3);
}

/** Banerjee and Lavie's 2005 formula, with a greedy alignment and no synonyms. It runs far higher than METEOR 1.5. */
export function createStemMeteorMetric({ words }: TestSet): Metric {
  const stems = words.map(stemmer);
  const stemIds = new Map(stems.map((stem, id) => [stem, id]));
  const stages = [Int32Array.from(words.keys()), Int32Array.from(stems, (stem) => stemIds.get(stem) as number)];
  return {
    signature: 'mean|match:exact+porter|alpha:0.9|beta:3|gamma:0.5|not-comparable-with-meteor-1.5',
    computeStatistics: ({ hypothesis, references }) => [
      references.reduce((best, reference) => Math.max(best, computeStemScore(hypothesis, reference, stages)), 0),
    ],
    score: computeMeanPercent,
  };
}

// METEOR 1.5's parameters for English (Denkowski and Lavie 2014). The stages are exact, stem, synonym and paraphrase.
const [ALPHA, BETA, GAMMA, DELTA] = [0.85, 0.2, 0.6, 0.75];
const STAGE_WEIGHTS = [1, 0.6, 0.8, 0.6];
// The jar prints pairs for hypothesis and reference: words, function words, then for each stage the content and the
// function words matched; then the chunks, and the pair of all words matched.
const [WORDS, FUNCTION_WORDS, STAGES, CHUNKS, MATCHED, FIELDS] = [0, 2, 4, 20, 21, 23];

function computeMeteorScore(sums: ArrayLike<number>): number {
  const [precision, recall] = [0, 1].map((side) => {
    const matched = STAGE_WEIGHTS.reduce((total, weight, stage) => {
      const at = STAGES + 4 * stage + side;
      return total + weight * (DELTA * sums[at] + (1 - DELTA) * sums[at + 2]);
    }, 0);
    const functionWords = sums[FUNCTION_WORDS + side];
    return matched / (DELTA * (sums[WORDS + side] - functionWords) + (1 - DELTA) * functionWords);
  });
  const fragmentation = (2 * sums[CHUNKS]) / (sums[MATCHED] + sums[MATCHED + 1]);
  const mean = (precision * recall) / (ALPHA * precision + (1 - ALPHA) * recall);
  return 100 * mean * (1 - GAMMA * fragmentation ** BETA) || 0;
}

/** Has the user's METEOR 1.5 jar align the segments. */
export function createJarMeteorMetric({ segments, words }: TestSet, jar: string): Metric {
  for (const path of [jar, join(dirname(jar), 'data/paraphrase-en.gz')]) {
    if (!existsSync(path)) {
      throw new InputError(`${path}: not found. Name meteor-1.5.jar, with data/paraphrase-en.gz beside it.`);
    }
  }
  // Three bars separate the jar's fields.
  const formatField = (ids: number[]): string =>
    ids
      .map((id) => words[id])
      .join(' ')
      .replaceAll('|||', '');
  const lines = segments.map(({ hypothesis, references }) => [
    'SCORE',
    ...references.map(formatField),
    formatField(hypothesis),
  ]);
  const { error, stdout, stderr } = spawnSync(
    'java',
    ['-Xmx2G', '-Dfile.encoding=UTF-8', '-jar', resolve(jar), '-', '-', '-stdio', '-l', 'en', '-norm'],
    { input: lines.map((fields) => `${fields.join(' ||| ')}\n`).join(''), encoding: 'utf8', maxBuffer: 2 ** 30 },
  );
  if ((error as NodeJS.ErrnoException | undefined)?.code === 'ENOENT') {
    throw new InputError('METEOR 1.5 needs Java, and there is no `java` on the PATH.');
  }
  const rows = (stdout ?? '')
    .trim()
    .split('\n')
    .map((line) => line.trim().split(' ').map(Number));
  if (rows.length !== segments.length || rows.some((row) => row.length !== FIELDS)) {
    throw new InputError(`${jar} did not run as METEOR 1.5: ${stderr?.split('\n')[0] || 'unexpected output'}`);
  }
  for (const row of rows) {
    // A sentence matched whole, in one piece, is not fragmented.
    if (row[CHUNKS] === 1 && row[MATCHED] === row[WORDS] && row[MATCHED + 1] === row[WORDS + 1]) row[CHUNKS] = 0;
  }
  return {
    signature: 'meteor-1.5|en|norm',
    computeStatistics: (_segment, index) => rows[index],
    score: computeMeteorScore,
  };
}
