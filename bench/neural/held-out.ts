import { filterSplit, HUMAN_PER_PREDICATE } from '../../scripts/shipped-model/examples.ts';
import { filterExamples, readHumanQuestions } from '../../scripts/shipped-model/human.ts';
import type { Split } from '../../scripts/shipped-model/splits.ts';
import { wordSubgraph } from '../../src/language/index.ts';
import { resolveModelDirectory, wordExamples } from '../../src/language/neural/index.ts';
import { scoreAll } from '../../src/ml/metrics/index.ts';
import { QuestionModel } from '../../src/ml/model/index.ts';

/** BLEU-4 on people's questions about predicates that training left out: cleaned as for training, or all of them. */
export async function scoreHeldOut(data: string, split: Split, which: 'cleaned' | 'all'): Promise<string> {
  const all = filterSplit(split, await readHumanQuestions(data));
  const examples = which === 'all' ? all : filterExamples(all, HUMAN_PER_PREDICATE[split]);
  const model = await QuestionModel.load(resolveModelDirectory(), { threads: 1 });
  const neural = (await wordExamples(model, examples)).map(([best]) => best);
  await model.release();
  const grammar = examples.map(({ subgraph }) => wordSubgraph(subgraph));
  const references = examples.map(({ question }) => question);
  const [own, other] = [neural, grammar].map((questions) => {
    const { value, interval = [] } = scoreAll(questions, references).bleu4;
    return `${value.toFixed(1)} (${interval.map((end) => end.toFixed(1)).join(' to ')})`;
  });
  const predicates = new Set(examples.map(({ subgraph }) => subgraph.edges[0].predicate)).size;
  return `model ${own}, grammar ${other}; ${examples.length} questions, ${predicates} predicates`;
}
