// Model-written questions for Freebase predicates that people's questions seldom or never cover.
import { fileURLToPath } from 'node:url';
import { type Example, readText } from '../../src/common/index.ts';
import { formatPlaceholder } from '../../src/language/neural/skeleton.ts';
import { createOneFactSubgraph } from './human.ts';

/** A line of the file holds a predicate, and questions that name its subject and ask for its object. */
export async function readPathQuestions(): Promise<Example[]> {
  const lines = (await readText(fileURLToPath(new URL('paths.tsv.gz', import.meta.url)))).trim().split('\n');
  return lines.flatMap((line) => {
    const [predicate, ...questions] = line.split('\t');
    return questions.map((question, index) =>
      createOneFactSubgraph(`${predicate}-${index}`, [formatPlaceholder(0), predicate, 'answer'], question),
    );
  });
}
