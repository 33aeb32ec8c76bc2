// `explore` with its defaults on real query logs. The grammar checks and the fluency threshold were tuned on one half of
// the queries, so precision is judged on the other half, pooled over three seeds to have enough, and on other graphs.
import { join } from 'node:path';
import { hashText, mix } from '../src/common/index.ts';
import type { ExploredQuestion } from '../src/explore/index.ts';
import { getQuestionKey } from '../src/explore/question-text.ts';
import { type BenchContext, timeQuerist } from './context.ts';
import { readLabels, sampleItems } from './explore/labels.ts';

const GRAPHS = ['wikidata-27k.nt.gz', 'periodic-table.csv', 'music.ttl.gz', 'star-wars.ttl.gz'];
/** The threshold for questions that name only places was tuned on the first two. The rest are held out. */
const OTHER_GRAPHS = ['world-cup-2014.tsv.gz', 'air-routes', 'northwind', 'umls.tsv.gz', 'neo4j-movies/apoc.json'];
const SEEDS = [1, 2, 3];
const SAMPLE = 200;
const OTHER_SAMPLE = 50;

type KeptQuestion = ExploredQuestion & { graph: string };

const isHeldOut = ({ question }: KeptQuestion): boolean => mix(1, hashText(getQuestionKey(question))) % 2 === 0;
const formatLabels = ({ graph, question }: KeptQuestion): string => `${graph}: ${question}`;
const formatWithAnswers = (item: KeptQuestion): string =>
  `${formatLabels(item)} => ${item.answers?.map(({ label }) => label).join('; ')}`;

/** The share of good labels, then the count of each error label. */
function formatGoodShare(labels: (string | undefined)[]): string {
  const given = labels.filter((label) => label !== undefined);
  if (labels.length === 0) return 'none';
  const countLabel = (expected?: string): number => labels.filter((label) => label === expected).length;
  const faults = [...new Set(labels)].filter((label) => label !== 'good').sort();
  return [
    `${countLabel('good')} of ${given.length} (${((100 * countLabel('good')) / given.length).toFixed(1)}%)`,
    ...faults.map((fault) => `${countLabel(fault)} ${fault ?? 'with no label'}`),
  ].join('; ');
}

export async function run(context: BenchContext): Promise<void> {
  const { data, report } = context;
  const search = `log:${join(data, 'queries/logs')}`;
  function runExplore(graph: string, seed: number): KeptQuestion[] {
    const flags = ['--search', search, '--found-only', '--seed', `${seed}`];
    const { stdout, cpuSeconds } = timeQuerist(context, ['explore', join(data, 'graphs', graph), ...flags]);
    const questions = stdout.split('\n').flatMap((line) => (line ? [{ ...JSON.parse(line), graph }] : []));
    const answered = questions.filter(({ answered }) => answered).length;
    report(`${graph}, seed ${seed}`, `${questions.length} kept, ${answered} answered, ${cpuSeconds.toFixed(1)} CPU s`);
    return questions;
  }
  const runs = SEEDS.flatMap((seed) => GRAPHS.flatMap((graph) => runExplore(graph, seed)));
  const kept = [...new Map(runs.map((item) => [formatLabels(item), item])).values()];

  const answered = kept.filter(({ answered }) => answered);
  const earlier = readLabels('tuningAnswers', answered.map(formatWithAnswers));
  const marks = readLabels('answers', answered.filter((_, i) => !earlier[i]).map(formatWithAnswers));
  report('right answers, all (model-labelled)', formatGoodShare([...earlier.filter(Boolean), ...marks]));
  report('right answers, fresh (model-labelled)', formatGoodShare(marks));

  const tuning = readLabels('tuning', kept.map(formatLabels));
  report('fluent and in the domain, tuning sample (model-labelled)', formatGoodShare(tuning.filter(Boolean)));
  const seen = new Set([...kept.filter((_, i) => tuning[i]), ...answered.filter((_, i) => earlier[i])]);
  const fresh = kept.filter((item) => isHeldOut(item) && !seen.has(item));
  const sample = sampleItems(fresh, SAMPLE, formatLabels);
  const labels = readLabels('kept', sample.map(formatLabels));
  report('fluent and in the domain, fresh sample (model-labelled)', formatGoodShare(labels));
  for (const graph of GRAPHS)
    report(`the same, ${graph}`, formatGoodShare(labels.filter((_, i) => sample[i].graph === graph)));

  const others = OTHER_GRAPHS.flatMap((graph) => sampleItems(runExplore(graph, 1), OTHER_SAMPLE, formatLabels));
  const verdicts = readLabels('otherGraphs', others.map(formatLabels));
  for (const graph of OTHER_GRAPHS)
    report(`the same, ${graph}`, formatGoodShare(verdicts.filter((_, i) => others[i].graph === graph)));
}
