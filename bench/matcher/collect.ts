// Has a language model answer fresh questions from retrieved passages, and writes a sheet for a blind judge.
// Usage: node bench/matcher/collect.ts CHAT_URL OUTPUT_DIRECTORY QUESTIONS_PER_GRAPH SEED GRAPH...
import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import MiniSearch from 'minisearch';
import { ChatClient } from '../../src/common/http/index.ts';
import { askQuestions } from '../../src/evaluation/run/index.ts';
import { formatAllAnswers } from '../../src/export/index.ts';
import { generate, listPassages, type Passage, profileGraph, readGraph } from '../../src/index.ts';

const PASSAGE_COUNT = 3;
const SENTENCE_COUNT = 5;
const CONCURRENCY = 4;

const [url, directory, count, seed, ...paths] = process.argv.slice(2);
const parameters = { temperature: 0, max_tokens: 40 };
const client = new ChatClient({ url, parameters, concurrency: CONCURRENCY });

function createSearch<Document extends { id: unknown }>(
  documents: Document[],
): (query: string, limit: number) => Document[] {
  const index = new MiniSearch<Document>({ fields: ['text'] });
  const byId = new Map(documents.map((document) => [document.id, document]));
  index.addAll(documents);
  return (query, limit) =>
    index
      .search(query)
      .slice(0, limit)
      .map(({ id }) => byId.get(id) as Document);
}

/** Only the sentences nearest the question, since the prompt dominates the CPU time. */
function createPrompt(question: string, passages: Passage[]): string {
  const sentences = passages.flatMap(({ text }) => text.split(/(?<=[^A-Z]\.) /)).map((text, id) => ({ id, text }));
  const context = createSearch(sentences)(question, SENTENCE_COUNT).map(({ text }) => text);
  return `Context: ${context.join(' ')}\n\nQuestion: ${question}`;
}

function appendRecord(name: string, record: unknown): void {
  appendFileSync(join(directory, name), `${JSON.stringify(record)}\n`);
}

mkdirSync(directory, { recursive: true });
for (const path of paths) {
  const profile = profileGraph(await readGraph(path));
  const retrieve = createSearch([...listPassages(profile)]);
  const questions = await Array.fromAsync(
    generate(profile, { count: Number(count), seed: Number(seed), maxAnswers: 3, preset: 'rag' }),
  );
  const system = (question: string): Promise<string> =>
    client.complete([
      { role: 'system', content: "Answer in one sentence, or say that you don't know." },
      { role: 'user', content: createPrompt(question, retrieve(question, PASSAGE_COUNT)) },
    ]);
  for await (const { id, answer, error } of askQuestions(questions, system, { concurrency: CONCURRENCY })) {
    const record = questions.find((question) => question.id === id);
    if (!record || error) throw new Error(`Question ${id} got no reply: ${error}`);
    const answers = record.answers.map(({ label, aliases }) => ({ label, aliases }));
    const note = answers.length > 0 ? undefined : formatAllAnswers(record);
    appendRecord('set.jsonl', record);
    appendRecord('replies.jsonl', { id, question: record.question, answers, note, reply: answer });
  }
}
