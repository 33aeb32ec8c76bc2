import { Command, Option } from 'commander';
import type { Evaluation, EvaluationOptions } from '../../../training/datasets/index.ts';
import { parseList, parseNumber, writeOutput } from '../terminal.ts';

interface Flags extends Omit<EvaluationOptions, 'unseenIn'> {
  unseenIn?: string;
  json?: boolean;
}

const TITLES: Record<string, string> = {
  bleu4: 'BLEU-4',
  gleu: 'GLEU',
  rougeL: 'ROUGE-L',
  meteor: 'METEOR 1.5',
  stemMeteor: 'Stem METEOR',
};

function formatJson({ count, scores }: Evaluation, protocol?: string): string {
  const getField = (name: 'value' | 'interval' | 'signature'): object =>
    Object.fromEntries(Object.entries(scores).map(([metric, score]) => [metric, score[name]]));
  const report = {
    ...getField('value'),
    count,
    protocol,
    intervals: getField('interval'),
    signatures: getField('signature'),
  };
  return `${JSON.stringify(report, null, 2)}\n`;
}

function formatTable({ count, scores }: Evaluation, protocol?: string): string {
  const rows = Object.entries(scores).map(([metric, { value, interval, signature }]) => {
    const range = interval ? `  (95%: ${interval[0].toFixed(2)} to ${interval[1].toFixed(2)})` : '';
    return `${TITLES[metric].padEnd(12)}${value.toFixed(2).padStart(6)}${range}  ${signature}\n`;
  });
  return `${count} examples, ${protocol} protocol\n${rows.join('')}`;
}

export const evaluateCommand: Command = new Command('evaluate')
  .description("score written questions against the examples' own: BLEU-4, GLEU, ROUGE-L and METEOR")
  .argument('<questions>', 'a text file with one line an example')
  .argument('<examples>', 'JSON Lines in the form of Graph2Seq')
  .option('--json', 'print JSON')
  .option('--metrics <list>', 'some of bleu4, gleu, rougeL and meteor (default: all)', parseList)
  .addOption(
    new Option('--protocol <name>', 'whose tokens and references')
      .choices(['graph2seq', 'jointgt'])
      .default('graph2seq'),
  )
  .option('--unseen-in <examples>', 'score only the subgraphs that this training file lacks')
  .option('--meteor-jar <file>', 'meteor-1.5.jar, for a METEOR that compares with published ones (needs Java)')
  .option('--resamples <n>', 'for the bootstrap intervals; 0 for none (default: 1000)', parseNumber)
  .option('--seed <n>', 'for the bootstrap', parseNumber)
  .action(async (questionsPath: string, examplesPath: string, { json, ...options }: Flags) => {
    // The directory's index would load the SPARQL parser too.
    const { evaluateFiles } = await import('../../../training/datasets/evaluation.ts');
    const evaluation = await evaluateFiles(questionsPath, examplesPath, options);
    await writeOutput(undefined, [(json ? formatJson : formatTable)(evaluation, options.protocol)]);
  });
