import { join } from 'node:path';
import { type GenerateOptions, generateOptionsSchema, type Question } from '../../src/common/index.ts';
import { generate, QuestionGenerator } from '../../src/generate/index.ts';
import { recoverInstance } from '../../src/generate/instances/recover.ts';
import { readGraph } from '../../src/graph/index.ts';
import { type Profile, profileGraph } from '../../src/schema/index.ts';

/** None of them gave the shipped model a training example. */
export const UNSEEN_GRAPHS = [
  'music.ttl.gz',
  'star-wars.ttl.gz',
  'world-cup-2014.tsv.gz',
  'neo4j-movies/apoc.json',
  'periodic-table.csv',
];

export async function loadProfile(data: string, name: string): Promise<Profile> {
  return profileGraph(await readGraph(join(data, 'graphs', name)));
}

export async function generateQuestions(profile: Profile, options: GenerateOptions): Promise<Question[]> {
  const questions = [];
  for await (const question of generate(profile, { ...options, threads: 1 })) questions.push(question);
  return questions;
}

/** The neural writer's questions, each with the grammar's wording of the same pattern. */
export async function generateWordingPairs(
  profile: Profile,
  count: number,
  seed: number,
): Promise<[Question, string][]> {
  const generator = new QuestionGenerator(profile, generateOptionsSchema.parse({ seed, writer: 'grammar' }));
  return (await generateQuestions(profile, { count, seed, writer: 'neural' })).map((question) => {
    const pattern = recoverInstance(profile, question);
    const draft = pattern && generator.builder.build(pattern, question.shape);
    if (typeof draft !== 'object') throw new Error(`The pattern of "${question.question}" could not be recovered.`);
    return [question, draft.question];
  });
}
