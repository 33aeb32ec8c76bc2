import { readFileSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { parseLines } from '../export/samples.ts';
import { CLI_PATH, createTempDirectory, PROJECT_ROOT } from '../support/index.ts';

test('the official client inspects, generates and grades', async () => {
  const client = new Client({ name: 'test', version: '1.0.0' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI_PATH, 'mcp'] }));
  onTestFinished(() => client.close());
  const callTool = (name: string, input) => client.callTool({ name, arguments: input });
  const paths = [`${PROJECT_ROOT}examples/landmarks.csv`];
  const output = `${createTempDirectory()}/set.jsonl`;

  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(['inspect', 'generate', 'grade']);
  expect(JSON.stringify(await callTool('inspect', { paths }))).toContain('architect');
  expect((await callTool('generate', { paths, count: 3 })).structuredContent.questions).toHaveLength(3);
  await callTool('generate', { paths, count: 4, output });
  const [{ id, answers }] = parseLines(readFileSync(output));
  const replies = [{ id, answer: answers.map(({ label }) => label) }];
  const { structuredContent } = await callTool('grade', { set: output, replies, minScore: 50 });
  expect(structuredContent).toMatchObject({ overall: { accuracy: 25 }, passed: false, failures: { length: 3 } });

  // Neither an existing file nor the protocol's own stream is touched.
  expect(await callTool('generate', { paths, output })).toMatchObject({ isError: true });
  expect(await callTool('inspect', { paths: ['-'] })).toMatchObject({ isError: true });
});
