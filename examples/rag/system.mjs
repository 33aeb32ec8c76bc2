// A small RAG system for `querist run --module`. BM25 retrieves passages from corpus.jsonl, and a sentence encoder
// from the Hugging Face hub (90 MB, downloaded once) picks the sentence that answers the question.
import { readFileSync } from 'node:fs';
import MiniSearch from 'minisearch';
import { loadEmbedder } from 'querist/explore';

const PASSAGE_COUNT = 3;
const MIN_SIMILARITY = 0.6;
/** Passages are cut to this many characters before they are indexed. */
const CHUNK_SIZE = Number(process.env.CHUNK_SIZE ?? 2000);

const index = new MiniSearch({ fields: ['title', 'text'], storeFields: ['text'] });
for (const line of readFileSync('corpus.jsonl', 'utf8').trim().split('\n')) {
  const passage = JSON.parse(line);
  index.add({ ...passage, text: passage.text.slice(0, CHUNK_SIZE) });
}

const encoder = await loadEmbedder({ encoder: 'Xenova/all-MiniLM-L6-v2' });
const vectors = new Map();

function embedText(text) {
  return vectors.getOrInsertComputed(text, async () => (await encoder.embed([text]))[0]);
}

export default async function answerQuestion(question) {
  const hits = index.search(question).slice(0, PASSAGE_COUNT);
  const query = await embedText(question);
  let best = { answer: "I don't know.", similarity: MIN_SIMILARITY };
  for (const sentence of hits.flatMap(({ text }) => text.split(/(?<=[^A-Z]\.) /))) {
    const similarity = (await embedText(sentence)).reduce((sum, value, at) => sum + value * query[at], 0);
    if (similarity > best.similarity) best = { answer: sentence, similarity };
  }
  return { answer: best.answer, passages: hits.map(({ id }) => id) };
}
