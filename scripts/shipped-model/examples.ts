import { join } from 'node:path';
import { type Example, Random, readText } from '../../src/common/index.ts';
import { filterExamples, readHumanQuestions } from './human.ts';
import { createExamples, type Lesson, readLessons } from './lessons.ts';
import { readPathQuestions } from './paths.ts';
import { assignJointSplit, assignSplit, type Split } from './splits.ts';
import { Swapper } from './swaps.ts';

/** The maximum number of human-written questions for one predicate. Training takes more, for variety. */
export const HUMAN_PER_PREDICATE: Record<Split, number> = { train: 100, dev: 40, test: 40 };
/** The share of the lessons' drafts that is augmented with substituted words. */
const SWAPPED_SHARE = 0.6;
/** Most of Wikidata's properties are identifiers, which all read alike. */
const IDENTIFIER_SHARE = 0.15;

export function filterSplit(split: Split, examples: Example[]): Example[] {
  return examples.filter(
    ({ subgraph }) => assignJointSplit(subgraph.edges.map(({ predicate }) => predicate)) === split,
  );
}

export function filterLessons(split: Split, lessons: Lesson[]): Lesson[] {
  return lessons.filter(({ predicates }) => assignJointSplit(predicates.map(({ label }) => label)) === split);
}

async function readWikidataLabels(data: string, random: Random): Promise<string[]> {
  const labels = JSON.parse(await readText(join(data, 'graphs/wikidata-property-labels.json.gz')));
  return Object.values<string>(labels).filter(
    (label) => assignSplit(label) === 'train' && (!/\bID\b/.test(label) || random.chance(IDENTIFIER_SHARE)),
  );
}

/** The dev set holds people's questions alone, so that the length of the model's own lines is fitted to theirs. */
export async function buildExamples(data: string): Promise<Record<'train' | 'dev', Example[]>> {
  const random = new Random(1);
  const human = await readHumanQuestions(data);
  const readHumanExamples = (split: Split): Example[] =>
    filterExamples(filterSplit(split, human), HUMAN_PER_PREDICATE[split]);
  const lessons = filterLessons('train', await readLessons());
  const swapper = new Swapper(lessons, await readWikidataLabels(data, random), random);
  const copies = lessons.flatMap((lesson) =>
    lesson.drafts.flatMap((draft) => (random.chance(SWAPPED_SHARE) && swapper.augmentLesson(lesson, draft)) || []),
  );
  const lessonExamples = [...lessons, ...filterLessons('train', copies)].flatMap(createExamples);
  return {
    train: [...lessonExamples, ...readHumanExamples('train'), ...filterSplit('train', await readPathQuestions())],
    dev: readHumanExamples('dev'),
  };
}
