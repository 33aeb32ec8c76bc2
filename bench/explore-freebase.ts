// Song and Zhao's section 4.1, with query logs in place of a search engine and the grammar in place of templates.
import { join } from 'node:path';
import { Random, readText, type Subgraph } from '../src/common/index.ts';
import { explore, loadModels, openSource } from '../src/explore/index.ts';
import { getQuestionKey } from '../src/explore/question-text.ts';
import { wordSubgraph } from '../src/language/index.ts';
import { resolveModelDirectory, wordExamples } from '../src/language/neural/index.ts';
import { QuestionModel } from '../src/ml/model/index.ts';
import type { BenchContext } from './context.ts';
import { readLabels, sampleItems } from './explore/labels.ts';

const TRIPLES = 500;
const SAMPLE = 60;

async function sampleTriples(data: string): Promise<Subgraph[]> {
  const readLines = async (name: string): Promise<string[][]> =>
    (await readText(join(data, 'questions/simplequestions', name)))
      .trimEnd()
      .split('\n')
      .map((line) => line.split('\t'));
  const [names, ids] = [await readLines('src-test.txt.gz'), await readLines('annotated_fb_data_test.txt.gz')];
  const normalizeWording = (name: string): string => name.replace(/ \( .* \)\s*$/, '').trim();
  return new Random(1)
    .shuffle([...names.keys()])
    .slice(0, TRIPLES)
    .map((row) => ({
      nodes: [
        { id: ids[row][0], name: normalizeWording(names[row][0]), isAnswer: false },
        { id: ids[row][2], name: normalizeWording(names[row][2]), isAnswer: true },
      ],
      edges: [{ subject: 0, object: 1, predicate: ids[row][1].replace('www.freebase.com', '') }],
    }));
}

async function generateWithModel(triples: Subgraph[]): Promise<string[]> {
  const model = await QuestionModel.load(resolveModelDirectory(), { threads: 1 });
  const wordings = await wordExamples(
    model,
    triples.map((subgraph, id) => ({ id: `${id}`, subgraph })),
  );
  await model.release();
  return wordings.map(([best]) => best);
}

export async function run({ data, report }: BenchContext): Promise<void> {
  const triples = await sampleTriples(data);
  const seeds = triples.map((triple) => wordSubgraph(triple));
  const sources = [await openSource(`log:${join(data, 'queries/logs')}`)];
  const models = await loadModels({ fluency: 'ngram' });
  const { questions } = await explore({ seeds, sources, models }, { top: TRIPLES, rankBy: 'fluency' });
  const top = questions.filter(({ rejected }) => !rejected);
  report(
    'candidates',
    `${questions.length}; ${top.filter(({ found }) => found).length} of the top ${top.length} are from the logs`,
  );

  // Both writers get the same triples. Letter case and final punctuation would reveal the writer.
  const sides = Object.entries({
    'top by equation 2': top.map(({ question }) => question),
    "the grammar's wording": seeds.slice(0, SAMPLE),
    'the neural writer': await generateWithModel(triples.slice(0, SAMPLE)),
  });
  const drawn = sides.flatMap(([side, texts]) =>
    sampleItems([...new Set(texts.map(getQuestionKey))], SAMPLE, String).map((text) => ({ side, text })),
  );
  const sheet = sampleItems(drawn, drawn.length, ({ text }) => `blind ${text}`);
  const labels = readLabels(
    'ratings',
    sheet.map(({ text }) => text),
  );
  for (const [side] of sides) {
    // A label is two digits from 1 to 4: grammatical, then natural.
    const rated = labels.flatMap((label, i) => (label && sheet[i].side === side ? [label] : []));
    const computeMean = (digit: number): string =>
      (rated.reduce((sum, label) => sum + Number(label[digit]), 0) / rated.length).toFixed(2);
    report(
      `${side} (model-labelled)`,
      `grammatical ${computeMean(0)}, natural ${computeMean(1)}, of ${rated.length} rated`,
    );
  }
}
