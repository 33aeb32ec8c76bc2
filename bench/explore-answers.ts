// How many answerable questions `explore` answers, and how many of its answers are correct.
// ENCODER names a sentence encoder. VERBOSE lists the errors.
import { join } from 'node:path';
import { readText } from '../src/common/index.ts';
import { createLogSource, explore, loadModels } from '../src/explore/index.ts';
import { readGraph } from '../src/graph/index.ts';
import { profileGraph } from '../src/schema/index.ts';
import type { BenchContext } from './context.ts';

/** Model-written logs. A row's second cell is part of a correct answer, or empty if the graph has none. */
const GRAPHS_BY_LOG = {
  'northwind-log.tsv': 'graphs/northwind',
  'movies-log.tsv': 'graphs/neo4j-movies/apoc.json',
  'peaks-log.tsv': 'datasets/himalayan-peaks/peaks.csv',
  'artists-log.tsv': 'datasets/tate-artists/artists.csv',
  'countries-log.tsv': 'datasets/cia-factbook/cia_factbook.csv',
  'racing-log.tsv': 'datasets/formula-1',
};

export async function run({ data, report }: BenchContext): Promise<void> {
  const models = await loadModels({ encoder: process.env.ENCODER });
  for (const [log, graph] of Object.entries(GRAPHS_BY_LOG)) {
    const [, ...lines] = (await readText(join(import.meta.dirname, 'explore', log))).split('\n').filter(Boolean);
    const expected = new Map(lines.map((line) => line.split('\t') as [string, string]));
    const profile = profileGraph(await readGraph([join(data, graph)]));
    const input = { profile, models, sources: [createLogSource(expected.keys())] };
    const { questions } = await explore(input, { maxIterations: 0 });
    const outcomes = questions
      .filter(({ found }) => found)
      .map(({ question, answers }) => {
        const part = expected.get(question.toLowerCase().replace(/\?$/, ''));
        const isCorrect = !!part && !!answers?.some(({ label }) => label.includes(part));
        if (process.env.VERBOSE && !isCorrect && (part || answers))
          report(question, answers?.[0].label ?? 'unanswered');
        return { isAnswerable: !!part, isAnswered: !!answers, isCorrect };
      });
    const countOutcomes = (key: keyof (typeof outcomes)[number]): number =>
      outcomes.filter((outcome) => outcome[key]).length;
    report(
      `${graph}: answerable questions answered correctly`,
      `${countOutcomes('isCorrect')} of ${countOutcomes('isAnswerable')}`,
    );
    report(`${graph}: correct answers`, `${countOutcomes('isCorrect')} of ${countOutcomes('isAnswered')}`);
  }
}
