// The gold passages and metadata that the evaluation formats share.
import * as z from 'zod';
import { InputError, type Passage, type Question, readJsonLines } from '../common/index.ts';
import type { ExportOptions } from './exporter.ts';

const passageSchema = z.object({ id: z.string(), title: z.string(), text: z.string() });

/** Reads the JSON Lines that `querist corpus` writes, for `ExportOptions.getPassage`. */
export async function readCorpus(path: string): Promise<(id: string) => Passage | undefined> {
  const passages = new Map<string, Passage>();
  for await (const { value, location } of readJsonLines(path)) {
    const { data } = passageSchema.safeParse(value);
    if (!data) throw new InputError(`${location}: expected a passage with "id", "title" and "text"`);
    passages.set(data.id, data);
  }
  return (id) => passages.get(id);
}

/** Without a corpus: the sentences of the explanation, which are the relevant part of each gold passage. */
function listFactSentences({ explanation, facts }: Question): string[] {
  const omitted = / \((?:And |\+)(\d+)(?: more\.)?\)$/.exec(explanation);
  const unexplained = explanation ? facts.slice(facts.length - Number(omitted?.[1] ?? 0)) : facts;
  const sentences = unexplained.map(([subject, predicate, object]) => `${subject}, ${predicate}: ${object}`);
  return facts.length > 0 && explanation ? [explanation.slice(0, omitted?.index), ...sentences] : sentences;
}

export function listContexts(question: Question, { getPassage }: ExportOptions): string[] {
  if (!getPassage || !question.passages) return listFactSentences(question);
  return question.passages.map((id) => {
    const passage = getPassage(id);
    if (passage) return passage.text;
    throw new InputError(
      `The corpus lacks passage ${id} of question ${question.id}. Make both from the same data and options.`,
    );
  });
}

/** The fields that a harness can group results by, and the gold passages and queries. */
export function createMetadata(question: Question): Record<string, unknown> {
  const { difficulty, hops, shape, answers, correction, variantOf, passages, sparql, cypher, sql } = question;
  const answerable = answers.length > 0;
  return {
    difficulty: difficulty.level,
    hops,
    shape,
    answerable,
    correction,
    variantOf,
    passages,
    sparql,
    cypher,
    sql,
  };
}
