import { Command } from 'commander';
import type { ModelChoice } from '../../../explore/index.ts';
import { escapeControlCharacters, showProgress, writeOutput } from '../terminal.ts';
import { addEmbeddingOptions } from './model-options.ts';

export const classifyCommand: Command = addEmbeddingOptions(new Command('classify'))
  .description('test an embedding for explore: how often the nearest domain is the right one')
  .argument('<train>', 'lines of domain:text')
  .argument('<test>', 'lines of domain:text')
  .option('--whiten', 'beyond the paper: discount the directions in which texts of one domain vary')
  .option('--json', 'print the result as JSON')
  .action(async (trainPath: string, testPath: string, flags: ModelChoice & { json?: boolean; whiten?: boolean }) => {
    const { classifyDomains, loadEmbedder, readLabelledTexts } = await import('../../../explore/index.ts');
    const [train, test] = [await readLabelledTexts(trainPath), await readLabelledTexts(testPath)];
    const result = await classifyDomains(train, test, await loadEmbedder(flags), {
      whiten: flags.whiten,
      onProgress: showProgress,
    });
    const lines = [
      `${result.accuracy.toFixed(2)}% of ${result.tested} texts, with ${result.embedding}`,
      ...Object.entries(result.byDomain).map(([domain, accuracy]) => `${accuracy.toFixed(2).padStart(8)}%  ${domain}`),
    ];
    await writeOutput(undefined, [
      `${flags.json ? JSON.stringify(result) : escapeControlCharacters(lines.join('\n'))}\n`,
    ]);
  });
