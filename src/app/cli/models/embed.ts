import { Command, Option } from 'commander';
import { InputError, Random } from '../../../common/index.ts';
import type { TransEOptions, TripleSet, Vectors } from '../../../ml/embeddings/index.ts';
import { addGraphOptions, type GraphFlags, openGraph } from '../graphs/input.ts';
import { protectInputs } from '../protect-inputs.ts';
import { parseNumber, printNote, showProgress, writeOutput } from '../terminal.ts';
import { createThreadsOption } from './trainer-options.ts';

interface Flags extends TransEOptions, GraphFlags {
  output: string;
  from?: string;
  evaluate?: 'valid' | 'test';
}

/** Applies to a graph with no validation split. */
const HELD_OUT_SHARE = 0.05;

async function selectPretrainedVectors(source: string, { keys }: TripleSet): Promise<Vectors> {
  const { readVectors } = await import('../../../ml/embeddings/index.ts');
  const vectors = await readVectors(source, { only: keys });
  if (!vectors.keys.length)
    throw new InputError(`${source} has no vector for any of the input's entities or predicates.`);
  printNote(`Found vectors for ${vectors.keys.length} of ${keys.length} entities and predicates.`);
  return vectors;
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const { output, from, evaluate, seed = 1 } = flags;
  await protectInputs([...paths, from], output);
  const { readFacts } = await import('../../../training/datasets/index.ts');
  const { evaluateLinkPrediction, holdOutValidation, trainTransE, writeVectors } = await import(
    '../../../ml/embeddings/index.ts'
  );
  let set = await readFacts(paths, (graphPaths) => openGraph(graphPaths, flags));
  if (evaluate === 'valid' && !set.valid) {
    set = holdOutValidation(set, HELD_OUT_SHARE, new Random(seed));
    printNote(`${100 * HELD_OUT_SHARE}% of the facts are held out of training, to be ranked.`);
  }
  const toRank = evaluate && set[evaluate];
  if (evaluate && !toRank) throw new InputError('There is no test2id.txt. Use --evaluate valid to hold facts out.');

  const vectors = await (from
    ? selectPretrainedVectors(from, set)
    : trainTransE(set, { ...flags, onProgress: showProgress }));
  await writeVectors(output, vectors);
  printNote(`Wrote ${vectors.keys.length} vectors of width ${vectors.width} to ${output}.`);
  if (!toRank) return;
  const scores = await evaluateLinkPrediction(vectors, set, toRank, showProgress);
  await writeOutput(undefined, [`${JSON.stringify({ split: evaluate, ...scores })}\n`]);
}

export const embedCommand: Command = addGraphOptions(new Command('embed'))
  .description("train TransE vectors for a graph's entities and predicates")
  .argument('<facts...>', "graphs, files of examples, or one directory of OpenKE's id files")
  .requiredOption('-o, --output <file>', "word2vec's text form, or its binary form if the name ends in .bin")
  .addOption(new Option('--evaluate <split>', 'print the filtered MRR on these facts').choices(['valid', 'test']))
  .addOption(
    new Option(
      '--from <vectors>',
      "instead of training, pick them from OpenKE's pretrained directory or a file",
    ).conflicts(['evaluate', 'width', 'epochs', 'negatives', 'rate']),
  )
  .option('--width <n>', 'numbers in a vector (default: 100)', parseNumber)
  .option('--epochs <n>', 'passes over the facts (default: 20)', parseNumber)
  .option('--negatives <n>', 'random entities that each fact is compared with (default: 32)', parseNumber)
  .option('--rate <x>', 'the first learning rate (default: 0.2)', parseNumber)
  .option('--seed <n>', 'for the random numbers (default: 1)', parseNumber)
  .addOption(createThreadsOption())
  .action(run);
