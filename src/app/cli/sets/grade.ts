import { resolve } from 'node:path';
import { Command } from 'commander';
import { InputError } from '../../../common/index.ts';
import type { Graded } from '../../../evaluation/index.ts';
import { addGraphOptions, type GraphFlags, toReadOptions } from '../graphs/input.ts';
import { protectInputs } from '../protect-inputs.ts';
import {
  collectValues,
  escapeControlCharacters,
  parseNumber,
  printNote,
  showProgress,
  writeOutput,
} from '../terminal.ts';

interface Flags extends GraphFlags {
  json?: boolean;
  output?: string;
  details?: string;
  junit?: string;
  html?: string;
  baseline?: string;
  minScore?: number;
  lang?: string;
  data?: string[];
  queryTimeout?: number;
}

function* formatDetails(results: Graded[]): Generator<string> {
  for (const { question: record, reply, index: _index, ...scores } of results) {
    const { id, question, answers } = record;
    const expected = answers.map(({ label }) => label);
    yield `${JSON.stringify({ id, question, expected, reply: reply?.answer ?? null, error: reply?.error, ...scores })}\n`;
  }
}

async function checkPaths(inputs: (string | undefined)[], outputs: (string | undefined)[]): Promise<void> {
  const files = outputs.flatMap((path) => (path ? resolve(path) : []));
  if (new Set(files).size < files.length)
    throw new InputError('-o, --details, --junit and --html each need a file of their own.');
  if (inputs.filter((path) => path === '-').length > 1) throw new InputError('Only one input can be standard input.');
  for (const path of outputs) await protectInputs(inputs, path);
}

async function runGrade(set: string, replies: string, flags: Flags): Promise<void> {
  const { output, details, junit, html, baseline, minScore, lang, data, queryTimeout } = flags;
  await checkPaths([set, replies, baseline, ...(data ?? [])], [output, details, junit, html]);
  const { readQuestions } = await import('../../../export/index.ts');
  const evaluation = await import('../../../evaluation/index.ts');
  const timeoutMs = queryTimeout === undefined ? undefined : queryTimeout * 1000;
  const executor = data && new evaluation.QueryExecutor(data, { timeoutMs, readOptions: toReadOptions(flags) });
  const isHtml = !flags.json && /\.html?$/i.test(output ?? '');
  const run = await evaluation
    .runGate(readQuestions(set), evaluation.readReplies(replies), {
      baseline: baseline === undefined ? undefined : evaluation.readReplies(baseline),
      minScore,
      lang,
      executor,
      keepsResults: Boolean(details || junit || html || isHtml),
      onProgress: showProgress,
    })
    .finally(() => executor?.[Symbol.dispose]());
  const { report } = run;
  if (!report.passed) process.exitCode = 1;
  if (report.unanswered) printNote(`Questions without a reply, which score 0: ${report.unanswered}`);
  if (report.unmatched) printNote(`Replies that match no question: ${report.unmatched}`);
  if (details) await writeOutput(details, formatDetails(run.results));
  if (junit) await writeOutput(junit, evaluation.formatJunitReport(run));
  if (html) await writeOutput(html, [evaluation.formatHtmlReport(run)]);
  const isJson = flags.json || /\.json$/i.test(output ?? '');
  if (isJson || output)
    for (const { passed, message } of report.gates) if (!passed) printNote(`Gate failed: ${message}`);
  let text = isHtml ? evaluation.formatHtmlReport(run) : `${JSON.stringify(report, null, 2)}\n`;
  if (!isHtml && !isJson) text = escapeControlCharacters(evaluation.formatReport(run));
  // A reader that closes the pipe early must not turn a failed gate into status 0.
  await writeOutput(output, [text]).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

export const gradeCommand: Command = addGraphOptions(
  new Command('grade')
    .description("score a QA or RAG system's replies; exit status 1 if a gate fails")
    .argument('<set>', 'JSON Lines from "querist generate"')
    .argument('<replies>', 'records of {"id", "answer", "passages"?} as JSON Lines, JSON or CSV; - for standard input')
    .option('--baseline <replies>', 'fail if accuracy is significantly lower than in these replies')
    .option('--min-score <n>', 'fail if accuracy, from 0 to 100, is below this', parseNumber)
    .option('--json', 'write the report as JSON')
    .option('-o, --output <file>', 'where to write the report; a name in .json or .html picks that format')
    .option('--html <file>', 'also write a page with charts, and each failure beside its proof')
    .option('--junit <file>', 'also write JUnit XML, for a CI system')
    .option('--details <file>', "also write each question's verdict and scores, as JSON Lines")
    .option('--lang <tag>', "the language of the replies (default: each question's own)")
    .option(
      '--data <graph>',
      'the graph or database on which to run replies in SPARQL or SQL (repeatable)',
      collectValues,
    )
    .option('--query-timeout <seconds>', 'for one such reply (default: 10)', parseNumber),
).action(runGrade);
