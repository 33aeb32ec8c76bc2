// A language model's annotations reach the command line, worker threads and endpoint runs.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { openEndpoint } from '../../src/generate/endpoint/index.ts';
import { createLlmAnnotator } from '../../src/index.ts';
import { generateUpTo } from '../support/graphs.ts';
import { createTempDirectory, createTempFile, isMissing, runCli } from '../support/index.ts';
import { findProgram, startOxigraph } from '../support/servers.ts';
import { createTownGraph } from '../support/towns.ts';
import { formatReply, startMockChatServer } from './support.ts';

const SKIPPED_KEYS = ['population', 'area', 'locatedIn', 'borders', 'bornIn', 'birthDate', 'visited'];
const REPLY = formatReply({
  ...Object.fromEntries(SKIPPED_KEYS.map((key) => [key, { role: 'skip' }])),
  livesIn: { forms: { forward: 'Where does #X# dwell?', statement: '#X# dwells in #Y#' } },
});
const graphPath = createTempFile('towns.nt', createTownGraph(1000));

it('gives the same questions by --llm on two threads as by --write-prompt and a pasted reply', async () => {
  const { url, requests } = await startMockChatServer(REPLY);
  const directory = createTempDirectory();
  const env = { XDG_CACHE_HOME: directory, QUERIST_LLM_KEY: 'secret-key' };
  const promptPath = join(directory, 'prompt.txt');
  const command = ['generate', graphPath, '-n', '800', '--shape', 'single'];
  await runCli(['inspect', graphPath, '--write-prompt', promptPath], { env });
  const served = await runCli([...command, '--threads', '2', '--llm', url, '--llm-model', 'test-model'], { env });
  const replyPath = createTempFile('reply.txt', `Here it is:\n\`\`\`json\n${REPLY}\n\`\`\``);
  const pasted = await runCli([...command, '--threads', '1', '--lexicon', replyPath], { env });
  expect(requests).toMatchObject([
    { authorization: 'Bearer secret-key', messages: [{ content: readFileSync(promptPath, 'utf8') }] },
  ]);
  expect(served.stdout).toMatch(/dwell/);
  expect(served.stdout === pasted.stdout).toBe(true);
});

it.skipIf(isMissing("Oxigraph's server", findProgram('oxigraph')))("annotates an endpoint's predicates", async () => {
  const server = await startOxigraph(createTempDirectory());
  onTestFinished(() => server.stop());
  await server.load(createTempFile('few.nt', createTownGraph(60)), 'urn:towns');
  const { url, requests } = await startMockChatServer(REPLY);
  const options = { count: 5, shapes: ['single'], annotators: [createLlmAnnotator({ url })] };
  const questions = await generateUpTo(openEndpoint(server.url, { graphs: ['urn:towns'] }), options);
  expect(questions.map(({ question }) => /dwell/.test(question))).toEqual(Array(5).fill(true));
  expect(
    requests.filter(({ messages }) => messages[0].content.includes('"predicate":"livesIn"') && messages.length === 1),
  ).toHaveLength(1);
});
