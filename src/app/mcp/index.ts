// The Model Context Protocol server: inspect, generate and grade as tools for an agent.
import { statSync } from 'node:fs';
import { type CallToolResult, McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';
import {
  generateOptionsSchema,
  getPackageVersion,
  InputError,
  type Question,
  TooFewQuestionsError,
} from '../../common/index.ts';
import {
  formatActual,
  formatExpected,
  parseReply,
  QueryExecutor,
  readReplies,
  runGate,
} from '../../evaluation/index.ts';
import { readQuestions } from '../../export/index.ts';
import { generate, generateToFile } from '../../generate/index.ts';
import { inspect } from '../../generate/inspect/index.ts';
import { readGraph } from '../../graph/index.ts';
import { type Profile, profileGraphAsync, readLexicon } from '../../schema/index.ts';

/** More would fill an agent's context. */
const MAX_INLINE_QUESTIONS = 100;
const MAX_LISTED_FAILURES = 20;

/** Standard input carries the protocol, so neither `-` nor a device or pipe can be read. */
const inputPath = z.string().refine((path) => {
  const stats = path === '-' ? undefined : statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() || stats?.isDirectory();
}, 'expected the path of an existing file or directory');

const sourceSchema = z.object({
  paths: z.array(inputPath).min(1).describe('tables, databases or RDF files, read as one graph'),
  lexicon: inputPath.optional().describe('a lexicon file that corrects the wording'),
  lang: z.string().optional().describe('a BCP 47 language tag'),
});
const generateSchema = sourceSchema.extend(generateOptionsSchema.shape).extend({
  output: z
    .string()
    .optional()
    .describe(`a new file to write; its extension picks the format. Required above ${MAX_INLINE_QUESTIONS} questions.`),
});
const gradeSchema = z.object({
  set: inputPath.describe('JSON Lines from the generate tool'),
  replies: z
    .union([z.array(z.looseObject({ id: z.string(), answer: z.unknown() })), inputPath])
    .describe('records of {id, answer, passages?}, or a file of them'),
  baseline: inputPath.optional().describe('earlier replies; a significant drop from them fails the gate'),
  minScore: z.number().min(0).max(100).optional().describe('the lowest accuracy that passes'),
  data: z.array(inputPath).min(1).optional().describe('the graph or database on which to run replies in SPARQL or SQL'),
});

function toResult(value: object): CallToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(value) }], structuredContent: { ...value } };
}

async function loadProfile(
  { paths, lexicon, lang }: z.output<typeof sourceSchema>,
  signal: AbortSignal,
): Promise<Profile> {
  const options = { lang, lexicon: lexicon ? await readLexicon(lexicon) : undefined, signal };
  return profileGraphAsync(await readGraph(paths, { signal }), options);
}

async function generateQuestions(input: z.output<typeof generateSchema>, signal: AbortSignal): Promise<object> {
  const { paths, lexicon, lang, output, ...options } = input;
  if (output && statSync(output, { throwIfNoEntry: false })) throw new InputError(`${output} exists. Name a new file.`);
  if (!output && options.count > MAX_INLINE_QUESTIONS)
    throw new InputError(`count is above ${MAX_INLINE_QUESTIONS}, so output must name a file.`);
  const profile = await loadProfile({ paths, lexicon, lang }, signal);
  const questions: Question[] = [];
  const result = output ? { output } : { questions };
  try {
    if (output) await generateToFile(profile, output, { ...options, signal });
    else for await (const question of generate(profile, { ...options, signal })) questions.push(question);
    return { count: options.count, ...result };
  } catch (error) {
    if (!(error instanceof TooFewQuestionsError) || error.found === 0) throw error;
    return { count: error.found, shortfall: error.message, ...result };
  }
}

async function gradeReplies({ set, replies, baseline, minScore, data }: z.output<typeof gradeSchema>): Promise<object> {
  const executor = data && new QueryExecutor(data);
  const { report, results } = await runGate(
    readQuestions(set),
    typeof replies === 'string' ? readReplies(replies) : replies.map(parseReply),
    { baseline: baseline ? readReplies(baseline) : undefined, minScore, executor, keepsResults: true },
  ).finally(() => executor?.[Symbol.dispose]());
  const failures = results
    .filter(({ verdict }) => verdict !== 'right')
    .slice(0, MAX_LISTED_FAILURES)
    .map((graded) => {
      const { id, question, explanation } = graded.question;
      return {
        id,
        question,
        verdict: graded.verdict,
        expected: formatExpected(graded),
        reply: formatActual(graded),
        explanation,
      };
    });
  return { ...report, failures };
}

function createServer(): McpServer {
  const server = new McpServer({ name: 'querist', version: getPackageVersion() });
  const readOnly = { readOnlyHint: true, openWorldHint: false };
  server.registerTool(
    'inspect',
    {
      description:
        'Report how a table, database or graph was understood: its classes, predicates and sample questions.',
      inputSchema: sourceSchema,
      annotations: readOnly,
    },
    async (input, { mcpReq }) => toResult(inspect(await loadProfile(input, mcpReq.signal))),
  );
  server.registerTool(
    'generate',
    {
      description: 'Generate questions whose answers the data proves, each with its facts and gold query.',
      inputSchema: generateSchema,
      annotations: { destructiveHint: false, openWorldHint: false },
    },
    async (input, { mcpReq }) => toResult(await generateQuestions(input, mcpReq.signal)),
  );
  server.registerTool(
    'grade',
    {
      description: `Score replies to a saved set, optionally against a baseline, and list the first ${MAX_LISTED_FAILURES} failures.`,
      inputSchema: gradeSchema,
      annotations: readOnly,
    },
    async (input) => toResult(await gradeReplies(input)),
  );
  return server;
}

/** Serves on standard input and output until the client closes them. */
export function serveMcp(): void {
  serveStdio(createServer);
}
