// A lesson is one pattern: the grammar's wordings of it, and the model-written choice of how a person would put it.
import { fileURLToPath } from 'node:url';
import { toNoun } from '../../src/common/english/index.ts';
import { type Example, type GrammarDraft, readJsonLines } from '../../src/common/index.ts';
import { formatPlaceholder } from '../../src/language/neural/skeleton.ts';

export interface Lesson extends Pick<GrammarDraft, 'answer' | 'predicates'> {
  id: string;
  /** The noun for what each placeholder stands for, or its kind of value. */
  kinds: string[];
  drafts: string[];
  /** The best first. A draft that is listed stays as it is; any other becomes the first. */
  good: string[];
}

export const VALUE_KINDS: string[] = ['date', 'year', 'number', 'text', 'boolean'];

export async function readLessons(): Promise<Lesson[]> {
  const lessons: Lesson[] = [];
  for await (const { value } of readJsonLines(fileURLToPath(new URL('lessons.jsonl.gz', import.meta.url))))
    lessons.push({ ...(value as Omit<Lesson, 'id'>), id: `lesson-${lessons.length}` });
  return lessons;
}

/** Equal for wordings of equal quality, which are all kept for variety. */
function getEquivalenceKey(text: string): string {
  return text
    .toLowerCase()
    .replace(/^(in what year|on what date)\b/, 'when')
    .replace(/^(\w+ )?what\b/, '$1which')
    .replace(/ located\b/g, '');
}

export function selectTarget({ good }: Lesson, draft: string): string {
  return good.some((wording) => getEquivalenceKey(wording) === getEquivalenceKey(draft)) ? draft : good[0];
}

export function createExample(lesson: Lesson, text: string): Example {
  const { id, kinds, answer, predicates } = lesson;
  const names = kinds.map((kind, slot) => ({
    name: formatPlaceholder(slot),
    kind: VALUE_KINDS.includes(kind) ? kind : toNoun(kind).category,
  }));
  // The writer numbers a draft's names in the order in which it has them.
  names.sort((a, b) => text.indexOf(a.name) - text.indexOf(b.name));
  return {
    id,
    subgraph: { nodes: [], edges: [] },
    draft: { text, names, answer, predicates },
    question: selectTarget(lesson, text),
  };
}

export function createExamples(lesson: Lesson): Example[] {
  return lesson.drafts.map((draft) => createExample(lesson, draft));
}
