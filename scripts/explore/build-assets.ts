// Usage: node scripts/explore/build-assets.ts DATA_DIRECTORY [MODEL]. Rebuilds the models in assets/explore, or one.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { readText } from '../../src/common/index.ts';
import { trainArticles } from '../../src/explore/articles.ts';
import { pack } from '../../src/explore/asset-format.ts';
import { getAssetPath, loadEmbeddedRanks, type WordsHeader } from '../../src/explore/assets.ts';
import { trainClassifier, WELL_FORMED } from '../../src/explore/classifier.ts';
import { tokenizeQuery } from '../../src/explore/suggestions/index.ts';
import { readVectors } from '../../src/ml/embeddings/index.ts';
import { trainNgram, writeArpa } from '../../src/ml/ngram/index.ts';
import { readGeneralSentences } from './general-text.ts';
import { readRatedQuestions } from './rated-questions.ts';

const WORDS = 60_000;
const VECTOR_STEP = 0.5;
const LOG_STEP = 1 / 8;
const FRAME_WORDS = 120;
const WEIGHT_STEP = 0.006;
const ARTICLE_STEP = 0.08;

async function buildWords(data: string): Promise<void> {
  const glove = await readVectors(join(data, 'corpus/glove-100d-top100k.txt.gz'));
  const words = glove.keys.filter((word) => /^[a-z]+$/.test(word)).slice(0, WORDS);
  const header: WordsHeader = { width: glove.width, words };
  const numbers = words.flatMap((word) => [...(glove.get(word) ?? [])]);
  writeFileSync(getAssetPath('words.bin.gz'), pack(header, numbers, VECTOR_STEP));
}

async function buildClassifier(data: string): Promise<void> {
  const rated = await readRatedQuestions(data, 'train');
  const counts = new Map<string, number>();
  for (const word of rated.flatMap(({ question }) => tokenizeQuery(question))) {
    counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  const mostFrequent = [...counts].sort((a, b) => b[1] - a[1]).map(([word]) => word);
  const frameWords = mostFrequent.slice(0, FRAME_WORDS);
  const { weights } = trainClassifier({ ranks: await loadEmbeddedRanks(), frameWords: new Set(frameWords) }, rated);
  writeFileSync(getAssetPath('fluency.bin.gz'), pack({ frameWords }, weights, WEIGHT_STEP));
}

async function buildArticles(data: string): Promise<void> {
  const rated = await readRatedQuestions(data, 'train');
  const texts = [
    ...(await readGeneralSentences(data)).map((words) => words.join(' ')),
    ...rated.filter(({ rating }) => rating >= WELL_FORMED).map(({ question }) => question),
  ];
  writeFileSync(getAssetPath('articles.bin.gz'), pack({}, trainArticles(texts), ARTICLE_STEP));
}

async function buildLanguageModel(data: string): Promise<void> {
  const path = getAssetPath('english.arpa.gz');
  await writeArpa(path, trainNgram(await readGeneralSentences(data), { order: 4, prune: 2 }));
  // Rounded weights compress far better. They are before a line's first tab and after its second.
  const roundWeight = (weight: string): string => String(Math.round(Number(weight) / LOG_STEP) * LOG_STEP);
  const text = (await readText(path)).replace(/^[^\t\n]+(?=\t)|(?<=\t[^\t\n]+\t)[^\t\n]+$/gm, roundWeight);
  writeFileSync(path, gzipSync(text));
}

const BUILDERS = { words: buildWords, fluency: buildClassifier, articles: buildArticles, english: buildLanguageModel };

const [data, only] = process.argv.slice(2);
if (!data) throw new Error('Usage: node scripts/explore/build-assets.ts DATA_DIRECTORY [MODEL]');
for (const [name, build] of Object.entries(BUILDERS)) if (!only || only === name) await build(data);
