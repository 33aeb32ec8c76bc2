import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readGraph } from '../../src/index.ts';
import { generateUpTo } from '../support/graphs.ts';
import { PROJECT_ROOT } from '../support/index.ts';
import { startMockServer } from '../support/mock-server.ts';

export const getFixturePath = (name: string) => join(PROJECT_ROOT, 'test/schema/fixtures', name);
export const LIGHTHOUSES = readFileSync(getFixturePath('lighthouses.csv'), 'utf8');
export const readTable = (content = LIGHTHOUSES, name = 'lighthouses.csv') => readGraph({ name, content });
/** Every one-hop question. */
export const listQuestions = (source, options = {}) =>
  generateUpTo(source, { shapes: ['single'], hops: [1], ...options });
export const findPredicate = (profile, key: string) => profile.findPredicates(key)[0];

/** Valid entries for every column of the lighthouse table. */
export const VALID_ENTRIES = {
  country: { role: 'skip' },
  height_m: { role: 'skip' },
  year_built: { role: 'skip' },
  keeper: {
    role: 'clue',
    valueType: 'entity',
    object: 'person',
    forms: { forward: 'Who tended #X#?', statement: '#Y# tended #X#', reverse: 'Which #N# did #Y# tend?' },
  },
  ws: {
    role: 'answer',
    valueType: 'count',
    label: 'number of shipwrecks',
    forms: { forward: 'How many ships sank near #X#?', statement: '#X# saw #Y# shipwrecks' },
  },
};

export const formatReply = (predicates: object, sections = {}) =>
  JSON.stringify({ source: 'llm', lang: 'en', ...sections, predicates }, null, 1);

/** A chat server. Each response is the model's text, or a function that writes the HTTP response. The last repeats. */
export async function startMockChatServer(...responses) {
  const requests = [];
  const { url } = await startMockServer((response, { url: { pathname }, headers, body }, index) => {
    requests.push({ url: pathname, authorization: headers.authorization, ...JSON.parse(body) });
    const content = responses[Math.min(index, responses.length - 1)];
    if (typeof content === 'function') content(response);
    else response.end(JSON.stringify({ choices: [{ message: { content } }] }));
  });
  return { url: url.slice(0, -1), requests };
}
